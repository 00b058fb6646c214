// One SHA-1 stream, with its schedule in AVX2.

#define LEVEL avx2
#include "sha1_stream.inc"

.macro _xor3 a, b, dst
        vpxor   \a, \b, SPARE
        vpxor   SPARE, \dst, \dst
.endm

.macro _rol bits, src, dst
        vpsrld  $(32 - \bits), \src, SPARE
        vpslld  $\bits, \src, \dst
        vpor    SPARE, \dst, \dst
.endm

_sha1_stream

_end_of_file
