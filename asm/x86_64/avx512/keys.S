// The hash table's routines. keys/table.inc has their contract, and that of these macros.

#include "avx512/array.inc"

.macro _matches unused
    .if WORDS == 1
        vpbroadcastq (LOW, I, 8), X
        vpcmpeqq (BUCKET), X, %k1
    .else
        vpbroadcastq (LOW, I, 8), X_Y
        vpbroadcastq (HIGH, I, 8), Y_Y
        vpcmpeqq (BUCKET), X_Y, %k1
        vpcmpeqq (8 * SLOTS)(BUCKET), Y_Y, %k1{%k1}
    .endif
        kmovw   %k1, SLOT32
.endm

.macro _vacancies unused
        vpternlogd $(0xff), FIRST_Y, FIRST_Y, X_Y
        vpcmpeqd 32(BUCKET), X_Y, %k1
        kmovw   %k1, SLOT32
.endm

#include "keys/table.inc"

        _end_of_file
