#include "avx2/array.inc"
#include "avx2/predicates.inc"
#include "array/compare.inc"

        _end_of_file
