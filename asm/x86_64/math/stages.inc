// The stages of the elementary functions: tile -> tile.

#define FRACTION_BITS (23+29*(SIZE/8))

#include "math/gang.inc"

#include "math/exp.inc"
#include "math/ln.inc"
#include "math/saturating.inc"

    .irp type, FLOAT_TYPES
        _function exp, \type
        _function ln, \type, 4
    .endr
        _function tanh, f32
        _function erf, f32
        _function sigmoid, f32
