// What every array routine starts from at this level:
// VBMI, VBMI2, VPOPCNTDQ, BITALG and VNNI, and all of the avx512 level.

#define LEVEL avx512icl
#define VL 64 // bytes in a vector

#include "array/context.inc"
#include "array/loops.inc"
#include "avx512/lanes.inc"
#include "avx512/order.inc"
