#include "avx2/array.inc"

        _vector PASSED0, 10
        _vector PASSED1, 11
        _vector PASSED2, 12
        _vector PASSED3, 13
        _vector X, 14
        _vector Y, 15

.macro _open_whole
.endm

.macro _open_head
.endm

.macro _open_field
        vmovq   FIELD_BITS, PICKER_X
        vpbroadcastq PICKER_X, PICKER
.endm

.macro _open_prefix
        vbroadcasti128 prefix_order(%rip), PICKER
.endm

// Nothing crosses the halves of a vector, so the low one gets the even views, and the high one the odd.
.macro _load_head group, at
        vmovdqu \at(VIEWS), X
        vpunpcklqdq (\at + VL)(VIEWS), X, HEADS\group
.endm

.macro _load_whole group, at
        _load_head \group, \at
        vpunpckhqdq (\at + VL)(VIEWS), X, TAILS\group
.endm

// Adds to a group the views for which `op` of a and b gives ones.
.macro _pass op, a, b, group, is_first
    .if \is_first
        \op     \a, \b, PASSED\group
    .else
        \op     \a, \b, X
        vpor    X, PASSED\group, PASSED\group
    .endif
.endm

.macro _try_whole key, group, is_first
        vpcmpeqq \key, HEADS\group, X
        vpcmpeqq KEY_TAIL, TAILS\group, Y
        _pass   vpand, X, Y, \group, \is_first
.endm

.macro _try_equal key, group, is_first
        _pass   vpcmpeqq, \key, HEADS\group, \group, \is_first
.endm

.macro _try_above key, group, is_first
        _pass   vpcmpgtq, \key, HEADS\group, \group, \is_first
.endm

.macro _try_below key, group, is_first
        _pass   vpcmpgtq, HEADS\group, \key, \group, \is_first
.endm

// Puts the step's bits in TMP, and clobbers r10. Each view has two, so the odd ones are put back among
// the even by a mask.
.macro _passed
        vpackssdw PASSED1, PASSED0, X
        vpackssdw PASSED3, PASSED2, Y
        vpackssdw Y, X, X
        vpmovmskb X, TMP32
        rorx    $(16), TMP32, %r10d
        and     $(0x5555), TMP32
        and     $(0xaaaa), %r10d
        or      %r10d, TMP32
.endm

#include "text/views.inc"

.macro _mark_half at, bits
        vpcmpeqb \at(TEXT), BYTE0, X
        vpcmpeqb \at(TEXT, SECOND), BYTE1, Y
        vpand   Y, X, X
        vpcmpeqb \at(TEXT, THIRD), BYTE2, Y
        vpand   Y, X, X
        vpmovmskb X, \bits
.endm

.macro _mark
        _mark_half 0, WORD32
        _mark_half 32, TMP32
        shl     $(32), TMP
        or      TMP, WORD
.endm

#include "text/search.inc"

        _end_of_file
