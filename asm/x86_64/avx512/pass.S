// The stages of a pass that have one body for both levels.

#include "avx512/tile.inc"

#include "pass/flow.inc"
#include "pass/integers.inc"
#include "pass/divide.inc"
#include "pass/floats.inc"
#include "pass/predicates.inc"
#include "pass/sums.inc"
#include "pass/scalar.inc"
#include "pass/wide.inc"

        _end_of_file
