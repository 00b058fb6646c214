// How AVX2 compares elements. avx512/predicates.inc has the same macros.
//
// Each 32 results are packed into a vector of bytes, for a single vpmovmskb.

        _constant unpack_order
        .long   0, 4, 1, 5, 2, 6, 3, 7
        .byte   0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15

// Sets the variable named `unroll` to the number of vectors in a step.
.macro _prepare_comparison predicate, unroll
        .set    \unroll, SIZE
    .if SIZE == 1
        .set    \unroll, 2
    .endif
        _vector PACK0, 4                // results that wait for a partner to be packed with
        _vector PACK1, 5
        _vector PACK2, 6
        _vector ORDER, 7
        _vector SIGN, 9

        // Integers have only == and signed >. The other predicates swap those, or invert them.
        .set    EQUALITY, (\predicate == EQ) || (\predicate == NE)
        .set    SWAPPED, (\predicate == LT) || (\predicate == GE)
        .set    INVERTED, (KIND != FLOAT) && (KIND != SQL) && ((\predicate == NE) || (\predicate == LE) || (\predicate == GE))
    .if (KIND == UNSIGNED) && !EQUALITY
        _splat  SIZE, sign_bit, SIGN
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

// Compares vector `i` by `predicate`. An unrolled step stores its bits at `out`; outside one, the
// bits go to TMP.
.macro _compare predicate, out, i, a, b
    .if (PHASE != UNROLLED) || ((\i % SIZE % 2) == 0)
        _compare_into \predicate, PACK0, \a, \b
    .else
        _compare_into \predicate, T0, \a, \b
    .endif
    .if PHASE == UNROLLED
        _pack_step (\i%SIZE), \out, (\i/SIZE*4)
    .else
      .if SIZE == 2
        vextracti128 $1, PACK0, T0_X
        vpacksswb T0_X, PACK0_X, PACK0_X
        vpmovmskb PACK0_X, TMP32
      .else
        _by_size SIZE, vpmovmskb, _unsupported, vmovmskps, vmovmskpd, PACK0, TMP32
      .endif
      .if INVERTED
        xor     $((1 << LANES) - 1), TMP32
      .endif
    .endif
.endm

.macro _compare_into predicate, dst, a, b
    .if KIND == FLOAT
        _fp     vcmp, $\predicate, \b, \a, \dst
    .elseif KIND == SQL
        _compare_sql \predicate, \dst, \a, \b
    .elseif EQUALITY
        _int    vpcmpeq, \b, \a, \dst
    .elseif SWAPPED
        _int    vpcmpgt, \a, \b, \dst
    .else
        _int    vpcmpgt, \b, \a, \dst
    .endif
.endm

// Clobbers `a` and `b`.
.macro _compare_sql predicate, dst, a, b
    .if \predicate == LT
        _fp     vcmp, $NOT_GE, \b, \a, \dst
        _fp     vcmpord, \a, \a, \a
        vandps  \a, \dst, \dst
    .elseif \predicate == LE
        _fp     vcmple, \b, \a, \dst
        _fp     vcmpunord, \b, \b, \b
        vorps   \b, \dst, \dst
    .else
        _fp     vcmp, $\predicate, \b, \a, \dst
        _fp     vcmpunord, \a, \a, \a
        _fp     vcmpunord, \b, \b, \b
        vandps  \b, \a, \a
        vxorps  \a, \dst, \dst          // IEEE 754 has it wrong just where both are NaN
    .endif
.endm

// Packs results pairwise as they arrive. A lane is all ones or all zeros, so one instruction
// halves any width. It works within 128-bit halves, so the last step restores the order.
.macro _pack_step i, out, offset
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
        mov     TMP32, \offset(\out)
    .endif
.endm
