// dot_rows_TYPE_LAYOUT(units, stride, scratch, input, _, vector)
//
// Leaves each row's product with `vector` in the scratch's statistics, in order: as f64 for f64,
// i32 for i8, and f32 for the rest. A vector of lanes takes VL / 2 bytes of the narrow types. With
// AVX2 it reads the 16 bytes that end each of their rows, and the vector, however short those are.

        _alias  VECTOR, %r9
        _vector LAST_OF_VECTOR, 12
        _vector BF16_ORDER, 13

// Puts packed rows back in order.
        _constant row_order
        .set    LANE, 0
    .rept VL / 4
        .long   (LANE % (VL / 16)) * 4 + LANE / (VL / 16)
        .set    LANE, LANE + 1
    .endr

// Loads the current vector of `array`, or its last, as lanes.
.macro _load_lanes array, dst
    .if IS_LAST
        _load_part \array, \dst
      .if ELEMENT < 4
        _widen  \dst, \dst\()_HALF
      .endif
    .elseif IS_BF16 && (VL == 32)       // one operation, since the load repeats it
        vbroadcasti128 AT(\array), \dst
        vpshufb BF16_ORDER, \dst, \dst
    .else
        _widen  \dst, AT(\array)
    .endif
.endm

.macro _widen dst, source:vararg
    .if ELEMENT >= 4
        vmovups \source, \dst
    .elseif ELEMENT == 1
        vpmovsxbw \source, \dst
    .elseif IS_BF16
        vpmovzxwd \source, \dst
        vpslld  $16, \dst, \dst
    .else
        vcvtph2ps \source, \dst
    .endif
.endm

.macro _multiply_add sum, factor:vararg
    .if ELEMENT == 1
        vpmaddwd \factor, V, V
        vpaddd  V, \sum, \sum
    .elseif ELEMENT == 8
        vfmadd231pd \factor, V, \sum
    .else
        vfmadd231ps \factor, V, \sum
    .endif
.endm

.macro _add_products sum
    .if LAYOUT == PACKED
        _load_input
    .else
        _load_lanes IN, V
    .endif
    .if IS_LAST
        _multiply_add \sum, LAST_OF_VECTOR
    .elseif ELEMENT >= 4
        _multiply_add \sum, AT(VECTOR)
    .else
        _load_lanes VECTOR, U
        _multiply_add \sum, U
    .endif
.endm

.macro _finish_products add
    .if (ELEMENT >= 4) || IS_BF16       // a product that underflows may have left -0
        _zero   T
        \add    T, SUM0, SUM0
    .endif
    .if LAYOUT == PACKED
        vmovaps row_order(%rip), T
        vpermps SUM0, T, SUM0
    .endif
        vmovaps SUM0, STATISTICS(SCRATCH, UNIT, VL / GROUP / 4)
.endm

.macro _dot_rows type, layout, element, chunk, size, add, accumulators=8
        .set    IS_BF16, 0
    .ifc \type, bf16
        .set    IS_BF16, 1
    .endif
        _begin_rows dot_rows_\type, \layout, \element, \chunk, \size
        _to_last_vector VECTOR
    .if LAYOUT == PACKED
        _load_shared VECTOR, LAST_OF_VECTOR
    .else
        .set    IS_LAST, 1
        _load_lanes VECTOR, LAST_OF_VECTOR
    .endif
    .if IS_BF16 && (VL == 32)
        vmovaps bf16_order(%rip), BF16_ORDER
    .endif
        _enter_units
        _sweep  _add_products, combine=\add, accumulators=\accumulators
        _fold   \add, _finish_products \add
        _end_rows dot_rows_\type, \layout
.endm

        _dot_rows f32, packed, 4, VL, 4, vaddps
    .irp layout, one, two, many
        _dot_rows f32, \layout, 4, VL, 4, vaddps
        _dot_rows f64, \layout, 8, VL, 8, vaddpd
        _dot_rows f16, \layout, 2, (VL/2), 4, vaddps
        _dot_rows i8, \layout, 1, (VL/2), 4, vpaddd, 2
    .endr
        _dot_rows bf16, one, 2, (VL/2), 4, vaddps
        _dot_rows bf16, two, 2, (VL/2), 4, vaddps
#if VL == 32
        _dot_rows bf16, many, 2, (VL/2), 4, vaddps
#else
        .set    IS_BF16, 1
#include "avx512/dot_bf16.inc"
#endif
