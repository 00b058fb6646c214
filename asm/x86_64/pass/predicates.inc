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

// in_set: operand, a set of 256 bits -> truth, where the byte's bit is set. The immediates are the set's
// pointer and stride. A shuffle gives zero for an index whose top bit is set, so each half of the set
// answers for its own bytes.

        _constant bit_of_byte, 16
        .byte   1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128
        _constant low_nibbles, 8
        .quad   0x0f0f0f0f0f0f0f0f

.macro _in_set i, unused
        vmovups OPERAND(\i), SPARE
        vpbroadcastq low_nibbles(%rip), T0
        vpsrlw  $3, SPARE, T1
        _and    T0, T1, T1
        _and    SPARE, T0, T0
        _and    K3, SPARE, SPARE
        _or     SPARE, T1, T1           // which byte of which half
        vpshufb T1, K0, SPARE
        _xor    K3, T1, T1
        vpshufb T1, K1, T1
        _or     SPARE, T1, T1
        vpshufb T0, K4, SPARE
        _and    SPARE, T1, T1
        _compare UNSIGNED, EQ, T1, SPARE
.endm

.macro _prepare_set
        _operand %rdx, STEP_IMM0
        _broadcast128 (%rdx), K0
        _broadcast128 16(%rdx), K1
        _splat  1, sign_bit, K3
        _broadcast128 bit_of_byte(%rip), K4
.endm

        _predicate in_set, u8, 0, _in_set, 0, _prepare_set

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
