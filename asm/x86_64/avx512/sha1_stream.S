// One SHA-1 stream, with its schedule in AVX-512. It keeps to 256 bits, which leaves Skylake all
// its ports and its clock.

#define LEVEL avx512
#include "sha1_stream.inc"

.macro _xor3 a, b, dst, unused
        vpternlogd $0x96, \a, \b, \dst
.endm

.macro _rol bits, src, dst, unused
        vprold  $\bits, \src, \dst
.endm

_sha1_stream

_end_of_file
