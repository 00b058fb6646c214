// Arithmetic on integers, which wraps. A `reversed` stage has the tile as its second operand.

// tile, operand -> tile

.macro _lanewise stem, b:vararg
        _int    \stem, \b, X, X
.endm

.macro _bitwise op, b:vararg
        _\op    \b, X, X
.endm

.macro _sub_reversed unused, b:vararg
        vmovups \b, T0
        _int    vpsub, X, T0, X
.endm

.macro _prepare_mul
    .if SIZE == 1
        _fill_with 0x00ff00ff00ff00ff, K0
    .endif
.endm

.macro _mul unused, b:vararg
    .if SIZE == 1                       // as words: the odd bytes, and then the even
        vpsrlw  $8, X, T0
        _andn   \b, K0, T1
        vpmullw T1, T0, T0
        vpmullw \b, X, X
        _and    K0, X, X
        _or     T0, X, X
    .elseif SIZE == 8
        _mul_qwords \b
    .else
        _int    vpmull, \b, X, X
    .endif
.endm

.macro _pick which, b:vararg
    .if SIZE == 8
        _pick_qwords \which, \b
    .elseif KIND == UNSIGNED
        _lanewise vp\which\()u, \b
    .else
        _lanewise vp\which\()s, \b
    .endif
.endm

// tile -> tile

.macro _abs i, unused
    .if SIZE == 8
        _abs_qwords
    .else
        _int    vpabs, X, X
    .endif
.endm

// Shifts are by IMM0 bits, fewer than an element has. Bytes shift as words, and are then masked by
// the low byte of IMM1. Where no instruction extends the sign, (x ^ m) - m does, with the sign at m.
.macro _prepare_shift
        vmovq   STEP_IMM0(STEP), K0_X
    .if SIZE == 1
        vpbroadcastb STEP_IMM1(STEP), K1
    .endif
    .if (KIND == SIGNED) && ((SIZE == 1) || (SIZE == 8))
        _splat  SIZE, sign_bit, K2
        _shift_lanes vpsrl, K2
    .endif
.endm

.macro _shift_lanes stem, x
    .if SIZE == 1
        \stem\()w K0_X, \x, \x
        _and    K1, \x, \x
    .else
        _int    \stem, K0_X, \x, \x
    .endif
.endm

.macro _shift i, stem
    .if KIND == UNSIGNED
        _shift_lanes \stem, X
    .elseif (SIZE == 2) || (SIZE == 4)
        _shift_lanes vpsra, X
    .else
        _shift_lanes vpsrl, X
        _xor    K2, X, X
        _int    vpsub, K2, X, X
    .endif
.endm

    .irp type, UNSIGNED_TYPES
        _binary add, \type, _lanewise, vpadd
        _binary sub, \type, _lanewise, vpsub
        _binary sub_reversed, \type, _sub_reversed
        _unary  shl, \type, _shift, vpsll, _prepare_shift
    .endr

    .irp type, u8, u16, u32
        _binary mul, \type, _mul, 0, _prepare_mul
    .endr

// AVX2 takes seven instructions to multiply qwords, and one if both fit dwords, as most do. A look at
// the first vector spares large ones a look at the rest.

.macro _or_both i, unused
        _or     OPERAND(\i), X, T0
        _or     T0, K0, K0
.endm

.macro _mul_dwords i, unused
        vpmuludq OPERAND(\i), X, X
.endm

        _typed_stage mul, u64
        _operand
    .if VL == 32
        _fill_with 0xffffffff00000000, K1
        _name_held 0
        _or     OPERAND(0), X, K0
        _test   K1, K0
        jnz     L(large_factors)
        _each_lane 1, 0, _or_both
        _test   K1, K0
        jnz     L(large_factors)
        _each_lane 1, 1, _mul_dwords
        _continue
L(large_factors):
    .endif
        _each_lane 1, 1, _with_column, _mul, 0
        _end_stage mul_u64
        _by_constant mul, u64, _mul, 0

    .irp type, UNSIGNED_TYPES, u128
        _binary and, \type, _bitwise, and
        _binary or, \type, _bitwise, or
        _binary xor, \type, _bitwise, xor
    .endr

    .irp type, INTEGER_TYPES
        _binary max, \type, _pick, max
        _binary min, \type, _pick, min
        _unary  shr, \type, _shift, vpsrl, _prepare_shift
    .endr

    .irp type, i8, i16, i32, i64
        _unary  abs, \type, _abs
    .endr
