// OP_TYPE_FORM_MASKING(len, mask, out, a, b)
//
//     out[i] = OP(a[i], b[i])
//
// FORM says which operands are vectors (v) and which point to one scalar (s). Operations that
// commute have no `sv`: the caller swaps. Where the mask is clear, MASKING `merge` keeps out[i]
// and `zero` clears it; `plain` has no mask. `select`, which is `masked`, takes b[i] there.
// The rest of the contract is in loops.inc.

        _alias  OUT, %rdx
        _alias  A, %rcx
        _alias  B, %r8
        _vector VA, 0
        _vector VB, 1
        _vector RESULT, 2

// Each operation sets RESULT from VA and VB, and preserves them.

    .irp op, add, sub, mul, div
.macro _op_\op
    .if KIND == FLOAT
        _fp     v\op, VB, VA, RESULT
    .else
        _int    vp\op, VB, VA, RESULT
    .endif
.endm
    .endr

    .irp which, max, min
.macro _op_fast_\which
        _fp     v\which, VB, VA, RESULT
.endm

.macro _op_\which
    .if (KIND == FLOAT) || (KIND == PROPAGATE)
        _pick_float \which, VA, VB, RESULT
    .elseif KIND == TOTAL
        _pick_total \which, VA, VB, RESULT
    .else
        _pick_integer \which, KIND, VA, VB, RESULT
    .endif
.endm
    .endr

.macro _op_select
        _blend  VA, VB, RESULT
.endm

// Sets `is_vector`, and readies the operand: a scalar is broadcast once, before the loop.
.macro _operand form, pointer, vector, is_vector
    .ifc \form, v
        .set    \is_vector, 1
        _to_end \pointer
    .else
        .set    \is_vector, 0
        _int    vpbroadcast, (\pointer), \vector
    .endif
.endm

.macro _elementwise_step i, op
    .if A_IS_VECTOR
        _load   A, \i, VA
    .endif
    .if B_IS_VECTOR
        _load   B, \i, VB
    .endif
        _op_\op
.endm

.macro _elementwise op, type, a, b, masking, unroll
        _element \type
        _masking \masking
        _begin  \op\()_\type\()_\a\b\()_\masking
        _operand \a, A, VA, A_IS_VECTOR
        _operand \b, B, VB, B_IS_VECTOR
        _to_end OUT
        _map    \unroll, _elementwise_step, \op
        _return
        _end    \op\()_\type\()_\a\b\()_\masking
.endm

.macro _every_masking op, type, a, b
        _elementwise \op, \type, \a, \b, plain, OP_UNROLL
        _elementwise \op, \type, \a, \b, merge, OP_UNROLL
        _elementwise \op, \type, \a, \b, zero, 2 // the rarest, so it saves space
.endm

.macro _commutative op, types:vararg
    .irp type, \types
        _every_masking \op, \type, v, v
        _every_masking \op, \type, v, s
    .endr
.endm

.macro _noncommutative op, types:vararg
        _commutative \op, \types
    .irp type, \types
        _every_masking \op, \type, s, v
    .endr
.endm

        .set    OP_UNROLL, 4
        _commutative    add, UNSIGNED_TYPES, FLOAT_TYPES
        _noncommutative sub, UNSIGNED_TYPES, FLOAT_TYPES
        _commutative    mul, FLOAT_TYPES
        _noncommutative fast_max, FLOAT_TYPES
        _noncommutative fast_min, FLOAT_TYPES
        _commutative    max, INTEGER_TYPES
        _commutative    min, INTEGER_TYPES

        .set    OP_UNROLL, 2            // these are bound by their arithmetic
        .set    VECTOR_UNITS_BUSY, 1
        _noncommutative div, FLOAT_TYPES
        .set    VECTOR_UNITS_BUSY, 0
        _commutative    max, ORDERED_FLOAT_TYPES
        _commutative    min, ORDERED_FLOAT_TYPES

    .irp type, UNSIGNED_TYPES
      .irp a, v, s
        _elementwise select, \type, \a, v, masked, 4
        _elementwise select, \type, \a, s, masked, 4
      .endr
    .endr
