// How AVX2 ranks and compares elements. asm/avx512/order.inc has the same macros.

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
.macro _spread_nans x, acc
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
    .elseif \kind == UNSIGNED
        _int    vp\which\()u, \b, \a, \dst
    .else
        _int    vp\which\()s, \b, \a, \dst
    .endif
.endm

// dst = the max or min of floats under `total_cmp`: that of signed integers, reversed where both
// are negative.
.macro _pick_total which, a, b, dst
        _int    vpcmpgt, \b, \a, T0
        vpand   \b, \a, T1
        vpxor   T1, T0, T0
        _pick_by_t0 \which, \a, \b, \dst
.endm

// dst = the max or min of floats, with -0 below +0, and NaNs as KIND says.
.macro _pick_float which, a, b, dst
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

// Comparisons. Each 32 results are packed into a vector of bytes, for a single vpmovmskb.

        _constant unpack_order
        .long   0, 4, 1, 5, 2, 6, 3, 7
        .byte   0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15

.macro _prepare_comparison
        .set    COMPARE_UNROLL, SIZE
    .if SIZE == 1
        .set    COMPARE_UNROLL, 2
    .endif
        _vector PACK0, 4                // results that wait for a partner to be packed with
        _vector PACK1, 5
        _vector PACK2, 6
        _vector ORDER, 7
        _vector SIGN, 9

        // Integers have only == and signed >. The other predicates swap those, or invert them.
        .set    EQUALITY, (PREDICATE == EQ) || (PREDICATE == NE)
        .set    SWAPPED, (PREDICATE == LT) || (PREDICATE == GE)
        .set    INVERTED, (KIND != FLOAT) && ((PREDICATE == NE) || (PREDICATE == LE) || (PREDICATE == GE))
    .if (KIND == UNSIGNED) && !EQUALITY
        _splat  sign_bit, SIGN
    .endif
    .if SIZE == 4
        vmovdqa unpack_order(%rip), ORDER
    .elseif SIZE == 8
        vbroadcasti128 unpack_order + 32(%rip), ORDER
    .endif
.endm

// Readies an operand for `_compare`.
.macro _comparable x
    .if (KIND == UNSIGNED) && !EQUALITY
        vpxor   SIGN, \x, \x
    .elseif KIND == TOTAL
        _total_key \x
    .endif
.endm

// Compares vector `i` by PREDICATE. An unrolled step stores its bits at OUT; outside one, the bits
// go to TMP.
.macro _compare i, a, b
    .if (PHASE != UNROLLED) || ((\i % SIZE % 2) == 0)
        _compare_into PACK0, \a, \b
    .else
        _compare_into T0, \a, \b
    .endif
    .if PHASE == UNROLLED
        _pack_step (\i%SIZE), (\i/SIZE*4)
    .else
      .if SIZE == 2
        vextracti128 $1, PACK0, T0_X
        vpacksswb T0_X, PACK0_X, PACK0_X
        vpmovmskb PACK0_X, TMP32
      .else
        _by_size vpmovmskb, _unsupported, vmovmskps, vmovmskpd, PACK0, TMP32
      .endif
      .if INVERTED
        xor     $((1 << LANES) - 1), TMP32
      .endif
    .endif
.endm

.macro _compare_into dst, a, b
    .if KIND == FLOAT
        _fp     vcmp, $PREDICATE, \b, \a, \dst
    .elseif EQUALITY
        _int    vpcmpeq, \b, \a, \dst
    .elseif SWAPPED
        _int    vpcmpgt, \a, \b, \dst
    .else
        _int    vpcmpgt, \b, \a, \dst
    .endif
.endm

// Packs results pairwise as they arrive. A lane is all ones or all zeros, so one instruction
// halves any width. It works within 128-bit halves, so the last step restores the order.
.macro _pack_step i, offset
    .if (\i % 4) == 1
        vpacksswb T0, PACK0, PACK1
    .elseif (\i % 4) == 3
        vpacksswb T0, PACK0, T0
      .if \i == 3
        vpacksswb T0, PACK1, PACK2
      .else
        vpacksswb T0, PACK1, T0
      .endif
    .endif
    .if \i == (SIZE - 1)
      .if SIZE == 2
        vpermq  $0xd8, PACK1, PACK0
      .elseif SIZE == 4
        vpermd  PACK2, ORDER, PACK0
      .elseif SIZE == 8
        vpacksswb T0, PACK2, PACK0
        vpermq  $0xd8, PACK0, PACK0
        vpshufb ORDER, PACK0, PACK0
      .endif
        vpmovmskb PACK0, TMP32
      .if INVERTED
        not     TMP32
      .endif
        mov     TMP32, \offset(OUT)
    .endif
.endm
