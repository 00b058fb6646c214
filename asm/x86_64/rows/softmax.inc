// softmax_LAYOUT(units, stride, scratch, input, output)
//
// The steps are those of src/reference/rows.rs, and a weight is `softmax_weight` of
// src/reference/math/exp.rs. The lanes that hold no value are minus infinity, which weighs nothing.

        _vector LOWEST, 12              // in the first sweep
        _vector MINUS_LOG2_E, 12        // in the second
        _vector FARTHEST, 13
        _vector DEAD, 14

        _f32    lowest, .long, 0xff7fffff
        _f32    minus_log2_e, .long, 0xbfb8aa3b
        _f32    farthest, .float, 88

// AVX2 has no registers left for these.
#if VL == 32
#define EXP2(n) TERM(exp2_f32_terms, n)(%rip)
#define ROUNDER rounder_f32(%rip)
#else
#define EXP2(n) %zmm2##n
#define ROUNDER %zmm26
#endif

.macro _prepare_to_weigh
        vbroadcastss minus_log2_e_f32(%rip), MINUS_LOG2_E
        vbroadcastss farthest_f32(%rip), FARTHEST
#if VL == 64
        vbroadcastss rounder_f32(%rip), ROUNDER
    .irp n, 0, 1, 2, 3, 4, 5
        vbroadcastss TERM(exp2_f32_terms, \n)(%rip), %zmm2\n
    .endr
#endif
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
        vmovaps EXP2(5), U
        vfmadd213ps EXP2(4), V, U
        vfmadd213ps EXP2(3), V, U
        vfmadd213ps EXP2(2), V, U
        vfmadd213ps EXP2(1), V, U
        vfmadd213ps EXP2(0), V, U
        vmulps  T, U, V
        vaddps  V, \sum, \sum
    .if IS_LAST
        vmovaps V, SPARE(SLOT)
    .else
        vmovups V, AT(OUT)
    .endif
.endm

.macro _finish_share
        vbroadcastss one_f32(%rip), T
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
        _fill_missing_partials
        vbroadcastss minus_infinity_f32(%rip), T
        vandnps T, LIVE, DEAD

        vbroadcastss lowest_f32(%rip), LOWEST
        _sweep  _raise_maximum, combine=vmaxps, start=LOWEST, accumulators=4
        _fold   vmaxps, _remember STATISTICS

        _prepare_to_weigh
        _sweep  _weigh, _recall_statistic, vaddps, prefetches=1
        _fold   vaddps, _finish_share

        _sweep  _share, _recall_statistic
        _end_rows softmax, \layout
.endm

    .irp layout, packed, one, two, many
        _softmax \layout
    .endr
