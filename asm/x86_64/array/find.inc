// find_TYPE_MASKING(len, mask, values, wanted) -> position
//
// Returns the first live position whose value has the bits of *wanted, or len if there is none.
// The rest of the contract is in context.inc.

        _alias  VALUES, %rdx
        _alias  WANTED, %rcx
        _alias  SEEN, %rcx              // the index of the vector in hand
        _alias  END, %r8
        _alias  FIRST_FOUND, %r9        // CURSOR, which the reserve does not need
        _vector NEEDLE, 0
        _vector OTHER, 1
        _vector X, 2

.macro _find_step i, exact, found
    .if (\i == 0) || \exact
        _load_live VALUES, \i, OTHER, X
        _match  NEEDLE, X
    .else
        _match_too NEEDLE, VALUES, \i, OTHER, X
    .endif
    .if \exact
        lea     (\i * LANES)(I), SEEN
    .endif
    .if \exact || (\i == (UNROLL - 1))
        _test_matches
        jnz     \found
    .endif
.endm

// Where in a short array the value lies cannot be guessed, so the reserve has no branch on it.
.macro _reserve_step i, unused
        _load_live VALUES, \i, OTHER, X
        _match  NEEDLE, X
        mov     I, SEEN
        _test_matches
        cmovz   END, SEEN
        _first_match
        add     SEEN, TMP
        cmp     FIRST_FOUND, TMP
        cmovl   TMP, FIRST_FOUND
.endm

// Tests once per step, and then goes through the step that matched again, vector by vector.
.macro _find type, masking
        _context \type, \masking
        _plan_steps 4
        _begin  find_\type\()_\masking
        _int    vpbroadcast, (WANTED), NEEDLE
        _splat  SIZE, all_bits, OTHER
        _xor    NEEDLE, OTHER, OTHER
        mov     LEN, END
        _to_end SIZE, VALUES
        neg     I
        _start_steps L(reserve\@)
        _unrolled_steps _find_step, 0, L(again\@)
L(reserve\@):
        xor     FIRST_FOUND, FIRST_FOUND
        _single_vectors _reserve_step
        _final_lanes
        _reserve_step 0
        lea     (END, FIRST_FOUND), %rax
        _return
L(again\@):
        _unrolled_steps _find_step, 1, L(found\@)
L(found\@):
        _first_match
        add     SEEN, END
        add     END, %rax
        _return
        _end    find_\type\()_\masking
.endm

    .irp type, UNSIGNED_TYPES
        _find   \type, plain
        _find   \type, masked
    .endr
