// What the row routines share. Each takes a batch of rows, and sweeps it up to three times.
//
// A sweep leaves one vector of partial results for each row. Those are then folded together, so that
// a lane holds each row's statistic, and one division serves a vector of rows. No row waits for its
// own horizontal sum.
//
// A routine's name ends in its layout, which says what a unit, one turn of a sweep, is:
//
//   packed     VL / 16 rows of at most four f32, each spread over 16 bytes
//   one, two   a row of that many vectors, the last perhaps partial
//   many       a row of any length
//
// The contract of a row routine, unless its header adds to it:
//
//   - Its first four arguments are `units`, `stride`, `scratch` and `input`.
//   - There are from 1 to MOST_UNITS units, each `stride` bytes long, which suits the layout.
//   - `scratch` is SCRATCH_BYTES that it may write, aligned to a cache line.
//   - It touches `units * stride` bytes of the input, and of the output if it has one. It may
//     prefetch others. The input may be the output itself, and otherwise does not overlap it.
//   - Its sums have the lanes of a block of `sum`. It uses 56 bytes of stack.

#include "macros.inc"
#include "math/constants.inc"

        .set    MOST_UNITS, 64

// The scratch: `Scratch` in src/arch/x86_64/rows.rs. Each array has a vector for each unit.
        .set    PARTIALS, 0
        .set    STATISTICS, 4096        // an element for each row, unless the rows are packed
        .set    SPARE, 8192
        .set    SCRATCH_BYTES, 12288

// Layouts.
        .set    PACKED, 0
        .set    ONE, 1
        .set    TWO, 2
        .set    MANY, 3

        _alias  UNITS, %rdi             // times four, as UNIT is
        _alias  STRIDE, %rsi
        _alias  SCRATCH, %rdx
        _alias  INPUT, %rcx             // these five point to a unit's last vector
        _alias  OUTPUT, %r8
        _alias  IN, %rbx
        _alias  OUT, %rbp
        _alias  AHEAD, %r15
        _alias  I, %rax                 // in bytes, up to 0
        _alias  TMP, %rax
        _alias  UNIT, %r11
        _alias  SLOT, %r12              // the scratch, moved on a vector for each unit
        _alias  FIRST, %r13             // I for a row's first step
        _alias  SKIPPED, %r14           // the bytes that that step lacks
#define SAVED %rbx, %rbp, %r12, %r13, %r14, %r15
#define RESTORED %r15, %r14, %r13, %r12, %rbp, %rbx

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        _vector SUM\n, \n
    .endr
        _vector SPREAD, 6               // a packed routine has one accumulator, so these are free
        _vector GATHER, 7
        _vector V, 8                    // the vector in hand
        _vector T, 9                    // temporaries
        _vector U, 10
        _vector STATISTIC, 11
        _vector K0, 12                  // a routine's own
        _vector K1, 13
        _vector LIVE, 14                // all ones, in the lanes of the last vector that hold a value

// The current vector of an array, unless it is a unit's last.
#define AT(array) VECTOR_AT(array, I)

        _constant all_ones
        .fill   VL, 1, 0xff

// Makes a permutation for each width from 1 to 4, in which lane LANE comes from `source`.
.macro _permutations name, source
        _constant \name
    .irp width, 1, 2, 3, 4
        .set    WIDTH, \width
        .set    LANE, 0
      .rept VL / 4
        .long   \source
        .set    LANE, LANE + 1
      .endr
    .endr
.endm

// A lane past a row's end takes the last lane, where a partial load has left zero.
#define IS_PADDING (((LANE % 4) + 4 - WIDTH) / 4)
        _permutations spreading, (((LANE / 4) * WIDTH + (LANE % 4)) | (IS_PADDING * (VL / 4 - 1)))
        _permutations gathering, ((LANE / WIDTH) * 4 + (LANE % WIDTH))

// Opens a routine for elements of `element` bytes, of which `chunk` bytes make a vector with lanes
// of `size` bytes. Until `_enter_units`, a partial load is of the end of one row.
.macro _begin_rows name, layout, element=4, chunk=VL, size=4
        .set    ELEMENT, \element
        .set    CHUNK, \chunk
        .set    SIZE, \size
        _choose_layout \layout, packed, PACKED, 1
        _choose_layout \layout, one, ONE, 1
        _choose_layout \layout, two, TWO, 2
        _choose_layout \layout, many, MANY, (256 / VL)
    .if LAYOUT == PACKED
        .set    GROUP, 4                // the units that fold into a vector
    .else
        .set    GROUP, VL / SIZE
    .endif

        _begin  \name\()_\layout
        _push   SAVED
        shl     $2, UNITS
        mov     STRIDE, TMP
    .if LAYOUT == PACKED
        shr     $(VL / 32), TMP
    .endif
        _measure_part
.endm

.macro _choose_layout wanted, name, layout, vectors
    .ifc \wanted, \name
        .set    LAYOUT, \layout
        .set    VECTORS, \vectors       // in a step
    .endif
.endm

.macro _end_rows name, layout
        _pop    RESTORED
        vzeroupper
        ret
        _end    \name\()_\layout
.endm

// Moves pointers from the start of a row to its last vector. Clobbers TMP.
.macro _to_last_vector pointers:vararg
    .if LAYOUT >= TWO
        lea     -1(STRIDE), TMP
        and     $-CHUNK, TMP
      .irp pointer, \pointers
        add     TMP, \pointer
      .endr
    .endif
.endm

// Loads the last vector of an array that is one row long, once for each row of a unit.
.macro _load_shared pointer, dst
        _load_part \pointer, \dst
    .if LAYOUT == PACKED
        _repeat_low_bytes \dst
    .endif
.endm

.macro _find_live_lanes
        lea     all_ones(%rip), TMP
        _load_shared TMP, LIVE
.endm

.macro _enter_units
        _to_last_vector INPUT, OUTPUT
    .if LAYOUT == PACKED
        lea     spreading - VL(%rip), TMP
        vmovaps (TMP, STRIDE, 4), SPREAD
        lea     gathering - VL(%rip), TMP
        vmovaps (TMP, STRIDE, 4), GATHER
        mov     STRIDE, TMP
        _measure_part
    .elseif LAYOUT == MANY
        // Folding pairs the same lanes however they are rotated. So it is the first step that is
        // short, and the last vector always goes to the last accumulator.
        mov     TMP, FIRST
        and     $-(VECTORS * CHUNK), FIRST
        neg     FIRST
        not     TMP
        and     $((VECTORS - 1) * CHUNK), TMP
        mov     TMP, SKIPPED
    .endif
.endm

.macro _zero x
        vxorps  \x\()_X, \x\()_X, \x\()_X
.endm

// The units that the last group lacks are folded too. A stray subnormal would be slow to divide, and
// a norm would refuse zeros.
.macro _fill_missing_partials unused
        vbroadcastss one_f32(%rip), V
        imul    $(VL / 4), UNITS, TMP
        jmp     L(test\@)
L(next\@):
        vmovaps V, PARTIALS(SCRATCH, TMP)
        add     $(VL), TMP
L(test\@):
        test    $(GROUP * VL - 1), TMP
        jnz     L(next\@)
.endm

// Sweeps.

// Emits `prepare` for each unit, and `body accumulator` for each of its vectors. IS_LAST tells the
// body which it has. With `combine`, the accumulators start as `start` or else zero, and end as the
// unit's partial. One that finds its input in the first cache has time to prefetch the next batch.
.macro _sweep body, prepare, combine, start, prefetches=0, accumulators=8
    .if \accumulators < VECTORS
        .set    ACCUMULATORS, \accumulators
    .else
        .set    ACCUMULATORS, VECTORS
    .endif
        .set    PREFETCHES, \prefetches
    .if PREFETCHES
        mov     UNITS, AHEAD
        shr     $2, AHEAD
        imul    STRIDE, AHEAD
        xor     TMP, TMP
        cmp     $16384, AHEAD           // a larger one would not stay there
        cmova   TMP, AHEAD
        add     INPUT, AHEAD
    .endif
        mov     INPUT, IN
        mov     OUTPUT, OUT
        mov     SCRATCH, SLOT
        xor     UNIT, UNIT
        .balign 32
L(unit\@):
        \prepare
    .ifnb \combine
        _start_accumulators \start
    .endif
    .if LAYOUT == MANY
        _whole_vectors \body
    .elseif LAYOUT == TWO
        xor     I, I
        _visit  0, \body
    .endif
        .set    IS_LAST, 1
    .if PREFETCHES
        prefetcht0 (AHEAD)
        add     STRIDE, AHEAD
    .endif
        _with_accumulator (VECTORS - 1), \body
    .ifnb \combine
        _join_accumulators \combine
        vmovaps SUM0, PARTIALS(SLOT)
    .endif
        add     STRIDE, IN
        add     STRIDE, OUT
        add     $VL, SLOT
        add     $4, UNIT
        cmp     UNITS, UNIT
        jb      L(unit\@)
.endm

.macro _whole_vectors body
        mov     FIRST, I
    .irp n, 0, 1, 2, 3, 4, 5, 6
      .if \n < (VECTORS - 1)
        cmp     $(\n * CHUNK), SKIPPED
        je      L(from\@_\n)
      .endif
    .endr
        jmp     L(stepped\@)
        .balign 32
L(step\@):
        _visit  -1, \body
    .irp n, 0, 1, 2, 3, 4, 5, 6
      .if \n < (VECTORS - 1)
L(from\@_\n):
        _visit  \n, \body
      .endif
    .endr
L(stepped\@):
        add     $(VECTORS * CHUNK), I
        jle     L(step\@)
.endm

// Vector `n` of a step, where -1 is the last of the step before.
.macro _visit n, body
        .set    IS_LAST, 0
        .set    VECTOR_AT, (\n + 1 - VECTORS) * CHUNK
    .if PREFETCHES && ((VECTOR_AT % 64) == 0)
        prefetcht0 AT(AHEAD)
    .endif
        _with_accumulator (\n + VECTORS), \body
.endm

.macro _with_accumulator n, body
    .irp each, 0, 1, 2, 3, 4, 5, 6, 7
      .if \each == (\n % ACCUMULATORS)
        \body   SUM\each
      .endif
    .endr
.endm

.macro _start_accumulators start
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      .if \n < ACCUMULATORS
        .ifb \start
        _zero   SUM\n
        .else
        vmovaps \start, SUM\n
        .endif
      .endif
    .endr
.endm

.macro _join_accumulators combine
    .if ACCUMULATORS == 8
        \combine SUM4, SUM0, SUM0
        \combine SUM5, SUM1, SUM1
        \combine SUM6, SUM2, SUM2
        \combine SUM7, SUM3, SUM3
    .endif
    .if ACCUMULATORS >= 4
        \combine SUM2, SUM0, SUM0
        \combine SUM3, SUM1, SUM1
    .endif
    .if ACCUMULATORS >= 2
        \combine SUM1, SUM0, SUM0
    .endif
.endm

// What a body may use.

// Loads the input's vector into V, with zeros in the lanes that hold no value.
.macro _load_input
    .if !IS_LAST
        vmovups AT(IN), V
    .else
        _load_part IN, V
      .if LAYOUT == PACKED
        vpermps V, SPREAD, V
      .endif
    .endif
.endm

// Emits `mnemonic input, operands`. May clobber V.
.macro _with_input mnemonic, operands:vararg
    .if IS_LAST
        _load_input
        \mnemonic V, \operands
    .else
        \mnemonic AT(IN), \operands
    .endif
.endm

// Stores V, which it may clobber.
.macro _store_output
    .if !IS_LAST
        vmovups V, AT(OUT)
    .else
      .if LAYOUT == PACKED
        vpermps V, GATHER, V
      .endif
        _store_part
    .endif
.endm

// Gives each lane of `dst` its row's statistic, from an array of the scratch.
.macro _recall array, dst
    .if LAYOUT == PACKED
        vmovaps \array(SLOT), \dst
    .else
        vbroadcastss \array(SCRATCH, UNIT), \dst
    .endif
.endm

// Folding.

// Folds each row's partial into a lane of SUM0, and emits `finish` for each such vector.
.macro _fold combine, finish:vararg
        mov     SCRATCH, SLOT
        xor     UNIT, UNIT
L(group\@):
        _fold_to SIZE, 0, \combine, SUM0, SUM1, SUM2, SUM3, SUM4, SUM5
        \finish
        add     $(GROUP * VL), SLOT
        add     $(GROUP * 4), UNIT
        cmp     UNITS, UNIT
        jb      L(group\@)
.endm

// Fills `a` with `bytes` from each of several partials, starting at `first`. A row's halves are
// combined at each level, and the partials are picked so that rows end in order. Lane 4j + m of
// packed rows is row j of unit m.
.macro _fold_to bytes, first, combine, a, b, spare:vararg
    .if (\bytes == VL) || ((\bytes == 16) && (LAYOUT == PACKED))
        vmovaps PARTIALS + \first * VL(SLOT), \a
    .else
        _fold_to (2*\bytes), \first, \combine, \a, \b, \spare
      .if \bytes == 4
        _fold_to 8, (\first+2), \combine, \b, \spare
        vshufps $0xdd, \b, \a, T
        vshufps $0x88, \b, \a, \a
      .elseif \bytes == 8
        _fold_to 16, (\first+1), \combine, \b, \spare
        vunpckhpd \b, \a, T
        vunpcklpd \b, \a, \a
      .else
        _fold_to (2*\bytes), (\first+8*VL/\bytes/SIZE), \combine, \b, \spare
        _split_halves \bytes, \a, \b
      .endif
        \combine T, \a, \a
    .endif
.endm

// Stores SUM0 for `_recall`.
.macro _remember array
    .if LAYOUT == PACKED
      .irp unit, 0, 1, 2, 3
        vpermilps $(0x55 * \unit), SUM0, T
        vmovaps T, \array + \unit * VL(SLOT)
      .endr
    .else
        vmovaps SUM0, \array(SCRATCH, UNIT)
    .endif
.endm

// SUM0 = 1 / SUM0
.macro _invert
        vbroadcastss one_f32(%rip), T
        vdivps  SUM0, T, SUM0
.endm
