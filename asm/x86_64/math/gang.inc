// Runs a function on a tile. A function is one long chain of dependent instructions, so each is
// emitted for a gang of vectors in turn, whose chains then overlap.
//
// A function is a macro of `_all` and `_with` lines, which change X. A and B are its temporaries,
// and so are C and D if it asks for four.

#include "math/constants.inc"

// Emits `instruction` for each member of the gang.
.macro _all instruction:vararg
#if VL == 32
        _member 0, 8, 9, 10, 11, \instruction
        _member 1, 12, 13, 14, 15, \instruction
        _member 2, 10, 11, 8, 9, \instruction
        _member 3, 14, 15, 12, 13, \instruction
        _member 4, 8, 9, 10, 11, \instruction
        _member 5, 12, 13, 14, 15, \instruction
        _member 6, 10, 11, 8, 9, \instruction
        _member 7, 14, 15, 12, 13, \instruction
#else
        _member 0, 0, 1, 2, 3, \instruction
        _member 1, 4, 5, 6, 7, \instruction
        _member 2, 8, 9, 10, 11, \instruction
        _member 3, 12, 13, 14, 15, \instruction
        _member 4, 0, 1, 2, 3, \instruction
        _member 5, 4, 5, 6, 7, \instruction
        _member 6, 8, 9, 10, 11, \instruction
        _member 7, 12, 13, 14, 15, \instruction
#endif
.endm

.macro _member i, a, b, c, d, instruction:vararg
    .if (\i / GANG) == TURN
        .set    MEMBER, \i
        _name_held \i
        _vector A, \a
        _vector B, \b
        _vector C, \c
        _vector D, \d
        \instruction
    .endif
.endm

// Emits `instruction number, operands` for each member.
.macro _with number, instruction, operands:vararg
#if VL == 32
        _all    \instruction \number(%rip), \operands
#else
        vbroadcastsd \number(%rip), K0
        _all    \instruction K0, \operands
#endif
.endm

// The same, where the number's name and the mnemonic both end as suits the type.
.macro _with_fp name, stem, operands:vararg
    .if SIZE == 4
        _with   \name\()_f32, \stem\()ps, \operands
    .else
        _with   \name\()_f64, \stem\()pd, \operands
    .endif
.endm

// X = min(X, limit) or max(X, limit), which keeps a NaN. Clobbers A.
.macro _limit which, limit
        _with_fp \limit, vmova, A
        _all    _fp v\which, X, A, X
.endm

// result = a polynomial of x, by Horner's rule.
.macro _polynomial terms, count, x, result
        .set    POWER, \count - 1
        _with   TERM(\terms, POWER), vmovaps, \result
    .rept \count - 1
        .set    POWER, POWER - 1
      .if SIZE == 4
        _with   TERM(\terms, POWER), vfmadd213ps, \x, \result
      .else
        _with   TERM(\terms, POWER), vfmadd213pd, \x, \result
      .endif
    .endr
.endm

// pass_NAME_TYPE: tile -> tile
.macro _function name, type, temporaries=2
        _typed_stage \name, \type
    .if (VL == 32) && (\temporaries == 4)
        .set    GANG, 2
    .else
        .set    GANG, 4
    .endif
    .if VECTORS > 8                     // the parked half changes places with the held one, twice
        mov     $2, %eax
L(half\@):
        _gangs  _\name, 8
        _if_half L(done\@)
        _exchange_halves
        dec     %eax
        jnz     L(half\@)
L(done\@):
    .else
        _gangs  _\name, VECTORS
    .endif
        _end_stage \name\()_\type
.endm

.macro _gangs function, vectors
        .set    TURN, 0
    .rept \vectors / GANG
        \function
        .set    TURN, TURN + 1
    .endr
.endm

.macro _exchange_halves
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        _name_held \i
        vmovaps PARKED(8+\i), T0
        vmovaps X, PARKED(8+\i)
        vmovaps T0, X
    .endr
.endm
