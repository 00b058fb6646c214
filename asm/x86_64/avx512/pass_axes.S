// The reductions along an axis.

#include "avx512/tile.inc"
#include "pass/axes.inc"

        _end_of_file
