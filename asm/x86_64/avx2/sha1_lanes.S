// SHA-1 of eight messages at once, one in each 32-bit lane.
//
// The schedule is a ring of 16 vectors on the stack. Round t replaces W[t] with W[t+16], and the
// last 16 rounds, which have no schedule to work out, fill the ring with the next block instead.

#define LEVEL avx2
#include "sha1.inc"

_sha1_constants

        _alias  STATE,  %rdi
        _alias  LANES,  %rsi
        _alias  COUNT,  %rdx                    // blocks not yet begun
        _alias  OFFSET, %rcx                    // in each lane, of the block being loaded
        _alias  TEMP,   %rax

        _alias  X0,     %ymm0
        _alias  X1,     %ymm1
        _alias  X2,     %ymm2
        _alias  X3,     %ymm3
        _alias  X4,     %ymm4
        _alias  SWAP,   %ymm5
        _alias  K,      %ymm6

#define STATE_RING      %ymm7, %ymm8, %ymm9, %ymm10, %ymm11
// The three newest words. Through memory, W[t-3] would hold up the schedule.
#define NEWEST          %ymm12, %ymm13, %ymm14
#define W(t)            ((t) % 16 * 32)(%rsp)

// Loads words 4q to 4q+3 of every lane's block into the ring. Clobbers X0 to X4 and TEMP.
.macro _load_quarter q
    .irp i, 0, 1, 2, 3
        _load_two_lanes \q, \i
    .endr
        _transpose_words X0, X1, X2, X3, X0, X1, X2, X3, SWAP, X4
    .irp i, 0, 1, 2, 3
        vmovdqa X\i, W(4 * \q + \i)
    .endr
.endm

// Clobbers X0 to X3.
.macro _round t
        _name_state A, B, C, D, E, \t, STATE_RING
    .if \t < 64
        vmovdqa W(\t), X3
        vpaddd  X3, E, E
    .else
        vpaddd  W(\t), E, E
    .endif
        vpaddd  K, E, E
    .if VOTES(\t)
        vpxor   C, D, X0
        vpand   C, D, X1
        vpand   B, X0, X0
        vpaddd  X1, E, E                        // the two terms have no bit in common
    .elseif CHOOSES(\t)
        vpxor   C, D, X0
        vpand   B, X0, X0
        vpxor   D, X0, X0
    .else
        vpxor   C, D, X0
        vpxor   B, X0, X0
    .endif
        vpaddd  X0, E, E
        vpslld  $5, A, X1
        vpsrld  $27, A, X2
        vpaddd  X1, E, E
        vpaddd  X2, E, E
        vpslld  $30, B, X0
        vpsrld  $2, B, B
        vpor    X0, B, B

    .if \t < 64
        _pick   NEW, \t, NEWEST
        vpxor   W(\t + 2), X3, X3
        vpxor   W(\t + 8), X3, X3
      .if \t < 3
        vpxor   W(\t + 13), X3, X3
      .else
        vpxor   NEW, X3, X3
      .endif
        vpsrld  $31, X3, NEW
        vpaddd  X3, X3, X3                      // more ports add than shift
        vpor    X3, NEW, NEW
        vmovdqa NEW, W(\t)
    .endif
.endm

// void sha1_x8(u32 state[5][8], const u8 *const lanes[8], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state.
//
// Needs:       AVX2; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 160 bytes of state; reads 64 * count at each lane, which may
//              overlap the others but not the state
// Stack:       up to 568 bytes
_begin sha1_x8
        _open_frame (16*32)
        vbroadcasti128 swap_word_bytes(%rip), SWAP
        xor     OFFSET, OFFSET
    .irp q, 0, 1, 2, 3
        _load_quarter \q
    .endr
    .irp i, 0, 1, 2, 3, 4
        _pick   X, \i, STATE_RING
        vmovdqu 32*\i(STATE), X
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
      .if ROUND < 8
        mov     8*ROUND(LANES), TEMP
        prefetcht0 PREFETCH_DISTANCE(TEMP,OFFSET)
      .elseif ROUND >= 64 && ROUND % 4 == 3
        _look_ahead _load_quarter, (ROUND/4-16)
      .endif
        .set    ROUND, ROUND + 1
    .endr

    .irp i, 0, 1, 2, 3, 4
        _pick   X, \i, STATE_RING
        vpaddd  32*\i(STATE), X, X
        vmovdqu X, 32*\i(STATE)
    .endr
        jnz     L(block)

        vzeroupper
        _close_frame
        ret
_end sha1_x8

_end_of_file
