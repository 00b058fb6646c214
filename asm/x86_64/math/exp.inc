// e^x. The steps are those of src/reference/math/exp.rs.

        _bits   exp_zero_from, 0xc2d00000, 0xc087500000000000 // -104 and -746
        _bits   exp_infinite_from, 0x42b20000, 0x4086300000000000 // 89 and 710
        _bits   doubly_biased_rounder, (0x4b400000+2*127), (0x4338000000000000+2*1023)

// A = X log2(e) + rounder, and B = the integer n that that added.
.macro _round_quotient rounder
        _with_fp \rounder, vmova, A
        _with_fp log2_e, vfmadd231, X, A
        _with_fp \rounder, vsub, A, B
.endm

// X -= B ln 2
.macro _reduce
        _with_fp ln_2_high, vfnmadd231, B, X
        _with_fp ln_2_low, vfnmadd231, B, X
.endm

.macro _exp
        _limit  max, exp_zero_from
        _limit  min, exp_infinite_from
        _round_quotient doubly_biased_rounder
        _reduce
#if VL == 32
        _exp_of_reduced B
        _all    _int vpsrl, $(1), A, X  // each half of n has one of the biases
        _all    _int vpsub, X, A, A
        _all    _int vpsll, $(FRACTION_BITS), X, X
        _all    _int vpsll, $(FRACTION_BITS), A, A
        _all    _fp vmul, B, X, X
        _all    _fp vmul, A, X, X
#else
        _exp_of_reduced A
        _all    _fp vscalef, B, A, X
#endif
.endm

.macro _exp_of_reduced result
    .if SIZE == 4
        _polynomial exp_f32_terms, EXP_F32_TERMS, X, \result
    .else
        _polynomial exp_f64_terms, EXP_F64_TERMS, X, \result
    .endif
.endm

// X = e^X - 1, for f32 up to 20 either way.
.macro _expm1
        _round_quotient rounder
        _with   ln_2_f32, vfnmadd231ps, B, X
        _all    vpslld $(23), A, A
        _polynomial expm1_f32_terms, EXPM1_F32_TERMS, X, B
        _all    vmulps X, B, B
        _all    vfmadd231ps B, X, X
        _with   one_f32, vsubps, A, B
        _all    vfmadd213ps B, A, X
.endm
