// How AVX-512 compares elements. avx2/predicates.inc has the same macros.
//
// A step is 64 elements, or 32 of the widest.

// Sets the variable named `unroll` to the number of vectors in a step.
.macro _prepare_comparison predicate, unroll
        .set    \unroll, SIZE
    .if SIZE == 8
        .set    \unroll, 4
    .endif
.endm

// Readies an operand for `_compare`.
.macro _comparable x
    .if KIND == TOTAL
        _total_key \x
    .endif
.endm

// Compares vector `i` by `predicate`. An unrolled step stores its bits at `out`; outside one, the
// bits go to TMP.
.macro _compare predicate, out, i, a, b
    .if KIND == FLOAT
        _fp     vcmp, $\predicate, \b, \a, %k3
    .elseif KIND == UNSIGNED
        _int    vpcmpu, $(\predicate & 7), \b, \a, %k3
    .else
        _int    vpcmp, $(\predicate & 7), \b, \a, %k3
    .endif
    .if PHASE == UNROLLED
        _kmov   %k3, (\i * LANES / 8)(\out)
    .else
        kmovq   %k3, TMP
    .endif
.endm
