// Quantised products with VNNI. A tile's shape is in panels by tokens, as in
// src/arch/x86_64/model/products.rs.

#define LEVEL avx512icl
#define VL 64
#define HAS_VNNI 1

#include "macros.inc"
#include "avx512/lanes.inc"
#include "model/registers.inc"
#include "model/tile.inc"
#include "model/quantised.inc"

    .irp format, q8_0, q4_0, q4_k, q6_k
        _quantise \format
        _quantised_tile \format, 4, 1
        _quantised_tile \format, 4, 2
        _quantised_tile \format, 2, 4
        _quantised_tile \format, 2, 8
    .endr

        _end_of_file
