// quantise_FORMAT(records, x, blocks)
//
// Writes a record for each 32 f32 of `x`, of which there is at least one, for the tiles of this format
// and level. The steps are those of `Quantised::new` in src/reference/model/product.rs.
//
// A block is four 256-bit vectors on every level: most of its work is in narrowing them.

// A record.
        .set    RECORD_BYTES, 0         // 32 i8
        .set    RECORD_SCALE, 32        // f32
        .set    RECORD_STARTS, 36       // for each run: what cancels the zero point in a tile's sum
        .set    RECORD_TOTAL, 36        // for a format with minima: the scale times the bytes' sum
        .set    RECORD, 48

        _splat  word_ones, 0x00010001

        _constant quantising, 32
        .set    QUAD_ORDER, 0           // undoes the interleaving of two packs
        .long   0, 4, 1, 5, 2, 6, 3, 7
        .set    MAGNITUDE_BITS, 32
        .long   0x7fffffff
        .set    LEAST_MAGNITUDE, 36
        .long   (127 - 120) << 23
        .set    GREATEST_BYTE, 40
        .float  127

// Leaves in every dword of each half of `x` the `operation` of that half's four. Clobbers T.
.macro _fold_halves operation, x
        vpshufd $0x4e, \x, T
        \operation T, \x, \x
        vpshufd $0xb1, \x, T
        \operation T, \x, \x
.endm

// Stores what the tiles need of the sum of the bytes in X0. Without VNNI their sums are pairs of words.
.macro _store_sums
    .if HAS_MINIMUM || HAS_VNNI
        vpmaddubsw X0, MULTIPLIER, X0
        vpmaddwd word_ones(%rip), X0, X0
        _store_folded vpaddd, vpsubd
    .elseif QUAD_MASK < 0xff
        vpmaddubsw X0, MULTIPLIER, X0
        _store_folded vpaddw, vpsubw
    .endif
.endm

.macro _store_folded add, subtract
        _fold_halves \add, X0
    .if HAS_MINIMUM == 0
        vpxor   T_X, T_X, T_X
        \subtract X0, T, X0
    .endif
        vextracti128 $1, X0, X1_X
    .if RUNS == 2
        vmovd   X1_X, RECORD_STARTS + 4(%rdi)
    .else
        \add    X1_X, X0_X, X0_X
    .endif
    .if HAS_MINIMUM
        vcvtdq2ps X0_X, X0_X
        vmulss  SCALE_X, X0_X, X0_X
        vmovd   X0_X, RECORD_TOTAL(%rdi)
    .else
        vmovd   X0_X, RECORD_STARTS(%rdi)
    .endif
.endm

.macro _name_input i
        _register X\i, \i, 32
.endm

.macro _load_magnitudes i
        vpand   32 * \i(%rsi), MAGNITUDE, X\i
.endm

.macro _round i
        vmulps  32 * \i(%rsi), T, X\i
        vcvtps2dq X\i, X\i
.endm

.macro _quantise format
        _choose_\format
        _each   4, _name_input
        _register T, 4, 32
        _register SCALE, 5, 32
        _register MAGNITUDE, 6, 32
        _register LEAST, 7, 32
        _register GREATEST, 8, 32
        _register ORDER, 9, 32
        _register MULTIPLIER, 10, 32

        _begin  quantise_\format
        vmovdqa quantising + QUAD_ORDER(%rip), ORDER
        vbroadcastss quantising + MAGNITUDE_BITS(%rip), MAGNITUDE
        vmovss  quantising + LEAST_MAGNITUDE(%rip), LEAST_X
        vmovss  quantising + GREATEST_BYTE(%rip), GREATEST_X
    .if HAS_VNNI || QUAD_MASK < 0xff
        mov     $(ZERO_POINT + HAS_MINIMUM), %eax
        vmovd   %eax, MULTIPLIER_X
        vpbroadcastb MULTIPLIER_X, MULTIPLIER
    .endif
L(block\@):
        // 1. The greatest magnitude. As integers, a NaN is greater than any number.
        _each   4, _load_magnitudes
        vpmaxud X1, X0, X0
        vpmaxud X3, X2, X2
        vpmaxud X2, X0, X0
        _fold_halves vpmaxud, X0
        vextracti128 $1, X0, T_X
        vpmaxud T_X, X0_X, X0_X

        // 2. The scale, which is a NaN unless that is finite.
        vdivss  GREATEST_X, X0_X, SCALE_X
        vsubss  X0_X, X0_X, T_X
        vaddss  T_X, SCALE_X, SCALE_X
        vmovss  SCALE_X, RECORD_SCALE(%rdi)

        // 3. The bytes.
        vpmaxud LEAST_X, X0_X, X0_X
        vdivss  X0_X, GREATEST_X, T_X
        vbroadcastss T_X, T
        _each   4, _round
        vpackssdw X1, X0, X0
        vpackssdw X3, X2, X2
        vpacksswb X2, X0, X0
        vpermd  X0, ORDER, X0
        vmovdqu X0, RECORD_BYTES(%rdi)
        _store_sums

        sub     $-128, %rsi
        add     $RECORD, %rdi
        dec     %rdx
        jnz     L(block\@)
        _finish quantise_\format
.endm
