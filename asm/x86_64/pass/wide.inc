// Stages for i128, whose tile is parked. Most use the loop in scalar.inc.

// Most decimals are from 0 to the greatest i64, which takes one instruction for each vector to tell.
// Call those plain.

        _constant above_i64
    .rept 4
        .quad   0x8000000000000000, -1
    .endr

        _constant above_u32
    .rept 4
        .quad   0xffffffff00000000, -1
    .endr

// Gathers in K0 the bits of every row of the tile and the operand.
.macro _or_all_rows
        _xor    K0, K0, K0
        _each   1, 0, _or_both
.endm

// Jumps to `label` if K0 has none of the bits of `constant`.
.macro _if_below constant, label
        vmovaps \constant(%rip), T1
        _test   T1, K0
        jz      \label
.endm

// Gathers in K0 the bits by which the operand's rows differ from their own low halves, with their signs.
.macro _or_misfits i, unused
        vmovups OPERAND(2*\i), T0
        vmovups OPERAND(2*\i+1), K1
        vpunpckhqdq K1, T0, T1
        vpunpcklqdq K1, T0, T0
        _signs  T0, K1
        _xor    K1, T1, T1
        _or     T1, K0, K0
.endm

// Each leaves its result in rdx:rax, and in the flags.

.macro _total at
        mov     LEFT(\at), %rax
        mov     LEFT(\at+8), %rdx
        add     RIGHT(\at), %rax
        adc     RIGHT(\at+8), %rdx
.endm

.macro _difference at
        mov     LEFT(\at), %rax
        mov     LEFT(\at+8), %rdx
        sub     RIGHT(\at), %rax
        sbb     RIGHT(\at+8), %rdx
.endm

.macro _reversed_difference at
        mov     RIGHT(\at), %rax
        mov     RIGHT(\at+8), %rdx
        sub     LEFT(\at), %rax
        sbb     LEFT(\at+8), %rdx
.endm

.macro _equality at
        _difference \at
        or      %rdx, %rax
.endm

.macro _product at
        mov     LEFT(\at), %r11
        imul    RIGHT(\at+8), %r11
        mov     LEFT(\at+8), %rax
        imul    RIGHT(\at), %rax
        add     %rax, %r11
        mov     LEFT(\at), %rax
        mulq    RIGHT(\at)
        add     %r11, %rdx
.endm

.macro _keep_row at
        mov     %rax, LEFT(\at)
        mov     %rdx, LEFT(\at+8)
.endm

// tile, operand -> tile

.macro _wide_binary name, work
.macro _row at, unused
        \work   \at
        _keep_row \at
.endm
        _stage  \name, 16
        _operand
        _rows   _row
        _end_stage \name
        .purgem _row
.endm

        _wide_binary add_u128, _total
        _wide_binary sub_u128, _difference
        _wide_binary sub_reversed_u128, _reversed_difference

.macro _plain_product_row at, unused
        mov     LEFT(\at), %rax
        mulq    RIGHT(\at)
        _keep_row \at
.endm

.macro _product_row at, unused
        _product \at
        _keep_row \at
.endm

        _stage  mul_u128, 16
        _operand
        _or_all_rows
        _if_below above_u32, L(dword_factors)
        _if_below above_i64, L(plain_factors)
        _rows   _product_row
        _continue
L(plain_factors):
        _rows   _plain_product_row
        _continue
L(dword_factors):
        _each   1, 1, _mul_dwords
        _end_stage mul_u128

// tile, operand -> truth

// With `unless_plain`, it holds for no plain rows.
.macro _wide_predicate name, work, condition, unless_plain=0
.macro _row at, unused
        \work   \at
        _note   \condition
.endm
        _stage  \name, 16
        _operand
    .if \unless_plain
        xor     %r11d, %r11d
        _or_all_rows
        _if_below above_i64, L(plain\@)
    .endif
        _rows   _row
L(plain\@):
        _give_notes
        _end_stage \name
        .purgem _row
.endm

        _wide_predicate eq_u128, _equality, z
        _wide_predicate lt_i128, _difference, l
        _wide_predicate gt_i128, _reversed_difference, l
        _wide_predicate add_overflows_i128, _total, o, 1
        _wide_predicate sub_overflows_i128, _difference, o, 1

// Multiplies the magnitudes. Takes rbx, rbp and r12 to r14.
.macro _mul_overflows_wide_row at, unused
        mov     LEFT(\at), %rbx
        mov     LEFT(\at+8), %rbp
        mov     RIGHT(\at), %r12
        mov     RIGHT(\at+8), %r13
        mov     %rbp, %r14
        xor     %r13, %r14
        shr     $63, %r14               // a negative product may be greater by one
        _magnitude %rbx, %rbp
        _magnitude %r12, %r13
        test    %r13, %r13
        jz      L(ordered\@)
        test    %rbp, %rbp
        jnz     L(overflows\@)
        xchg    %rbx, %r12
        mov     %r13, %rbp
L(ordered\@):                           // rbp:rbx times r12
        mov     %rbp, %rax
        mul     %r12
        jc      L(overflows\@)
        mov     %rax, %rbp
        mov     %rbx, %rax
        mul     %r12
        add     %rbp, %rdx
        jc      L(overflows\@)
        sub     %r14, %rax
        sbb     $0, %rdx
        jc      L(fits\@)               // the product is zero
        js      L(overflows\@)
L(fits\@):
        add     %r11, %r11
        jmp     L(noted\@)
L(overflows\@):
        lea     1(%r11, %r11), %r11
L(noted\@):
.endm

.macro _magnitude low, high
        mov     \high, %rax
        sar     $63, %rax
        xor     %rax, \low
        xor     %rax, \high
        sub     %rax, \low
        sbb     %rax, \high
.endm

// No product of two that fit an i64 overflows.
        _stage  mul_overflows_i128, 16
        _operand
        xor     %r11d, %r11d
        _or_all_rows
        _if_below above_i64, L(products_fit)
        _xor    K0, K0, K0
        .set    SIZE, 8
        .set    VECTORS, VECTORS / 2
        lea     PARKING(TRUTHS), %rax
        _each   0, 0, _or_misfits
        _operand
        _each   0, 0, _or_misfits
        .set    SIZE, 16
        _test   K0, K0
        jz      L(products_fit)
        _push   %rbx, %rbp, %r12, %r13, %r14
        _rows   _mul_overflows_wide_row, 0, 1
        _pop    %r14, %r13, %r12, %rbp, %rbx
L(products_fit):
        _give_notes
        _end_stage mul_overflows_i128

// select: tile, operand, truth -> tile

.macro _select_row at, unused
        mov     RIGHT(\at), %rax
        mov     RIGHT(\at+8), %rdx
        add     %r11, %r11
        cmovc   LEFT(\at), %rax
        cmovc   LEFT(\at+8), %rdx
        _keep_row \at
.endm

        _stage  select_u128, 16
        _operand
        _take_mixed_truth
        mov     %rdx, %r11
        _rows   _select_row
        _end_stage select_u128

// operand -> tile

.macro _widen i, kind
        _spread_pairs \i, K0
    .if \kind == SIGNED
        _signs  K0, K1
    .endif
        vpunpcklqdq K1, K0, T0
        vpunpckhqdq K1, K0, T1
        vmovaps T0, PARKED(2*\i)
        vmovaps T1, PARKED(2*\i+1)
.endm

.macro _widen_to_wide type, kind
        _stage  \type\()_to_u128, 8
        _operand
        _prepare_pairs
    .if \kind == UNSIGNED
        _xor    K1, K1, K1
    .endif
        _each   0, 0, _widen, \kind
        _end_stage \type\()_to_u128
.endm

        _widen_to_wide i64, SIGNED
        _widen_to_wide u64, UNSIGNED

// The rest are vectors, which part an operand's low and high halves.

.macro _low_half i, unused
        _plane  \i, l, X
.endm

.macro _high_half i, unused
        _plane  \i, h, X
.endm

        _convert u128_to_u64, 16, 8, _low_half, 0, _prepare_planes
        _convert high_half_u128, 16, 8, _high_half, 0, _prepare_planes

.macro _or_operand i, unused
        _or     OPERAND(2*\i), K0, K0
        _or     OPERAND(2*\i+1), T1, T1
.endm

// Jumps to `label` unless every row of the operand is plain.
.macro _unless_all_plain label
        _xor    K0, K0, K0
        _xor    T1, T1, T1
        _each   0, 0, _or_operand
        _or     T1, K0, K0
        vmovaps above_i64(%rip), T1
        _test   T1, K0
        jnz     \label
.endm

// nearest_outside: operand -> truth, as `outside` has it for the nearest i64.

.macro _prepare_nearest
        _prepare_planes
        _splat  8, all_but_sign_bit, K0
.endm

.macro _nearest_outside i, unused
        _planes \i, SPARE, T1
        _signs  SPARE, T0
        _signs  T1, K1
        _xor    K0, K1, K1
        _where_different T1, T0, K1, SPARE
        vpbroadcastq STEP_IMM0(STEP), T0
        vpbroadcastq STEP_IMM1(STEP), K1
        vpaddq  T0, SPARE, T1
        _compare SIGNED, GT, T1, K1
.endm

.macro _low_half_outside i, unused
        _plane  \i, l, T1
        vpaddq  T1, K0, T1
        _compare SIGNED, GT, T1, K1
.endm

// fits_i64: operand -> truth. Nearly always they all do, which takes half the work to tell.

.macro _fits i, unused
        _planes \i, K0, T1
        _signs  K0, K1
        _compare SIGNED, EQ, K1, T1
.endm

        _stage  nearest_outside_i128, 8
        _operand
        _unless_all_plain L(clamped)
        _prepare_planes
        _prepare_bounds
        _each   0, 0, _predicate_vector, _low_half_outside, 0
        _give_truth
        _continue
L(clamped):
        _prepare_nearest
        _each   0, 0, _predicate_vector, _nearest_outside, 0
        _give_truth
        _end_stage nearest_outside_i128

        _stage  fits_i64_i128, 8
        _operand
        mov     $-1, %rdx
        _unless_all_plain L(signed)
L(known):
        _give_truth
        _continue
L(signed):
        _xor    K0, K0, K0
        _each   0, 0, _or_misfits
        _test   K0, K0
        jz      L(known)
        _prepare_planes
        _each   0, 0, _predicate_vector, _fits, 0
        jmp     L(known)
        _end    pass_fits_i64_i128
