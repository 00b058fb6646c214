// Routines that move single bits. They serve AVX-512 too.

#include "avx2/array.inc"

// filter_bits(len, mask, out, bits, out_len)
//
// Packs together the `bits`, a second mask, that lie under set bits of `mask`, and clears the spare
// bits. `out_len` is exactly the bytes that they need. len is at least 1.
//
// A step takes 56 bits: one load holds those at any shift, and they fit beside a part of a byte. It
// stores a qword, and moves on by the whole bytes in it. The last 7 bytes gather in the register.

        _alias  OUT, %rdx
        _alias  BITS_MASK, %rcx
        _alias  LIMIT, %r8              // the last place for a qword
        _alias  BITS_AFTER, %rbx        // from CURSOR to the same place in `bits`
        _alias  BITS_SHIFT, %rbp
        _alias  PENDING, %r12
        _alias  FILLED, %r13            // how many bits are pending
        _alias  STEP_BITS, %r14

// Adds the bits of TMP that lie under those of WORD, of which only the low 56 count.
.macro _append_bits unused
        bzhi    STEP_BITS, WORD, WORD
        pext    WORD, TMP, TMP
        popcnt  WORD, WORD
        shlx    FILLED, TMP, TMP
        or      TMP, PENDING
        add     WORD, FILLED
        cmp     LIMIT, OUT
        jg      L(held\@)               // signed, because the limit may lie before `out`
        mov     PENDING, (OUT)
        mov     FILLED, TMP
        and     STEP_BITS, TMP
        shrx    TMP, PENDING, PENDING
        and     $(7), FILLED
        shr     $(3), TMP
        add     TMP, OUT
L(held\@):
.endm

        _begin  filter_bits
        _push   %rbx, %rbp, %r12, %r13, %r14
        _open_mask
        lea     -8(OUT, %r8), LIMIT
        mov     MASK_BYTES(BITS_MASK), BITS_AFTER
        sub     CURSOR, BITS_AFTER
        mov     MASK_SHIFT(BITS_MASK), BITS_SHIFT
        mov     $56, STEP_BITS
        xor     PENDING, PENDING
        xor     FILLED, FILLED
        neg     I
        jmp     L(more)
        .p2align 5
L(step):
        _load_word 0
        shrx    BITS_SHIFT, (CURSOR, BITS_AFTER), TMP
        _append_bits
        add     $7, CURSOR
        add     STEP_BITS, I
L(more):
        cmp     $-64, I
        jl      L(step)
L(last):
        _load_last_word
        shrx    I, MASK_LAST(BITS_MASK), TMP
        _append_bits
        add     STEP_BITS, I
        js      L(last)

        test    FILLED, FILLED
        jz      L(done)
L(byte):
        mov     %r12b, (OUT)
        inc     OUT
        shr     $8, PENDING
        sub     $8, FILLED
        jg      L(byte)
L(done):
        _pop    %r14, %r13, %r12, %rbp, %rbx
        ret
        _end    filter_bits

// gather_bits_INDEX(len, shift, out, indices, bytes)
//
//     bit i of out = bit (shift + indices[i]) of bytes
//
// len is a multiple of 8, and not 0. Every index must be in range, which the caller has checked.

        _alias  FIRST_BIT, %rsi
        _alias  INDICES, %rcx
        _alias  BYTES, %r8
        _alias  THREE, %r9
        _alias  BYTE, %r10
        _alias  BYTE32, %r10d

.macro _gather_bits index, size
        _begin  gather_bits_\index
        _to_end \size, INDICES
        neg     I
        mov     $3, THREE
        .p2align 5
L(eight\@):
        xor     WORD32, WORD32
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        _load_element \size, (\i * \size)(INDICES, I, \size)
        add     FIRST_BIT, TMP
        shrx    THREE, TMP, BYTE
        movzbl  (BYTES, BYTE), BYTE32
        and     $7, TMP32
        bt      TMP32, BYTE32
        adc     WORD32, WORD32
    .endr
        mov     %r11b, (OUT)
        inc     OUT
        add     $8, I
        jnz     L(eight\@)
        ret
        _end    gather_bits_\index
.endm

        _gather_bits u8, 1
        _gather_bits u16, 2
        _gather_bits u32, 4
        _gather_bits u64, 8

// bitmap_double(len, _, out, bytes)
//
//     bits 2i and 2i + 1 of out = bit i of bytes
//
// Reads len bytes, which are at least 16, and writes twice as many.

        _alias  BYTES, %rcx
        _vector X, 0
        _vector HIGH, 1
        _vector TABLE, 2
        _vector NIBBLE, 3

        _constant doubled_nibbles, 16
        .byte   0x00, 0x03, 0x0c, 0x0f, 0x30, 0x33, 0x3c, 0x3f
        .byte   0xc0, 0xc3, 0xcc, 0xcf, 0xf0, 0xf3, 0xfc, 0xff
        .fill   4, 1, 0x0f

.macro _double_bytes at
        vpmovzxbw (BYTES, \at), X
        vpsllw  $4, X, HIGH
        vpor    HIGH, X, X
        vpand   NIBBLE, X, X
        vpshufb X, TABLE, X
        vmovdqu X, (OUT, \at, 2)
.endm

        _begin  bitmap_double
        vbroadcasti128 doubled_nibbles(%rip), TABLE
        vpbroadcastd doubled_nibbles + 16(%rip), NIBBLE
        sub     $16, LEN
        xor     TMP32, TMP32
L(sixteen):
        _double_bytes TMP
        add     $16, TMP
        cmp     LEN, TMP
        jb      L(sixteen)
        _double_bytes LEN
        _return
        _end    bitmap_double

        _end_of_file
