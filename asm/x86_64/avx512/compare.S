#include "avx512/array.inc"
#include "avx512/predicates.inc"
#include "array/compare.inc"

        _end_of_file
