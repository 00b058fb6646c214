#include "avx2/tile.inc"
#include "math/stages.inc"

        _end_of_file
