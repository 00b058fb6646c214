// filter_TYPE(len, mask, out, values, room) -> end
//
// Copies the live values to the start of `out`, and returns the address after them. `out` has `room`
// elements, which must hold them all, and it may write to the rest of those. The rest of the
// contract is in context.inc.
//
// This is the loop for every type that has an instruction to compress it. It compresses in a
// register, merging into its own source: compressing to memory is microcoded on Zen 4, and the
// zeroing form has a false dependency on Zen 4 and 5. While `out` has room it stores whole vectors,
// whose excess the next one overwrites.

        _alias  OUT, %rdx
        _alias  VALUES, %rcx
        _alias  OUT_LIMIT, %r8
        _alias  KEPT_LANES, %r8         // once the limit is passed
        _vector X, 0

.macro _need_room out_of_room
        cmp     OUT_LIMIT, OUT
        jg      \out_of_room            // signed, because the limit may lie before `out`
.endm

// Sets TMP to the number of live lanes. Where there are 64, they have just come from WORD.
.macro _count_lanes
    .if LANES == 64
        popcnt  WORD, TMP
    .else
        _kmov   %k1, TMP32
        popcnt  TMP32, TMP32
    .endif
.endm

// Stores the first TMP lanes of `vector`, and moves OUT past them.
.macro _store_kept vector
        mov     $-1, KEPT_LANES
        bzhi    TMP, KEPT_LANES, KEPT_LANES
        kmovq   KEPT_LANES, %k3
        _move   \vector, (OUT){%k3}
        lea     (OUT, TMP, SIZE), OUT
.endm

.macro _compress i
        _load   VALUES, \i, X
        _int    vpcompress, X, X{%k1}
        _count_lanes
.endm

.macro _exact_step i, unused
        _compress \i
        _store_kept X
.endm

.macro _whole_step i, out_of_room
    .if \i == 0
        _need_room \out_of_room
    .endif
        prefetcht0 (VL - 1)(OUT)        // as in `_map`
        _compress \i
        vmovups X, (OUT)
        lea     (OUT, TMP, SIZE), OUT
.endm

.macro _whole_steps out_of_room
        _unrolled_steps _whole_step, \out_of_room
.endm

// `steps out_of_room` emits the unrolled loop, and `exact_step i` stores only what it keeps.
.macro _filter type, lanes=0, steps=_whole_steps, exact_step=_exact_step
        _context \type, masked, lanes=\lanes
        _plan_steps 4
        _begin  filter_\type
        _to_end SIZE, VALUES
        neg     I
        _start_steps L(reserve\@)
        lea     (-STEP * SIZE)(OUT, %r8, SIZE), OUT_LIMIT
        \steps  L(exactly\@)
        jmp     L(reserve\@)
L(exactly\@):
        _unrolled_steps \exact_step
L(reserve\@):
        _single_vectors \exact_step
        _final_lanes
        \exact_step 0
        mov     OUT, %rax
        _return
        _end    filter_\type
.endm
