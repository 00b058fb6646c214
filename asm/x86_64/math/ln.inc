// The natural logarithm. The steps are those of src/reference/math/ln.rs.

#if VL == 32
        _bits   least_normal, 0x00800000, 0x0010000000000000
        _bits   least_whole, 0x4b000000, 0x4330000000000000 // floats from here are one apart
        _bits   biased_least_whole, (0x4b000000+127), (0x4330000000000000+1023)
        _bits   fraction_bits, 0x41b80000, 0x404a000000000000 // 23 and 52
        _bits   fraction, 0x007fffff, 0x000fffffffffffff
        _bits   half_the_fraction, 0x00400000, 0x0008000000000000
        _both   three_quarters, 0.75

.macro _add_bits name, operands:vararg
    .if SIZE == 4
        _with   \name\()_f32, vpaddd, \operands
    .else
        _with   \name\()_f64, vpaddq, \operands
    .endif
.endm

// Writes X as 2^A B. For zero, infinity and what has no logarithm, A is the result.
.macro _split
        _with_fp least_normal, vcmplt, X, C
        _with_fp least_whole, vmul, X, B
        _all    _fp vblendv, C, B, X, B
        _add_bits half_the_fraction, B, B
        _all    _int vpsrl, $(FRACTION_BITS), B, A
        _with_fp fraction, vand, B, B
        _add_bits three_quarters, B, B

        _with_fp least_whole, vor, A, A
        _with_fp biased_least_whole, vsub, A, A
        _with_fp fraction_bits, vand, C, C
        _all    _fp vsub, C, A, A

        _with_fp zero, vcmpeq, X, C
        _with_fp minus_infinity, vmova, D
        _all    _fp vblendv, C, D, A, A
        _with_fp infinity, vcmpeq, X, C
        _all    _fp vblendv, C, X, A, A
        _with_fp zero, vcmpnge, X, C
        _all    _fp vor, C, A, A
.endm
#else
// Writes X as 2^A B. For zero and infinity A is the result, and below zero B is NaN.
.macro _split
        _all    _fp vgetmant, $(0x0f), X, B
        _all    _fp vgetexp, X, A
        _all    _fp vgetexp, B, C
        _all    _fp vsub, C, A, A
.endm
#endif

.macro _ln
        _split
        _with_fp one, vsub, B, B        // f
        _with_fp two, vadd, B, C
        _all    _fp vdiv, C, B, C       // s
        _all    _fp vmul, C, C, D
    .if SIZE == 4
        _polynomial ln_f32_terms, LN_F32_TERMS, D, X
    .else
        _polynomial ln_f64_terms, LN_F64_TERMS, D, X
    .endif
        _all    _fp vfmsub213, B, D, X
        _with_fp ln_2_low, vmul, A, D
        _all    _fp vfmadd213, D, C, X
        _all    _fp vadd, B, X, X
        _with_fp ln_2_high, vfmadd231, A, X
.endm
