// SHA-1 with the Cryptographic Extension, of one stream or of two interleaved. A stream spends most
// of its time waiting for its last four rounds, and the other fills the gaps.
//
// Names follow FIPS 180-4. The macros take vector registers by number, because an instruction spells
// one as a word (s), as 128 bits (q) or as a vector (v). None uses v8 to v15, which a callee saves.

#define LEVEL sha_ce
#include "macros.inc"

        .arch   armv8-a+crypto

#define STATE   x0
#define LANES   x1
#define COUNT   x2
#define TEMP    w5

// The constant for each 20 rounds.
#define K0      28
#define K1      29
#define K2      30
#define K3      31

// A stream's registers are: its state, of which A to D share one; the state that the rounds work
// on, where E takes turns in two; W + K; and a ring for the newest 16 words of the schedule.
//
//                      data    state   working         W + K   ring
#define FIRST           x3,     0, 1,   2, 3, 4,        5,      16, 17, 18, 19
#define SECOND          x4,     6, 7,   24, 25, 26,     27,     20, 21, 22, 23

// Runs a macro for each of `n` streams. It gets `n`, `i`, the stream's number and its registers.
.macro _each_stream name, n, i=0
        \name   \n, \i, 0, FIRST
    .if \n == 2
        \name   \n, \i, 1, SECOND
    .endif
.endm

.macro _load_constant k, value
        mov     TEMP, #(\value & 0xffff)
        movk    TEMP, #(\value >> 16), lsl #16
        dup     v\k\().4s, TEMP
.endm

.macro _start_block n, i, stream, data, old_abcd, old_e, abcd, e0, e1, sum, m0, m1, m2, m3
        ld1     {v\m0\().16b, v\m1\().16b, v\m2\().16b, v\m3\().16b}, [\data], #64
        rev32   v\m0\().16b, v\m0\().16b
        rev32   v\m1\().16b, v\m1\().16b
        rev32   v\m2\().16b, v\m2\().16b
        rev32   v\m3\().16b, v\m3\().16b
        mov     v\abcd\().16b, v\old_abcd\().16b
.endm

// Rounds 4i to 4i+3, whose words are in `m0`, and the words for 16 rounds later.
.macro _rounds i, instruction, k, abcd, e, next_e, sum, m0, m1, m2, m3
        add     v\sum\().4s, v\m0\().4s, v\k\().4s
        sha1h   s\next_e, s\abcd                // E is the A of four rounds earlier, rotated
        \instruction q\abcd, s\e, v\sum\().4s
    .if \i < 16
        sha1su0 v\m0\().4s, v\m1\().4s, v\m2\().4s
        sha1su1 v\m0\().4s, v\m3\().4s
    .endif
.endm

// The same, with the function and the constant that belong to those rounds.
.macro _rounds_of_stage i, registers:vararg
    .if \i < 5
        _rounds \i, sha1c, K0, \registers
    .elseif \i < 10
        _rounds \i, sha1p, K1, \registers
    .elseif \i < 15
        _rounds \i, sha1m, K2, \registers
    .else
        _rounds \i, sha1p, K3, \registers
    .endif
.endm

// The same, with the registers that have come round by then. The last leaves E in `e0`.
.macro _four_rounds n, i, stream, data, old_abcd, old_e, abcd, e0, e1, sum, m0, m1, m2, m3
    .if \i == 0
        _rounds_of_stage \i, \abcd, \old_e, \e1, \sum, \m0, \m1, \m2, \m3
    .elseif \i % 4 == 0
        _rounds_of_stage \i, \abcd, \e0, \e1, \sum, \m0, \m1, \m2, \m3
    .elseif \i % 4 == 1
        _rounds_of_stage \i, \abcd, \e1, \e0, \sum, \m1, \m2, \m3, \m0
    .elseif \i % 4 == 2
        _rounds_of_stage \i, \abcd, \e0, \e1, \sum, \m2, \m3, \m0, \m1
    .else
        _rounds_of_stage \i, \abcd, \e1, \e0, \sum, \m3, \m0, \m1, \m2
    .endif
.endm

.macro _finish_block n, i, stream, data, old_abcd, old_e, abcd, e0, unused:vararg
        add     v\old_abcd\().4s, v\old_abcd\().4s, v\abcd\().4s
        add     v\old_e\().2s, v\old_e\().2s, v\e0\().2s
.endm

// Compresses COUNT blocks of each of `n` streams.
.macro _blocks n
        _load_constant K0, 0x5a827999
        _load_constant K1, 0x6ed9eba1
        _load_constant K2, 0x8f1bbcdc
        _load_constant K3, 0xca62c1d6
L(block\@):
        _each_stream _start_block, \n
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19
        _each_stream _four_rounds, \n, \i
    .endr
        _each_stream _finish_block, \n
        subs    COUNT, COUNT, #1
        b.ne    L(block\@)
.endm

// void sha1_stream(u32 state[5], const u8 blocks[count][64], usize count)
//
// Compresses the blocks into the state.
//
// Needs:       the SHA-1 instructions; count > 0
// Arguments:   x0, x1, x2
// Memory:      reads and writes 20 bytes of state; reads 64 * count of blocks; no overlap
_begin sha1_stream
        mov     x3, x1
        ld1     {v0.4s}, [STATE]
        ldr     s1, [STATE, #16]
        _blocks 1
        st1     {v0.4s}, [STATE]
        str     s1, [STATE, #16]
        ret
_end sha1_stream

// void sha1_x2(u32 state[5][2], const u8 *const lanes[2], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state.
//
// Needs:       the SHA-1 instructions; count > 0
// Arguments:   x0, x1, x2
// Memory:      reads and writes 40 bytes of state; reads 64 * count at each lane, which may overlap
//              the other but not the state
_begin sha1_x2
        ldp     x3, x4, [LANES]
        ld2     {v2.4s, v3.4s}, [STATE]         // the columns, in a pair as ld2 needs
        mov     v0.16b, v2.16b
        mov     v6.16b, v3.16b
        ldp     s1, s7, [STATE, #32]
        _blocks 2
        mov     v2.16b, v0.16b
        mov     v3.16b, v6.16b
        st2     {v2.4s, v3.4s}, [STATE]
        stp     s1, s7, [STATE, #32]
        ret
_end sha1_x2
