// One SHA-1 stream, with its schedule in AVX2.

#define LEVEL avx2
#include "sha1_stream.inc"

.macro _xor3 a, b, dst, spare
        vpxor   \a, \b, \spare
        vpxor   \spare, \dst, \dst
.endm

.macro _rol bits, src, dst, spare
        vpsrld  $(32 - \bits), \src, \spare
        vpslld  $\bits, \src, \dst
        vpor    \spare, \dst, \dst
.endm

_sha1_stream

_end_of_file
