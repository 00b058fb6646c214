// The numbers of the elementary functions. AVX2 has too few registers to hold them, so each fills a
// vector, ready to be an operand. AVX-512 broadcasts eight bytes.

#if VL == 32
#define NUMBER_BYTES 32
#else
#define NUMBER_BYTES 8
#endif

// Term `n` of a polynomial.
#define TERM(polynomial, n) (polynomial+(n)*NUMBER_BYTES)

// Emits a number of `size` bytes.
.macro _number size, directive, value
    .rept NUMBER_BYTES / \size
        \directive \value
    .endr
.endm

.macro _numbers name
        _constant \name, NUMBER_BYTES
.endm

.macro _f32 name, directive, value
        _numbers \name\()_f32
        _number 4, \directive, \value
.endm

// The same number in both formats.
.macro _both name, value
        _f32    \name, .float, \value
        _numbers \name\()_f64
        _number 8, .double, \value
.endm

.macro _bits name, f32, f64
        _f32    \name, .long, \f32
        _numbers \name\()_f64
        _number 8, .quad, \f64
.endm

#include "math/polynomials.inc"

        _both   zero, 0
        _both   one, 1
        _both   two, 2
        _bits   infinity, 0x7f800000, 0x7ff0000000000000
        _bits   minus_infinity, 0xff800000, 0xfff0000000000000
        _bits   sign, 0x80000000, 0x8000000000000000
        _bits   log2_e, 0x3fb8aa3b, 0x3ff71547652b82fe
        _f32    ln_2, .long, 0x3f317218
        _bits   ln_2_high, 0x3f317200, 0x3fe62e42fee00000
        _bits   ln_2_low, 0x35bfbe8e, 0x3dea39ef35793c76

// Floats near a rounder are one apart, so a sum with it has an integer in its last bits. This one
// adds the bias of an exponent to that, and a shift then makes a power of two.
        _f32    rounder, .long, (0x4b400000+127)
