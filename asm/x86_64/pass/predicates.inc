// Stages that make truths from vectors. The other comparisons are these, negated.

// tile, operand -> truth

.macro _with_operand i, predicate
        _compare KIND, \predicate, X, OPERAND(\i)
.endm

// A signed sum has overflowed if its sign is that of neither operand.
.macro _add_overflows i, unused
        _int    vpadd, OPERAND(\i), X, T0
        _xor    OPERAND(\i), T0, T1
        _xor    X, T0, T0
        _both_negative T0, T1
.endm

.macro _sub_overflows i, unused
        _int    vpsub, OPERAND(\i), X, T0
        _xor    OPERAND(\i), X, T1
        _xor    X, T0, T0
        _both_negative T0, T1
.endm

// operand -> truth, by the constants in IMM0 and IMM1. These leave the tile alone.

.macro _prepare_bounds
        _int    vpbroadcast, STEP_IMM0(STEP), K0
        _int    vpbroadcast, STEP_IMM1(STEP), K1
.endm

// x + IMM0 > IMM1. Moving a range to the bottom of the signed integers leaves one end to test.
.macro _outside i, unused
        _int    vpadd, OPERAND(\i), K0, T1
        _compare SIGNED, GT, T1, K1
.endm

.macro _within i, unused
        vmovups OPERAND(\i), T1
        _between K0, K1, T1
.endm

.macro _at_least i, unused
        _compare FLOAT, LE, K0, OPERAND(\i)
.endm

.macro _at_most i, unused
        _compare FLOAT, GE, K1, OPERAND(\i)
.endm

    .irp type, UNSIGNED_TYPES, FLOAT_TYPES
        _predicate eq, \type, 1, _with_operand, EQ
    .endr

    .irp type, INTEGER_TYPES, FLOAT_TYPES
        _predicate lt, \type, 1, _with_operand, LT, _prepare_comparison
        _predicate gt, \type, 1, _with_operand, GT, _prepare_comparison
    .endr

    .irp type, i8, i16, i32, i64
        _predicate add_overflows, \type, 1, _add_overflows
        _predicate sub_overflows, \type, 1, _sub_overflows
        _predicate outside, \type, 0, _outside, 0, _prepare_bounds
    .endr

    .irp type, FLOAT_TYPES
        _predicate le, \type, 1, _with_operand, LE
        _predicate ge, \type, 1, _with_operand, GE
        _predicate within, \type, 0, _within, 0, _prepare_bounds
        _predicate at_least, \type, 0, _at_least, 0, _prepare_bounds
        _predicate at_most, \type, 0, _at_most, 0, _prepare_bounds
    .endr
