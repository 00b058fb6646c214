// SHA-1 of 16 messages at once, one in each 32-bit lane.
//
// A round waits for a rotation and an addition. Where each takes two cycles, as on Zen 5, a block
// takes at least 320. A second group of 16 would fill the gaps, but it needs 15 KB of code, and
// there it measured faster only on long messages that were already in cache.
//
// The schedule is a ring of 16 registers, in which round t replaces W[t] with W[t+16]. Meanwhile
// the next block is transposed in two stages, so that the rounds never wait for it:
//
//  1. Early rounds load each lane's block whole, and sort its 128-bit quarters onto the stack.
//     Lanes a multiple of 4 KiB apart share a cache set, so a line may not last for a second load.
//  2. The last 16 rounds free the ring, and each quarter becomes four of its words.

#define LEVEL avx512
#include "sha1.inc"

_sha1_constants

        _alias  STATE,  %rdi
        _alias  LANES,  %rsi
        _alias  COUNT,  %rdx                    // blocks not yet begun
        _alias  OFFSET, %rcx                    // in each lane, of the block being loaded
        _alias  TEMP,   %rax

        _alias  X0,     %zmm0
        _alias  X1,     %zmm1
        _alias  X2,     %zmm2
        _alias  X3,     %zmm3
        _alias  X4,     %zmm4
        _alias  SWAP,   %zmm5
        _alias  K,      %zmm6

#define STATE_RING      %zmm7, %zmm8, %zmm9, %zmm10, %zmm11
#define WORDS           %zmm16, %zmm17, %zmm18, %zmm19, %zmm20, %zmm21, %zmm22, %zmm23, \
                        %zmm24, %zmm25, %zmm26, %zmm27, %zmm28, %zmm29, %zmm30, %zmm31
// Quarter q of the blocks of lanes i, i+4, i+8 and i+12.
#define QUARTERS(q, i)  (256 * (q) + 64 * (i))(%rsp)

// Truth tables for vpternlogd.
#define CHOOSE          0xca
#define MAJORITY        0xe8
#define PARITY          0x96

// Stage 1, for lanes i, i+4, i+8 and i+12. Clobbers X0 to X4 and TEMP.
.macro _sort_quarters i
    .irp j, 0, 1, 2, 3
        mov     8*\i+32*\j(LANES), TEMP
        vmovdqu32 (TEMP,OFFSET), X\j
        prefetcht0 PREFETCH_DISTANCE(TEMP,OFFSET)
    .endr
        vshufi32x4 $0x44, X1, X0, X4
        vshufi32x4 $0xee, X1, X0, X0
        vshufi32x4 $0x44, X3, X2, X1
        vshufi32x4 $0xee, X3, X2, X3
        vshufi32x4 $0x88, X3, X0, X2
        vshufi32x4 $0xdd, X3, X0, X3
        vshufi32x4 $0x88, X1, X4, X0
        vshufi32x4 $0xdd, X1, X4, X1
    .irp q, 0, 1, 2, 3
        vmovdqa32 X\q, QUARTERS(\q, \i)
    .endr
.endm

// Stage 2, for words 4q to 4q+3. Clobbers X0 to X4.
.macro _load_quarter q
    .irp i, 0, 1, 2, 3
        vmovdqa32 QUARTERS(\q, \i), X\i
        _pick   W\i, (4*\q+\i), WORDS
    .endr
        _transpose_words X0, X1, X2, X3, W0, W1, W2, W3, SWAP, X4
.endm

// Clobbers X0 and X1.
.macro _round t
        _name_state A, B, C, D, E, \t, STATE_RING
    .irp i, 0, 2, 8, 13
        _pick   W\i, (\t+\i), WORDS
    .endr
        vpaddd  W0, E, E
        vpaddd  K, E, E
        vmovdqa32 B, X0
    .if CHOOSES(\t)
        vpternlogd $(CHOOSE), D, C, X0
    .elseif VOTES(\t)
        vpternlogd $(MAJORITY), D, C, X0
    .else
        vpternlogd $(PARITY), D, C, X0
    .endif
        vprold  $5, A, X1
        vpaddd  X0, E, E
        vpaddd  X1, E, E
    .if \t < 64
        vpternlogd $(PARITY), W2, W8, W0
        vpxord  W13, W0, W0
        vprold  $1, W0, W0
    .endif
        vprold  $30, B, B
.endm

// void sha1_x16(u32 state[5][16], const u8 *const lanes[16], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state.
//
// Needs:       AVX-512 F and BW; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 320 bytes of state; reads 64 * count at each lane, which may
//              overlap the others but not the state
// Stack:       up to 1,080 bytes
_begin sha1_x16
        _open_frame (16*64)
        vbroadcasti32x4 swap_word_bytes(%rip), SWAP
        xor     OFFSET, OFFSET
    .irp i, 0, 1, 2, 3
        _sort_quarters \i
    .endr
    .irp q, 0, 1, 2, 3
        _load_quarter \q
    .endr
    .irp i, 0, 1, 2, 3, 4
        _pick   X, \i, STATE_RING
        vmovdqu32 64*\i(STATE), X
    .endr

L(block):
        add     $64, OFFSET
        dec     COUNT
        .set    ROUND, 0
    .rept 80
      .if ROUND % 20 == 0
        vpbroadcastd K_OF(ROUND), K
      .endif
        _round  ROUND
      .if ROUND < 64 && ROUND % 16 == 7
        _look_ahead _sort_quarters, (ROUND/16)
      .elseif ROUND >= 64 && ROUND % 4 == 3
        _look_ahead _load_quarter, (ROUND/4-16)
      .endif
        .set    ROUND, ROUND + 1
    .endr

    .irp i, 0, 1, 2, 3, 4
        _pick   X, \i, STATE_RING
        vpaddd  64*\i(STATE), X, X
        vmovdqu32 X, 64*\i(STATE)
    .endr
        jnz     L(block)

        vzeroupper
        _close_frame
        ret
_end sha1_x16

_end_of_file
