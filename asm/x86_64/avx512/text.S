#include "avx512/array.inc"

        _alias  HEAD_LANES, %zmm16
        _alias  TAIL_LANES, %zmm17
        _alias  X, %zmm18

        _constant head_lanes
        .quad   0, 2, 4, 6, 8, 10, 12, 14
        _constant tail_lanes
        .quad   1, 3, 5, 7, 9, 11, 13, 15

.macro _open_head
        vmovdqa64 head_lanes(%rip), HEAD_LANES
.endm

.macro _open_whole
        _open_head
        vmovdqa64 tail_lanes(%rip), TAIL_LANES
.endm

.macro _open_field
        _open_head
        vpbroadcastq FIELD_BITS, PICKER
.endm

.macro _open_prefix
        _open_head
        vbroadcasti32x4 prefix_order(%rip), PICKER
.endm

.macro _load_head group, at
        vmovdqu64 \at(VIEWS), HEADS\group
        vpermt2q (\at + VL)(VIEWS), HEAD_LANES, HEADS\group
.endm

.macro _load_whole group, at
        vmovdqu64 \at(VIEWS), HEADS\group
        vmovdqu64 (\at + VL)(VIEWS), X
        vmovdqa64 HEADS\group, TAILS\group
        vpermt2q X, HEAD_LANES, HEADS\group
        vpermt2q X, TAIL_LANES, TAILS\group
.endm

// k1 to k4 hold the views of each group that have failed so far. A masked comparison narrows that
// for nothing, where to widen those that have passed would take another instruction.
.macro _fail op, a, b, group, is_first
    .irp k, 1, 2, 3, 4
      .if \k == (\group + 1)
        .if \is_first
        \op     \a, \b, %k\k
        .else
        \op     \a, \b, %k\k{%k\k}
        .endif
      .endif
    .endr
.endm

.macro _try_whole key, group, is_first
        vpxorq  \key, HEADS\group, X
        vpternlogq $0xf6, KEY_TAIL, TAILS\group, X // X | (tails ^ key)
        _fail   vptestmq, X, X, \group, \is_first
.endm

.macro _try_equal key, group, is_first
        _fail   vpcmpneqq, \key, HEADS\group, \group, \is_first
.endm

.macro _try_above key, group, is_first
        _fail   vpcmpleq, \key, HEADS\group, \group, \is_first
.endm

.macro _try_below key, group, is_first
        _fail   vpcmpleq, HEADS\group, \key, \group, \is_first
.endm

// Puts the step's bits in TMP.
.macro _passed
        kunpckbw %k1, %k2, %k1
        kunpckbw %k3, %k4, %k3
        kunpckwd %k1, %k3, %k1
        kmovd   %k1, TMP32
        not     TMP32
.endm

#include "text/views.inc"

.macro _mark
        vpcmpeqb (TEXT), BYTE0, %k1
        vpcmpeqb (TEXT, SECOND), BYTE1, %k1{%k1}
        vpcmpeqb (TEXT, THIRD), BYTE2, %k1{%k1}
        kmovq   %k1, WORD
.endm

#include "text/search.inc"

        _end_of_file
