// How AVX-512 ranks and compares elements. asm/avx2/order.inc has the same macros.

        _vector T0, 8                   // temporaries, which any macro here may clobber
        _vector T1, 9

// Turns floats into signed integers that are in `total_cmp` order, and back.
.macro _total_key x
        _int    vpsra, $(8 * SIZE - 1), \x, T0
        _int    vpsrl, $1, T0, T0
        vpxorq  T0, \x, \x
.endm

// Makes the lanes of `acc` NaN where those of `x` are. May clobber `x`.
.macro _spread_nans x, acc
        _fp     vcmpunord, \x, \x, %k3
        _move   \x, \acc{%k3}
.endm

// dst = the max or min (`which`) of signed or unsigned integers. `dst` may be an input.
.macro _pick_integer which, kind, a, b, dst
    .if \kind == UNSIGNED
        _int    vp\which\()u, \b, \a, \dst
    .else
        _int    vp\which\()s, \b, \a, \dst
    .endif
.endm

// dst = the max or min of floats under `total_cmp`: that of signed integers, reversed where both
// are negative.
.macro _pick_total which, a, b, dst
        _int    vpmaxs, \b, \a, T0
        _int    vpmins, \b, \a, T1
        _by_size _unsupported, _unsupported, vpmovd2m, vpmovq2m, T0, %k3
    .ifc \which, max
        _int    vpblendm, T1, T0, \dst{%k3}
    .else
        _int    vpblendm, T0, T1, \dst{%k3}
    .endif
.endm

// dst = the max or min of floats, with -0 below +0, and NaNs as KIND says. vrangepd ranks zeros so,
// and skips a NaN unless it is signalling. Adding -0 quiets those, and changes nothing else.
.macro _pick_float which, a, b, dst
        .set    RANGE, 4                // the result keeps its own sign
    .ifc \which, max
        .set    RANGE, 5
    .endif
    .if KIND == PROPAGATE
        _fp     vcmpunord, \b, \a, %k3
        _fp     vrange, $RANGE, \b, \a, \dst
        _fp     vadd, \b, \a, \dst{%k3}
    .else
        _splat  sign_bit, T1
        _fp     vadd, T1, \a, T0
        _fp     vadd, T1, \b, T1
        _fp     vrange, $RANGE, T1, T0, \dst
    .endif
.endm

// Comparisons. A step is 64 elements, or 32 of the widest.

.macro _prepare_comparison
        .set    COMPARE_UNROLL, SIZE
    .if SIZE == 8
        .set    COMPARE_UNROLL, 4
    .endif
.endm

// Readies an operand for `_compare`.
.macro _comparable x
    .if KIND == TOTAL
        _total_key \x
    .endif
.endm

// Compares vector `i` by PREDICATE. An unrolled step stores its bits at OUT; outside one, the bits
// go to TMP.
.macro _compare i, a, b
    .if KIND == FLOAT
        _fp     vcmp, $PREDICATE, \b, \a, %k3
    .elseif KIND == UNSIGNED
        _int    vpcmpu, $(PREDICATE & 7), \b, \a, %k3
    .else
        _int    vpcmp, $(PREDICATE & 7), \b, \a, %k3
    .endif
    .if PHASE == UNROLLED
        _kmov   %k3, (\i * LANES / 8)(OUT)
    .else
        kmovq   %k3, TMP
    .endif
.endm
