// Reductions of floats along an axis. These are not stages: a sink calls them on a block.
//
// Each takes `(out, values, count, steps, stride, rule)`, and reads only the elements that it reduces.
// Neither `count` nor `steps` is zero. A lane follows one cell of the output, except in `long` rows.
//
//   lines_four   `count` strips of four vectors, down `steps` lines that are `stride` bytes apart
//   lines_one    the same for one strip of `count` lanes, which is at most a vector
//   rows_long    `count` rows of `steps` elements, which is at least a vector
//   rows_short   `count` times a vector's lanes of rows, of `steps` elements, from 2 to a vector's
//
// `sum_*` adds to the cells of `out`, first line to last. `winners_*` writes the step at which each
// cell has its first greatest value, as a u64; `lines_one` writes a whole vector's lanes of those.
// `steps` is below 2^31.

        _alias  OUT, %rdi
        _alias  VALUES, %rsi
        _alias  COUNT, %rdx
        _alias  STEPS, %rcx
        _alias  STRIDE, %r8
        _alias  RULE, %r9
        _alias  AT, %r10
        _alias  LEFT, %r11

    .irp n, 0, 1, 2, 3
        _vector BEST\n, \n
    .endr
        _vector WHERE0, 4
        _vector WHERE1, 5
        _vector WHERE2, 6
        _vector WHERE3, 7
        _vector PART, 14
        _vector V, 15

        _constant lane_numbers_4
        .long   0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        _constant lane_numbers_8
        .quad   0, 1, 2, 3, 4, 5, 6, 7
        _constant dword_of_lane
    .rept 8
        .long   0, 1
    .endr

.macro _begin_axis name, type
        _describe \type, SIZE, KIND
        .set    LANES, VL / SIZE
        _begin  \name\()_\type
.endm

.macro _end_axis name, type
        vzeroupper
        ret
        _end    \name\()_\type
.endm

// Fills each lane of `dst` with a small number. Clobbers rax.
.macro _fill_lanes number, dst
        mov     \number, %rax
        vmovq   %rax, \dst\()_X
        _int    vpbroadcast, \dst\()_X, \dst
.endm

.macro _number_lanes dst
    .if SIZE == 4
        vmovups lane_numbers_4(%rip), \dst
    .else
        vmovups lane_numbers_8(%rip), \dst
    .endif
.endm

// Prepares `_load_part` and `_store_part` for the first COUNT lanes.
.macro _measure_part
        _fill_lanes COUNT, PART
        _number_lanes V
    .if VL == 64
        _int    vpcmpgt, V, PART, %k1
    .else
        _int    vpcmpgt, V, PART, PART
    .endif
.endm

.macro _load_part pointer, dst
    .if VL == 64
        _fp     vmovu, (\pointer), \dst{%k1}{z}
    .else
        _fp     vmaskmov, (\pointer), PART, \dst
    .endif
.endm

.macro _store_part src, pointer
    .if VL == 64
        _fp     vmovu, \src, (\pointer){%k1}
    .else
        _fp     vmaskmov, \src, PART, (\pointer)
    .endif
.endm

// Emits `body` for each line of the strip at VALUES, with AT pointing into it.
.macro _down_lines body
        mov     VALUES, AT
        mov     STEPS, LEFT
        .balign 32
L(line\@):
        \body
        add     STRIDE, AT
        dec     LEFT
        jnz     L(line\@)
.endm

// Sums.

.macro _add_four
    .irp n, 0, 1, 2, 3
        _fp     vadd, \n * VL(AT), BEST\n, BEST\n
    .endr
.endm

.macro _add_one
        _load_part AT, V
        _fp     vadd, V, BEST0, BEST0
.endm

.macro _sums type
        _begin_axis sum_lines_four, \type
L(strip\@):
    .irp n, 0, 1, 2, 3
        vmovups \n * VL(OUT), BEST\n
    .endr
        _down_lines _add_four
    .irp n, 0, 1, 2, 3
        vmovups BEST\n, \n * VL(OUT)
    .endr
        add     $(4 * VL), VALUES
        add     $(4 * VL), OUT
        dec     COUNT
        jnz     L(strip\@)
        _end_axis sum_lines_four, \type

        _begin_axis sum_lines_one, \type
        _measure_part
        _load_part OUT, BEST0
        _down_lines _add_one
        _store_part BEST0, OUT
        _end_axis sum_lines_one, \type
.endm

// Winners. Floats are ranked by keys, which are signed integers, so that +0 beats -0. The rule is two
// elements: the sign bit if the least value is to win, and the key of a NaN. K2 has the current step,
// and K3 what it advances by.

.macro _read_rule
        _int    vpbroadcast, (RULE), K0
        _int    vpbroadcast, SIZE(RULE), K1
.endm

.macro _start_contest n
        _splat  SIZE, sign_bit, BEST\n
        _xor    WHERE\n, WHERE\n, WHERE\n
.endm

// `best` = the greater of its keys and `key`. With AVX2, T0 must say where that is `key`.
.macro _raise key, best
    .if (VL == 64) || (SIZE == 4)
        _int    vpmaxs, \key, \best, \best
    .else
        vblendvpd T0, \key, \best, \best
    .endif
.endm

.macro _challenge n, values:vararg
        _xor    \values, K0, V
        _signs  V, T1
        _int    vpsrl, $(1), T1, T1
        _xor    V, T1, T1
        _where_nan V, K1, T1
    .if VL == 64
        _int    vpcmpgt, BEST\n, T1, %k2
        _fp     vmova, K2, WHERE\n{%k2}
    .else
        _int    vpcmpgt, BEST\n, T1, T0
        _blendv T0, K2, WHERE\n, WHERE\n
    .endif
        _raise  T1, BEST\n
.endm

.macro _challenge_four
    .irp n, 0, 1, 2, 3
        _challenge \n, \n * VL(AT)
    .endr
        _int    vpadd, K3, K2, K2
.endm

.macro _challenge_one
        _load_part AT, V
        _challenge 0, V
        _int    vpadd, K3, K2, K2
.endm

.macro _store_winners n
    .if SIZE == 8
        vmovups WHERE\n, (OUT)
    .else
        vpmovzxdq WHERE\n\()_HALF, V
        vmovups V, (OUT)
        _swap_halves WHERE\n, V
        vpmovzxdq V_HALF, V
        vmovups V, VL(OUT)
    .endif
        add     $(8 * LANES), OUT
.endm

.macro _swap_halves x, dst
    .if VL == 64
        vshufi64x2 $0x4e, \x, \x, \dst
    .else
        vperm2i128 $1, \x, \x, \dst
    .endif
.endm

// Gives every lane of `x` what `join other, x` makes of them all.
.macro _across_lanes join, x
        _swap_halves \x, T1
        \join   T1, \x
    .if VL == 64
        vshufi64x2 $0xb1, \x, \x, T1
        \join   T1, \x
    .endif
        vpshufd $0x4e, \x, T1
        \join   T1, \x
    .if SIZE == 4
        vpshufd $0xb1, \x, T1
        \join   T1, \x
    .endif
.endm

.macro _greater other, x
    .if (VL == 32) && (SIZE == 8)
        vpcmpgtq \x, \other, T0
    .endif
        _raise  \other, \x
.endm

.macro _earlier other, x
        vpminud \other, \x, \x
.endm

.macro _winners_of_lines type
        _begin_axis winners_lines_four, \type
        _read_rule
        _fill_lanes $1, K3
L(strip\@):
    .irp n, 0, 1, 2, 3
        _start_contest \n
    .endr
        _xor    K2, K2, K2
        _down_lines _challenge_four
    .irp n, 0, 1, 2, 3
        _store_winners \n
    .endr
        add     $(4 * VL), VALUES
        dec     COUNT
        jnz     L(strip\@)
        _end_axis winners_lines_four, \type

        _begin_axis winners_lines_one, \type
        _read_rule
        _fill_lanes $1, K3
        _measure_part
        _start_contest 0
        _xor    K2, K2, K2
        _down_lines _challenge_one
        _store_winners 0
        _end_axis winners_lines_one, \type
.endm

// The last vector ends with the row, and so may see some values again.
.macro _winners_of_long_rows type
        _begin_axis winners_rows_long, \type
        _read_rule
        _fill_lanes $LANES, K3
        _number_lanes WHERE1
        sub     $LANES, STEPS
        _fill_lanes STEPS, WHERE2
        _int    vpadd, WHERE1, WHERE2, WHERE2
L(row\@):
        _start_contest 0
        lea     (VALUES, STEPS, SIZE), AT
        test    STEPS, STEPS
        jz      L(last\@)
        vmovaps WHERE1, K2
L(vector\@):
        _challenge 0, (VALUES)
        _int    vpadd, K3, K2, K2
        add     $VL, VALUES
        cmp     AT, VALUES
        jb      L(vector\@)
L(last\@):
        vmovaps WHERE2, K2
        _challenge 0, (AT)
        lea     VL(AT), VALUES

        vmovaps BEST0, V
        _across_lanes _greater, V
    .if VL == 64                        // a lane that lost gets all ones
        _int    vpcmpgt, BEST0, V, %k2
        _int    vpmovm2, %k2, V
    .else
        _int    vpcmpgt, BEST0, V, V
    .endif
        _or     V, WHERE0, WHERE0
        _across_lanes _earlier, WHERE0
        vmovd   WHERE0_X, %eax
        mov     %rax, (OUT)
        add     $8, OUT
        dec     COUNT
        jnz     L(row\@)
        _end_axis winners_rows_long, \type
.endm

// A column is picked out of the group's vectors, last to first. WHERE3 has each dword's source, counted
// from the group's end, and WHERE1 from the end of the current vector: while that is negative, it is taken.
.macro _winners_of_short_rows type
        _begin_axis winners_rows_short, \type
        _read_rule
        _fill_lanes $1, K3
        lea     (, STEPS, SIZE / 4), %rax
        vmovd   %eax, V_X
        vpbroadcastd V_X, V
        _number_lanes WHERE2
    .if SIZE == 8
        vpshufd $0xa0, WHERE2, WHERE2
    .endif
        vpmulld V, WHERE2, WHERE2       // where each row starts, in dwords
    .if SIZE == 8
        vpaddd  dword_of_lane(%rip), WHERE2, WHERE2
    .endif
        imul    $VL, STEPS, STRIDE
        imul    $(VL / 4), STEPS, %rax
        vmovd   %eax, V_X
        vpbroadcastd V_X, V
        vpsubd  V, WHERE2, WHERE2
        vpbroadcastd lane_numbers_4 + SIZE(%rip), BEST1
        vpbroadcastd lane_numbers_4 + VL / 2(%rip), BEST2
        vpaddd  BEST2, BEST2, BEST2     // the dwords in an element, and in a vector
L(group\@):
        _start_contest 0
        _xor    K2, K2, K2
        vmovaps WHERE2, WHERE3
        mov     STEPS, LEFT
L(column\@):
        vpermps -VL(VALUES, STRIDE), WHERE3, V
        vmovaps WHERE3, WHERE1
        lea     -2 * VL(STRIDE), AT
L(vector\@):
        vpaddd  BEST2, WHERE1, WHERE1
    .if VL == 64
        vpmovd2m WHERE1, %k2
        vpermps (VALUES, AT), WHERE3, V{%k2}
    .else
        vpermps (VALUES, AT), WHERE3, T0
        vblendvps WHERE1, T0, V, V
    .endif
        sub     $VL, AT
        jae     L(vector\@)
        _challenge 0, V
        _int    vpadd, K3, K2, K2
        vpaddd  BEST1, WHERE3, WHERE3
        dec     LEFT
        jnz     L(column\@)
        _store_winners 0
        add     STRIDE, VALUES
        dec     COUNT
        jnz     L(group\@)
        _end_axis winners_rows_short, \type
.endm

    .irp type, FLOAT_TYPES
        _sums   \type
        _winners_of_lines \type
        _winners_of_long_rows \type
        _winners_of_short_rows \type
    .endr
