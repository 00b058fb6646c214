// How AVX-512 holds a tile, and turns lanes into truths and back. avx2/tile.inc has the same macros.
//
// A tile is up to eight vectors from zmm20, except that one of 16-byte elements is parked. k1 has
// the live lanes and k7 the live rows, k2 is a temporary, and k3 to k6 collect a truth.

#define LEVEL avx512
#define VL 64
#include "pass/stage.inc"

.macro _vector name, n
        _alias  \name, %zmm\n
        _alias  \name\()_X, %xmm\n
        _alias  \name\()_HALF, %ymm\n
.endm

        _vector T0, 16                  // temporaries, which any macro here may clobber
        _vector T1, 17
        _vector K0, 18                  // a stage's own
        _vector K1, 19
        _vector K2, 28
        _vector K3, 29
        _vector K4, 30
        _vector SPARE, 31               // for a stage that leaves the tile alone

.macro _name_held i
        _vector X, 2\i
.endm

.macro _name_parked
        _vector X, 31
.endm

    .irp op, and, andn, or, xor
.macro _\op operands:vararg
        vp\op\()q \operands
.endm
    .endr

.macro _broadcast128 operands:vararg
        vbroadcasti32x4 \operands
.endm

.macro _extract128 part, operands:vararg
        vextractf32x4 $\part, \operands
.endm

.macro _join_halves high
        vinserti64x4 $1, \high\()_HALF, X, X
.endm

// Lanes to truths.

.macro _name_hit i
    .if (\i % 2) == 0
        _alias  HIT, %k3
    .else
        _alias  HIT, %k4
    .endif
.endm

// Joins results as they arrive, and leaves the truth in rdx.
.macro _collect i
    .if (\i % 4) == 1
        _by_size SIZE, _unsupported, kunpckdq, kunpckwd, kunpckbw, %k3, %k4, %k5
    .elseif (\i % 4) == 3
        _by_size SIZE, _unsupported, _unsupported, kunpckwd, kunpckbw, %k3, %k4, %k4
      .if SIZE == 4
        kunpckdq %k5, %k4, %k5
      .elseif \i == 3
        kunpckwd %k5, %k4, %k6
      .else
        kunpckwd %k5, %k4, %k5
        kunpckdq %k6, %k5, %k5
      .endif
    .endif
    .if SIZE == 1
        kmovq   %k3, %rdx
    .elseif \i == (SIZE - 1)
        kmovq   %k5, %rdx
    .endif
.endm

// HIT = `a` PREDICATE `b`, of which `b` may be in memory.
.macro _compare kind, predicate, a, b:vararg
    .if \kind == FLOAT
        _fp     vcmp, $\predicate, \b, \a, HIT
    .elseif \kind == UNSIGNED
        _int    vpcmpu, $(\predicate & 7), \b, \a, HIT
    .else
        _int    vpcmp, $(\predicate & 7), \b, \a, HIT
    .endif
.endm

.macro _prepare_comparison
.endm

// HIT = `low` <= `x` <= `high`, for floats.
.macro _between low, high, x
        _fp     vcmp, $LE, \x, \low, %k2
        _fp     vcmp, $LE, \high, \x, HIT{%k2}
.endm

// HIT = the top bits of `a` & `b`.
.macro _both_negative a, b
        vpandq  \a, \b, T0
        _by_size SIZE, vpmovb2m, vpmovw2m, vpmovd2m, vpmovq2m, T0, HIT
.endm

// Clears ZF if `a` & `b` has any bit.
.macro _test a, b
        vptestmq \a, \b, %k2
        kortestb %k2, %k2
.endm

// Truths to lanes.

// `_each`, with the truth in rdx ready for `_keep_live` and `_only_live`.
.macro _each_masked writes, body
        _each   1, \writes, _masked_lanes, \body
.endm

.macro _masked_lanes i, body
    .if \i == 0
        kmovq   %rdx, %k7
    .endif
        kshiftrq $(\i * VL / SIZE), %k7, %k1
        \body   \i
.endm

// Sets the dead lanes of X to those of `other`.
.macro _keep_live other
        _int    vpblendm, X, \other, X{%k1}
.endm

// dst = the live lanes of X, and zeros.
.macro _only_live zero, dst
        _by_size SIZE, _unsupported, _unsupported, vmovdqa32, vmovdqa64, X, \dst{%k1}{z}
.endm

// Adds the live lanes of X to the floats in `sums`.
.macro _add_live zero, sums
        _fp     vadd, X, \sums, \sums{%k1}
.endm

// Sorts the rows of the truth in rdx into four groups, by their keys at rax less IMM0: k3 to k6.
.macro _find_groups
        kmovq   %rdx, %k7
        vpbroadcastb STEP_IMM0(STEP), T0
        _splat  1, all_bits, T1
    .irp k, 3, 4, 5, 6
        vpcmpeqb (%rax), T0, %k\k{%k7}
        vpsubb  T1, T0, T0
    .endr
.endm

// The same for `_rows_of_group`, which leaves a group's in rcx.
.macro _prepare_groups
        _find_groups
.endm

.macro _rows_of_group group
    .irp k, 3, 4, 5, 6
      .if \k == (\group + 3)
        kmovq   %k\k, %rcx
      .endif
    .endr
.endm

// Adds each lane of `x`, which is for vector `i`, to its group's one of K0 to K3.
.macro _add_to_groups i, x
        _add_to_group \i, \x, %k3, K0
        _add_to_group \i, \x, %k4, K1
        _add_to_group \i, \x, %k5, K2
        _add_to_group \i, \x, %k6, K3
.endm

.macro _add_to_group i, x, rows, sums
        kshiftrq $(8 * \i), \rows, %k1
        vpaddq  \x, \sums, \sums{%k1}
.endm

// What AVX2 lacks an instruction for.

// dst = all ones where `x` is negative.
.macro _signs x, dst
        _int    vpsra, $(8 * SIZE - 1), \x, \dst
.endm

.macro _abs_qwords
        vpabsq  X, X
.endm

.macro _mul_qwords b:vararg
        vpmullq \b, X, X
.endm

.macro _pick_qwords which, b:vararg
    .if KIND == UNSIGNED
        vp\which\()uq \b, X, X
    .else
        vp\which\()sq \b, X, X
    .endif
.endm

// X = the max or min of floats under `total_cmp`: the signed order, reversed where both are negative.
.macro _pick_total which, b:vararg
        vmovups \b, T1
        _int    vpmaxs, T1, X, T0
        _int    vpmins, T1, X, T1
        _by_size SIZE, _unsupported, _unsupported, vpmovd2m, vpmovq2m, T0, %k2
    .ifc \which, max
        _int    vpblendm, T1, T0, X{%k2}
    .else
        _int    vpblendm, T0, T1, X{%k2}
    .endif
.endm

// Sets the lanes of `dst` to those of `src` where `x` is NaN.
.macro _where_nan x, src, dst
        _fp     vcmpunord, \x, \x, %k2
        _fp     vmova, \src, \dst{%k2}
.endm

.macro _round operands:vararg
        _fp     vrndscale, \operands
.endm

        _constant plane_order
        .quad   0, 2, 4, 6, 8, 10, 12, 14
        .quad   1, 3, 5, 7, 9, 11, 13, 15

// Sets `low` and `high` to the halves of the i128s that make vector `i` of 8-byte results.
.macro _planes i, low, high
        vmovups OPERAND(2*\i), \low
        vmovups OPERAND(2*\i+1), K1
        vmovaps \low, \high
        vpermt2q K1, K2, \low
        vpermt2q K1, K3, \high
.endm

// Sets `dst` to one of those: the low (l) or the high (h).
.macro _plane i, which, dst
        vmovups OPERAND(2*\i), \dst
    .ifc \which, l
        vpermt2q OPERAND(2*\i+1), K2, \dst
    .else
        vpermt2q OPERAND(2*\i+1), K3, \dst
    .endif
.endm

        _constant pair_order
        .quad   0, 4, 1, 5, 2, 6, 3, 7

// Loads the qwords of vector `i` so that the even lanes are the first half, and the odd ones the second.
.macro _spread_pairs i, dst
        vpermq  OPERAND(\i), K2, \dst
.endm

.macro _prepare_pairs
        vmovdqa64 pair_order(%rip), K2
.endm

.macro _prepare_planes
        vmovdqa64 plane_order(%rip), K2
        vmovdqa64 plane_order + VL(%rip), K3
.endm

// Sets the lanes of `dst` to those of `src` where `a` and `b` differ.
.macro _where_different a, b, src, dst
        vpcmpneqq \a, \b, %k2
        vmovdqa64 \src, \dst{%k2}
.endm
