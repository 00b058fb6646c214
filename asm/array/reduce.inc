// reduce_max_TYPE_MASKING(len, mask, values) -> bits, and reduce_min likewise
//
// Returns the greatest live value, in the low bytes of rax, with -0 below +0. If none is live, or
// all are NaNs and those are skipped, it returns the type's lowest value (for FLOAT and PROPAGATE,
// minus infinity), and the caller tells that from a real one. The rest of the contract is in
// loops.inc.
//
// vmaxpd skips NaNs, but takes the two zeros as equal. So a float loop also keeps an integer
// minimum of each value's top 32 bits, on other execution ports. If the result is a zero, no value
// was beyond it, and that minimum shows whether the winning zero was among them.

        _alias  VALUES, %rdx
    .irp n, 0, 1, 2, 3
        _vector BEST\n, \n
    .endr
        _vector X, 4
        _vector WORST, 5
    .irp n, 6, 7, 8, 9                  // float loops have no use for T0 and T1
        _vector TOP\n, \n
    .endr

.macro _keep_best x, best, which
    .if IEEE
        _fp     v\which, \best, \x, \best
      .if KIND == PROPAGATE
        _spread_nans \x, \best
      .endif
    .else
        _pick_integer \which, KIND, \x, \best, \best
    .endif
.endm

// +0 is the lowest unsigned integer, and -0 the lowest signed one.
.macro _keep_top x, top, which
    .ifc \which, max
        vpminud \x, \top, \top
    .else
        vpminsd \x, \top, \top
    .endif
.endm

.macro _reduce_step i, which
        _load_live VALUES, \i, WORST, X
    .if IEEE
        _nth    (\i%4), TOP, TOP6, TOP7, TOP8, TOP9
        _keep_top X, TOP, \which
    .elseif KIND == TOTAL
        _total_key X
    .endif
        _nth    (\i%4), BEST, BEST0, BEST1, BEST2, BEST3
        _keep_best X, BEST, \which
.endm

.macro _load_worst which
    .ifc \which, max
      .if KIND == UNSIGNED
        _zero   WORST
      .elseif KIND == SIGNED
        _splat  sign_bit, WORST
      .elseif KIND == TOTAL
        _splat  all_bits, WORST
      .else
        _splat  minus_infinity, WORST
      .endif
    .else
      .if KIND == UNSIGNED
        _splat  all_bits, WORST
      .elseif IEEE
        _splat  infinity, WORST
      .else
        _splat  all_but_sign_bit, WORST
      .endif
    .endif
.endm

// Gives the zero in rax the sign that it should have.
.macro _choose_zero which
    .irp top, TOP7, TOP8, TOP9
        _keep_top \top, TOP6, \which
    .endr
        _fold   SIZE, _keep_top, TOP6, X, \which
        vpextrd $(SIZE / 8), TOP6_X, %edx
        xor     %eax, %eax
    .ifc \which, max
        test    %edx, %edx
        setne   %al
    .else
        cmp     $0x80000000, %edx
        sete    %al
    .endif
        shl     $(8 * SIZE - 1), %rax
.endm

.macro _reduce which, type, masking
        _element \type
        _masking \masking
        .set    IEEE, (KIND == FLOAT) || (KIND == PROPAGATE)
        _begin  reduce_\which\()_\type\()_\masking
        _load_worst \which
        vmovaps WORST, BEST0
    .if KIND == TOTAL
        _total_key BEST0
    .elseif IEEE
      .irp top, TOP6, TOP7, TOP8, TOP9
        vmovaps WORST, \top
      .endr
    .endif
    .irp best, BEST1, BEST2, BEST3
        vmovaps BEST0, \best
    .endr
        _to_end VALUES
    .if (KIND == FLOAT) || (!MASKED && (KIND < FLOAT) && ((SIZE < 8) || (VL == 64)))
        _each_vector 8, _reduce_step, \which  // so short that the loop's own instructions count
    .else
        _each_vector 4, _reduce_step, \which
    .endif

        _keep_best BEST1, BEST0, \which
        _keep_best BEST3, BEST2, \which
        _keep_best BEST2, BEST0, \which
        _fold   SIZE, _keep_best, BEST0, X, \which
    .if KIND == TOTAL
        _total_key BEST0
    .endif
        vmovq   BEST0_X, %rax
    .if IEEE
        lea     (%rax, %rax), %rdx      // drops the sign
      .if SIZE == 4
        test    %edx, %edx
      .else
        test    %rdx, %rdx
      .endif
        jz      L(zero\@)
        _return
L(zero\@):
        _choose_zero \which
    .endif
        _return
        _end    reduce_\which\()_\type\()_\masking
.endm

    .irp type, INTEGER_TYPES, ORDERED_FLOAT_TYPES
      .irp masking, plain, masked
        _reduce max, \type, \masking
        _reduce min, \type, \masking
      .endr
    .endr
