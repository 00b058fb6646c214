// compare_PREDICATE_TYPE_FORM(len, _, out, a, b)
//
//     bit i of out = a[i] PREDICATE b[i]
//
// With FORM `vs`, b points to one scalar. Writes ceil(len / 8) bytes, with the spare bits clear.
// The rest of the contract is in context.inc.

        _alias  OUT, %rdx
        _alias  A, %rcx
        _alias  B, %r8
        _alias  LAST_BITS, %r9          // the bits after the last unrolled step, the final one highest
        _alias  LAST_BYTE, %r9b
        _alias  LAST_DWORD, %r9d
        _alias  LEFT, %r10              // minus how many of those there are
        _vector VA, 0
        _vector VB, 1

.macro _compare_step i, predicate, b
        _load   A, \i, VA
        _comparable VA
    .ifc \b, v
        _load   B, \i, VB
        _comparable VB
    .endif
        _compare \predicate, OUT, \i, VA, VB
    .if PHASE != UNROLLED
        shlx    I, TMP, TMP             // shifts out the lanes past the end
        or      TMP, LAST_BITS
    .elseif \i == (UNROLL - 1)
        add     $(STEP / 8), OUT
    .endif
.endm

.macro _compare_routine name, predicate, type, b
        _context \type, plain
        _begin  compare_\name\()_\type\()_v\b
        _prepare_comparison \predicate, COMPARE_UNROLL
        _to_end SIZE, A
        _open_operand \b, B, VB
    .ifc \b, s
        _comparable VB
    .endif
        mov     LEN, LEFT
        and     $(COMPARE_UNROLL * LANES - 1), LEFT
        neg     LEFT
        xor     LAST_DWORD, LAST_DWORD
        _each_vector COMPARE_UNROLL, _compare_step, \predicate, \b

        test    LEFT, LEFT
        jz      L(done\@)
        shrx    LEFT, LAST_BITS, LAST_BITS
L(byte\@):
        mov     LAST_BYTE, (OUT)
        inc     OUT
        shr     $8, LAST_BITS
        add     $8, LEFT
        js      L(byte\@)
L(done\@):
        _return
        _end    compare_\name\()_\type\()_v\b
.endm

// Other types are equal where their bits are.
    .irp type, UNSIGNED_TYPES, FLOAT_TYPES
      .irp b, v, s
        _compare_routine eq, EQ, \type, \b
        _compare_routine ne, NE, \type, \b
      .endr
    .endr

// For `gt` and `ge` of two vectors, the caller swaps them.
    .irp type, INTEGER_TYPES, FLOAT_TYPES, TOTAL_TYPES
      .irp b, v, s
        _compare_routine lt, LT, \type, \b
        _compare_routine le, LE, \type, \b
      .endr
        _compare_routine gt, GT, \type, s
        _compare_routine ge, GE, \type, s
    .endr

// Under SQL's order, NaNs are equal and greatest. A scalar must not be NaN. Then only `gt` and `ge`
// differ from IEEE 754, and each is one instruction.
    .irp type, f32, f64
        _compare_routine eq, EQ, \type\()_sql, v
        _compare_routine ne, NE, \type\()_sql, v
        _compare_routine lt, LT, \type\()_sql, v
        _compare_routine le, LE, \type\()_sql, v
        _compare_routine not_le, NOT_LE, \type, s
        _compare_routine not_lt, NOT_LT, \type, s
    .endr
