// Reads and writes through indices. These are scalar, and serve AVX-512 too: on Zen 5, the gather
// instructions take a third longer, and a vector scatter_add twice as long.
//
// Every live index must be in range, which the caller has checked. len is at least 1. The rest of
// each contract is in context.inc.

#include "avx2/array.inc"

        _alias  OUT, %rdx
        _alias  INDICES, %rcx
        _alias  VALUES, %r8
        _alias  INDEX, %rbx
        _alias  INDEX32, %ebx

// Loads the index at `position + i`.
.macro _load_index position, i
    .if INDEX_SIZE == 8
        mov     (\i * 8)(INDICES, \position, 8), INDEX
    .else
        _by_size INDEX_SIZE, movzbl, movzwl, movl, _unsupported, (\i * INDEX_SIZE)(INDICES, \position, INDEX_SIZE), INDEX32
    .endif
.endm

// Emits `body position, i` for each live element, first to last, with its index in INDEX.
.macro _each_index body
        _push   %rbx
        lea     (INDICES, LEN, INDEX_SIZE), INDICES
        neg     I
    .if MASKED
        _open_mask
        _each_live_element _live_index, \body
    .else
        cmp     $-8, I
        jge     L(one\@)
        .p2align 5, , 15
L(eight\@):
      .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .if INDEX_SIZE != 4
        _load_index I, \i
        .elseif (\i % 2) == 0           // loads are the limit, so take two indices with one
        mov     (\i * 4)(INDICES, I, 4), WORD
        mov     WORD32, INDEX32
        .else
        shr     $32, WORD
        mov     WORD, INDEX
        .endif
        \body   I, \i
      .endr
        add     $8, I
        cmp     $-8, I
        jl      L(eight\@)
L(one\@):
        _load_index I, 0
        \body   I, 0
        inc     I
        jnz     L(one\@)
    .endif
        _pop    %rbx
.endm

.macro _live_index body
        _load_index TMP, 0
        \body   TMP, 0
.endm

// gather_TYPE_INDEX_MASKING(len, mask, out, indices, values)
//
//     out[i] = values[indices[i]], where the mask is set

.macro _gather_element position, i
    .if SIZE == 16                      // an address scales by 8 at most
      .if \i == 0
        lea     (\position, \position), TMP
      .endif
        add     INDEX, INDEX
        vmovups (VALUES, INDEX, 8), %xmm0
        vmovups %xmm0, (\i * SIZE)(OUT, TMP, 8)
    .elseif SIZE == 8
        mov     (VALUES, INDEX, SIZE), INDEX
        mov     INDEX, (\i * SIZE)(OUT, \position, SIZE)
    .else
        _by_size SIZE, movzbl, movzwl, movl, _unsupported, (VALUES, INDEX, SIZE), INDEX32
      .if SIZE == 4
        mov     INDEX32, (\i * SIZE)(OUT, \position, SIZE)
      .elseif SIZE == 2
        mov     %bx, (\i * SIZE)(OUT, \position, SIZE)
      .else
        mov     %bl, (\i * SIZE)(OUT, \position, SIZE)
      .endif
    .endif
.endm

.macro _gather type, index, masking
        _context \type, \masking
        _begin  gather_\type\()_\index\()_\masking
        _to_end SIZE, OUT
        _each_index _gather_element
        ret
        _end    gather_\type\()_\index\()_\masking
.endm

// scatter_add_TYPE_INDEX_FORM_MASKING(len, mask, out, indices, values)
//
//     out[indices[i]] += values[i], where the mask is set
//
// With FORM `s`, `values` points to one scalar.

.macro _scatter_add_element position, i
    .if KIND == FLOAT
        _by_size SIZE, _unsupported, _unsupported, vmovss, vmovsd, (OUT, INDEX, SIZE), %xmm0
      .if B_IS_VECTOR
        _by_size SIZE, _unsupported, _unsupported, vaddss, vaddsd, (\i * SIZE)(VALUES, \position, SIZE), %xmm0, %xmm0
      .else
        _by_size SIZE, _unsupported, _unsupported, vaddss, vaddsd, %xmm1, %xmm0, %xmm0
      .endif
        _by_size SIZE, _unsupported, _unsupported, vmovss, vmovsd, %xmm0, (OUT, INDEX, SIZE)
    .else
      .if B_IS_VECTOR
        _load_element SIZE, (\i * SIZE)(VALUES, \position, SIZE)
      .elseif MASKED
        mov     VALUES, %rax
      .endif
        _from_element SIZE, add, (OUT, INDEX, SIZE)
    .endif
.endm

.macro _scatter_add type, index, form, masking
        _context \type, \masking
        _begin  scatter_add_\type\()_\index\()_\form\()_\masking
    .ifc \form, v
        .set    B_IS_VECTOR, 1
        _to_end SIZE, VALUES
    .else
        .set    B_IS_VECTOR, 0
        _load_element SIZE, (VALUES)
      .if KIND == FLOAT
        vmovq   %rax, %xmm1
      .elseif MASKED                    // that loop needs rax
        mov     %rax, VALUES
      .endif
    .endif
        _each_index _scatter_add_element
        ret
        _end    scatter_add_\type\()_\index\()_\form\()_\masking
.endm

.macro _indexed index, size, masking
        .set    INDEX_SIZE, \size
    .irp type, UNSIGNED_TYPES, u128
        _gather \type, \index, \masking
    .endr
    .irp type, UNSIGNED_TYPES, FLOAT_TYPES
        _scatter_add \type, \index, v, \masking
        _scatter_add \type, \index, s, \masking
    .endr
.endm

    .irp masking, plain, masked
        _indexed u8, 1, \masking
        _indexed u16, 2, \masking
        _indexed u32, 4, \masking
        _indexed u64, 8, \masking
    .endr

        _end_of_file
