// The quantised formats, as src/reference/model/panel.rs lays them out. A quad is four weights from
// each row, as unsigned bytes. A run is the quads that share a scale. Each format has:
//
//   _choose_FORMAT         sets the numbers below
//   _quad_FORMAT q         unpacks quad q of the chosen vector's 32 columns into W
//   _scales_FORMAT v, run  leaves the run's scale in W, and its minimum, if it has one, in U

.macro _describe zero, mask, runs, block_bytes, factors
        .set    ZERO_POINT, \zero       // the byte that means a weight of zero
        .set    QUAD_MASK, \mask        // the bits of a byte that a weight has
        .set    RUNS, \runs             // in 32 columns
        .set    BLOCK_BYTES, \block_bytes // of a panel, for 32 columns
        .set    FACTORS, \factors       // the f16 that come before each 256 columns, and scale them all
        .set    HAS_MINIMUM, \factors / 2
.endm

// Factor `i` of vector `v`, as f32.
#define FACTOR(v, i) FRAME_FACTORS+VL*(2*(v)+(i))(%rsp)

.macro _choose_q8_0
        _describe 128, 0xff, 1, 544, 0
.endm

.macro _quad_q8_0 q
        vmovups FIELD(32 + 64 * \q, 4), W
.endm

.macro _scales_q8_0 v, run
        vcvtph2ps FIELD(0, 2), W
.endm

.macro _choose_q4_0
        _describe 8, 0x0f, 1, 288, 0
.endm

.macro _quad_q4_0 q
    .if \q < 4
        _and    FIELD(32 + 64 * \q, 4), MASK, W
    .else
        _andn   FIELD(32 + 64 * (\q - 4), 4), MASK, W
        vpsrld  $4, W, W
    .endif
.endm

.macro _scales_q4_0 v, run
        _scales_q8_0 \v, \run
.endm

.macro _choose_q4_k
        _describe 0, 0x0f, 1, 288, 2
.endm

.macro _quad_q4_k q
        _quad_q4_0 \q
.endm

.macro _scales_q4_k v, run
        _scale_bytes \v, 0, 0, W
        _scale_bytes \v, 1, 16, U
.endm

.macro _choose_q6_k
        _describe 32, 0x3f, 2, 416, 1
.endm

// Three dwords hold a run. The packer has allowed for the low bits that the fourth quad picks up.
.macro _quad_q6_k q
        .set    RUN_AT, 32 + 192 * (\q / 4)
    .if (\q & 3) < 3
        _and    FIELD(RUN_AT + 64 * (\q & 3), 4), MASK, W
    .else
        vmovups FIELD(RUN_AT + 128, 4), W
        vpsrld  $2, W, W
        _xor    FIELD(RUN_AT + 64, 4), W, W
        vpsrld  $2, W, W
        _xor    FIELD(RUN_AT, 4), W, W
        vpsrld  $2, W, W
        _and    MASK, W, W
    .endif
.endm

.macro _scales_q6_k v, run
        _scale_bytes \v, 0, (16*\run), W
.endm

.macro _scale_bytes v, factor, offset, dst
        vpmovsxbd FIELD(\offset, 1), \dst
        vcvtdq2ps \dst, \dst
        vmulps  FACTOR(\v, \factor), \dst, \dst
.endm
