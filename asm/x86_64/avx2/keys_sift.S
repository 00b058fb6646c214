// keys_sift(len, bits, out, filter, order)
//
// Bit i of `out` is bit `bits[i]` of `filter`, modulo its size of 2^order words. It writes `len` bytes,
// which is at least 1, and reads 8 words of `bits` for each. `order` has 32 bits.
//
// It is five scalar instructions a row, where a compiler without BMI needs nine. It serves AVX-512 too.

#include "avx2/array.inc"

        _alias  WANTED, %rsi
        _alias  OUT, %rdx
        _alias  FILTER, %rcx
        _alias  FIELD, %r8              // for bextr: `order` bits, from bit 6
        _alias  BIT, %r9

        _begin  keys_sift
        shl     $8, %r8d
        or      $6, %r8d
        add     LEN, OUT
        neg     I
        .p2align 5
L(byte):
        xor     TMP32, TMP32
    .irp row, 7, 6, 5, 4, 3, 2, 1, 0
        mov     (8 * \row)(WANTED), BIT
        bextr   FIELD, BIT, WORD
        mov     (FILTER, WORD, 8), WORD
        bt      BIT, WORD
        adc     TMP32, TMP32
    .endr
        mov     %al, (OUT, I)
        add     $64, WANTED
        inc     I
        jnz     L(byte)
        ret
        _end    keys_sift

        _end_of_file
