// `filter`, whose contract is in avx512/compress.inc. len is at least 1. A last argument, a u32, is 0
// unless it is to ask for each line ahead of its store.
//
// It looks up a shuffle for each group of mask bits (pext, the other way to make one, is slow before
// Zen 3). It stores whole groups, so it hands over to scalar code before the last of `out`.

#include "avx2/array.inc"
#include "array/compress_table.inc"

        _alias  OUT, %rdx
        _alias  VALUES, %rcx
        _alias  OUT_LIMIT, %r8
        _alias  PREFETCHES, %r9d
        _alias  TABLE, %rbx
        _vector X, 0

        _compress_table compress_bytes, lanes=8, parts=1, width=1
        .quad   0
        _compress_table compress_words, lanes=8, parts=2, width=1
        _compress_table compress_qwords, lanes=4, parts=2, width=4

.macro _filter_group i, prefetches
    .if \prefetches && ((\i % 2) == 0)
        prefetcht0 (2 * VL - 1)(OUT)
    .endif
    .if SIZE == 8
        rorx    $((4 * \i - 5) & 31), WORD32, TMP32
        and     $(15 << 5), TMP32
        vmovdqa (TABLE, TMP), X
        vpermd  AT(VALUES, SIZE, \i), X, X
        vmovdqu X, (OUT)
    .else
        movzbl  %r11b, TMP32
        shr     $8, WORD32
      .if SIZE == 4
        vpmovzxbd (TABLE, TMP, 8), X
        vpermd  AT(VALUES, SIZE, \i), X, X
        vmovdqu X, (OUT)
      .elseif SIZE == 2
        add     TMP32, TMP32
        vmovdqu AT(VALUES, SIZE, \i), X_X
        vpshufb (TABLE, TMP, 8), X_X, X_X
        vmovdqu X_X, (OUT)
      .else                             // also reads the next entry, or the zeros after the last
        vmovq   AT(VALUES, SIZE, \i), X_X
        vpshufb (TABLE, TMP, 8), X_X, X_X
        vmovq   X_X, (OUT)
      .endif
    .endif
        popcnt  TMP32, TMP32
        lea     (OUT, TMP, SIZE), OUT
.endm

.macro _filter_element unused
        _load_element SIZE, (VALUES, TMP, SIZE)
        _from_element SIZE, mov, (OUT)
        add     $SIZE, OUT
.endm

.macro _filter_steps prefetches, out_of_room
        _open_mask
        jmp     L(more\@)
        .p2align 5
L(step\@):
        _load_word 0
    .irp i, 0, 1, 2, 3
        _filter_group \i, \prefetches
    .endr
        _advance STEP
L(more\@):
        cmp     OUT_LIMIT, OUT
        jg      \out_of_room            // signed, because the limit may lie before `out`
        cmp     $-64, I
        jl      L(step\@)
.endm

.macro _filter type, table, lanes
        _context \type, masked, lanes=\lanes
        _plan_steps 4

        _begin  filter_\type
        _push   %rbx
        lea     \table(%rip), TABLE
        lea     (-STEP * SIZE)(OUT, %r8, SIZE), OUT_LIMIT
        _to_end SIZE, VALUES
        neg     I
    .if SIZE >= 4
        test    PREFETCHES, PREFETCHES
        jz      L(plain\@)
        _filter_steps 1, L(rest\@)
        jmp     L(rest\@)
L(plain\@):
    .endif
        _filter_steps 0, L(rest\@)
L(rest\@):
        _each_live_element _filter_element
        mov     OUT, %rax
        _pop    %rbx
        _return
        _end    filter_\type
.endm

        _filter u8, compress_bytes, lanes=8
        _filter u16, compress_words, lanes=8
        _filter u32, compress_bytes, lanes=8
        _filter u64, compress_qwords, lanes=4

        _end_of_file
