// The array routines for AVX-512 F, VL, BW, DQ and CD, and all of the avx2 level.

#define LEVEL avx512
#define VL 64 // bytes in a vector

#include "macros.inc"
#include "array/elements.inc"
#include "array/loops.inc"
#include "avx512/lanes.inc"
#include "avx512/order.inc"

#include "array/all.inc"
#include "avx512/filter.inc"

        _end_of_file
