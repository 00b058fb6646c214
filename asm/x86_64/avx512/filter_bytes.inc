// The unrolled steps of `filter` for bytes, whose own compress needs VBMI2.
//
// A table packs each group of four. Then neighbouring groups are joined, twice, and the vector's
// four packed quarters are stored one after the other.

#include "array/compress_table.inc"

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
// constants made it a quarter slower or more on Ice Lake.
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
