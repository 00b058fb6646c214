// What the SHA-1 routines share. Names follow FIPS 180-4. A block is 16 big-endian words W[0..16],
// which the schedule extends to 80. Each word drives one round on the state A, B, C, D, E:
//
//      W[t]            = rol(W[t-3] ^ W[t-8] ^ W[t-14] ^ W[t-16], 1)
//      A, B, C, D, E   = rol(A, 5) + f(B, C, D) + E + K + W[t], A, rol(B, 30), C, D
//
// f and K change every 20 rounds, and the state from before the block is added after the last.
// No routine moves the state along. It sums into E's register, and the registers change names.

#include "macros.inc"

#define CHOOSES(t)      ((t) < 20)                      // f = B ? C : D
#define VOTES(t)        ((t) / 20 == 2)                 // f = the majority; otherwise B ^ C ^ D

#define K_OF(t)         (round_constants + (t) / 20 * 4)(%rip)

.macro _sha1_constants
_constant swap_word_bytes, 16
        .byte   3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12
_constant round_constants, 4
        .long   0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6
.endm

// Makes `name` an alias of the register at `index` in a ring. The index may be negative.
.macro _pick name, index, ring:vararg
        .set    L(size), 0
    .irp register, \ring
        .set    L(size), L(size) + 1
    .endr
        .set    L(steps), ((\index) % L(size) + L(size)) % L(size)
    .irp register, \ring
      .if L(steps) == 0
        _alias  \name, \register
      .endif
        .set    L(steps), L(steps) - 1
    .endr
.endm

// Makes `a` to `e` aliases of the state for round t, in a ring of five registers.
.macro _name_state a, b, c, d, e, t, ring:vararg
        _pick   \a, (0-\t), \ring
        _pick   \b, (1-\t), \ring
        _pick   \c, (2-\t), \ring
        _pick   \d, (3-\t), \ring
        _pick   \e, (4-\t), \ring
.endm

// Loads quarter q of the blocks of lanes i and i+4 into ymm i, by the lane routines' names for
// registers. Clobbers TEMP.
.macro _load_two_lanes q, i
        mov     8*\i(LANES), TEMP
        vmovdqu 16*\q(TEMP,OFFSET), %xmm\i
        mov     8*\i+32(LANES), TEMP
        vinserti128 $1, 16*\q(TEMP,OFFSET), %ymm\i, %ymm\i
.endm

// Transposes the 4x4 words in each 128 bits of `x0` to `x3` into `w0` to `w3`, and makes them
// native by the shuffle in `swap`. Clobbers the inputs and `spare`. The outputs may be the inputs.
.macro _transpose_words x0, x1, x2, x3, w0, w1, w2, w3, swap, spare
        vpunpckldq \x1, \x0, \spare
        vpunpckhdq \x1, \x0, \x0
        vpunpckldq \x3, \x2, \x1
        vpunpckhdq \x3, \x2, \x3
        vpunpcklqdq \x3, \x0, \w2
        vpunpckhqdq \x3, \x0, \w3
        vpunpcklqdq \x1, \spare, \w0
        vpunpckhqdq \x1, \spare, \w1
    .irp word, \w0, \w1, \w2, \w3
        vpshufb \swap, \word, \word
    .endr
.endm

// Runs a macro that loads part of the next block, unless ZF says that there is none. The lane
// routines set ZF once for each block, and their rounds leave the flags alone.
.macro _look_ahead name, argument
        jz      L(last_block\@)
        \name   \argument
L(last_block\@):
.endm

// Hardware prefetchers lose track of so many streams. A prefetch past the input cannot fault.
#define PREFETCH_DISTANCE 256
