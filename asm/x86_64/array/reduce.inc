// reduce_max_TYPE_MASKING(len, mask, values, ahead) -> bits, and reduce_min likewise
//
// Returns the greatest live value, in the low bytes of rax. It leaves two things to the caller, so
// that a float loop is one vmaxpd. Outside TOTAL, either zero may stand for the other. And if no
// value is live, or all are NaNs and those are skipped, it returns the lowest that the type has.
// Under a mask it may prefetch `ahead` bytes on. The rest of the contract is in context.inc.

        _alias  VALUES, %rdx
        _alias  AHEAD, %rcx
    .irp n, 0, 1, 2, 3
        _vector BEST\n, \n
    .endr
        _vector X, 4
        _vector WORST, 5
        _vector SIGN, 6
    .irp n, 6, 7, 8, 9                  // only plain floats use these, and need no sign or key
        _vector BEST\n, \n
    .endr

// Maps elements to signed integers in the same order, and back, if they cannot be ranked as they are.
.macro _key x
    .if KIND == TOTAL
        _total_key \x
    .elseif FLIPPED
        _xor    SIGN, \x, \x
    .endif
.endm

.macro _keep_best x, best, which, lanes
    .if IEEE
        _fp     v\which, \best, \x, \best\lanes
      .if KIND == PROPAGATE
        _spread_nans \x, \best, \lanes
      .endif
    .elseif FLIPPED
        _pick_integer \which, SIGNED, \x, \best, \best
    .else
        _pick_integer \which, KIND, \x, \best, \best\lanes
    .endif
.endm

.macro _reduce_step i, which
    .if MASKED
        _read_ahead AHEAD, \i
    .endif
        _nth    (\i%CHAINS), BEST, BEST0, BEST1, BEST2, BEST3, BEST6, BEST7, BEST8, BEST9
    .if !MASKED && (PHASE != FINAL) && ONE_INSTRUCTION
        _rank   \which, KIND, AT(VALUES, SIZE, \i), BEST, BEST
    .elseif MASKED && (VL == 64)        // the instruction's own mask spares a blend
        _load   VALUES, \i, X
        _key    X
        _keep_best X, BEST, \which, {%k1}
    .else
        _load_live VALUES, \i, WORST, X
        _key    X
        _keep_best X, BEST, \which
    .endif
.endm

.macro _open_chains unused
    .irp best, BEST1, BEST2, BEST3
        vmovaps BEST0, \best
    .endr
    .if CHAINS == 8
      .irp best, BEST6, BEST7, BEST8, BEST9
        vmovaps BEST0, \best
      .endr
    .endif
.endm

.macro _close_chains which
    .if CHAINS == 8
        _keep_best BEST6, BEST0, \which
        _keep_best BEST7, BEST1, \which
        _keep_best BEST8, BEST2, \which
        _keep_best BEST9, BEST3, \which
    .endif
        _keep_best BEST1, BEST0, \which
        _keep_best BEST3, BEST2, \which
        _keep_best BEST2, BEST0, \which
.endm

.macro _load_worst which
    .ifc \which, max
      .if KIND == UNSIGNED
        _zero   WORST
      .elseif KIND == SIGNED
        _splat  SIZE, sign_bit, WORST
      .elseif KIND == TOTAL
        _splat  SIZE, all_bits, WORST
      .else
        _splat  SIZE, minus_infinity, WORST
      .endif
    .else
      .if KIND == UNSIGNED
        _splat  SIZE, all_bits, WORST
      .elseif IEEE
        _splat  SIZE, infinity, WORST
      .else
        _splat  SIZE, all_but_sign_bit, WORST
      .endif
    .endif
.endm

.macro _reduce which, type, masking
        _context \type, \masking
        .set    IEEE, (KIND == FLOAT) || (KIND == PROPAGATE)
        .set    FLIPPED, (KIND == UNSIGNED) && (SIZE == 8) && (VL == 32)
        .set    ONE_INSTRUCTION, (KIND < FLOAT) && ((SIZE < 8) || (VL == 64)) // loads and ranks
        .set    CHAINS, 4
    .if (KIND == FLOAT) && !MASKED      // on Intel CPUs vmaxpd takes four cycles, on two ports
        .set    CHAINS, 8
    .endif
        _begin  reduce_\which\()_\type\()_\masking
    .if FLIPPED
        _splat  SIZE, sign_bit, SIGN
    .endif
        _load_worst \which
        vmovaps WORST, BEST0
        _key    BEST0
        _to_end SIZE, VALUES
    .if MASKED
        _aim_ahead AHEAD, VALUES
    .endif
    .if (KIND == FLOAT) || ONE_INSTRUCTION
        // These steps are so short that the loop's own instructions count.
        _reduce_vectors 8, _reduce_step, _open_chains, _close_chains, \which
    .else
        _reduce_vectors 4, _reduce_step, _open_chains, _close_chains, \which
    .endif
        _fold   SIZE, _keep_best, BEST0, X, \which
        _key    BEST0
        vmovq   BEST0_X, %rax
        _return
        _end    reduce_\which\()_\type\()_\masking
.endm

    .irp type, INTEGER_TYPES, ORDERED_FLOAT_TYPES
      .irp masking, plain, masked
        _reduce max, \type, \masking
        _reduce min, \type, \masking
      .endr
    .endr
