// The row routines, and how AVX-512 handles a row's partial vector. avx2/rows.S has the same macros.
//
// k1 has the elements of that vector.

#define LEVEL avx512
#define VL 64

.macro _vector name, n
        _alias  \name, %zmm\n
        _alias  \name\()_X, %xmm\n
        _alias  \name\()_HALF, %ymm\n
.endm

#include "rows/batch.inc"

// Prepares to load the last vector of TMP bytes. Clobbers TMP and IN.
.macro _measure_part
        dec     TMP
        and     $(CHUNK - 1), TMP
    .if ELEMENT > 1                     // an f64 is loaded as two dwords
        shr     $(1 + (ELEMENT + 4) / 8), TMP
    .endif
        inc     TMP
        mov     $-1, IN
        bzhi    TMP, IN, TMP
        kmovq   TMP, %k1
.endm

.macro _load_part pointer, dst
    .if ELEMENT >= 4
        vmovups (\pointer), \dst{%k1}{z}
    .elseif CHUNK == VL
        vmovdqu16 (\pointer), \dst{%k1}{z}
    .elseif ELEMENT == 2
        vmovdqu16 (\pointer), \dst\()_HALF{%k1}{z}
    .else
        vmovdqu8 (\pointer), \dst\()_HALF{%k1}{z}
    .endif
.endm

// Stores V as the unit's last vector.
.macro _store_part
        vmovups V, (OUT){%k1}
.endm

// Gives TMP the sign of each lane.
.macro _gather_signs x
        vpmovd2m \x, %k2
        kmovw   %k2, %eax
.endm

.macro _repeat_low_bytes x
        vshuff32x4 $0, \x, \x, \x
.endm

// Of the rows in `a` and then `b`, leaves one half of each in `a`, and the other in T.
.macro _split_halves bytes, a, b
    .if \bytes == 32
        vshuff32x4 $0xee, \b, \a, T
        vshuff32x4 $0x44, \b, \a, \a
    .else
        vshuff32x4 $0xdd, \b, \a, T
        vshuff32x4 $0x88, \b, \a, \a
    .endif
.endm

#include "rows/dot.inc"
#include "rows/norms.inc"
#include "rows/softmax.inc"

        _end_of_file
