// What a stage is. A file defines LEVEL and VL, and includes its level's tile.inc, which includes this.
//
// A pass is an array of steps, each of which names a stage. The first is called, each jumps to the
// next, and `next` goes round again or returns. Every stage works on one tile of 64 rows, and so has
// no tail. The contract of a stage:
//
//   - The tile's values are in registers, as tile.inc lays out, and whatever does not fit is parked
//     in memory. Only a stage whose signature ends in `-> tile` may change them.
//   - An operand is 64 elements in memory, at any alignment. It reads or writes exactly those.
//   - A truth is a word of 64 bits, kept beside its complement. Word 1 has the rows that exist. The
//     last one made is also in LATEST, so that a conjunction does not wait on a store for each term.
//   - It preserves STEP, ROW, PLACES, TRUTHS and LATEST, and may clobber any other register that a
//     routine may.

#include "macros.inc"
#include "array/elements.inc"

        _alias  STEP, %rdi
        _alias  ROW, %rsi               // the tile's first, counted from the start of the call
        _alias  PLACES, %r8
        _alias  TRUTHS, %r9             // aligned to a cache line
        _alias  LATEST, %r10

// A step: `Step` in src/arch/pass/step.rs. Its stage comes first.
        .set    STEP_IMM0, 8
        .set    STEP_IMM1, 16
        .set    STEP_FLIP, 24           // all ones, if a truth is negated before it is kept
        .set    STEP_STALE, 32          // all ones, unless LATEST is part of the truth that it reads
        .set    STEP_OPERANDS, 40       // two 32-bit offsets into PLACES
        .set    STEP_TRUTH, 48          // the word that it reads, or that it joins its own to
        .set    STEP_RESULT, 52         // the word that it writes
        .set    STEP_BYTES, 64

// A place: `Place` there. A slot is a column that does not advance, because its row mask is zero.
// Only `turn` changes a place.
        .set    PLACE_BASE, 0
        .set    PLACE_ROW_MASK, 8
        .set    PLACE_TILE_BYTES, 16

        .set    PARKING, -1024          // from TRUTHS: room for a tile of the widest type

#define OPERAND(i) ((i)*VL)(%rax)
#define PARKED(i) (PARKING+(i)*VL)(TRUTHS)

// Opens the stage `pass_NAME` for elements of `size` bytes, and sets SIZE and VECTORS.
.macro _stage name, size
        .set    SIZE, \size
        .set    VECTORS, 64 * \size / VL
        _begin  pass_\name
.endm

// The same for `pass_NAME_TYPE`, and sets KIND too.
.macro _typed_stage name, type
    .ifc \type, u128
        .set    SIZE, 16
        .set    KIND, UNSIGNED
    .else
        _describe \type, SIZE, KIND
    .endif
        _stage  \name\()_\type, SIZE
.endm

.macro _continue
        add     $(STEP_BYTES), STEP
        jmp     *(STEP)
.endm

.macro _end_stage name
        _continue
        _end    pass_\name
.endm

// Goes rcx bytes back for the next tile, unless that starts at row IMM1. Then, or from the label
// `stop`, it returns ROW.
.macro _next_tile stop
        add     $(64), ROW
        cmp     STEP_IMM1(STEP), ROW
        jae     \stop
        sub     %rcx, STEP
        jmp     *(STEP)
\stop:
        mov     ROW, %rax
        vzeroupper
        ret
.endm

// `_continue`, for a step that is often the last. If it is, and no row can fail, it has the immediates
// of `next` and does its work. That spares a jump and four loads, which a short plan notices.
.macro _continue_output unused
        mov     STEP_IMM0(STEP), %rcx
        test    %rcx, %rcx
        jz      L(more\@)
        _next_tile L(stop\@)
L(more\@):
        _continue
.endm

.macro _end_output name
        _continue_output
        _end    pass_\name
.endm

// Points `pointer` at the tile's rows of operand `n`, which has `size` bytes to a row, or with 0, a
// bit. Clobbers rcx.
.macro _operand size, n=0, pointer=%rax
        movslq  STEP_OPERANDS + 4 * \n(STEP), \pointer
        mov     PLACE_ROW_MASK(PLACES, \pointer), %rcx
        mov     PLACE_BASE(PLACES, \pointer), \pointer
        and     ROW, %rcx
    .if \size == 0
        shr     $3, %rcx
        add     %rcx, \pointer
    .elseif \size == 16
        shl     $4, %rcx
        add     %rcx, \pointer
    .else
        lea     (\pointer, %rcx, \size), \pointer
    .endif
.endm

// Points rax at operand 0, which is a slot.
.macro _slot
        mov     STEP_OPERANDS(STEP), %eax
        mov     PLACE_BASE(PLACES, %rax), %rax
.endm

// Loads the step's truth into rdx, less the rows that do not exist. Clobbers rcx.
.macro _take_truth
        mov     STEP_TRUTH(STEP), %ecx
        mov     STEP_STALE(STEP), %rdx
        or      LATEST, %rdx
        and     (TRUTHS, %rcx, 8), %rdx
        and     8(TRUTHS), %rdx
.endm

// Keeps the truth in rdx. Joining it to an earlier one here spares most conjunctions a step.
.macro _give_truth
        mov     STEP_TRUTH(STEP), %eax
        mov     STEP_RESULT(STEP), %ecx
        xor     STEP_FLIP(STEP), %rdx
        or      STEP_STALE(STEP), LATEST
        and     (TRUTHS, %rax, 8), %rdx
        and     %rdx, LATEST
        mov     LATEST, (TRUTHS, %rcx, 8)
        mov     LATEST, %rdx
        not     %rdx
        mov     %rdx, 8(TRUTHS, %rcx, 8)
.endm

// `_int vpadd` is vpaddb, vpaddw, vpaddd or vpaddq, and `_fp vadd` is vaddps or vaddpd.
.macro _int stem, operands:vararg
        _by_size SIZE, \stem\()b, \stem\()w, \stem\()d, \stem\()q, \operands
.endm

.macro _fp stem, operands:vararg
        _by_size SIZE, _unsupported, _unsupported, \stem\()ps, \stem\()pd, \operands
.endm

// Emits `body i, args` for each vector of the tile, which it names X. A parked one is fetched first
// if the body `reads` it, and parked again if it `writes` it.
.macro _each reads, writes, body, args:vararg
    .irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
      .if \i < VECTORS
        _visit  \i, \reads, \writes, \body, \args
      .endif
    .endr
.endm

.macro _visit i, reads, writes, body, args:vararg
    .if (\i < 8) && (SIZE < 16)
        _name_held \i
        \body   \i, \args
    .else
        _name_parked
      .if \reads
        vmovaps PARKED(\i), X
      .endif
        \body   \i, \args
      .if \writes
        vmovaps X, PARKED(\i)
      .endif
    .endif
.endm

// Parks the whole of a tile of 8-byte elements for scalar code, or takes it back.
.macro _park
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        _name_held \i
        vmovaps X, PARKED(\i)
    .endr
.endm

.macro _unpark
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        _name_held \i
        vmovaps PARKED(\i), X
    .endr
.endm

// The shapes that most stages have. Each emits `body i, arg` for every vector, after `setup`.

// tile -> tile
.macro _unary name, type, body, arg=0, setup
        _typed_stage \name, \type
        \setup
        _each   1, 1, \body, \arg
        _end_stage \name\()_\type
.endm

// tile, operand -> tile; and its twin, which has the constant IMM0 in place of the operand, and so
// leaves the load ports free. Here the body is `body arg, b`, for the second operand's vector.
.macro _binary name, type, body, arg=0, setup
        _typed_stage \name, \type
        _operand SIZE
        \setup
        _each   1, 1, _with_column, \body, \arg
        _end_stage \name\()_\type

    .if SIZE < 16
        _by_constant \name, \type, \body, \arg, \setup
    .endif
.endm

.macro _by_constant name, type, body, arg, setup
        _describe \type, SIZE, KIND
        _stage  \name\()_\type\()_constant, SIZE
        _int    vpbroadcast, STEP_IMM0(STEP), K3
        \setup
        _each   1, 1, _with_constant, \body, \arg
        _end_stage \name\()_\type\()_constant
.endm

.macro _with_column i, body, arg
        \body   \arg, OPERAND(\i)
.endm

.macro _with_constant i, body, arg
        \body   \arg, K3
.endm

// operand -> tile, from elements of `from` bytes to elements of `to`
.macro _convert name, from, to, body, arg=0, setup
        _stage  \name, \to
        _operand \from
        \setup
        _each   0, 1, \body, \arg
        _end_stage \name
.endm

// tile, operand -> truth, or unless it `reads` the tile, operand -> truth. The body sets HIT.
.macro _predicate name, type, reads, body, arg=0, setup
        _typed_stage \name, \type
        _operand SIZE
        \setup
        _each   \reads, 0, _predicate_vector, \body, \arg
        _give_truth
        _end_stage \name\()_\type
.endm

.macro _predicate_vector i, body, arg
        _name_hit \i
        \body   \i, \arg
        _collect \i
.endm

// Fills `dst` with a constant of eight bytes. Clobbers rcx.
.macro _fill_with bits, dst
        movabs  $\bits, %rcx
        vmovq   %rcx, \dst\()_X
        vpbroadcastq \dst\()_X, \dst
.endm

// Predicates, as vcmpps numbers them. Their low three bits are vpcmpd's.
        .set    EQ, 0
        .set    LT, 1
        .set    LE, 2
        .set    UNORDERED, 3
        .set    ORDERED, 7
        .set    GE, 13
        .set    GT, 14
