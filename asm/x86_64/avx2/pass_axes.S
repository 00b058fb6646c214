// The reductions along an axis.

#include "avx2/tile.inc"
#include "pass/axes.inc"

        _end_of_file
