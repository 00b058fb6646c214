#include "avx2/array.inc"
#include "array/bitmap.inc"

        _end_of_file
