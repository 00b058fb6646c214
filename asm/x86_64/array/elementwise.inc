// OP_TYPE_FORM_MASKING(len, mask, out, a, b, stores: u32)
//
//     out[i] = OP(a[i], b[i])
//
// FORM says which operands are vectors (v) and which point to one scalar (s). Operations that
// commute have no `sv`: the caller swaps. Where the mask is clear, MASKING `merge` keeps out[i]
// and `zero` clears it; `plain` has no mask. `select`, which is `masked`, takes b[i] there.
// For u128, len and the mask count halves. The rest of the contract is in context.inc.
//
// `stores` is 0, or one of these, which a routine may ignore:

        .set    MASKED_STORES, 1        // for `merge`, and for `select` if b is out
        .set    STREAMING_STORES, 2     // if out is aligned to a vector, and is no operand. It fences.

        _alias  OUT, %rdx
        _alias  A, %rcx
        _alias  B, %r8
        _alias  STORES, %r9d
        _vector VA, 0
        _vector VB, 1
        _vector RESULT, 2

// Each operation sets `dst` from VA and VB. With AVX-512, `lanes` may be a write mask for `dst`.

    .irp op, add, sub, mul, div
.macro _op_\op dst, lanes
    .if KIND == FLOAT
        _fp     v\op, VB, VA, \dst\lanes
    .else
        _int    vp\op, VB, VA, \dst\lanes
    .endif
.endm
    .endr

    .irp which, max, min
.macro _op_fast_\which dst, lanes
        _fp     v\which, VB, VA, \dst\lanes
.endm

.macro _op_\which dst, lanes
    .if (KIND == FLOAT) || (KIND == PROPAGATE)
        _pick_float \which, VA, VB, \dst, \lanes
    .elseif KIND == TOTAL
        _pick_total \which, VA, VB, \dst, \lanes
    .else
        _pick_integer \which, KIND, VA, VB, \dst\lanes
    .endif
.endm
    .endr

.macro _op_select dst, lanes
        _blend  VA, VB, \dst
.endm

.macro _elementwise_step i, lanes, op, a, b, dst=RESULT
        _load_operand \a, A, \i, VA
        _load_operand \b, B, \i, VB
        _op_\op \dst, \lanes
.endm

// Where an operand is the output, the instruction's own mask merges, and the store is a whole one.
.macro _in_place_step i, op, a, b, own
        _elementwise_step \i, {%k1}, \op, \a, \b, \own
        vmovups \own, AT(OUT, SIZE, \i)
.endm

// On Intel CPUs a masked store costs less than the load, blend and store that it stands for.
.macro _masked_store_step i, op, a, b
    .ifc \op, select
        _load_operand \a, A, \i, VA
        vmaskmovps VA, LIVE, AT(OUT, SIZE, \i)
    .else
        _elementwise_step \i, , \op, \a, \b
        vmaskmovps RESULT, LIVE, AT(OUT, SIZE, \i)
    .endif
.endm

.macro _streaming_step i, op, a, b
        _elementwise_step \i, , \op, \a, \b
        vmovntps RESULT, AT(OUT, SIZE, \i)
.endm

// Takes the unrolled steps by another `body`, and leaves the reserve to `_map`. Under a mask of wide
// lanes that is at least a vector, so AVX2's last one does not overlap what a merge has done.
.macro _other_steps unroll, body, args:vararg
        _plan_steps \unroll
        neg     I
        _start_steps L(reserve\@)
        _unrolled_steps \body, \args
L(reserve\@):
        neg     I
.endm

.macro _elementwise op, type, a, b, masking, unroll, busy=0
        _describe \type, ELEMENT_SIZE, ELEMENT_KIND
    .if ELEMENT_SIZE == 16
        _context u64, \masking
    .else
        _context \type, \masking, busy=\busy
    .endif
        .set    MAY_MERGE, WRITE == WRITE_MERGE
        .set    MERGES_IN_PLACE, (VL == 64) && MAY_MERGE && (KIND <= FLOAT)
    .ifc \op\b, selectv
        .set    MAY_MERGE, ELEMENT_SIZE < 16
    .endif
        .set    MAY_MASK_STORES, (VL == 32) && MAY_MERGE && (SIZE >= 4)
        .set    MAY_STREAM, (WRITE == WRITE_ALL) && (ELEMENT_SIZE < 16)
    .ifc \a, v
        _alias  FIRST, A
        _alias  V_FIRST, VA
    .else
        _alias  FIRST, B
        _alias  V_FIRST, VB
    .endif
        _begin  \op\()_\type\()_\a\b\()_\masking
        _open_operand \a, A, VA, ELEMENT_SIZE
        _open_operand \b, B, VB, ELEMENT_SIZE
        _to_end SIZE, OUT
    .if MERGES_IN_PLACE
        cmp     FIRST, OUT
        je      L(in_place\@)
    .elseif MAY_MASK_STORES
        test    $MASKED_STORES, STORES
        jnz     L(masked_stores\@)
    .endif
    .if MAY_STREAM
        test    $STREAMING_STORES, STORES
        jnz     L(streaming\@)
    .endif
L(map\@):
        _map    OUT, RESULT, \unroll, _elementwise_step, \op, \a, \b
        _return
    .if MERGES_IN_PLACE
L(in_place\@):
        _other_steps \unroll, _in_place_step, \op, \a, \b, V_FIRST
        jmp     L(map\@)
    .elseif MAY_MASK_STORES
L(masked_stores\@):
        _other_steps \unroll, _masked_store_step, \op, \a, \b
        jmp     L(map\@)
    .endif
    .if MAY_STREAM
L(streaming\@):
        _other_steps \unroll, _streaming_step, \op, \a, \b
        sfence
        jmp     L(map\@)
    .endif
        _end    \op\()_\type\()_\a\b\()_\masking
.endm

.macro _every_masking op, type, a, b, unroll, busy
        _elementwise \op, \type, \a, \b, plain, \unroll, \busy
        _elementwise \op, \type, \a, \b, merge, \unroll, \busy
        _elementwise \op, \type, \a, \b, zero, 2, \busy // the rarest, so it saves space
.endm

.macro _commutative op, type, unroll=4, busy=0
        _every_masking \op, \type, v, v, \unroll, \busy
        _every_masking \op, \type, v, s, \unroll, \busy
.endm

.macro _noncommutative op, type, unroll=4, busy=0
        _commutative \op, \type, \unroll, \busy
        _every_masking \op, \type, s, v, \unroll, \busy
.endm

    .irp type, UNSIGNED_TYPES, FLOAT_TYPES
        _commutative add, \type
        _noncommutative sub, \type
    .endr

    .irp type, INTEGER_TYPES
        _commutative max, \type
        _commutative min, \type
    .endr

// Those that are bound by their arithmetic are unrolled less.
    .irp type, FLOAT_TYPES
        _commutative mul, \type
        _noncommutative div, \type, unroll=2, busy=1
        _noncommutative fast_max, \type
        _noncommutative fast_min, \type
    .endr

    .irp type, ORDERED_FLOAT_TYPES
        _commutative max, \type, unroll=2
        _commutative min, \type, unroll=2
    .endr

    .irp type, UNSIGNED_TYPES, u128
      .irp a, v, s
        _elementwise select, \type, \a, v, masked, 4
        _elementwise select, \type, \a, s, masked, 4
      .endr
    .endr
