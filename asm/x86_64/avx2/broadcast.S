#include "avx2/array.inc"
#include "array/broadcast.inc"

        _end_of_file
