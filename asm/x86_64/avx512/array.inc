// What every array routine starts from at this level:
// AVX-512 F, VL, BW, DQ and CD, and all of the avx2 level.

#define LEVEL avx512
#define VL 64 // bytes in a vector

#include "array/context.inc"
#include "array/loops.inc"
#include "avx512/lanes.inc"
#include "avx512/order.inc"
