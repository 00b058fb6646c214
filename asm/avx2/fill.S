#define LEVEL avx2
#include "macros.inc"
