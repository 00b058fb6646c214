#include "avx512/array.inc"
#include "array/sum.inc"

        _end_of_file
