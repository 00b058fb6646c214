// matmul_FORMAT_xTOKENS(tile, activations, columns, stride, ahead, resumes)
//
// Multiplies `columns` columns of a few panels by TOKENS tokens. A panel is 16 rows, laid out as in
// src/reference/model/panel.rs. Each row has a lane of its own, and nothing is summed across lanes.
//
//   - `tile` has four pointers into panels, and then four to their 16 sums for the first token. The
//     routine uses as many as its shape has panels. A panel may be named twice, with the same sums.
//   - Each token's sums are `stride` bytes after the last's. They start from zero, or from what they
//     hold if `resumes`, a u32, is not zero.
//   - Each token's activations are SLICE bytes after the last's: f32, or the records of quantise.inc.
//   - `columns` is one or more whole blocks.
//   - One token is bound by memory, so it prefetches every line, `ahead` bytes before it is read.
//     More tokens prefetch a line a step, starting `ahead` bytes into each panel.
//   - It uses up to 1,632 bytes of stack.

        .set    SLICE, 1536
        .set    PARTS, 64 / VL          // the vectors that hold a dword from each row of a panel

        .set    TILE_PANELS, 0          // `RawTile` in src/arch/x86_64/model/products.rs
        .set    TILE_SUMS, 32

        _alias  TILE, %rdi
        _alias  ACTIVATIONS, %rsi
        _alias  COLUMNS, %rdx
        _alias  STRIDE, %rcx
        _alias  AHEAD, %r8
        _alias  RESUMES, %r9d
        _alias  OUT, %rax
        _alias  PANEL0, %r10
        _alias  PANEL1, %r11
        _alias  PANEL2, %rbx
        _alias  PANEL3, %r12

// Each vector of a tile is part of a panel. This is the chosen vector's share of a field, which is
// `offset` bytes into the panel's block and has `size` bytes for each row.
#define FIELD(offset, size) PART*(size)*(VL/4)+(offset)(PANEL)

.macro _choose_vector v
        .set    PART, \v & (PARTS - 1)
    .if \v / PARTS == 0
        _alias  PANEL, %r10
    .elseif \v / PARTS == 1
        _alias  PANEL, %r11
    .elseif \v / PARTS == 2
        _alias  PANEL, %rbx
    .else
        _alias  PANEL, %r12
    .endif
.endm

// Opens a routine, with SUMv_t loaded for each vector and token, and `frame` bytes at rsp.
.macro _begin_tile format, panels, tokens, frame
        .set    PANELS, \panels
        .set    TOKENS, \tokens
        .set    VECTORS, PANELS * PARTS
        _each_sum _name_sum

        _begin  matmul_\format\()_x\tokens
        _open_frame \frame, %rbx, %r12
        _each   PANELS, _find_panel
        _each_sum _clear_sum
        test    RESUMES, RESUMES
        jz      L(started\@)
        _each   VECTORS, _move_sums, _load_sum
L(started\@):
.endm

.macro _end_tile format, tokens
        _each   VECTORS, _move_sums, _store_sum
        _close_frame %r12, %rbx
        _finish matmul_\format\()_x\tokens
.endm

.macro _name_sum t, v
        _register SUM\v\()_\t, (\v*TOKENS+\t)
.endm

.macro _find_panel p
        mov     TILE_PANELS + 8 * \p(TILE), PANEL\p
.endm

// Expands `action t, v` for each sum.
.macro _each_sum action
        _each   VECTORS, _each_token, \action
.endm

.macro _each_token v, action
        _each   TOKENS, \action, \v
.endm

.macro _clear_sum t, v
        _zero   SUM\v\()_\t
.endm

.macro _move_sums v, move
        mov     TILE_SUMS + 8 * (\v / PARTS)(TILE), OUT
        _each   TOKENS, \move, \v
.endm

.macro _load_sum t, v
        vmovups VL * (\v & (PARTS - 1))(OUT), SUM\v\()_\t
        add     STRIDE, OUT
.endm

.macro _store_sum t, v
        vmovups SUM\v\()_\t, VL * (\v & (PARTS - 1))(OUT)
        add     STRIDE, OUT
.endm

// A step reads `bytes` of each panel, in `turns` turns. This prefetches the share of one turn, since
// a burst of prefetches stalls the loads behind it.
.macro _prefetch turn, turns, bytes
    .if TOKENS == 1
        .set    LINES, (\bytes + 63) / 64 * PANELS
        .set    LINE, \turn * LINES / \turns
      .rept (\turn + 1) * LINES / \turns - LINE
        _each   PANELS, _prefetch_line
        .set    LINE, LINE + 1
      .endr
    .elseif \turn == 0
        _each   PANELS, _prefetch_later
        add     $(64 - \bytes), AHEAD
    .endif
.endm

.macro _prefetch_line p
    .if \p == LINE - LINE / PANELS * PANELS
        prefetcht0 LINE / PANELS * 64(PANEL\p, AHEAD)
    .endif
.endm

.macro _prefetch_later p
        prefetcht1 (PANEL\p, AHEAD)
.endm

.macro _advance p, bytes
        add     $\bytes, PANEL\p
.endm
