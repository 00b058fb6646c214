// SHA-1 with the SHA extensions, of one stream or of up to three interleaved. A stream spends most
// of its time waiting for sha1rnds4, and the others fill the gaps.
//
// These instructions have only legacy encodings, which crawl beside dirty upper vector state. Every
// AVX routine of ours ends in vzeroupper, as compiled code does, so that state is clean on entry.

#define LEVEL sha_ni
#include "sha1.inc"

_constant reverse_bytes, 16
        .byte   15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0

        _alias  STATE,  %rdi
        _alias  LANES,  %r8
        _alias  COUNT,  %rdx
        _alias  TEMP,   %xmm15

// Each stream has six vectors of stack: its state from before the block, and a ring for the
// schedule where registers are too few.
#define FRAME_PER_STREAM        96
#define OLD_ABCD(stream)        (FRAME_PER_STREAM * (stream))(%rsp)
#define OLD_E(stream)           (FRAME_PER_STREAM * (stream) + 16)(%rsp)
#define SPILLED(stream, i)      (FRAME_PER_STREAM * (stream) + 32 + (i) % 4 * 16)(%rsp)

// Runs a macro for each of the STREAMS streams. It gets `i`, then the stream's number, its data
// pointer, and its registers: A to D, with A in the top word; E, in the top word above zeros; a
// spare; and the newest 16 words of the schedule, or with three streams the newest eight.
.macro _each_stream name, i=0
    .if STREAMS < 3
        \name   \i, 0, %rsi, %xmm0, %xmm1, %xmm2, %xmm3, %xmm4, %xmm5, %xmm6
      .if STREAMS == 2
        \name   \i, 1, %rcx, %xmm7, %xmm8, %xmm9, %xmm10, %xmm11, %xmm12, %xmm13
      .endif
    .else
        \name   \i, 0, %rsi, %xmm0, %xmm1, %xmm2, %xmm3, %xmm4
        \name   \i, 1, %rcx, %xmm5, %xmm6, %xmm7, %xmm8, %xmm9
        \name   \i, 2, %rax, %xmm10, %xmm11, %xmm12, %xmm13, %xmm14
    .endif
.endm

.macro _start_block i, stream, data, abcd, e, spare, ring:vararg
        movdqa  \abcd, OLD_ABCD(\stream)
        movdqa  \e, OLD_E(\stream)
    .irp j, 0, 1, 2, 3
        _pick   W0, \j, \ring
        movdqu  16*\j(\data), W0
        pshufb  reverse_bytes(%rip), W0
      .if STREAMS == 3
        movdqa  W0, SPILLED(\stream, \j)
      .endif
    .endr
        add     $64, \data
.endm

// Rounds 4i to 4i+3, and the words for 16 rounds later. Clobbers TEMP.
.macro _four_rounds i, stream, data, abcd, e, spare, ring:vararg
        _pick   EARLIER, (\i+0), \e, \spare
        _pick   CURRENT, (\i+1), \e, \spare
    .irp j, 0, 1, 2, 3
        _pick   W\j, (\i+\j), \ring
    .endr
    .if STREAMS == 3
        _alias  W0, TEMP
        movdqa  SPILLED(\stream, \i), W0
    .endif

    .if \i == 0
        paddd   W0, EARLIER
    .else
        sha1nexte W0, EARLIER                   // E is the A of four rounds earlier, rotated
    .endif
        movdqa  \abcd, CURRENT
        sha1rnds4 $(\i / 5), EARLIER, \abcd

    .if \i < 16 && STREAMS < 3
        sha1msg1 W1, W0
        pxor    W2, W0
        sha1msg2 W3, W0
    .elseif \i < 16
        sha1msg1 SPILLED(\stream, \i + 1), W0
        pxor    W0, W2
        sha1msg2 W3, W2
        movdqa  W2, SPILLED(\stream, \i)
    .endif
.endm

.macro _finish_block i, stream, data, abcd, e, unused:vararg
        paddd   OLD_ABCD(\stream), \abcd
        sha1nexte OLD_E(\stream), \e
.endm

// Compresses COUNT blocks of each stream. `frame` leaves the stack aligned.
.macro _blocks frame=(FRAME_PER_STREAM*STREAMS+8)
        _reserve \frame
L(block\@):
        _each_stream _start_block
        .set    QUAD, 0
    .rept 20
        _each_stream _four_rounds, QUAD
        .set    QUAD, QUAD + 1
    .endr
        _each_stream _finish_block
        dec     COUNT
        jnz     L(block\@)
        _release \frame
.endm

// void sha1_stream(u32 state[5], const u8 blocks[count][64], usize count)
//
// Compresses the blocks into the state.
//
// Needs:       SHA-NI, SSSE3, SSE4.1; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 20 bytes of state; reads 64 * count of blocks; no overlap
// Stack:       104 bytes
        .set    STREAMS, 1
_begin sha1_stream
        movdqu  (STATE), %xmm0
        movd    16(STATE), %xmm1
        pshufd  $0x1b, %xmm0, %xmm0
        pslldq  $12, %xmm1
        _blocks
        pshufd  $0x1b, %xmm0, %xmm0
        movdqu  %xmm0, (STATE)
        pextrd  $3, %xmm1, 16(STATE)
        ret
_end sha1_stream

#define COLUMN(stream, word)    (4 * (STREAMS * (word) + (stream)))(STATE)

// A word at a time, as the caller stores them: a wider load could not be forwarded.
.macro _load_column i, stream, data, abcd, e, unused:vararg
        movd    COLUMN(\stream, 3), \abcd
    .irp word, 2, 1, 0
        pinsrd  $(3 - \word), COLUMN(\stream, \word), \abcd
    .endr
        movd    COLUMN(\stream, 4), \e
        pslldq  $12, \e
        mov     8*\stream(LANES), \data
.endm

.macro _store_column i, stream, data, abcd, e, unused:vararg
    .irp word, 0, 1, 2, 3
        pextrd  $(3 - \word), \abcd, COLUMN(\stream, \word)
    .endr
        pextrd  $3, \e, COLUMN(\stream, 4)
.endm

// void sha1_xN(u32 state[5][N], const u8 *const lanes[N], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state.
//
// Needs:       SHA-NI, SSSE3, SSE4.1; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 20 * N bytes of state; reads 64 * count at each lane, which may
//              overlap the others but not the state
// Stack:       96 * N + 8 bytes
.macro _sha1_lanes n
        .set    STREAMS, \n
_begin sha1_x\n
        mov     %rsi, LANES
        _each_stream _load_column
        _blocks
        _each_stream _store_column
        ret
_end sha1_x\n
.endm

_sha1_lanes 2
_sha1_lanes 3

_end_of_file
