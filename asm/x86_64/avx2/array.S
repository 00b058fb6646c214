// The array routines for AVX2, FMA, BMI1, BMI2, POPCNT and LZCNT.

#define LEVEL avx2
#define VL 32 // bytes in a vector

#include "macros.inc"
#include "array/elements.inc"
#include "array/loops.inc"
#include "avx2/lanes.inc"
#include "avx2/order.inc"

#include "array/all.inc"
#include "avx2/filter.inc"
#include "avx2/indexed.inc"

        _end_of_file
