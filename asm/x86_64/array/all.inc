// The array routines that have one body for both levels. The level's lanes.inc and order.inc
// supply what differs.

#include "array/elementwise.inc"
#include "array/compare.inc"
#include "array/reduce.inc"
#include "array/find.inc"
#include "array/sum.inc"
#include "array/bitmap.inc"
#include "array/broadcast.inc"
