// One SHA-1 stream without SHA-NI, by Intel's method: rounds in scalar code, beside a schedule that
// vector code works out four words at a time, for two blocks at once.
//
// A pair of blocks goes as follows, where step s stores W + K for rounds 4s to 4s+3 of both:
//
//      rounds of the first block       beside steps 8 to 19 of this pair
//      rounds of the second block      beside steps 0 to 7 of the next
//
// Where the input has no further block, the schedule reads the last one again, so its look-ahead
// never leaves the input.
//
// The including file supplies `_xor3 a, b, dst, spare` and `_rol bits, src, dst, spare`.

#include "sha1.inc"

_sha1_constants

        _alias  STATE,  %r9
        _alias  FIRST,  %r10                    // the pair of blocks that the schedule reads
        _alias  SECOND, %r12
        _alias  COUNT,  %r11                    // blocks unfinished
        _alias  TEMP,   %r8d

        _alias  X,      %ymm8
        _alias  X_LOW,  %xmm8
        _alias  Y,      %ymm9
        _alias  SPARE,  %ymm10
        _alias  SWAP,   %ymm11

#define WORDS           %ymm0, %ymm1, %ymm2, %ymm3, %ymm4, %ymm5, %ymm6, %ymm7
#define CONSTANTS       %ymm12, %ymm13, %ymm14, %ymm15
#define SCALARS         %eax, %ebx, %ecx, %edx, %esi, %edi

// Step s of the schedule. Wn is the result of n steps earlier, and W8's register takes the new one.
.macro _schedule s
    .irp n, 1, 2, 3, 4, 7, 8
        _pick   W\n, (\s-\n), WORDS
    .endr
    .if \s < 4
        vmovdqu 16*\s(FIRST), X_LOW
        vinserti128 $1, 16*\s(SECOND), X, X
        vpshufb SWAP, X, W8
    .elseif \s < 8
        // The last word depends on the first. Take that term as zero, and mend it afterwards.
        vpalignr $8, W4, W3, X                  // W[t-14]
        vpsrldq $4, W1, Y                       // W[t-3]
        _xor3   W4, W2, X, SPARE
        vpxor   Y, X, X
        vpslldq $12, X, Y
        _rol    1, X, X, SPARE
        _rol    2, Y, Y, SPARE
        vpxor   Y, X, W8
    .else
        // The recurrence applied to itself has no term so near:
        // W[t] = rol(W[t-6] ^ W[t-16] ^ W[t-28] ^ W[t-32], 2).
        vpalignr $8, W2, W1, X
        _xor3   W7, W4, W8, SPARE
        vpxor   X, W8, W8
        _rol    2, W8, W8, SPARE
    .endif
        _pick   K, (\s/5), CONSTANTS
        vpaddd  K, W8, X
        vmovdqa X, 32*\s(%rsp)
.endm

// A ring of six registers lets rorx put B's successor in the free one, so that f can destroy B.
.macro _name_scalars t
        _pick   A,    (0-\t), SCALARS
        _pick   B,    (1-\t), SCALARS
        _pick   FREE, (2-\t), SCALARS
        _pick   C,    (3-\t), SCALARS
        _pick   D,    (4-\t), SCALARS
        _pick   E,    (5-\t), SCALARS
.endm

// Round t of block 0 or 1. Where f is two terms with no bit in common, each is added by itself.
.macro _round t, block
        _name_scalars (80*\block+\t)
        add     (\t / 4 * 32 + \block * 16 + \t % 4 * 4)(%rsp), E
        rorx    $2, B, FREE
    .if CHOOSES(\t)
        andn    D, B, TEMP
        and     C, B
        add     TEMP, E
    .elseif VOTES(\t)
        mov     C, TEMP
        xor     D, TEMP
        and     TEMP, B                         // B, where C and D differ
        andn    C, TEMP, TEMP                   // C, where they agree
        add     TEMP, E
    .else
        xor     D, B
        xor     C, B
    .endif
        add     B, E
        rorx    $27, A, B
        add     B, E
.endm

// The rounds of block 0 or 1, with steps `from` to `to` - 1 of the schedule spread over those from
// round `start` on.
.macro _block block, start, from, to
        .set    ROUND, 0
        .set    STEP, \from
    .rept 80
      .if ROUND >= \start && ROUND % 4 == 0 && STEP < \to
        _schedule STEP
        .set    STEP, STEP + 1
      .endif
        _round  ROUND, \block
        .set    ROUND, ROUND + 1
    .endr
        _name_scalars (80*\block+80)
        .set    OFFSET, 0
    .irp word, A, B, C, D, E
        add     OFFSET(STATE), \word
        mov     \word, OFFSET(STATE)
        .set    OFFSET, OFFSET + 4
    .endr
.endm

// dst = the block after `src` if COUNT is above `limit`, and otherwise `src` itself.
.macro _next_block src, dst, limit
        lea     64(\src), \dst
        cmp     $\limit, COUNT
        cmovbe  \src, \dst
.endm

// void sha1_stream(u32 state[5], const u8 blocks[count][64], usize count)
//
// Compresses the blocks into the state.
//
// Needs:       the including file's level; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 20 bytes of state; reads 64 * count of blocks; no overlap
// Stack:       up to 712 bytes
.macro _sha1_stream
_begin sha1_stream
        _open_frame (20*32), %rbx, %r12
        mov     %rdi, STATE
        mov     %rsi, FIRST
        mov     %rdx, COUNT
        vbroadcasti128 swap_word_bytes(%rip), SWAP
    .irp i, 0, 1, 2, 3
        _pick   K, \i, CONSTANTS
        vpbroadcastd K_OF(20 * \i), K
    .endr
        _name_scalars 0
        mov     (STATE), A
        mov     4(STATE), B
        mov     8(STATE), C
        mov     12(STATE), D
        mov     16(STATE), E
        _next_block FIRST, SECOND, 1
    .irp s, 0, 1, 2, 3, 4, 5, 6, 7
        _schedule \s
    .endr

L(pair):
        _block  0, 0, 8, 20
        dec     COUNT
        jz      L(done)
        _next_block SECOND, FIRST, 1
        _next_block FIRST, SECOND, 2
        _block  1, 32, 0, 8

        // 160 rounds leave each word two places along the ring. Put them back.
        mov     D, FREE
        mov     A, D
        mov     B, TEMP
        mov     C, B
        mov     E, C
        mov     TEMP, E
        dec     COUNT
        jnz     L(pair)

L(done):
        vzeroupper
        _close_frame %r12, %rbx
        ret
_end sha1_stream
.endm
