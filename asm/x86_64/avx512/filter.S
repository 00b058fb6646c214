// `filter`, whose contract is in compress.inc. Bytes and words have no compress at this level.

#include "avx512/array.inc"
#include "avx512/compress.inc"
#include "array/compress_table.inc"

// A vector of items of `width` bytes, each of which is `value` of its number, N.
.macro _tabulate name, width, value:vararg
        _constant \name
        .set    N, 0
    .rept VL / \width
        .fill   1, \width, \value
        .set    N, N + 1
    .endr
.endm

// The unrolled steps for bytes.
//
// A table packs each group of four. Then neighbouring groups are joined, twice, and the vector's
// four packed quarters are stored one after the other.

        _vector FOURS, 1                // each dword's four mask bits, at its bottom
        _vector DROPPED, 2              // how many bytes each group drops, in its first
        _vector SHUFFLE, 3

        _compress_table compress_fours, lanes=4, parts=1, width=1

        _tabulate position, 1, N & 15
        _tabulate start_of_4, 1, N & 12
        _tabulate start_of_8, 1, N & 8
        _tabulate start_of_16, 1, 0
        _tabulate all_4, 1, 4
        _tabulate all_8, 1, 8
        _tabulate byte_of_mask, 4, N >> 1
        _tabulate nibble_of_byte, 4, 4 * (N & 1)
        _tabulate clear_bits, 4, 4 - (N & 1) - ((N >> 1) & 1) - ((N >> 2) & 1) - (N >> 3)

// Loads a constant into a register, and names that `held_NAME`. Read from memory in the loop, the
// constants make it a quarter slower or more on Ice Lake.
.macro _hold name, register
        _alias  held_\name, \register
        vmovdqa64 \name(%rip), held_\name
.endm

// Packs each dword of X by the mask in WORD.
.macro _pack_fours
        vpbroadcastq WORD, FOURS
        vpshufb held_byte_of_mask, FOURS, FOURS
        vpsrlvd held_nibble_of_byte, FOURS, FOURS
        vpermd  held_clear_bits, FOURS, DROPPED
        vpermd  held_compress_fours, FOURS, SHUFFLE
        _or     held_start_of_4, SHUFFLE, SHUFFLE
        vpshufb SHUFFLE, X, X
.endm

// In each `pair` bytes of X, moves the second group down over what the first has dropped.
.macro _join_groups group, pair
        vpshufb held_start_of_\pair, DROPPED, SHUFFLE
        vpaddb  held_position, SHUFFLE, SHUFFLE
        vptestmb held_all_\group, SHUFFLE, %k3
        vpshufb SHUFFLE, X, X{%k3}
.endm

// Takes 64 bytes at a time, while `out` has room for as many and more than RESERVE are left.
.macro _byte_steps out_of_room
        _hold   byte_of_mask, %zmm24
        _hold   nibble_of_byte, %zmm25
        _hold   clear_bits, %zmm26
        _hold   compress_fours, %zmm27
        _hold   position, %zmm28
        _hold   start_of_4, %zmm29
        _hold   start_of_8, %zmm30
        _hold   start_of_16, %zmm31
        _hold   all_4, %zmm18           // SELECTOR1, which only qwords use
        _hold   all_8, %zmm19
        .p2align 5, , 15
L(step\@):
        _need_room \out_of_room
        _load_word 0, whole=1
        vmovups (VALUES, I), X
        _pack_fours
        _join_groups 4, 8
        vpsrlq  $32, DROPPED, SHUFFLE
        vpaddd  SHUFFLE, DROPPED, DROPPED
        _join_groups 8, 16

        vmovups X_X, (OUT)
    .irp quarter, 1, 2, 3
        mov     WORD, TMP
        shl     $(64 - 16 * \quarter), TMP
        popcnt  TMP, TMP
        vextracti32x4 $\quarter, X, (OUT, TMP)
    .endr
        popcnt  WORD, WORD
        add     WORD, OUT
        _next_step L(step\@)
.endm

// The unrolled steps for words.
//
// They are widened, compressed as dwords, and narrowed. On Intel CPUs all of that takes one port, as
// do most ways into a mask register. So masks come from sign bits, and one pack narrows two vectors.

        _vector Y, 1
        _vector TO_SIGN, 2              // factors that take each dword's mask bit to its top
        _vector IN_ORDER, 3
        _vector SIGNS, 4

        _tabulate sign_factors, 4, 1 << (31 - N)
        _tabulate packed_fours, 8, ((N & 3) << 1) | (N >> 2)

// Widens and compresses the nth 16 words of a step.
.macro _compress_words n, dst
        _broadcast_bits (16*\n), SIGNS
        vpmulld TO_SIGN, SIGNS, SIGNS     // on Zen, a shift would compete with the shuffles
        vpmovd2m SIGNS, %k1
        vpmovzxwd AT(VALUES, SIZE, \n), \dst
        vpcompressd \dst, \dst{%k1}
.endm

// Moves OUT past the words that the low 16 bits of WORD keep, and drops those bits.
.macro _pass_words
        movzwl  %r11w, TMP32
        shr     $(16), WORD
        popcnt  TMP32, TMP32
        lea     (OUT, TMP, 2), OUT
.endm

// Takes 64 words at a time, while `out` has room for as many and more than RESERVE are left.
.macro _word_steps out_of_room
        vmovdqa64 packed_fours(%rip), IN_ORDER
        vmovdqa32 sign_factors(%rip), TO_SIGN
        vpsrlvd MASK_SHIFT(MASK){1to16}, TO_SIGN, TO_SIGN
        .p2align 5, , 15
L(step\@):
        _need_room \out_of_room
        _load_word 0, whole=1
    .irp n, 0, 2
        _compress_words \n, X
        _compress_words (\n+1), Y
        vpackusdw Y, X, X
        vpermq  X, IN_ORDER, X
        vmovups X_Y, (OUT)
        _pass_words
        vextracti64x4 $1, X, (OUT)
        _pass_words
    .endr
        _next_step L(step\@)
.endm

// The last bytes and words pass through dwords.
.macro _widened_step i, unused
    .if SIZE == 2
        _alias  NARROW, X_Y
    .else
        _alias  NARROW, X_X
    .endif
        _load   VALUES, \i, NARROW
        _by_size SIZE, vpmovzxbd, vpmovzxwd, _unsupported, _unsupported, NARROW, X
        vpcompressd X, X{%k1}
        _count_lanes
        _by_size SIZE, vpmovdb, vpmovdw, _unsupported, _unsupported, X, NARROW
        _store_kept NARROW
.endm

        _filter u8, 16, _byte_steps, _widened_step
        _filter u16, 16, _word_steps, _widened_step
        _filter u32
        _filter u64

        _end_of_file
