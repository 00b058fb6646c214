#include "avx2/array.inc"
#include "array/reduce.inc"

        _end_of_file
