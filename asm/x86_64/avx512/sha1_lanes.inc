// SHA-1 of a message in each 32-bit lane, for vectors of either width.
//
// The schedule is a ring of 16 registers, in which round t replaces W[t] with W[t+16]. The last 16
// rounds free the ring, and the next block is transposed into it, so the rounds never wait for that.
//
// The including file defines V(n), its vector register n, and two macros that may clobber X0 to X4
// and TEMP. For i from 0 to 3:
//
//      _fetch_lanes i          runs well ahead of the loads of lanes i, i+4, ...
//      _load_lanes q, i        loads quarter q of those lanes' blocks into Xi, and keeps X0 to X3

#define LEVEL avx512
#include "sha1.inc"

_sha1_constants

        _alias  STATE,  %rdi
        _alias  LANES,  %rsi
        _alias  COUNT,  %rdx                    // blocks not yet begun
        _alias  OFFSET, %rcx                    // in each lane, of the block being loaded
        _alias  TEMP,   %rax

        _alias  X0,     V(0)
        _alias  X1,     V(1)
        _alias  X2,     V(2)
        _alias  X3,     V(3)
        _alias  X4,     V(4)
        _alias  SWAP,   V(5)
        _alias  K,      V(6)

#define STATE_RING      V(7), V(8), V(9), V(10), V(11)
#define WORDS           V(16), V(17), V(18), V(19), V(20), V(21), V(22), V(23), \
                        V(24), V(25), V(26), V(27), V(28), V(29), V(30), V(31)

// Truth tables for vpternlogd.
#define CHOOSE          0xca
#define MAJORITY        0xe8
#define PARITY          0x96

// Loads words 4q to 4q+3 into the ring. Clobbers X0 to X4 and TEMP.
.macro _load_quarter q
    .irp i, 0, 1, 2, 3
        _load_lanes \q, \i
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

// Compresses COUNT blocks of each of `n` lanes.
.macro _blocks n
        vbroadcasti32x4 swap_word_bytes(%rip), SWAP
        xor     OFFSET, OFFSET
    .irp i, 0, 1, 2, 3
        _fetch_lanes \i
    .endr
    .irp q, 0, 1, 2, 3
        _load_quarter \q
    .endr
    .irp i, 0, 1, 2, 3, 4
        _pick   X, \i, STATE_RING
        vmovdqu32 4*\n*\i(STATE), X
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
        _look_ahead _fetch_lanes, (ROUND/16)
      .elseif ROUND >= 64 && ROUND % 4 == 3
        _look_ahead _load_quarter, (ROUND/4-16)
      .endif
        .set    ROUND, ROUND + 1
    .endr

    .irp i, 0, 1, 2, 3, 4
        _pick   X, \i, STATE_RING
        vpaddd  4*\n*\i(STATE), X, X
        vmovdqu32 X, 4*\n*\i(STATE)
    .endr
        jnz     L(block)
        vzeroupper
.endm
