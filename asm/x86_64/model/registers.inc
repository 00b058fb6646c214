// What the model routines share: a tile of sums takes every vector register, so they are numbered by
// expressions and visited by `_each`.

// Names vector register `n`, at a width of `bytes`. `name_X` and `name_Y` are its low 128 and 256 bits.
.macro _register name, n, bytes=VL
    .irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
      .if \i == \n
        _name_register \name, \i, \bytes
      .endif
    .endr
.endm

.macro _name_register name, n, bytes
        _alias  \name\()_X, %xmm\n
        _alias  \name\()_Y, %ymm\n
    .if \bytes == 64
        _alias  \name, %zmm\n
    .elseif \bytes == 32
        _alias  \name, %ymm\n
    .else
        _alias  \name, %xmm\n
    .endif
.endm

// Expands `action i, arguments` for each i below `count`.
.macro _each count, action, arguments:vararg
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
      .if \i < \count
        .ifb \arguments
        \action \i
        .else
        \action \i, \arguments
        .endif
      .endif
    .endr
.endm

// Ends a routine. AVX-512's `_return` expects the low 16 registers to be untouched.
.macro _finish name
#if VL == 64
        vzeroupper
#endif
        _return
        _end    \name
.endm

// A vector of one dword.
.macro _splat name, value
        _constant \name, VL
        .fill   VL / 4, 4, \value
.endm

// The formats of floats. `_choose_floats` sets FLOATS to one, and ELEMENT to its bytes.
        .set    FLOATS_f32, 0
        .set    FLOATS_f16, 1
        .set    FLOATS_bf16, 2

.macro _choose_floats format
        .set    FLOATS, FLOATS_\format
    .if FLOATS == FLOATS_f32
        .set    ELEMENT, 4
    .else
        .set    ELEMENT, 2
    .endif
.endm

// Widens the floats in `source`, which is memory or half a register, to `dst`.
.macro _widen dst, source:vararg
    .if FLOATS == FLOATS_f32
        vmovups \source, \dst
    .elseif FLOATS == FLOATS_f16
        vcvtph2ps \source, \dst
    .else
        vpmovzxwd \source, \dst
        vpslld  $16, \dst, \dst
    .endif
.endm
