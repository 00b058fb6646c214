// The tiles of the quantised formats, whose contract is in tile.inc.
//
// The registers hold the exact integer sums of one run, and the frame holds the sums of floats. There
// are three ways to add a quad's products:
//
//   with VNNI      one vpdpbusd
//   narrow bytes   vpmaddubsw, into pairs of words. These may wrap, but the record's start takes the
//                  zero point away, and then a run's sum fits.
//   whole bytes    would saturate that. So a weight's sign moves to the activation, which is never
//                  -128, and each pair of words is widened at once.

#include "model/formats.inc"
#include "model/quantise.inc"

        .set    FRAME_SUMS, 0
        .set    FRAME_FACTORS, 1024
        .set    FRAME, 1536

        _alias  BLOCKS, %r9d            // that are left of 256 columns

        _splat  byte_signs, 0x80808080

#define SPILLED(t, v) FRAME_SUMS+VL*((v)*TOKENS+(t))(%rsp)
#define RECORD_OF(t, field) SLICE*(t)+field(ACTIVATIONS)

.macro _spill t, v
        vmovaps SUM\v\()_\t, SPILLED(\t, \v)
.endm

// vbroadcastss needs only a load port on every CPU, unlike vpbroadcastd.
.macro _load_records t, field
        vbroadcastss RECORD_OF(\t, \field), A\t
.endm

.macro _start_sum t, v
    .if HAS_START
        vbroadcastss RECORD_OF(\t, RECORD_STARTS + 4 * RUN), SUM\v\()_\t
    .elseif HAS_VNNI
        _zero   SUM\v\()_\t
    .endif
.endm

.macro _add_quad i, format
        .set    QUAD, RUN * 4 + \i
        .set    ADDS, HAS_START + \i    // else there is nothing yet to add to
        _each   TOKENS, _load_records, (RECORD_BYTES+4*QUAD)
        _each   VECTORS, _add_vector, \format
.endm

.macro _add_vector v, format
        _prefetch (QUAD*VECTORS+\v), (8*VECTORS), BLOCK_BYTES
        _choose_vector \v
        _quad_\format QUAD
    .if MOVES_SIGNS
        _xor    byte_signs(%rip), W, W
        vpabsb  W, U
      .if VL == 64
        vpmovb2m W, %k1
      .endif
    .endif
        _each   TOKENS, _add_products, \v
.endm

.macro _add_products t, v
    .if HAS_VNNI
        vpdpbusd A\t, W, SUM\v\()_\t
    .elseif ADDS == 0
        _multiply A\t, SUM\v\()_\t
    .elseif MOVES_SIGNS
        _multiply A\t, T
        vpaddd  T, SUM\v\()_\t, SUM\v\()_\t
    .else
        _multiply A\t, T
        vpaddw  T, SUM\v\()_\t, SUM\v\()_\t
    .endif
.endm

.macro _multiply activations, dst
    .if MOVES_SIGNS
      .if VL == 64
        vmovaps \activations, \dst
        vpsubb  \activations, ZERO, \dst{%k1}
      .else
        vpsignb W, \activations, \dst
      .endif
        vpmaddubsw \dst, U, \dst
        vpmaddwd MASK, \dst, \dst
    .else
        vpmaddubsw \activations, W, \dst
    .endif
.endm

.macro _scale_vector v, format
        _choose_vector \v
        _scales_\format \v, RUN
        _each   TOKENS, _scale_sum, \v
.endm

.macro _scale_sum t, v
    .if HAS_VNNI + MOVES_SIGNS == 0
        vpmaddwd word_ones(%rip), SUM\v\()_\t, SUM\v\()_\t
    .endif
        vcvtdq2ps SUM\v\()_\t, SUM\v\()_\t
        vmulps  W, A\t, T
        vfmadd213ps SPILLED(\t, \v), T, SUM\v\()_\t
    .if HAS_MINIMUM
        vbroadcastss RECORD_OF(\t, RECORD_TOTAL), T
        vfnmadd231ps U, T, SUM\v\()_\t
    .endif
        _spill  \t, \v
.endm

.macro _run run, format
        .set    RUN, \run
        _each_sum _start_sum
        _each   (8/RUNS), _add_quad, \format
        _each   TOKENS, _load_records, RECORD_SCALE
        _each   VECTORS, _scale_vector, \format
.endm

.macro _widen_factors v
        _choose_vector \v
        _each   FACTORS, _widen_factor, \v
.endm

.macro _widen_factor i, v
        vcvtph2ps FIELD(32 * \i, 2), W
        vmovaps W, FACTOR(\v, \i)
.endm

.macro _name_activations t
        _register A\t, (VL/4+\t)
.endm

.macro _quantised_tile format, panels, tokens
        _choose_\format
        .set    MOVES_SIGNS, (QUAD_MASK >> 7) & ~HAS_VNNI
        .set    HAS_START, 1 - HAS_MINIMUM - MOVES_SIGNS
        _each   \tokens, _name_activations
        _register W, (VL/2-1)
        _register U, (VL/2-2)
        _register T, (VL/2-3)
        _register MASK, (VL/2-4)        // or ones, for widening, where there is nothing to mask
        _register ZERO, (VL/2-5)

        _begin_tile \format, \panels, \tokens, FRAME
        _each_sum _spill
    .if MOVES_SIGNS
        vmovaps word_ones(%rip), MASK
      .if VL == 64
        _zero   ZERO
      .endif
    .elseif QUAD_MASK < 0xff
        mov     $QUAD_MASK, %eax
        vmovd   %eax, MASK_X
        vpbroadcastb MASK_X, MASK
    .endif

    .if FACTORS
L(factors\@):
        _each   VECTORS, _widen_factors
        _each   PANELS, _advance, (32*FACTORS)
        mov     $8, BLOCKS
    .endif
        .p2align 4
L(block\@):
        _each   RUNS, _run, \format
        _each   PANELS, _advance, BLOCK_BYTES
        add     $RECORD, ACTIVATIONS
    .if FACTORS
        dec     BLOCKS
        jnz     L(block\@)
        sub     $256, COLUMNS
        jnz     L(factors\@)
    .else
        sub     $32, COLUMNS
        jnz     L(block\@)
    .endif
        _end_tile \format, \tokens      // the last run has left its floats in the registers too
.endm
