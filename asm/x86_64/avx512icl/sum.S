// dot_i8(len, _, a, b) -> i32
//
// Returns the sum of a[i] * b[i]. len is at most 65,536. The rest of the contract is in context.inc.
//
// vpdpbusd wants one side unsigned, so this takes (a + 128) * b, less 128 * b. Each sum may wrap,
// but their difference fits.

#include "avx512icl/array.inc"

        _alias  A, %rdx
        _alias  B, %rcx
    .irp n, 0, 1, 2, 3
        _vector BIASED\n, \n
    .endr
        _vector EXCESS0, 4
        _vector EXCESS1, 5
        _vector EXCESS2, 6
        _vector EXCESS3, 7
        _vector VA, 8
        _vector VB, 9
        _alias  BIAS, %zmm30

.macro _add_dwords x, sum, unused
        vpaddd  \x, \sum, \sum
.endm

.macro _dot_step i, unused
        _load   A, \i, VA
        _load   B, \i, VB
        _xor    BIAS, VA, VA
        vpdpbusd VB, VA, BIASED\i
        vpdpbusd VB, BIAS, EXCESS\i
.endm

        _context i8, plain
        _begin  dot_i8
    .irp n, 0, 1, 2, 3
        _zero   BIASED\n
        _zero   EXCESS\n
    .endr
        _splat  SIZE, sign_bit, BIAS
        _to_end SIZE, A, B
        _reduce_vectors 4, _dot_step
    .irp n, 0, 1, 2, 3
        vpsubd  EXCESS\n, BIASED\n, BIASED\n
    .endr
        _add_dwords BIASED1, BIASED0
        _add_dwords BIASED3, BIASED2
        _add_dwords BIASED2, BIASED0
        _fold   4, _add_dwords, BIASED0, VA
        vmovd   BIASED0_X, %eax
        _return
        _end    dot_i8

        _end_of_file
