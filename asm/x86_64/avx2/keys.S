// The hash table's routines. keys/table.inc has their contract, and that of these macros.

#include "avx2/array.inc"

.macro _matches unused
        vpbroadcastq (LOW, I, 8), X
    .if WORDS == 1
        vpcmpeqq (BUCKET), X_X, Y_X     // two slots and then three, so that one `lea` joins them
        vpcmpeqq 16(BUCKET), X, X
        vmovmskpd Y_X, SLOT32
        vmovmskpd X, ID32
        lea     (SLOT, ID, 4), SLOT32
    .else
        vpbroadcastq (HIGH, I, 8), Y
        vpcmpeqq (BUCKET), X, X
        vpcmpeqq (8 * SLOTS)(BUCKET), Y, Y
        vpand   Y, X, X
        vmovmskpd X, SLOT32
    .endif
.endm

.macro _vacancies unused
        vpcmpeqd X, X, X
        vpcmpeqd 32(BUCKET), X, X
        vmovmskps X, SLOT32
.endm

#include "keys/table.inc"

        _end_of_file
