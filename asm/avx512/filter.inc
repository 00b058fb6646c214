// filter_TYPE(len, mask, out, values, kept)
//
// Copies the live values, of which there must be exactly `kept`, to the start of `out`, and writes
// nothing else. The rest of the contract is in loops.inc.
//
// It compresses in a register, merging into its own source: compressing to memory is microcoded on
// Zen 4, and the zeroing form has a false dependency on Zen 4 and 5. Bytes and words pass through
// dwords, because their own compress needs VBMI2.

        .set    OUT, %rdx
        .set    VALUES, %rcx
        .set    ONES, %r8d
        _vector X, 0

.macro _filter_step i, unused
    .if SIZE >= 4
        _load   VALUES, \i, X
    .elseif SIZE == 2
        _load   VALUES, \i, X_Y
        vpmovzxwd X_Y, X
    .else
        _load   VALUES, \i, X_X
        vpmovzxbd X_X, X
    .endif
        _by_size vpcompressd, vpcompressd, vpcompressd, vpcompressq, X, X{%k1}
        _kmov   %k1, TMP32
        popcnt  TMP32, TMP32
        mov     $-1, ONES
        bzhi    TMP32, ONES, ONES
        kmovw   ONES, %k3
    .if SIZE >= 4
        _move   X, (OUT){%k3}
    .elseif SIZE == 2
        vpmovdw X, X_Y
        _move   X_Y, (OUT){%k3}
    .else
        vpmovdb X, X_X
        _move   X_X, (OUT){%k3}
    .endif
        lea     (OUT, TMP, SIZE), OUT
.endm

.macro _filter type
        _element \type
        _masking masked
    .if SIZE < 4
        .set    LANES, 16
    .endif
        _begin  filter_\type
        _to_end VALUES
        _each_vector 4, _filter_step
        _return
        _end    filter_\type
.endm

    .irp type, UNSIGNED_TYPES
        _filter \type
    .endr
