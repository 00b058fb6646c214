// layer_norm_LAYOUT(units, stride, scratch, input, output, norm)
// rms_norm_LAYOUT(units, stride, scratch, input, output, norm)
//
// The steps are those of src/reference/rows.rs. `norm` points to the struct below, whose scale, and
// for layer_norm bias, are as long as a row. Returns 0; or, if some row needs f64, returns another number
// and writes no output.

// `RawNorm` in src/arch/x86_64/rows.rs.
        .set    NORM_SCALE, 0
        .set    NORM_BIAS, 8
        .set    NORM_WIDTH, 16          // these four are f32
        .set    NORM_RECIPROCAL, 20
        .set    NORM_EPSILON, 24
        .set    NORM_MEAN_WEIGHT, 28

        .set    MEANS, SPARE
        .set    STRIP, 4096             // bytes

        _alias  NORM, %r9
        _alias  SCALE, %r9              // in the last sweep
        _alias  BIAS, %r10
        _vector MEAN, 1                 // likewise
        _vector LAST_SCALE, 12
        _vector LAST_BIAS, 13
        _vector LEAST, 8                // in the last fold: the spreads' extremes, as unsigned integers
        _vector GREATEST, 11

        _f32    least_normal, .long, 0x00800000

.macro _add_value sum
        _with_input vaddps, \sum, \sum
.endm

.macro _finish_mean
        vbroadcastss NORM_WIDTH(NORM), T
        vdivps  T, SUM0, SUM0
        _remember MEANS
    .if LAYOUT == PACKED                // as they were folded too, until the factors take their place
        vmovaps SUM0, STATISTICS(SLOT)
    .endif
.endm

.macro _recall_mean
        _recall MEANS, STATISTIC
.endm

.macro _add_square sum
    .if CENTRES
        _with_input vsubps, STATISTIC, V
      .if IS_LAST
        vandps  LIVE, V, V
      .endif
    .else
        _load_input
    .endif
        vfmadd231ps V, V, \sum
.endm

.macro _finish_factor
    .if CENTRES
        vbroadcastss NORM_MEAN_WEIGHT(NORM), T
      .if LAYOUT == PACKED
        vmovaps STATISTICS(SLOT), U
      .else
        vmovaps MEANS(SCRATCH, UNIT), U
      .endif
        vmulps  U, T, T
        vfnmadd213ps SUM0, U, T         // the margin, whose sign makes it greater than any spread
        vpmaxud T, GREATEST, GREATEST
    .endif
        vbroadcastss NORM_RECIPROCAL(NORM), T
        vbroadcastss NORM_EPSILON(NORM), U
        vfmadd213ps U, T, SUM0
        vpminud SUM0, LEAST, LEAST
        vpmaxud SUM0, GREATEST, GREATEST
        vsqrtps SUM0, SUM0
        _invert
        _remember STATISTICS
.endm

// Finds each row's factor, and leaves TMP zero if f32 serves them all.
.macro _find_factors
        vbroadcastss least_normal_f32(%rip), LEAST
        _zero   GREATEST
        _fold   vaddps, _finish_factor
        vbroadcastss least_normal_f32(%rip), T
        vpsubd  T, LEAST, LEAST         // sets the sign of a subnormal or zero
        vpaddusw T, GREATEST, GREATEST  // and of infinity, and keeps a sign that is set
        vorps   LEAST, GREATEST, T
        _gather_signs T
.endm

.macro _recall_statistics
        _recall STATISTICS, STATISTIC
    .if CENTRES
        _recall MEANS, MEAN
    .endif
.endm

.macro _normalise unused
    .if CENTRES
        _load_input
        vsubps  MEAN, V, V
        vmulps  STATISTIC, V, V
      .if IS_LAST
        vfmadd213ps LAST_BIAS, LAST_SCALE, V
      .else
        vmovups AT(SCALE), T
        vfmadd213ps AT(BIAS), T, V
      .endif
    .else
        _with_input vmulps, STATISTIC, V
      .if IS_LAST
        vmulps  LAST_SCALE, V, V
      .else
        vmulps  AT(SCALE), V, V
      .endif
    .endif
        _store_output
.endm

// Normalises all but the end of long rows, a strip of columns at a time, so that the rows share a
// fetch of the scale and bias into the first cache.
.macro _leading_strips unused
        .set    PREFETCHES, 0
        jmp     L(test\@)
L(strip\@):
        mov     INPUT, IN
        mov     OUTPUT, OUT
        xor     UNIT, UNIT
        add     $(STRIP), FIRST
        lea     (FIRST, SKIPPED), AHEAD
L(unit\@):
        _recall_statistics
        lea     -STRIP(AHEAD), I
        .balign 32
L(step\@):
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      .if \n < VECTORS
        _visit  \n, _normalise
      .endif
    .endr
        add     $(VECTORS * VL), I
        cmp     AHEAD, I
        jl      L(step\@)
        add     STRIDE, IN
        add     STRIDE, OUT
        add     $(4), UNIT
        cmp     UNITS, UNIT
        jb      L(unit\@)
L(test\@):
        cmp     $(-STRIP), FIRST
        jle     L(strip\@)
.endm

.macro _norm name, layout, centres
        .set    CENTRES, \centres
        _begin_rows \name, \layout
        mov     NORM_SCALE(NORM), IN
        mov     NORM_BIAS(NORM), BIAS
        _to_last_vector IN, BIAS
        _load_shared IN, LAST_SCALE
    .if CENTRES
        _load_shared BIAS, LAST_BIAS
        _find_live_lanes
    .endif
        _enter_units
        _fill_missing_partials

    .if CENTRES
        _sweep  _add_value, combine=vaddps
        _fold   vaddps, _finish_mean
        _sweep  _add_square, _recall_mean, vaddps, prefetches=1
    .else
        _sweep  _add_square, combine=vaddps
    .endif
        _find_factors
        test    TMP, TMP
        jnz     L(return\@)

        mov     NORM_SCALE(NORM), SCALE
        _to_last_vector SCALE
    .if LAYOUT == MANY
        _leading_strips
    .endif
        _sweep  _normalise, _recall_statistics
        xor     TMP, TMP
L(return\@):
        _end_rows \name, \layout
.endm

    .irp layout, packed, one, two, many
        _norm   layer_norm, \layout, 1
        _norm   rms_norm, \layout, 0
    .endr
