// div_TYPE: tile -> tile. Divides by multiplying, as `Divisor` in src/reference/divide.rs does.
// The quotient goes towards zero, and wraps.

// The step has what `Divisor::constants` makes of the divisor.
        .set    STEP_MAGIC, STEP_IMM0
        .set    STEP_FIRST_SHIFT, STEP_IMM1
        .set    STEP_SECOND_SHIFT, STEP_POINTER
        .set    STEP_RECIPROCAL, STEP_STRIDE
        .set    STEP_SIGN, STEP_FLIP

.macro _prepare_division
    .if SIZE == 2
        vpbroadcastw STEP_MAGIC(STEP), K0
    .elseif SIZE == 4
        vpbroadcastd STEP_MAGIC(STEP), K0
        _fill_with 0xffffffff00000000, K1
    .else
        vpbroadcastq STEP_MAGIC(STEP), K0
        vpsrlq  $(32), K0, K1
    .endif
.endm

// T0 = the high halves of X times the magic number.
.macro _high_product
    .if SIZE == 2
        vpmulhuw K0, X, T0
    .elseif SIZE == 4                   // the even lanes, and then the odd
        vpmuludq K0, X, T0
        vpsrlq  $(32), X, T1
        vpmuludq K0, T1, T1
        vpsrlq  $(32), T0, T0
        _and    K1, T1, T1
        _or     T1, T0, T0
    .else                               // from four products of dwords, whose sums cannot carry
        vpsrlq  $(32), X, T0
        vpmuludq K0, X, T1
        vpmuludq K0, T0, K2
        vpsrlq  $(32), T1, T1
        vpaddq  K2, T1, T1
        vpsllq  $(32), T1, K3
        vpsrlq  $(32), K3, K3
        vpmuludq K1, X, K2
        vpaddq  K3, K2, K2
        vpmuludq K1, T0, T0
        vpsrlq  $(32), T1, T1
        vpsrlq  $(32), K2, K2
        vpaddq  T1, T0, T0
        vpaddq  K2, T0, T0
    .endif
.endm

// Negates X where K4 is all ones.
.macro _apply_signs
        _xor    K4, X, X
        _int    vpsub, K4, X, X
.endm

.macro _divide i, unused
    .if KIND == SIGNED
        _signs  X, K4
        _apply_signs
    .endif
        _high_product
        _int    vpsub, T0, X, X
        _int    vpsrl, STEP_FIRST_SHIFT(STEP), X, X
        _int    vpadd, T0, X, X
        _int    vpsrl, STEP_SECOND_SHIFT(STEP), X, X
    .if KIND == SIGNED
        vpbroadcastq STEP_SIGN(STEP), T0
        _xor    T0, K4, K4
        _apply_signs
    .endif
.endm

    .irp type, i16, u16, i32, u32
        _unary  div, \type, _divide, 0, _prepare_division
    .endr

// Qwords of up to 50 bits, as most are, take a quarter of the work as floats. An integer added to the
// bits of 1.5 * 2^52 is added to its value too, so that converts both ways.

.macro _or_sizes i, unused
    .if KIND == SIGNED
        vpaddq  X, K0, T0
        _or     T0, K1, K1
    .else
        _or     X, K1, K1
    .endif
.endm

.macro _divide_small i, unused
        vpaddq  K0, X, X
        vsubpd  K0, X, X
        vmulpd  K1, X, X
        _round  $(8 + 3), X, X
        vaddpd  K0, X, X
        vpsubq  K0, X, X
.endm

.macro _divide_qwords type
        _typed_stage div, \type
    .if KIND == SIGNED
        _fill_with 0x2000000000000, K0  // 2^49
    .endif
        _xor    K1, K1, K1
        _each_lane 1, 0, _or_sizes
        vpsrlq  $50, K1, K1
        _test   K1, K1
        jnz     L(large\@)
        _fill_with 0x4338000000000000, K0
        vpbroadcastq STEP_RECIPROCAL(STEP), K1
        _each_lane 1, 1, _divide_small
        _continue
L(large\@):
        _prepare_division
        _each_lane 1, 1, _divide
        _end_stage div_\type
.endm

        _divide_qwords i64
        _divide_qwords u64
