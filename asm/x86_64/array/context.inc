// What the array routines share: their contract, their registers, and the few variables that a
// macro may read without being given them. Any other name belongs to the file that sets it.
//
// The contract of an array routine, unless its header adds to it:
//
//   - Its first two arguments are `len` and `mask`. An unmasked routine ignores `mask`.
//   - `len` counts elements. It is at least 1 with AVX-512, and at least one vector with AVX2,
//     whose last vector overlaps the one before instead of being masked.
//   - `mask` points to the struct below, which describes exactly `len` bits.
//   - It touches `len` elements of each array, and the bytes that hold the mask's bits. It may
//     prefetch others.
//   - An input may be the output itself, and otherwise does not overlap it.

#include "macros.inc"
#include "array/elements.inc"

// The mask, which is Rust's `RawMask`.
        .set    MASK_BYTES, 0           // the byte that holds the first bit
        .set    MASK_SHIFT, 8           // that bit's number, 0 to 7
        .set    MASK_LAST, 16           // the last 64 bits, the final one highest

// Loops own these. Routines have rdx, rcx and r8, and vector registers 0 to 9, of which a level's
// order.inc names the last two T0 and T1, for temporaries.
        _alias  LEN, %rdi
        _alias  I, %rdi                 // counts up from -len to 0, so arrays point to their ends
        _alias  MASK, %rsi
        _alias  CURSOR, %r9             // the mask's byte for element I
        _alias  SHIFT, %r10
        _alias  SHIFT32, %r10d
        _alias  WORD, %r11              // mask bits, the next one lowest
        _alias  WORD32, %r11d
        _alias  TMP, %rax
        _alias  TMP32, %eax

// Values of WRITE: what becomes of the output's lanes whose mask bit is clear.
        .set    WRITE_ALL, 0
        .set    WRITE_MERGE, 1
        .set    WRITE_ZERO, 2

// Values of PHASE: the parts of a loop.
        .set    UNROLLED, 0
        .set    SINGLE, 1
        .set    FINAL, 2

// Predicates, as vcmpps's immediates. The low three bits of EQ to NE, GE and GT are vpcmpd's.
        .set    EQ, 0
        .set    LT, 1
        .set    LE, 2
        .set    NE, 4
        .set    NOT_LT, 5               // these three hold for a NaN
        .set    NOT_LE, 6
        .set    NOT_GE, 9
        .set    GE, 13
        .set    GT, 14

// Describes the routine that follows. `type` is that of the lanes that it computes on. An array may
// hold another, since whatever addresses an array is told the size of its elements. `masking` is
// the word that ends the routine's name: plain, masked, merge or zero. `lanes` is for a routine
// that takes another number of elements at a time than fill a vector. `busy` keeps the work on the
// mask away from the vector units.
.macro _context type, masking, lanes=0, busy=0
        _describe \type, SIZE, KIND
        .set    LANES, VL / SIZE
    .if \lanes
        .set    LANES, \lanes
    .endif
        .set    VECTOR_UNITS_BUSY, \busy
        .set    MASKED, 1
        .set    WRITE, WRITE_ALL
    .ifc \masking, plain
        .set    MASKED, 0
    .endif
    .ifc \masking, merge
        .set    WRITE, WRITE_MERGE
    .endif
    .ifc \masking, zero
        .set    WRITE, WRITE_ZERO
    .endif
.endm

// Sets UNROLL, the STEP of elements that it makes, and the RESERVE: a step needs more than that
// many elements left. Under a mask a step is at most 64, however far the caller would unroll it,
// and the reserve keeps its loads from the mask in bounds.
.macro _plan_steps unroll, whole=0
        .set    UNROLL, \unroll
    .if MASKED && ((UNROLL * LANES) > 64)
        .set    UNROLL, 64 / LANES
    .endif
        .set    STEP, UNROLL * LANES
    .if !MASKED
        .set    RESERVE, STEP - \whole
    .elseif (SIZE >= 4) && (STEP <= 32) && !VECTOR_UNITS_BUSY
        .set    RESERVE, 24 + ((STEP - 1) & 16)
    .else
        .set    RESERVE, 64
    .endif
.endm

// Tells a loop's body which part of the loop it is being emitted for.
.macro _enter_phase phase
        .set    PHASE, \phase
.endm

// Vector `i` of the current step, in an array whose elements have `size` bytes.
#define AT(array, size, i) ((i) * LANES * size)(array, I, size)

// Instructions for the routine's own lanes. `_int vpadd` is vpaddb, vpaddw, vpaddd or vpaddq.
.macro _int stem, operands:vararg
        _by_size SIZE, \stem\()b, \stem\()w, \stem\()d, \stem\()q, \operands
.endm

// The max or min (`which`) of signed or unsigned integers, where that is one instruction.
.macro _rank which, kind, operands:vararg
    .if \kind == UNSIGNED
        _int    vp\which\()u, \operands
    .else
        _int    vp\which\()s, \operands
    .endif
.endm

// `_fp vadd` is vaddps or vaddpd.
.macro _fp stem, operands:vararg
        _by_size SIZE, _unsupported, _unsupported, \stem\()ps, \stem\()pd, \operands
.endm
