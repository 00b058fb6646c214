// What every array routine starts from at this level:
// AVX2, FMA, F16C, BMI1, BMI2, POPCNT and LZCNT.

#define LEVEL avx2
#define VL 32 // bytes in a vector

#include "array/context.inc"
#include "array/loops.inc"
#include "avx2/lanes.inc"
#include "avx2/order.inc"
