// SHA-1 with the SHA extensions.
//
// These instructions have only legacy encodings, which crawl beside dirty upper vector state. Every
// AVX routine of ours ends in vzeroupper, as compiled code does, so that state is clean on entry.

#define LEVEL sha_ni
#include "sha1.inc"

_constant reverse_bytes, 16
        .byte   15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0

        .set    STATE,   %rdi
        .set    COUNT,   %rdx
        .set    REVERSE, %xmm15

// A stream is its data pointer and seven registers: A to D, with A in the top word; E, in the top
// word and above zeros; a spare; and a ring of 16 words of the schedule.
#define FIRST   %rsi, %xmm0, %xmm1, %xmm2, %xmm3,  %xmm4,  %xmm5,  %xmm6
#define SECOND  %rcx, %xmm7, %xmm8, %xmm9, %xmm10, %xmm11, %xmm12, %xmm13

// Loads a block, and keeps the state from before it in 32 bytes of stack.
.macro _start_block slot, data, abcd, e, spare, ring:vararg
        movdqa  \abcd, 32*\slot(%rsp)
        movdqa  \e, 32*\slot+16(%rsp)
    .irp i, 0, 1, 2, 3
        _pick   W0, \i, \ring
        movdqu  16*\i(\data), W0
        pshufb  REVERSE, W0
    .endr
        add     $64, \data
.endm

// Rounds 4i to 4i+3. Their E is the A of four rounds earlier, rotated, which sha1nexte derives.
.macro _four_rounds i, data, abcd, e, spare, ring:vararg
        _pick   EARLIER, (\i+0), \e, \spare
        _pick   CURRENT, (\i+1), \e, \spare
    .irp j, 0, 1, 2, 3
        _pick   W\j, (\i+\j), \ring
    .endr
    .if \i == 0
        paddd   W0, EARLIER
    .else
        sha1nexte W0, EARLIER
    .endif
        movdqa  \abcd, CURRENT
        sha1rnds4 $(\i / 5), EARLIER, \abcd
    .if \i < 16
        sha1msg1 W1, W0
        pxor    W2, W0
        sha1msg2 W3, W0
    .endif
.endm

.macro _finish_block slot, data, abcd, e, unused:vararg
        sha1nexte 32*\slot+16(%rsp), \e
        paddd   32*\slot(%rsp), \abcd
.endm

// Compresses COUNT blocks of one stream or two.
.macro _blocks streams
        sub     $(32 * \streams + 8), %rsp
        .cfi_adjust_cfa_offset 32 * \streams + 8
        movdqa  reverse_bytes(%rip), REVERSE
L(block\@):
        _start_block 0, FIRST
    .if \streams == 2
        _start_block 1, SECOND
    .endif
        .set    QUAD, 0
    .rept 20
        _four_rounds QUAD, FIRST
      .if \streams == 2
        _four_rounds QUAD, SECOND
      .endif
        .set    QUAD, QUAD + 1
    .endr
        _finish_block 0, FIRST
    .if \streams == 2
        _finish_block 1, SECOND
    .endif
        dec     COUNT
        jnz     L(block\@)
        add     $(32 * \streams + 8), %rsp
        .cfi_adjust_cfa_offset -(32 * \streams + 8)
.endm

// void sha1_stream(u32 state[5], const u8 blocks[count][64], usize count)
//
// Compresses the blocks into the state.
//
// Needs:       SHA-NI, SSSE3, SSE4.1; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 20 bytes of state; reads 64 * count of blocks; no overlap
// Stack:       40 bytes
_begin sha1_stream
        movdqu  (STATE), %xmm0
        movd    16(STATE), %xmm1
        pshufd  $0x1b, %xmm0, %xmm0
        pslldq  $12, %xmm1
        _blocks 1
        pshufd  $0x1b, %xmm0, %xmm0
        movdqu  %xmm0, (STATE)
        pextrd  $3, %xmm1, 16(STATE)
        ret
_end sha1_stream

// void sha1_x2(u32 state[5][2], const u8 *const lanes[2], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state. One stream waits on the latency
// of sha1rnds4, and the other fills the gaps.
//
// Needs:       SHA-NI, SSSE3, SSE4.1; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 40 bytes of state; reads 64 * count at each lane, which may overlap
//              the other but not the state
// Stack:       72 bytes
_begin sha1_x2
        mov     8(%rsi), %rcx
        mov     (%rsi), %rsi
        movups  (STATE), %xmm2                  // A0 A1 B0 B1
        movups  16(STATE), %xmm0                // C0 C1 D0 D1
        movaps  %xmm0, %xmm7
        shufps  $0x22, %xmm2, %xmm0             // D0 C0 B0 A0
        shufps  $0x77, %xmm2, %xmm7
        movd    32(STATE), %xmm1
        movd    36(STATE), %xmm8
        pslldq  $12, %xmm1
        pslldq  $12, %xmm8
        _blocks 2
        movdqa  %xmm0, %xmm2
        punpckhdq %xmm7, %xmm2                  // B0 B1 A0 A1
        punpckldq %xmm7, %xmm0                  // D0 D1 C0 C1
        punpckhdq %xmm8, %xmm1                  // 0  0  E0 E1
        pshufd  $0x4e, %xmm2, %xmm2
        pshufd  $0x4e, %xmm0, %xmm0
        movdqu  %xmm2, (STATE)
        movdqu  %xmm0, 16(STATE)
        movhps  %xmm1, 32(STATE)
        ret
_end sha1_x2
