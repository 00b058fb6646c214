// How AVX2 loads, stores and masks lanes. avx512/lanes.inc has the same macros.
//
// There are no masked loads or stores here: the stores are slow on AMD CPUs, and neither exists
// for bytes. A mask becomes a vector for blends, and the final vector overlaps the one before.

// Names vector register `n` of ten. `name_X` is its low 128 bits.
.macro _vector name, n
        _alias  \name, %ymm\n
        _alias  \name\()_X, %xmm\n
.endm

        _vector LIVE, 10                // the top bit of each live lane, or of each of its bytes
        _vector BITS, 11                // mask bits, in every dword
        _vector SELECTOR0, 12           // SELECTORn finds the nth vector's bits in BITS
        _vector SELECTOR1, 13
        _vector SELECTOR2, 14
        _vector SELECTOR3, 15
        _vector LANE_BIT, 15            // for bytes and words: which bit of its byte a lane owns

// Wide lanes shift their bit to the top. Narrow ones, which have no such shift, shuffle their
// byte in and test the bit.
        _constant selectors_8
    .irp lane, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .long   31 - \lane, 31 - \lane
    .endr
        _constant selectors_4
    .irp first, 31, 27, 23, 19
        .long   \first, \first - 1, \first - 2, \first - 3
    .endr
        _constant selectors_2
    .irp byte, 0, 1, 2, 3
        .fill   16, 1, \byte
    .endr
        _constant selectors_1
    .irp byte, 0, 1, 2, 3
        .fill   8, 1, \byte
    .endr
        _constant lane_bits
        .byte   1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128
        .byte   1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128

// The vector at byte n of this has only its last n bytes set.
        _constant ramp
        .fill   32, 1, 0
        .fill   32, 1, 0xff

    .irp op, and, andn, or, xor
.macro _\op operands:vararg
        vp\op   \operands
.endm
    .endr

.macro _zero name
        vpxor   \name\()_X, \name\()_X, \name\()_X
.endm

.macro _broadcast128 operands:vararg
        vbroadcasti128 \operands
.endm

.macro _return
        vzeroupper
        ret
.endm

.macro _load_selector n
    .irp size, 1, 2, 4, 8
      .if \size == SIZE
        vmovdqa selectors_\size + \n * VL(%rip), SELECTOR\n
      .endif
    .endr
.endm

.macro _prepare_single_lanes
        _load_selector 0
    .if SIZE <= 2
        vbroadcasti128 lane_bits + 16 * (SIZE - 1)(%rip), LANE_BIT
    .endif
.endm

// Sets GROUP to the number of vectors that share one broadcast of the mask.
.macro _prepare_unrolled_lanes
    .if SIZE <= 2
        .set    GROUP, 32 / LANES
        _prepare_single_lanes
      .if GROUP == 2
        _load_selector 1
      .endif
    .else
        .set    GROUP, 16 / LANES
        vpbroadcastd MASK_SHIFT(MASK), BITS
      .irp n, 0, 1, 2, 3
        .if (\n < GROUP) && (\n < UNROLL)
        _load_selector \n
        vpsubd  BITS, SELECTOR\n, SELECTOR\n
        .endif
      .endr
    .endif
.endm

.macro _broadcast_word
        vmovd   WORD32, BITS_X
        vpbroadcastd BITS_X, BITS
.endm

.macro _select_lanes selector
    .if SIZE >= 4
        vpsllvd \selector, BITS, LIVE
    .else
        vpshufb \selector, BITS, LIVE
        vpand   LANE_BIT, LIVE, LIVE
        vpcmpeqb LANE_BIT, LIVE, LIVE
    .endif
.endm

.macro _lanes_from_word
        _broadcast_word
        _select_lanes SELECTOR0
.endm

.macro _unrolled_lanes i
    .if ((\i % GROUP) == 0) && (SIZE <= 2)
        _load_word (\i*LANES)
        _broadcast_word
    .elseif (\i % GROUP) == 0
        _broadcast_bits (\i*LANES), BITS
    .endif
        _nth    (\i%GROUP), SELECTOR, SELECTOR0, SELECTOR1, SELECTOR2, SELECTOR3
        _select_lanes SELECTOR
.endm

// Moves I to the last whole vector, and finds its lanes in the mask.
.macro _last_vector
        _enter_phase FINAL
        mov     $-LANES, I
    .if MASKED
        _load_last_word
        _lanes_from_word
    .endif
.endm

// Also takes the lanes that were already seen out of LIVE. Leaves the count of new ones in TMP.
.macro _final_lanes
        mov     I, TMP
        neg     TMP
        _last_vector
        lea     ramp(%rip), WORD
    .if MASKED
        vpand   (WORD, TMP, SIZE), LIVE, LIVE
    .else
        vmovdqu (WORD, TMP, SIZE), LIVE
    .endif
.endm

// Loads vector `i`, displaced by `skew` bytes.
.macro _load array, i, dst, skew=0
        vmovups \skew + AT(\array, SIZE, \i), \dst
.endm

// Loads vector `i` of an array of f32 as f64.
.macro _load_widened array, i, dst
        vcvtps2pd AT(\array, 4, \i), \dst
.endm

.macro _blendv operands:vararg
        _by_size SIZE, vpblendvb, vpblendvb, vblendvps, vblendvpd, \operands
.endm

// Loads the live lanes of vector `i`, and `filler` in the others.
.macro _load_live array, i, filler, dst
    .if MASKED || (PHASE == FINAL)
        _blendv LIVE, AT(\array, SIZE, \i), \filler, \dst
    .else
        vmovups AT(\array, SIZE, \i), \dst
    .endif
.endm

// dst = the live lanes of `live`, and the others of `dead`.
.macro _blend live, dead, dst
        _blendv LIVE, \live, \dead, \dst
.endm

// Stores each vector that `body i, lanes, args` leaves in `result` to `out`, as WRITE says. `lanes`
// is blank. The last vector is computed first and stored last, so that its overlap is right even
// when an input is the output. Clobbers vector registers 7 and 8.
.macro _map out, result, unroll, body, args:vararg
        _vector HELD, 7
        _vector DEAD, 8
.macro _map_step i, unused
        \body   \i, , \args
    .if WRITE == WRITE_MERGE
        _load   \out, \i, DEAD
    .elseif WRITE == WRITE_ZERO
        _zero   DEAD
    .endif
    .if WRITE != WRITE_ALL
        _blend  \result, DEAD, \result
    .endif
    .if PHASE == FINAL
        vmovaps \result, HELD
    .else
        vmovups \result, AT(\out, SIZE, \i)
    .endif
.endm
    .if MASKED
        _prepare_single_lanes
    .endif
        mov     LEN, TMP
        _last_vector
        _map_step 0
        neg     TMP
        mov     TMP, I
        _leading_vectors \unroll, L(done\@), _map_step
        vmovups HELD, -VL(\out)
L(done\@):
        .purgem _map_step
.endm

// Notes the lanes where `a` and `b` have the same bits. May clobber `b`, and vector register 9.
.macro _match a, b
        _vector MATCHES, 9
        _int    vpcmpeq, \a, \b, MATCHES
.endm

// Adds the live lanes of a whole vector `i` that have the bits of `a`, which `other` has not.
.macro _match_too a, array, i, other, tmp
    .if MASKED
        _load_live \array, \i, \other, \tmp
        _int    vpcmpeq, \a, \tmp, \tmp
    .else
        _int    vpcmpeq, AT(\array, SIZE, \i), \a, \tmp
    .endif
        vpor    \tmp, MATCHES, MATCHES
.endm

// Clears ZF if any lane was noted. May clobber TMP.
.macro _test_matches
        vpmovmskb MATCHES, TMP32
        test    TMP32, TMP32
.endm

// After that, sets TMP to the first such lane.
.macro _first_match
        tzcnt   TMP32, TMP32
    .if SIZE > 1
        shr     $((SIZE / 2) - (SIZE / 8)), TMP32
    .endif
.endm
