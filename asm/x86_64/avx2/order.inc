// How AVX2 ranks elements. avx512/order.inc has the same macros, and a use for `lanes`.

        _vector T0, 8                   // temporaries, which any macro here may clobber
        _vector T1, 9

// Turns floats into signed integers that are in `total_cmp` order, and back.
.macro _total_key x
    .if SIZE == 4
        vpsrad  $31, \x, T0
    .else
        _zero   T0
        vpcmpgtq \x, T0, T0
    .endif
        _int    vpsrl, $1, T0, T0
        vpxor   T0, \x, \x
.endm

// Makes the lanes of `acc` NaN where those of `x` are. May clobber `x`.
.macro _spread_nans x, acc, lanes
        _fp     vcmpunord, \x, \x, \x
        _fp     vor, \x, \acc, \acc
.endm

// dst = the max or min (`which`) of `a` and `b`, given the top bit of T0 where `a` is greater.
.macro _pick_by_t0 which, a, b, dst
    .ifc \which, max
        _blendv T0, \a, \b, \dst
    .else
        _blendv T0, \b, \a, \dst
    .endif
.endm

// dst = the max or min of signed or unsigned integers. `dst` may be an input.
.macro _pick_integer which, kind, a, b, dst
    .if SIZE == 8
        vpcmpgtq \b, \a, T0
      .if \kind == UNSIGNED             // the signed order, reversed where the top bits differ
        vpxor   \b, \a, T1
        vpxor   T1, T0, T0
      .endif
        _pick_by_t0 \which, \a, \b, \dst
    .else
        _rank   \which, \kind, \b, \a, \dst
    .endif
.endm

// dst = the max or min of floats under `total_cmp`: that of signed integers, reversed where both
// are negative.
.macro _pick_total which, a, b, dst, lanes
        _int    vpcmpgt, \b, \a, T0
        vpand   \b, \a, T1
        vpxor   T1, T0, T0
        _pick_by_t0 \which, \a, \b, \dst
.endm

// dst = the max or min of floats, with -0 below +0, and NaNs as KIND says.
.macro _pick_float which, a, b, dst, lanes
        _fp     v\which, \b, \a, \dst   // `b` where either is NaN
    .if KIND == PROPAGATE
        _fp     vcmpunord, \a, \a, T0
    .else
        _fp     vcmpunord, \b, \b, T0
    .endif
        _blendv T0, \a, \dst, \dst
    .ifc \which, max                    // where they are equal, a & b
        _fp     vcmpneq, \b, \a, T0
        _fp     vor, \a, T0, T0
        _fp     vand, T0, \dst, \dst
    .else                               // where they are equal, a | b
        _fp     vcmpeq, \b, \a, T0
        _fp     vand, \a, T0, T0
        _fp     vor, T0, \dst, \dst
    .endif
.endm
