// A model's routines. A tile's shape is in panels by tokens, as in src/arch/x86_64/model/products.rs.

#define LEVEL avx2
#define VL 32
#define HAS_VNNI 0

#include "macros.inc"
#include "avx2/lanes.inc"
#include "model/registers.inc"
#include "model/tile.inc"
#include "model/floats.inc"
#include "model/quantised.inc"

    .irp format, f32, f16, bf16
        _float_tile \format, 4, 1
        _float_tile \format, 2, 2
        _float_tile \format, 1, 4
        _float_tile \format, 1, 6
    .endr

    .irp format, q8_0, q4_0, q4_k, q6_k
        _quantise \format
        _quantised_tile \format, 4, 1
        _quantised_tile \format, 2, 2
        _quantised_tile \format, 1, 4
    .endr

#include "model/attention.inc"
#include "model/rope.inc"

        _end_of_file
