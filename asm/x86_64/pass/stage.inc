// What a stage is. A file defines LEVEL and VL, and includes its level's tile.inc, which includes this.
//
// A plan is an array of steps, each of which names a stage. One is called, each jumps to the next, and
// the last goes round again or returns. Every stage works on one tile of 64 rows, and so has no tail.
// The contract of a stage:
//
//   - The tile's values are in registers, as tile.inc lays out, and whatever does not fit is parked
//     in memory. Only a stage whose signature ends in `-> tile` may change them.
//   - An operand is 64 elements in memory, at any alignment. It reads or writes exactly those.
//   - A truth is a word of 64 bits. The last one made is also in LATEST, so that a conjunction does
//     not wait on a store for each term.
//   - It preserves STEP, TILE, FIRST, TRUTHS and LATEST, and may clobber any other register that a
//     routine may.
//   - If it returns, the result is TILE, and STEP is in STOPPED.

#include "macros.inc"
#include "array/elements.inc"

        _alias  STEP, %rdi
        _alias  TILE, %rsi              // its number
        _alias  FIRST, %r8              // the step that starts a tile
        _alias  TRUTHS, %r9             // aligned to a cache line
        _alias  LATEST, %r10

// A step: `Step` in src/arch/pass/threaded.rs. Its stage comes first.
        .set    STEP_IMM0, 8
        .set    STEP_IMM1, 16
        .set    STEP_POINTER, 24        // to its operand in tile 0
        .set    STEP_STRIDE, 32         // the bytes to the next tile's, which for a slot is none
        .set    STEP_WORD, 40           // the truth that it reads or writes
        .set    STEP_FLIP, 48           // all ones, if that is negated
        .set    STEP_FRESH, 56          // all ones, unless the truth that it makes is joined to LATEST
        .set    STEP_IS_HALF, 40        // of a step that takes no truth: see `_each_lane`
        .set    STEP_BYTES, 64

// From TRUTHS, whose word 0 is clear.
        .set    PARKING, -1024          // room for a tile of the widest type
        .set    EXISTING, 8             // the rows that the tile has
        .set    END_TILE, 16            // the first tile not to run
        .set    STOPPED, 24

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

.macro _stop
        mov     STEP, STOPPED(TRUTHS)
        mov     TILE, %rax
        vzeroupper
        ret
.endm

// Starts the next tile, if there is one. If not, or from the label `stop`, it returns.
.macro _next_tile stop
        inc     TILE
        cmp     END_TILE(TRUTHS), TILE
        jae     \stop
        mov     FIRST, STEP
        jmp     *(FIRST)
\stop:
        _stop
.endm

// `_continue`, for a step that is often the last. If it is, and no row can fail, IMM0 is not zero, and
// it does the work of `next`. That spares a jump, which a short plan notices.
.macro _continue_output unused
        mov     STEP_IMM0(STEP), %ecx
        test    %ecx, %ecx
        jz      L(more\@)
        _next_tile L(stop\@)
L(more\@):
        _continue
.endm

.macro _end_output name
        _continue_output
        _end    pass_\name
.endm

// Points `pointer` at the tile's rows of the operand whose pointer and stride are at `field`.
.macro _operand pointer=%rax, field=STEP_POINTER
        mov     \field + 8(STEP), \pointer
        imul    TILE, \pointer
        add     \field(STEP), \pointer
.endm

// Points rax at the totals that IMM1 names.
.macro _totals
        mov     STEP_IMM1(STEP), %rax
.endm

// Loads the step's truth into rdx, less the rows that do not exist, and its word's number into rcx.
.macro _take_truth
        mov     STEP_WORD(STEP), %rcx
        mov     (TRUTHS, %rcx, 8), %rdx
        xor     STEP_FLIP(STEP), %rdx
        and     EXISTING(TRUTHS), %rdx
.endm

// Keeps the truth in rdx. Joining it to the one before spares most conjunctions a step.
.macro _give_truth
        xor     STEP_FLIP(STEP), %rdx
        _keep_truth
.endm

.macro _keep_truth
        mov     STEP_WORD(STEP), %rcx
        or      STEP_FRESH(STEP), LATEST
        and     %rdx, LATEST
        mov     LATEST, (TRUTHS, %rcx, 8)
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

// The same, for a step that neither takes nor makes a truth. Where half of a tile is parked, the step
// may ask for just the half that is held. A chain of such steps then runs twice, and parks nothing.
.macro _each_lane reads, writes, body, args:vararg
    .if (VL == 32) && (SIZE == 8)
      .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        _visit  \i, \reads, \writes, \body, \args
      .endr
        _if_half L(held\@)
      .irp i, 8, 9, 10, 11, 12, 13, 14, 15
        _visit  \i, \reads, \writes, \body, \args
      .endr
L(held\@):
    .else
        _each   \reads, \writes, \body, \args
    .endif
.endm

.macro _if_half label
        cmpl    $0, STEP_IS_HALF(STEP)
        jne     \label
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

// Parks the whole of a tile of 8-byte elements, for scalar code.
.macro _park
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        _name_held \i
        vmovaps X, PARKED(\i)
    .endr
.endm

// The shapes that most stages have. Each emits `body i, arg` for every vector, after `setup`.

// tile -> tile
.macro _unary name, type, body, arg=0, setup
        _typed_stage \name, \type
        \setup
        _each_lane 1, 1, \body, \arg
        _end_stage \name\()_\type
.endm

// tile, operand -> tile; and its twin, which has the constant IMM0 in place of the operand, and so
// leaves the load ports free. Here the body is `body arg, b`, for the second operand's vector.
.macro _binary name, type, body, arg=0, setup
        _typed_stage \name, \type
        _operand
        \setup
        _each_lane 1, 1, _with_column, \body, \arg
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
        _each_lane 1, 1, _with_constant, \body, \arg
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
        _operand
        \setup
        _each_lane 0, 1, \body, \arg
        _end_stage \name
.endm

// tile, operand -> truth, or unless it `reads` the tile, operand -> truth. The body sets HIT.
.macro _predicate name, type, reads, body, arg=0, setup
        _typed_stage \name, \type
        _operand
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
