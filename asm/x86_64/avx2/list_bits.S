// list_bits(len, mask, list, room) -> count | listed << 32
//
// Writes the positions of the set bits among the first `listed`, of which there are `count`, to
// `list` as u16. len is 1 to 65,536, and it stops short of that if the list may fill. `room` is at
// least 1,024, and it may write to all of that. It serves AVX-512 too.
//
// It writes two entries for each word, whatever the word holds, and then keeps as many as are real.
// So only a word with more than two set bits takes a branch.

#include "avx2/array.inc"

        .set    GROUP_BITS, 512         // tested for zero at once; at 1% set, they rarely are
        .set    MOST_WRITTEN, GROUP_BITS + 4 // by a group, or by all that follows the last

        _alias  LEFT, %rdi              // bits from CURSOR on
        _alias  OUT, %rdx
        _alias  LIMIT, %rcx
        _alias  START, %r8
        _alias  POSITION, %rbx          // of CURSOR's first bit
        _alias  COUNT, %r12
        _alias  BEFORE, %r10            // the bits of the next word that lie before the mask

.macro _list_bit word, entry
        tzcnt   WORD, TMP
        lea     (64 * \word)(POSITION, TMP), TMP32
        mov     %ax, (2 * \entry)(OUT)
        blsr    WORD, WORD
.endm

// Lists the nth word from CURSOR, which is in WORD. `_list_more` must follow, out of the way.
.macro _list_word name, n
        popcnt  WORD, COUNT
        _list_bit \n, 0
        _list_bit \n, 1
        jnz     L(more_\name\n)
L(listed_\name\n):
        lea     (OUT, COUNT, 2), OUT
.endm

.macro _list_more name, n
L(more_\name\n):
    .irp entry, 2, 3, 4, 5
        _list_bit \n, \entry
    .endr
        jz      L(listed_\name\n)
        add     $8, OUT
        sub     $4, COUNT
        jmp     L(more_\name\n)
.endm

        _begin  list_bits
        _push   %rbx, %r12
        mov     OUT, START
        lea     (-2 * MOST_WRITTEN)(OUT, %rcx, 2), LIMIT
        _open_mask
        mov     SHIFT, POSITION
        neg     POSITION
        add     SHIFT, LEFT
        mov     $-1, TMP
        bzhi    SHIFT, TMP, BEFORE
        jmp     L(groups)

        .p2align 5
L(group):
        vmovdqu (CURSOR), %ymm0
        vpor    32(CURSOR), %ymm0, %ymm0
        vptest  %ymm0, %ymm0
        jz      L(next_group)
        andn    (CURSOR), BEFORE, WORD
        _list_word in_group_, 0
    .irp n, 1, 2, 3, 4, 5, 6, 7
        mov     (8 * \n)(CURSOR), WORD
        _list_word in_group_, \n
    .endr
L(next_group):
        xor     BEFORE, BEFORE
        add     $(GROUP_BITS / 8), CURSOR
        add     $GROUP_BITS, POSITION
        sub     $GROUP_BITS, LEFT
        cmp     LIMIT, OUT
        ja      L(done)
L(groups):
        cmp     $GROUP_BITS, LEFT
        jge     L(group)
        jmp     L(words)

L(word):
        andn    (CURSOR), BEFORE, WORD
        _list_word single_, 0
        xor     BEFORE, BEFORE
        add     $8, CURSOR
        add     $64, POSITION
        sub     $64, LEFT
L(words):
        cmp     $64, LEFT
        jge     L(word)

        test    LEFT, LEFT
        jz      L(done)
        mov     LEFT, TMP
        neg     TMP
        shrx    TMP, MASK_LAST(MASK), WORD
        andn    WORD, BEFORE, WORD
        _list_word last_, 0
        add     LEFT, POSITION
        jmp     L(done)

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        _list_more in_group_, \n
    .endr
        _list_more single_, 0
        _list_more last_, 0

L(done):
        sub     START, OUT
        shr     OUT
        shl     $32, POSITION
        lea     (POSITION, OUT), %rax
        _pop    %r12, %rbx
        _return
        _end    list_bits

        _end_of_file
