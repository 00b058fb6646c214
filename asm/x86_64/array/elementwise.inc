// OP_TYPE_FORM_MASKING(len, mask, out, a, b, masks_stores: u32)
//
//     out[i] = OP(a[i], b[i])
//
// FORM says which operands are vectors (v) and which point to one scalar (s). Operations that
// commute have no `sv`: the caller swaps. Where the mask is clear, MASKING `merge` keeps out[i]
// and `zero` clears it; `plain` has no mask. `select`, which is `masked`, takes b[i] there.
// For u128, len and the mask count halves. The rest of the contract is in context.inc.
//
// Unless `masks_stores` is 0, AVX2 may leave out[i] unwritten where the mask is clear. That is for
// `merge`, and for `select` if b is out.

        _alias  OUT, %rdx
        _alias  A, %rcx
        _alias  B, %r8
        _alias  MASKS_STORES, %r9d
        _vector VA, 0
        _vector VB, 1
        _vector RESULT, 2

// Each operation sets `dst` from VA and `b`. With AVX-512, `lanes` may be a write mask for `dst`. One
// that is a single instruction may have `b` in memory.

// Sets the variables that say which operand an instruction loads for itself. With AVX-512 that could
// be a masked load, which is slow.
.macro _plan_loads op, a, b
        .set    A_IN_MEMORY, 0
        .set    B_IN_MEMORY, VL == 32
    .ifc \op\a, selectv
        .set    A_IN_MEMORY, VL == 32
    .endif
    .irp ranked, max, min
      .ifc \op, \ranked
        .set    B_IN_MEMORY, (VL == 32) && (KIND < FLOAT) && (SIZE < 8)
      .endif
    .endr
    .ifc \b, s
        .set    B_IN_MEMORY, 0
    .endif
    .ifc \op, select
        .set    B_IN_MEMORY, 0
    .endif
.endm

    .irp op, add, sub, mul, div
.macro _op_\op dst, lanes, b:vararg
    .if KIND == FLOAT
        _fp     v\op, \b, VA, \dst\lanes
    .else
        _int    vp\op, \b, VA, \dst\lanes
    .endif
.endm
    .endr

    .irp which, max, min
.macro _op_fast_\which dst, lanes, b:vararg
        _fp     v\which, \b, VA, \dst\lanes
.endm

.macro _op_\which dst, lanes, b:vararg
    .if (KIND == FLOAT) || (KIND == PROPAGATE)
        _pick_float \which, VA, \b, \dst, \lanes
    .elseif KIND == TOTAL
        _pick_total \which, VA, \b, \dst, \lanes
    .elseif SIZE < 8
        _rank   \which, KIND, \b, VA, \dst\lanes
    .else
        _pick_integer \which, KIND, VA, \b, \dst\lanes
    .endif
.endm
    .endr

.macro _op_select dst, lanes, b
        _blend  VA, \b, \dst
.endm

.macro _elementwise_step i, lanes, op, a, b, dst=RESULT
    .if A_IN_MEMORY
        _load_operand \b, B, \i, VB
        _load_live A, \i, VB, \dst
    .else
        _load_operand \a, A, \i, VA
      .if B_IN_MEMORY
        _op_\op \dst, \lanes, AT(B, SIZE, \i)
      .else
        _load_operand \b, B, \i, VB
        _op_\op \dst, \lanes, VB
      .endif
    .endif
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

.macro _elementwise op, type, a, b, masking, unroll, busy=0
        _describe \type, ELEMENT_SIZE, ELEMENT_KIND
    .if ELEMENT_SIZE == 16
        _context u64, \masking
    .else
        _context \type, \masking, busy=\busy
    .endif
        _plan_loads \op, \a, \b
        .set    MAY_MERGE, WRITE == WRITE_MERGE
        .set    MERGES_IN_PLACE, (VL == 64) && MAY_MERGE && (KIND <= FLOAT)
    .ifc \op\b, selectv
        .set    MAY_MERGE, ELEMENT_SIZE < 16
    .endif
        .set    MAY_MASK_STORES, (VL == 32) && MAY_MERGE && (SIZE >= 4)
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
        je      L(other_steps\@)
    .elseif MAY_MASK_STORES
        test    MASKS_STORES, MASKS_STORES
        jnz     L(other_steps\@)
    .endif
L(map\@):
        _map    OUT, RESULT, \unroll, _elementwise_step, \op, \a, \b
        _return
    .if MERGES_IN_PLACE || MAY_MASK_STORES // these leave the reserve, at least a vector, to `_map`
L(other_steps\@):
        neg     I
        _start_steps L(reserve\@)
      .if MERGES_IN_PLACE
        _unrolled_steps _in_place_step, \op, \a, \b, V_FIRST
      .else
        _unrolled_steps _masked_store_step, \op, \a, \b
      .endif
L(reserve\@):
        neg     I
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
