// The loops that array routines are built from.

// Makes `alias` the nth of the registers after it.
.macro _nth n, alias, first, rest:vararg
    .if \n == 0
        _alias  \alias, \first
    .else
        _nth    (\n-1), \alias, \rest
    .endif
.endm

// Points arrays at their ends. Do this first, while LEN is still a length.
.macro _to_end size, arrays:vararg
    .irp array, \arrays
      .if \size == 16
        _to_end 8, \array, \array
      .else
        lea     (\array, LEN, \size), \array
      .endif
    .endr
.endm

// Readies an operand whose `form` is a vector (v) or one scalar (s), which is broadcast here.
.macro _open_operand form, pointer, dst, scalar_size=SIZE
    .ifc \form, v
        _to_end SIZE, \pointer
    .elseif \scalar_size == 16
        _broadcast128 (\pointer), \dst
    .else
        _int    vpbroadcast, (\pointer), \dst
    .endif
.endm

.macro _load_operand form, pointer, i, dst
    .ifc \form, v
        _load   \pointer, \i, \dst
    .endif
.endm

.macro _open_mask
        mov     MASK_BYTES(MASK), CURSOR
        mov     MASK_SHIFT(MASK), SHIFT
.endm

// Loads WORD with the mask from `lane` of the current step on: at least 32 bits, and 64 if
// `whole`, which clobbers TMP. It reads nine bytes, so more than 64 elements must be left.
.macro _load_word lane, whole=0
    .if \lane == 0
        shrx    SHIFT, (CURSOR), WORD
    .else
        shrx    SHIFT, 1(CURSOR), WORD
        shr     $(\lane - 8), WORD
    .endif
    .if \whole
        shrx    SHIFT, 1(CURSOR), TMP
        shl     $8, TMP
        or      TMP, WORD
    .endif
.endm

// Loads WORD with all that is left of the mask, which must be 1 to 64 bits, and zeros above.
.macro _load_last_word
        shrx    I, MASK_LAST(MASK), WORD
.endm

// Puts the mask from `lane` of the current step on in every dword of `dst`: 16 bits, above SHIFT
// that are not wanted. Like `_load_word`, it stays within nine bytes. Wide lanes take this way
// because on Zen 5, bits that pass through a general register slow the loads from L2 by a third.
.macro _broadcast_bits lane, dst
    .if \lane <= 40
        vpbroadcastd (\lane / 8)(CURSOR), \dst
    .else
        vpbroadcastd 5(CURSOR), \dst
        vpsrld  $(\lane - 40), \dst, \dst
    .endif
.endm

// Readies the mask for unrolled steps, or jumps to `too_few` if there is not one.
.macro _start_steps too_few
        cmp     $-RESERVE, I
        jge     \too_few
    .if MASKED
        _open_mask
        _prepare_unrolled_lanes
    .endif
.endm

// Emits `body i, args` for each vector of a step.
.macro _step body, args:vararg
        _enter_phase UNROLLED
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
      .if \i < UNROLL
        .if MASKED
        _unrolled_lanes \i
        .endif
        \body   \i, \args
      .endif
    .endr
.endm

.macro _advance elements
    .if MASKED
        add     $((\elements) / 8), CURSOR
    .endif
        add     $(\elements), I
.endm

// Takes at least one step, and goes on until only RESERVE is left.
.macro _unrolled_steps body, args:vararg
        .p2align 5, , 15
L(step\@):
        _step   \body, \args
        _next_step L(step\@)
.endm

.macro _next_step again
        _advance STEP
        cmp     $-RESERVE, I
        jl      \again
.endm

// Takes steps in four streams by turns, while it can leave more than RESERVE. A core keeps too few
// lines of one stream in flight to reach the memory's speed. Four streams fit a block of an integer
// sum, and start at different places in their pages.
        .set    STREAM, 31 * 512        // elements

// The turns are counted in bits of SHIFT that no shift looks at: the stream in the top two of its
// low half, and the steps of each from bit 8.
.macro _steps_in_streams done, body, args:vararg
L(more\@):
        cmp     $-(4 * STREAM + RESERVE), I
        jge     \done
        and     $7, SHIFT32
        .p2align 5, , 15
L(turn\@):
        _step   \body, \args
        _advance STREAM
        add     $(1 << 30), SHIFT32
        jnc     L(turn\@)
        _advance (STEP-4*STREAM)
        add     $(1 << 8), SHIFT32
        cmp     $((STREAM / STEP) << 8), SHIFT32
        jb      L(turn\@)
        _advance (3*STREAM)
        jmp     L(more\@)
.endm

// Emits `body 0, args` for each vector of the reserve but the final one.
.macro _single_vectors body, args:vararg
        _enter_phase SINGLE
    .if MASKED
        _prepare_single_lanes
        _load_last_word
    .endif
    .if RESERVE > LANES
        cmp     $-LANES, I
        jge     L(done\@)
L(single\@):
      .if MASKED
        _lanes_from_word
        shr     $LANES, WORD
      .endif
        \body   0, \args
        add     $LANES, I
        cmp     $-LANES, I
        jl      L(single\@)
L(done\@):
    .endif
.endm

// Emits `body i, args` for each vector but the final one, which leaves 1 to LANES elements. Unmasked
// steps may take every element instead, and then it jumps to `exact`.
.macro _leading_vectors unroll, exact, body, args:vararg
        _plan_steps \unroll, whole=1
        _start_steps L(reserve\@)
        _unrolled_steps \body, \args
        _leave_if_exact \exact
L(reserve\@):
        _single_vectors \body, \args
.endm

.macro _leave_if_exact exact
    .if RESERVE < STEP
        test    I, I
        jz      \exact
    .endif
.endm

// Emits `body i, args` for every vector. `_load_live` gives it each live element exactly once.
.macro _each_vector unroll, body, args:vararg
        neg     I
        _leading_vectors \unroll, L(done\@), \body, \args
        _final_lanes
        \body   0, \args
L(done\@):
.endm

// The same in any order, for a reduction. Outside the unrolled steps `i` is 0, so the accumulators of
// the other vectors are made by `open arg` before those, and combined with the first by `close arg`.
.macro _reduce_vectors unroll, body, open=_nothing, close=_nothing, arg=0
        neg     I
        _plan_steps \unroll, whole=1
        _start_steps L(reserve\@)
        \open   \arg
        _steps_in_streams L(steps\@), \body, \arg
L(steps\@):
        _unrolled_steps \body, \arg
        \close  \arg
        _leave_if_exact L(done\@)
L(reserve\@):
        _single_vectors \body, \arg
        _final_lanes
        \body   0, \arg
L(done\@):
.endm

.macro _nothing unused
.endm

// Turns `ahead`, a distance in bytes, into the address that far beyond `array`.
.macro _aim_ahead ahead, array
    .if VL == 32
        add     \array, \ahead
    .endif
.endm

// Asks for the line of vector `i` there, which may lie past the array: a prefetch never faults. Only
// AVX2 loops with much to do for each line need it, and `Tuning` says how far.
.macro _read_ahead ahead, i, size=SIZE
    .if (VL == 32) && (PHASE == UNROLLED) && (((\i * LANES * \size) % 64) == 0)
        prefetcht0 AT(\ahead, \size, \i)
    .endif
.endm

// Emits `body args` for each live element from I on, first to last, with its index in TMP. It is
// scalar, and takes any length from 1. The mask must be open, and I a multiple of 8 into it.
.macro _each_live_element body, args:vararg
L(word\@):
        cmp     $-64, I
        jge     L(last\@)
        _load_word 0, whole=1
        add     $8, CURSOR
L(loaded\@):
        test    WORD, WORD
        jz      L(next\@)
        .p2align 5, , 15
L(bit\@):
        tzcnt   WORD, TMP
        add     I, TMP
        \body   \args
        blsr    WORD, WORD
        jnz     L(bit\@)
L(next\@):
        add     $64, I
        js      L(word\@)
        jmp     L(done\@)
L(last\@):
        _load_last_word
        jmp     L(loaded\@)
L(done\@):
.endm

// Combines the lanes of `acc` into its lowest with `op src, acc, arg`, always lane i with lane
// i + half, until `size` bytes are left. Clobbers `tmp`.
.macro _fold size, op, acc, tmp, arg
    .if VL == 64
        vshuff64x2 $0x4e, \acc, \acc, \tmp
        \op     \tmp, \acc, \arg
        vshuff64x2 $0xb1, \acc, \acc, \tmp
    .else
        vperm2f128 $1, \acc, \acc, \tmp
    .endif
        \op     \tmp, \acc, \arg
        vpshufd $0x4e, \acc, \tmp
        \op     \tmp, \acc, \arg
    .if \size <= 4
        vpshufd $0xb1, \acc, \tmp
        \op     \tmp, \acc, \arg
    .endif
    .if \size <= 2
        vpsrld  $16, \acc, \tmp
        \op     \tmp, \acc, \arg
    .endif
    .if \size == 1
        vpsrlw  $8, \acc, \tmp
        \op     \tmp, \acc, \arg
    .endif
.endm
