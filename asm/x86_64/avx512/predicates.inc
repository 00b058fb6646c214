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
    .elseif KIND == SQL
        _compare_sql \predicate, \a, \b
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

// Sets k3, and clobbers k4.
.macro _compare_sql predicate, a, b
    .if \predicate == LT
        _fp     vcmpord, \a, \a, %k3
        _fp     vcmp, $NOT_GE, \b, \a, %k3{%k3}
    .else                               // IEEE 754 has `<=` wrong where b is NaN, the others where both are
        _fp     vcmpunord, \b, \b, %k4
      .if \predicate != LE
        _fp     vcmpunord, \a, \a, %k4{%k4}
      .endif
        _fp     vcmp, $\predicate, \b, \a, %k3
        kxorw   %k4, %k3, %k3
    .endif
.endm
