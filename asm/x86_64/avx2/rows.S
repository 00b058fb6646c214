// The row routines, and how AVX2 handles a row's partial vector. avx512/rows.S has the same macros.

#define LEVEL avx2
#define VL 32

.macro _vector name, n
        _alias  \name, %ymm\n
        _alias  \name\()_X, %xmm\n
        _alias  \name\()_HALF, %xmm\n
.endm

#include "rows/batch.inc"

        _vector PART, 15                // the mask of a partial load, or the shuffle of a narrow one
        _alias  PART_END, %r10          // for a narrow one: where its 16 bytes start

// The vector that starts n bytes before the middle has its first n bytes set.
        _constant first_bytes
        .fill   32, 1, 0xff
        .fill   32, 1, 0

// The shuffle that starts n bytes before the middle brings the last n bytes down, and clears the rest.
        _constant last_bytes, 32
        .byte   0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .fill   16, 1, 0x80

        _constant bf16_order, 32
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
        .byte   0x80, 0x80, 2 * \word, 2 * \word + 1
    .endr

// Prepares to load the last vector of TMP bytes. Clobbers TMP and IN.
.macro _measure_part
        neg     TMP
        and     $(CHUNK - 1), TMP       // the bytes that it lacks
    .if ELEMENT >= 4
        lea     first_bytes(%rip), IN
        vmovups (IN, TMP), PART
    .else
        lea     last_bytes(%rip), IN
        vmovups (IN, TMP), PART_X
        mov     TMP, PART_END
        neg     PART_END
    .endif
.endm

// There are no masked loads of narrow elements, so those come from the 16 bytes that end with them.
.macro _load_part pointer, dst
    .if ELEMENT >= 4
        vmaskmovps (\pointer), PART, \dst
    .else
        vmovups (\pointer, PART_END), \dst\()_X
        vpshufb PART_X, \dst\()_X, \dst\()_X
    .endif
.endm

// Stores V as the unit's last vector. Masked stores are slow on Zen, and these branches go the same
// way for every unit.
.macro _store_part unused
        test    $(VL - 1), STRIDE
        jz      L(whole\@)
        mov     OUT, TMP
        test    $(16), STRIDE
        jz      L(under16\@)
        vmovups V_X, (TMP)
        vextractf128 $(1), V, V_X
        add     $(16), TMP
L(under16\@):
        test    $(8), STRIDE
        jz      L(under8\@)
        vmovlps V_X, (TMP)
        vmovhlps V_X, V_X, V_X
        add     $(8), TMP
L(under8\@):
        test    $(4), STRIDE
        jz      L(done\@)
        vmovss  V_X, (TMP)
        jmp     L(done\@)
L(whole\@):
        vmovups V, (OUT)
L(done\@):
.endm

// Gives TMP the sign of each lane.
.macro _gather_signs x
        vmovmskps \x, %eax
.endm

.macro _repeat_low_bytes x
        vinsertf128 $1, \x\()_X, \x, \x
.endm

// Of the rows in `a` and then `b`, leaves one half of each in `a`, and the other in T.
.macro _split_halves bytes, a, b
        vperm2f128 $0x21, \b, \a, T
        vblendps $0xf0, \b, \a, \a
.endm

#include "rows/dot.inc"
#include "rows/norms.inc"
#include "rows/softmax.inc"

        _end_of_file
