#include "avx2/array.inc"
#include "array/elementwise.inc"

        _end_of_file
