// filter_TYPE(len, mask, out, values, kept)
//
// Copies the live values, of which there must be exactly `kept`, to the start of `out`, and writes
// nothing else. The rest of the contract is in loops.inc.
//
// It compresses in a register, merging into its own source: compressing to memory is microcoded on
// Zen 4, and the zeroing form has a false dependency on Zen 4 and 5. Bytes and words have steps of
// their own, and the last of them pass through dwords here. While `out` has room it stores whole
// vectors, whose excess the next one overwrites.

        _alias  OUT, %rdx
        _alias  VALUES, %rcx
        _alias  OUT_LIMIT, %r8
        _alias  KEPT_LANES, %r8d        // once the limit is passed
        _vector X, 0

// A vector of items of `width` bytes, each of which is `value` of its number, N.
.macro _tabulate name, width, value:vararg
        _constant \name
        .set    N, 0
    .rept VL / \width
        .fill   1, \width, \value
        .set    N, N + 1
    .endr
.endm

#include "avx512/filter_bytes.inc"
#include "avx512/filter_words.inc"

.macro _need_room out_of_room
        cmp     OUT_LIMIT, OUT
        jg      \out_of_room            // signed, because the limit may lie before `out`
.endm

.macro _store_kept vector, out_of_room
    .ifb \out_of_room
        mov     $-1, KEPT_LANES
        bzhi    TMP32, KEPT_LANES, KEPT_LANES
        kmovw   KEPT_LANES, %k3
        _move   \vector, (OUT){%k3}
    .else
        vmovups \vector, (OUT)
    .endif
.endm

// Stores exactly what it keeps. Dwords and qwords may have an `out_of_room` to jump to, and then
// store whole vectors.
.macro _filter_step i, out_of_room
    .ifnb \out_of_room
      .if \i == 0
        _need_room \out_of_room
      .endif
        prefetcht0 (VL - 1)(OUT)        // as in `_map`
    .endif
    .if SIZE >= 4
        _load   VALUES, \i, X
    .elseif SIZE == 2
        _load   VALUES, \i, X_Y
        vpmovzxwd X_Y, X
    .else
        _load   VALUES, \i, X_X
        vpmovzxbd X_X, X
    .endif
        _by_size vpcompressd, vpcompressd, vpcompressd, vpcompressq, X, X{%k1}
        _kmov   %k1, TMP32
        popcnt  TMP32, TMP32
    .if SIZE >= 4
        _store_kept X, \out_of_room
    .elseif SIZE == 2
        vpmovdw X, X_Y
        _store_kept X_Y
    .else
        vpmovdb X, X_X
        _store_kept X_X
    .endif
        lea     (OUT, TMP, SIZE), OUT
.endm

.macro _filter type
        _element \type
        _masking masked
    .if SIZE < 4
        .set    LANES, 16
    .endif
        _plan_steps 4
        _begin  filter_\type
        _to_end VALUES
        neg     I
        _start_steps L(reserve\@)
        lea     (-STEP * SIZE)(OUT, %r8, SIZE), OUT_LIMIT
    .if SIZE == 1
        _byte_steps L(exactly\@)
    .elseif SIZE == 2
        _word_steps L(exactly\@)
    .else
        _unrolled_steps _filter_step, L(exactly\@)
    .endif
        jmp     L(reserve\@)
L(exactly\@):
        _unrolled_steps _filter_step
L(reserve\@):
        _single_vectors _filter_step
        _final_lanes
        _filter_step 0
        _return
        _end    filter_\type
.endm

    .irp type, UNSIGNED_TYPES
        _filter \type
    .endr
