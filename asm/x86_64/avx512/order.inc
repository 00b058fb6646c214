// How AVX-512 ranks elements. avx2/order.inc has the same macros.
//
// `lanes` is blank, or a write mask for the result.

        _vector T0, 8                   // temporaries, which any macro here may clobber
        _vector T1, 9

// Turns floats into signed integers that are in `total_cmp` order, and back.
.macro _total_key x
        _int    vpsra, $(8 * SIZE - 1), \x, T0
        _int    vpsrl, $1, T0, T0
        vpxorq  T0, \x, \x
.endm

// Makes the lanes of `acc` NaN where those of `x` are. May clobber `x`.
.macro _spread_nans x, acc, lanes
        _fp     vcmpunord, \x, \x, %k3\lanes
        _move   \x, \acc{%k3}
.endm

// dst = the max or min (`which`) of signed or unsigned integers. `dst` may be an input.
.macro _pick_integer which, kind, a, b, dst
        _rank   \which, \kind, \b, \a, \dst
.endm

// For a result whose last instruction has a write mask of its own. `lanes` cannot merge.
.macro _zero_apart dst, lanes
    .ifnb \lanes
        _move   \dst, \dst\lanes
    .endif
.endm

// dst = the max or min of floats under `total_cmp`: that of signed integers, reversed where both
// are negative.
.macro _pick_total which, a, b, dst, lanes
        _int    vpmaxs, \b, \a, T0
        _int    vpmins, \b, \a, T1
        _by_size SIZE, _unsupported, _unsupported, vpmovd2m, vpmovq2m, T0, %k3
    .ifc \which, max
        _int    vpblendm, T1, T0, \dst{%k3}
    .else
        _int    vpblendm, T0, T1, \dst{%k3}
    .endif
        _zero_apart \dst, \lanes
.endm

// dst = the max or min of floats, with -0 below +0, and NaNs as KIND says. vrangepd ranks zeros so,
// and skips a NaN unless it is signalling. Adding -0 quiets those, and changes nothing else.
.macro _pick_float which, a, b, dst, lanes
        .set    RANGE, 4                // the result keeps its own sign
    .ifc \which, max
        .set    RANGE, 5
    .endif
    .if KIND == PROPAGATE
        _fp     vcmpunord, \b, \a, %k3
        _fp     vrange, $RANGE, \b, \a, \dst
        _fp     vadd, \b, \a, \dst{%k3}
        _zero_apart \dst, \lanes
    .else
        _splat  SIZE, sign_bit, T1
        _fp     vadd, T1, \a, T0
        _fp     vadd, T1, \b, T1
        _fp     vrange, $RANGE, T1, T0, \dst\lanes
    .endif
.endm
