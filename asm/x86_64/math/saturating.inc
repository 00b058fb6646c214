// tanh, erf and sigmoid of f32. The steps are those of src/reference/math/saturating.rs.

        _f32    magnitude, .long, 0x7fffffff
        _f32    tanh_one_from, .float, 10
        _f32    erf_one_from, .float, 4
        _f32    sigmoid_one_from, .float, 20
        _f32    sigmoid_rounder, .long, (0x4b400000+127+32)

// AVX2 has no third temporary, but a tile of f32 leaves the parking free.
#if VL == 32
#define SIGN PARKED(MEMBER)
#else
#define SIGN C
#endif

.macro _take_sign
        _with   sign_f32, vandps, X, A
        _all    vxorps A, X, X
        _all    vmovaps A, SIGN
.endm

.macro _tanh
        _take_sign
        _limit  min, tanh_one_from
        _all    vaddps X, X, X
        _expm1
        _with   two_f32, vaddps, X, A
        _all    vdivps A, X, X
        _all    vorps SIGN, X, X
.endm

.macro _erf
        _take_sign
        _limit  min, erf_one_from
        _polynomial erf_f32_terms, ERF_F32_TERMS, X, A
        _all    vfmsub231ps A, X, X
        _expm1
        _with   magnitude_f32, vandps, X, X
        _all    vorps SIGN, X, X
.endm

.macro _sigmoid
        _limit  max, exp_zero_from
        _limit  min, sigmoid_one_from
        _round_quotient sigmoid_rounder
        _reduce
        _all    vpslld $(23), A, A
        _polynomial sigmoid_f32_terms, SIGMOID_F32_TERMS, X, B
        _all    vaddps A, B, B
        _all    vdivps B, A, X
.endm
