// find_TYPE_MASKING(len, mask, values, wanted) -> position
//
// Returns the first live position whose value has the bits of *wanted, or len if there is none.
// The rest of the contract is in context.inc.

        _alias  VALUES, %rdx
        _alias  WANTED, %rcx
        _alias  SEEN, %rcx              // the index of the vector in hand
        _alias  END, %r8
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
        _single_vectors _find_step, 1, L(found\@)
        _final_lanes
        _find_step 0, 1, L(found\@)
        mov     END, %rax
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
