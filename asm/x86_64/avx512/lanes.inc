// How AVX-512 loads, stores and masks lanes. avx2/lanes.inc has the same macros.
//
// Routines use only zmm16 and up, so they need no vzeroupper. k1 holds the live lanes, k2 the final
// vector's lanes that are in range, and k3 is a temporary.

// Names vector register `n` of ten. `name_X` and `name_Y` are its low 128 and 256 bits.
.macro _vector name, n
        _alias  \name, %zmm2\n
        _alias  \name\()_Y, %ymm2\n
        _alias  \name\()_X, %xmm2\n
.endm

    .irp op, and, andn, or, xor
.macro _\op operands:vararg
        vp\op\()q \operands
.endm
    .endr

.macro _zero name
        vpxorq  \name\()_X, \name\()_X, \name\()_X
.endm

.macro _broadcast128 operands:vararg
        vbroadcasti32x4 \operands
.endm

.macro _move operands:vararg
        _by_size SIZE, vmovdqu8, vmovdqu16, vmovdqu32, vmovdqu64, \operands
.endm

// Moves one bit per lane to or from a mask register, in memory or a 32-bit register.
.macro _kmov operands:vararg
    .if LANES == 8
        kmovb   \operands
    .elseif LANES == 16
        kmovw   \operands
    .elseif LANES == 32
        kmovd   \operands
    .else
        kmovq   \operands
    .endif
.endm

.macro _return
        ret
.endm

// Which bit each of 16 dwords tests.
        _constant lane_bits
    .irp lane, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .long   1 << \lane
    .endr

        _alias  BITS, %zmm16            // from `_broadcast_bits`
        _alias  SELECTOR0, %zmm17       // SELECTORn finds the nth vector's bits in BITS
        _alias  SELECTOR1, %zmm18

.macro _prepare_unrolled_lanes
    .if (LANES <= 16) && !VECTOR_UNITS_BUSY
        vmovdqa32 lane_bits(%rip), SELECTOR0
        vpsllvd MASK_SHIFT(MASK){1to16}, SELECTOR0, SELECTOR0
    .endif
    .if (LANES == 8) && !VECTOR_UNITS_BUSY
        vpslld  $(8), SELECTOR0, SELECTOR1
    .endif
.endm

.macro _unrolled_lanes i
    .if (LANES > 16) || VECTOR_UNITS_BUSY
        _load_word (\i*LANES), whole=(LANES/64)
        _lanes_from_word
    .elseif ((\i * LANES) % 16) == 0
        _broadcast_bits (\i*LANES), BITS
        vptestmd SELECTOR0, BITS, %k1
    .else
        vptestmd SELECTOR1, BITS, %k1
    .endif
.endm

// A mask register takes bits as they come, so there is nothing to prepare.
.macro _prepare_single_lanes
.endm

.macro _lanes_from_word
    .if LANES == 64
        kmovq   WORD, %k1
    .else
        _kmov   WORD32, %k1
    .endif
.endm

.macro _final_lanes
        _enter_phase FINAL
        mov     $-1, TMP
        shrx    I, TMP, TMP
        kmovq   TMP, %k2
    .if MASKED
        _lanes_from_word
    .endif
.endm

// Loads vector `i`, displaced by `skew` bytes. Lanes out of range are zero.
.macro _load array, i, dst, skew=0
    .if PHASE == FINAL
        _move   \skew + AT(\array, SIZE, \i), \dst{%k2}{z}
    .else
        vmovups \skew + AT(\array, SIZE, \i), \dst
    .endif
.endm

// Loads vector `i` of an array of f32 as f64. Lanes out of range are zero.
.macro _load_widened array, i, dst
    .if PHASE == FINAL
        vmovups AT(\array, 4, \i), \dst\()_Y{%k2}{z}
        vcvtps2pd \dst\()_Y, \dst
    .else
        vcvtps2pd AT(\array, 4, \i), \dst
    .endif
.endm

// Loads the live lanes of vector `i`, and `filler` in the others. Only the final load is masked: on
// Zen 5, masked loads read memory at a third of the speed.
.macro _load_live array, i, filler, dst
    .if PHASE != FINAL
        vmovups AT(\array, SIZE, \i), \dst
      .if MASKED
        _blend  \dst, \filler, \dst
      .endif
    .elseif MASKED
        _int    vpblendm, AT(\array, SIZE, \i), \filler, \dst{%k1}
    .else
        _int    vpblendm, AT(\array, SIZE, \i), \filler, \dst{%k2}
    .endif
.endm

// dst = the live lanes of `live`, and the others of `dead`.
.macro _blend live, dead, dst
        _int    vpblendm, \live, \dead, \dst{%k1}
.endm

// Stores each vector that `body i, lanes, args` leaves in `result` to `out`, as WRITE says. `lanes`
// is blank, or the write mask by which the body must zero. It may return from the routine.
//
// Without the prefetch, Intel CPUs ask for a store's line so late that arrays in L2 take a sixth
// longer. In L1 it costs as much, so an unmasked loop, which its loads limit, has a copy without it.
        .set    L1_BYTES, 12 << 10      // of one array among three

.macro _map out, result, unroll, body, args:vararg
.macro _map_step i, unused
    .if (PHASE == UNROLLED) && PREFETCHES
        prefetcht0 AT(\out, SIZE, \i)
    .endif
    .if WRITE == WRITE_ZERO
        \body   \i, {%k1}{z}, \args
    .else
        \body   \i, , \args
    .endif
    .if WRITE == WRITE_MERGE
        _move   \result, AT(\out, SIZE, \i){%k1}
    .elseif PHASE == FINAL
        _move   \result, AT(\out, SIZE, \i){%k2}
    .else
        vmovups \result, AT(\out, SIZE, \i)
    .endif
.endm
        .set    PREFETCHES, MASKED
    .if MASKED
        _each_vector \unroll, _map_step
    .else
        cmp     $(L1_BYTES / SIZE), LEN
        ja      L(long\@)
L(short\@):
        _each_vector \unroll, _map_step
        _return
L(long\@):
        .set    PREFETCHES, 1
        neg     I
        _unrolled_steps _map_step
        neg     I
        jnz     L(short\@)
    .endif
        .purgem _map_step
.endm

// Notes the lanes where `a` and `b` have the same bits. May clobber `b`, and vector register 9.
// They are kept as zeros in a vector, because mask registers have fewer execution ports.
.macro _match a, b
        _vector DIFFERENCES, 9
        _xor    \a, \b, DIFFERENCES
.endm

// Adds the live lanes of a whole vector `i` that have the bits of `a`, which `other` has not.
.macro _match_too a, array, i, other, tmp
        _xor    AT(\array, SIZE, \i), \a, \tmp
    .if MASKED
        _int    vpminu, \tmp, DIFFERENCES, DIFFERENCES{%k1}
    .else
        _int    vpminu, \tmp, DIFFERENCES, DIFFERENCES
    .endif
.endm

// Clears ZF if any lane was noted. May clobber TMP.
.macro _test_matches
        _int    vptestnm, DIFFERENCES, DIFFERENCES, %k3
        kortestq %k3, %k3
.endm

// After that, sets TMP to the first such lane.
.macro _first_match
        kmovq   %k3, TMP
        tzcnt   TMP, TMP
.endm
