// softmax_LAYOUT(units, stride, scratch, input, output)
//
// The steps are those of src/reference/rows.rs, and a weight is `softmax_weight` of
// src/reference/math/exp.rs. The lanes that hold no value are minus infinity, which weighs nothing.

#include "math/polynomials.inc"

        _vector LOWEST, 12              // in the first sweep
        _vector MINUS_LOG2_E, 12        // in the second
        _vector FARTHEST, 13
        _vector DEAD, 14

// The terms of 2^f, and then the rounder. AVX2 has no registers left for them.
#if VL == 64
#define HELD(n) %zmm2##n
#else
#define HELD(n) (CONSTANTS + n * VL)(SCRATCH)
#endif
#define ROUNDER HELD(6)

        _constant softmax_constants, 4
        .long   0xff800000              // minus infinity
        .long   0xff7fffff              // the lowest finite f32
        .long   0xbfb8aa3b              // -log2(e)
        .float  88
        .float  12583039                // floats near this are one apart, and it ends in the bias

.macro _hold source, dst
        vbroadcastss \source(%rip), T
        vmovaps T, \dst
.endm

.macro _with_input_or_dead mnemonic, operands:vararg
    .if IS_LAST
        _load_input
        vorps   DEAD, V, V
        \mnemonic V, \operands
    .else
        \mnemonic AT(IN), \operands
    .endif
.endm

// A NaN may hide the maximum, but it makes the row's sum a NaN anyway.
.macro _raise_maximum maximum
        _with_input_or_dead vmaxps, \maximum, \maximum
.endm

.macro _recall_statistic
        _recall STATISTICS, STATISTIC
.endm

// The last vector's weights wait in the scratch, which spares a partial store and load.
.macro _weigh sum
        _with_input_or_dead vsubps, STATISTIC, V
        vminps  V, FARTHEST, V          // keeps a NaN
        vmovaps ROUNDER, T
        vfmadd231ps MINUS_LOG2_E, V, T
        vsubps  ROUNDER, T, U           // n
        vfmsub213ps U, MINUS_LOG2_E, V  // f
        vpslld  $23, T, T               // 2^n
        vmovaps HELD(5), U
        vfmadd213ps HELD(4), V, U
        vfmadd213ps HELD(3), V, U
        vfmadd213ps HELD(2), V, U
        vfmadd213ps HELD(1), V, U
        vfmadd213ps HELD(0), V, U
        vmulps  T, U, V
        vaddps  V, \sum, \sum
    .if IS_LAST
        vmovaps V, SPARE(SLOT)
    .else
        vmovups V, AT(OUT)
    .endif
.endm

.macro _finish_share
        vbroadcastss one(%rip), T
        vmaxps  SUM0, T, SUM0           // keeps a NaN
        _invert
        _remember STATISTICS
.endm

.macro _share unused
    .if IS_LAST
        vmulps  SPARE(SLOT), STATISTIC, V
    .else
        vmulps  AT(OUT), STATISTIC, V
    .endif
        _store_output
.endm

.macro _softmax layout
        _begin_rows softmax, \layout
        _find_live_lanes
        _enter_units
        _clear_missing_partials
        vbroadcastss softmax_constants(%rip), T
        vandnps T, LIVE, DEAD

        vbroadcastss softmax_constants + 4(%rip), LOWEST
        _sweep  _raise_maximum, combine=vmaxps, start=LOWEST, accumulators=4
        _fold   vmaxps, _remember STATISTICS

        vbroadcastss softmax_constants + 8(%rip), MINUS_LOG2_E
        vbroadcastss softmax_constants + 12(%rip), FARTHEST
        _hold   softmax_constants+16, ROUNDER
        _hold   exp2_f32_terms, HELD(0)
        _hold   exp2_f32_terms+4, HELD(1)
        _hold   exp2_f32_terms+8, HELD(2)
        _hold   exp2_f32_terms+12, HELD(3)
        _hold   exp2_f32_terms+16, HELD(4)
        _hold   exp2_f32_terms+20, HELD(5)
        _sweep  _weigh, _recall_statistic, vaddps, ahead=next
        _fold   vaddps, _finish_share

        _sweep  _share, _recall_statistic
        _end_rows softmax, \layout
.endm

    .irp layout, packed, one, two, many
        _softmax \layout
    .endr
