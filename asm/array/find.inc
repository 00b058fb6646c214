// find_TYPE_MASKING(len, mask, values, wanted) -> position
//
// Returns the first live position whose value has the bits of *wanted, or len if there is none.
// The rest of the contract is in loops.inc.

        _alias  VALUES, %rdx
        _alias  WANTED, %rcx
        _alias  SEEN, %rcx              // the index of the vector in hand
        _alias  END, %r8
        _vector NEEDLE, 0
        _vector OTHER, 1
        _vector X, 2

.macro _find_step i, found
        _load_live VALUES, \i, OTHER, X
        _equal_lanes NEEDLE, X
        lea     (\i * LANES)(I), SEEN
        test    TMP, TMP
        jnz     \found
.endm

.macro _find type, masking
        _element \type
        _masking \masking
        _begin  find_\type\()_\masking
        _int    vpbroadcast, (WANTED), NEEDLE
        _splat  all_bits, OTHER
        _xor    NEEDLE, OTHER, OTHER
        mov     LEN, END
        _to_end VALUES
        _each_vector 4, _find_step, L(found\@)
        mov     END, %rax
        _return
L(found\@):
        tzcnt   TMP, TMP
    .if LANE_BITS > 1
        shr     $((LANE_BITS / 2) - (LANE_BITS / 8)), TMP
    .endif
        add     SEEN, END
        add     END, %rax
        _return
        _end    find_\type\()_\masking
.endm

    .irp type, UNSIGNED_TYPES
        _find   \type, plain
        _find   \type, masked
    .endr
