// How AVX2 holds a tile, and turns lanes into truths and back. avx512/tile.inc has the same macros.
//
// A tile's first eight vectors are ymm0 to ymm7. That leaves the upper half of a tile of 8-byte
// elements parked, which costs less than twice the jumps would, and all of a tile of 16-byte ones.

#define LEVEL avx2
#define VL 32
#include "pass/stage.inc"

.macro _vector name, n
        _alias  \name, %ymm\n
        _alias  \name\()_X, %xmm\n
        _alias  \name\()_HALF, %xmm\n
.endm

        _vector T0, 8                   // temporaries, which any macro here may clobber
        _vector T1, 9
        _vector K0, 10                  // a stage's own
        _vector K1, 11
        _vector K2, 12                  // likewise, unless it makes a truth
        _vector K3, 13
        _vector K4, 14                  // likewise, unless it takes a truth
        _vector LIVE, 14
        _vector SPARE, 15               // for a stage that leaves the tile alone
        _alias  PENDING1, %ymm12        // packed results of that many vectors, which await as many more
        _alias  PENDING2, %ymm13
        _alias  PENDING4, %ymm14

.macro _name_held i
        _vector X, \i
.endm

.macro _name_parked
        _vector X, 15
.endm

    .irp op, and, andn, or, xor
.macro _\op operands:vararg
        vp\op   \operands
.endm
    .endr

.macro _broadcast128 operands:vararg
        vbroadcasti128 \operands
.endm

.macro _extract128 part, operands:vararg
        vextractf128 $\part, \operands
.endm

// Puts `high` above the low half of X.
.macro _join_halves high
        vinserti128 $1, \high\()_HALF, X, X
.endm

// Lanes to truths. HIT has the top bit of each true lane.

        _constant dword_order, 32
        .long   0, 4, 1, 5, 2, 6, 3, 7
        _constant pair_order, 32
    .rept 2
        .byte   0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15
    .endr

.macro _name_hit i
    .if (\i % 2) == 0
        _alias  HIT, %ymm12
    .else
        _alias  HIT, %ymm8
    .endif
.endm

// Packs results as they arrive, until 32 rows are bytes, and leaves the truth in rdx. A pack works
// within 128-bit halves, so the last step restores the order.
.macro _collect i
    .if (SIZE == 8) && ((\i % 4) == 1)
        vshufps $0xdd, HIT, PENDING1, PENDING2
    .elseif (SIZE == 8) && ((\i % 4) == 3)
        vshufps $0xdd, HIT, PENDING1, HIT
      .if (\i % 8) == 3
        vpackssdw HIT, PENDING2, PENDING4
      .else
        vpackssdw HIT, PENDING2, HIT
        vpacksswb HIT, PENDING4, HIT
        vpermq  $0xd8, HIT, HIT
        vpshufb pair_order(%rip), HIT, HIT
      .endif
    .elseif (SIZE == 4) && ((\i % 4) == 1)
        vpackssdw HIT, PENDING1, PENDING2
    .elseif (SIZE == 4) && ((\i % 4) == 3)
        vpackssdw HIT, PENDING1, HIT
        vpacksswb HIT, PENDING2, HIT
        vmovdqa dword_order(%rip), T1
        vpermd  HIT, T1, HIT
    .elseif (SIZE == 2) && ((\i % 2) == 1)
        vpacksswb HIT, PENDING1, HIT
        vpermq  $0xd8, HIT, HIT
    .endif
    .if \i == (SIZE - 1)
        vpmovmskb HIT, %edx
    .elseif \i == (2 * SIZE - 1)
        vpmovmskb HIT, %ecx
        shl     $32, %rcx
        or      %rcx, %rdx
    .endif
.endm

// HIT = `a` PREDICATE `b`, of which `b` may be in memory. Integers have EQ, LT and GT, and unsigned
// ones need `_prepare_comparison`.
.macro _compare kind, predicate, a, b:vararg
    .if \kind == FLOAT
        _fp     vcmp, $\predicate, \b, \a, HIT
    .elseif \predicate == EQ
        _int    vpcmpeq, \b, \a, HIT
    .elseif \kind == UNSIGNED
        vpxor   \b, K1, T1
        vpxor   \a, K1, T0
        _compare SIGNED, \predicate, T0, T1
    .elseif \predicate == GT
        _int    vpcmpgt, \b, \a, HIT
    .else
        vmovups \b, T1
        _int    vpcmpgt, \a, T1, HIT
    .endif
.endm

.macro _prepare_comparison
    .if KIND == UNSIGNED
        _splat  SIZE, sign_bit, K1
    .endif
.endm

// HIT = `low` <= `x` <= `high`, for floats. May clobber `x`.
.macro _between low, high, x
        _fp     vcmp, $LE, \x, \low, HIT
        _fp     vcmp, $LE, \high, \x, \x
        _fp     vand, \x, HIT, HIT
.endm

// HIT = the top bits of `a` & `b`.
.macro _both_negative a, b
        vpand   \a, \b, HIT
.endm

// Clears ZF if `a` & `b` has any bit.
.macro _test a, b
        vptest  \a, \b
.endm

// Truths to lanes.

        _constant lane_shifts_4, 32
        .long   7, 6, 5, 4, 3, 2, 1, 0
        _constant lane_shifts_8, 32
        .long   3, 3, 2, 2, 1, 1, 0, 0
        _constant lane_bytes, 32
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        .fill   8, 1, \byte
    .endr
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        .fill   16, 1, \byte
    .endr
        _constant lane_bits, 32
        .byte   1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128
        .byte   1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128

// `_each`, with the truth in rdx ready for `_keep_live` and `_only_live`. The first 32 rows come
// before the last. Wide lanes shift their bit to the top, and so go backwards within those.
.macro _each_masked writes, body
    .if SIZE <= 2
        vmovq   %rdx, K2_X
        vpbroadcastq K2_X, K2
        vbroadcasti128 lane_bits + 16 * (SIZE - 1)(%rip), K3
        _each   1, \writes, _narrow_lanes, \body
    .else
      .if SIZE == 4
        _wide_lanes \writes, \body, 4, 3, 2, 1, 0
        shr     $32, %rdx
        _wide_lanes \writes, \body, 4, 7, 6, 5, 4
      .else
        _wide_lanes \writes, \body, 8, 7, 6, 5, 4, 3, 2, 1, 0
        shr     $32, %rdx
        _wide_lanes \writes, \body, 8, 15, 14, 13, 12, 11, 10, 9, 8
      .endif
    .endif
.endm

.macro _narrow_lanes i, body
        vpshufb lane_bytes + (2 * (SIZE - 1) + \i) * VL(%rip), K2, LIVE
        vpand   K3, LIVE, LIVE
        vpcmpeqb K3, LIVE, LIVE
        \body   \i
.endm

.macro _wide_lanes writes, body, size, vectors:vararg
        vmovd   %edx, LIVE_X
        vpbroadcastd LIVE_X, LIVE
        vpsllvd lane_shifts_\size(%rip), LIVE, LIVE
    .irp i, \vectors
        _visit  \i, 1, \writes, \body
      .if (\i % \size) != 0
        vpslld  $(VL / \size), LIVE, LIVE
      .endif
    .endr
.endm

.macro _blendv operands:vararg
        _by_size SIZE, vpblendvb, vpblendvb, vblendvps, vblendvpd, \operands
.endm

// Sets the dead lanes of X to those of `other`, which it may clobber.
.macro _keep_live other
        _blendv LIVE, X, \other, X
.endm

// dst = the live lanes of X, and `zero` in the rest.
.macro _only_live zero, dst
        _blendv LIVE, X, \zero, \dst
.endm

// Adds the live lanes of X to the floats in `sums`, none of which is -0.
.macro _add_live zero, sums
        _only_live \zero, T0
        _fp     vadd, T0, \sums, \sums
.endm

        _constant group_numbers, 32
    .irp group, 0, 1, 2, 3
        .fill   32, 1, \group
    .endr

// Sorts the rows of the truth in rdx into four groups, by their keys at rax less IMM0. Here that
// leaves a byte for each row past the parked tile, which is 0xff if the row is dead.
.macro _find_groups
        not     %rdx
        vmovq   %rdx, K2_X
        vpbroadcastq K2_X, K2
        vbroadcasti128 lane_bits(%rip), K3
        vpbroadcastb STEP_IMM0(STEP), K0
    .irp half, 0, 1
        vpshufb lane_bytes + \half * VL(%rip), K2, T0
        vpand   K3, T0, T0
        vpcmpeqb K3, T0, T0
        vmovups OPERAND(\half), T1
        vpsubb  K0, T1, T1
        vpor    T1, T0, T0
        vmovaps T0, PARKED(16+\half)
    .endr
.endm

// The same for `_rows_of_group`, which leaves a group's in rcx. These leave the parked tile alone.
.macro _prepare_groups
        vpbroadcastb STEP_IMM0(STEP), T0
    .irp half, 0, 1
        vmovups OPERAND(\half), K\half
        vpsubb  T0, K\half, K\half
    .endr
.endm

.macro _rows_of_group group
        vpcmpeqb group_numbers + \group * VL(%rip), K0, T0
        vpcmpeqb group_numbers + \group * VL(%rip), K1, T1
        vpmovmskb T0, %ecx
        vpmovmskb T1, %r11d
        shl     $32, %r11
        or      %r11, %rcx
        and     %rdx, %rcx
.endm

// Adds each lane of `x`, which is for vector `i`, to its group's one of K0 to K3. Leaves T1 alone.
.macro _add_to_groups i, x
        vpbroadcastd 4 * \i + PARKED(16), LIVE
        vpshufb lane_bytes(%rip), LIVE, LIVE
        _add_where_keys vpaddq, \x
.endm

// The same, given each lane's key in all of its bytes of LIVE.
.macro _add_where_keys add, x
    .irp group, 0, 1, 2, 3
        vpcmpeqb group_numbers + \group * VL(%rip), LIVE, T0
        vpand   \x, T0, T0
        \add    T0, K\group, K\group
    .endr
.endm

        _constant keys_of_dwords, 32
    .irp row, 0, 1, 4, 5, 2, 3, 6, 7
        .fill   4, 1, \row
    .endr

.macro _add_dwords_of even, odd
    .if \odd < 8
        vshufps $0x88, %ymm\odd, %ymm\even, T1
    .else
        vmovaps PARKED(\even), T1
        vshufps $0x88, PARKED(\odd), T1, T1
    .endif
        vpbroadcastq 4 * \even + PARKED(16), LIVE
        vpshufb keys_of_dwords(%rip), LIVE, LIVE
        _add_where_keys vpaddd, T1
.endm

// Adds a tile of numbers below 2^29 to the groups' `totals`. As dwords they take half the work,
// and a lane gets only eight.
.macro _add_dwords_to_groups totals
    .irp sum, K0, K1, K2, K3
        vpxor   \sum, \sum, \sum
    .endr
        _add_dwords_of 0, 1
        _add_dwords_of 2, 3
        _add_dwords_of 4, 5
        _add_dwords_of 6, 7
        _add_dwords_of 8, 9
        _add_dwords_of 10, 11
        _add_dwords_of 12, 13
        _add_dwords_of 14, 15
    .irp group, 0, 1, 2, 3
        vpsllq  $32, K\group, T0
        vpsrlq  $32, K\group, K\group
        vpsrlq  $32, T0, T0
        vpaddq  128 * \group(\totals), K\group, K\group
        vpaddq  T0, K\group, K\group
        vmovaps K\group, 128 * \group(\totals)
    .endr
.endm

// What AVX2 lacks an instruction for, on 8-byte integers.

// dst = all ones where `x` is negative.
.macro _signs x, dst
    .if SIZE < 8
        _int    vpsra, $(8 * SIZE - 1), \x, \dst
    .else
        vpxor   \dst, \dst, \dst
        vpcmpgtq \x, \dst, \dst
    .endif
.endm

.macro _abs_qwords
        _signs  X, T0
        vpxor   T0, X, X
        vpsubq  T0, X, X
.endm

.macro _mul_qwords b:vararg
        vpshufd $0xb1, \b, T0
        vpmulld X, T0, T0               // the two cross products
        vpmuludq \b, X, X
        vpsrlq  $32, T0, T1
        vpaddd  T1, T0, T0
        vpsllq  $32, T0, T0
        vpaddq  T0, X, X
.endm

.macro _pick_qwords which, b:vararg
        vmovups \b, T1
        vpcmpgtq T1, X, T0
    .if KIND == UNSIGNED                // the signed order, reversed where the top bits differ
        vpxor   T1, T0, T0
        vpxor   X, T0, T0
    .endif
        _pick_by_t0 \which
.endm

// X = the max or min of X and T1, given the top bit of T0 where X is greater.
.macro _pick_by_t0 which
    .ifc \which, max
        _blendv T0, X, T1, X
    .else
        _blendv T0, T1, X, X
    .endif
.endm

// The same for floats under `total_cmp`: the signed order, reversed where both are negative.
.macro _pick_total which, b:vararg
        vmovups \b, T1
        _int    vpcmpgt, T1, X, T0
        vpand   T1, X, K0
        vpxor   K0, T0, T0
        _pick_by_t0 \which
.endm

// Sets the lanes of `dst` to those of `src` where `x` is NaN. Clobbers T0.
.macro _where_nan x, src, dst
        _fp     vcmpunord, \x, \x, T0
        _blendv T0, \src, \dst, \dst
.endm

.macro _round operands:vararg
        _fp     vround, \operands
.endm

// Sets `low` and `high` to the halves of the i128s that make vector `i` of 8-byte results.
.macro _planes i, low, high
        vmovups OPERAND(2*\i), \low\()_X
        vmovups 16 + OPERAND(2*\i), K1_X
        vinsertf128 $1, OPERAND(2*\i+1), \low, \low
        vinsertf128 $1, 16 + OPERAND(2*\i+1), K1, K1
        vpunpckhqdq K1, \low, \high
        vpunpcklqdq K1, \low, \low
.endm

// Sets `dst` to one of those: the low (l) or the high (h).
.macro _plane i, which, dst
        vmovups OPERAND(2*\i), \dst
        vpunpck\which\()qdq OPERAND(2*\i+1), \dst, \dst
        vpermq  $0xd8, \dst, \dst
.endm

// Loads the qwords of vector `i` so that the even lanes are the first half, and the odd ones the second.
.macro _spread_pairs i, dst
        vpermq  $0xd8, OPERAND(\i), \dst
.endm

.macro _prepare_pairs
.endm

.macro _prepare_planes
.endm

// Sets the lanes of `dst` to those of `src` where `a` and `b`, which it may clobber, differ.
.macro _where_different a, b, src, dst
        vpcmpeqq \a, \b, \b
        vblendvpd \b, \dst, \src, \dst
.endm
