// The tiles of F32, F16 and BF16, whose contract is in tile.inc. Each column is fused into the sums.

        .set    UNROLLED, 4             // the columns in a step

#if VL == 32
// Moves each of eight words, which both halves of a vector hold, to the top of a dword.
        _constant raising_words, 32
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
        .byte   0x80, 0x80, 2 * \word, 2 * \word + 1
    .endr
#endif

// Loads vector `v` of a column. On AVX2, one shuffle does for BF16's widening and its shift.
.macro _load_weights v, column, dst
    .if STEP == UNROLLED
        _prefetch (\column*VECTORS+\v), (STEP*VECTORS), (16*ELEMENT*STEP)
    .endif
        _choose_vector \v
    .if FLOATS == FLOATS_bf16 && VL == 32
        vbroadcasti128 FIELD(32 * \column, 2), \dst
        vpshufb RAISING, \dst, \dst
    .else
        _widen  \dst, FIELD(16 * ELEMENT * \column, ELEMENT)
    .endif
.endm

.macro _load_activation t, column, dst
        vbroadcastss SLICE * \t + 4 * \column(ACTIVATIONS), \dst
.endm

// Whichever are fewer, the vectors or the tokens, are HELD. The others pass by, one at a time.
.macro _column column
    .if VECTORS <= TOKENS
        _each   VECTORS, _hold, _load_weights, \column
        _each   TOKENS, _pass_token, \column
    .else
        _each   TOKENS, _hold, _load_activation, \column
        _each   VECTORS, _pass_vector, \column
    .endif
.endm

.macro _hold i, load, column
        \load   \i, \column, HELD\i
.endm

.macro _pass_token t, column
        _load_activation \t, \column, PASSING
        _each   VECTORS, _fuse_held_vector, \t
.endm

.macro _fuse_held_vector v, t
        vfmadd231ps HELD\v, PASSING, SUM\v\()_\t
.endm

.macro _pass_vector v, column
        _load_weights \v, \column, PASSING
        _each   TOKENS, _fuse_held_token, \v
.endm

.macro _fuse_held_token t, v
        vfmadd231ps HELD\t, PASSING, SUM\v\()_\t
.endm

.macro _columns count
        .set    STEP, \count
        _each   \count, _column
        _each   PANELS, _advance, (16*ELEMENT*\count)
        add     $(4 * \count), ACTIVATIONS
.endm

.macro _name_held i
        _register HELD\i, (VL/2-3-\i)
.endm

.macro _float_tile format, panels, tokens
        _choose_floats \format
        _register RAISING, (VL/2-1)
        _register PASSING, (VL/2-2)
        _each   4, _name_held

        _begin_tile \format, \panels, \tokens, 0
    .if FLOATS == FLOATS_bf16 && VL == 32
        vmovdqa raising_words(%rip), RAISING
    .endif
        sub     $UNROLLED, COLUMNS
        jb      L(rest\@)
        .p2align 4
L(step\@):
        _columns UNROLLED
        sub     $UNROLLED, COLUMNS
        jae     L(step\@)
L(rest\@):
        add     $UNROLLED, COLUMNS
        jz      L(done\@)
L(column\@):
        _columns 1
        dec     COLUMNS
        jnz     L(column\@)
L(done\@):
        _end_tile \format, \tokens
.endm
