#include "avx512/tile.inc"
#include "math/stages.inc"

        _end_of_file
