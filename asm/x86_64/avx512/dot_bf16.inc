// dot_rows_bf16_many, as in rows/dot.inc.
//
// A shift widens the even elements of a whole vector, and a mask the odd ones, with no shuffle. They
// have accumulators of their own, which are put back in the order of the lanes at a row's end.

        _vector UPPER_WORDS, 13
        _vector ODD_OF_SUM0, 2
        _vector ODD_OF_SUM1, 3
        _vector LOW_LANES, 4
        _vector HIGH_LANES, 5

        _constant interleaving
    .irp lane, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .long   \lane, 16 + \lane
    .endr
        _f32    upper_word, .long, 0xffff0000

.macro _start_odd_sums
        _zero   ODD_OF_SUM0
        _zero   ODD_OF_SUM1
.endm

.macro _add_pairs_of_products sum
        _load_input
    .if IS_LAST
        vmovaps LAST_OF_VECTOR, STATISTIC
    .else
        vmovups AT(VECTOR), STATISTIC
    .endif
        vpslld  $16, V, T
        vpslld  $16, STATISTIC, U
        vfmadd231ps T, U, \sum
        vandps  UPPER_WORDS, V, T
        vandps  UPPER_WORDS, STATISTIC, U
        vfmadd231ps T, U, ODD_OF_\sum
.endm

.macro _join_even_and_odd unused:vararg
        vaddps  SUM1, SUM0, SUM0
        vaddps  ODD_OF_SUM1, ODD_OF_SUM0, T
        vmovaps SUM0, U
        vpermt2ps T, LOW_LANES, SUM0
        vpermt2ps T, HIGH_LANES, U
        vaddps  U, SUM0, SUM0
.endm

        _begin_rows dot_rows_bf16, many, 2
        .set    VECTORS, 2
        _to_last_vector VECTOR
        _load_part VECTOR, LAST_OF_VECTOR
        vbroadcastss upper_word_f32(%rip), UPPER_WORDS
        vmovaps interleaving(%rip), LOW_LANES
        vmovaps interleaving + VL(%rip), HIGH_LANES
        _enter_units
        _sweep  _add_pairs_of_products, _start_odd_sums, _join_even_and_odd
        _fold   vaddps, _finish_products vaddps
        _end_rows dot_rows_bf16, many
