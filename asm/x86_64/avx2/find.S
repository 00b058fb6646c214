#include "avx2/array.inc"
#include "array/find.inc"

        _end_of_file
