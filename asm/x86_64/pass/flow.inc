// Stages that move tiles and truths, and the one that ends a tile.

// next(truth): ends the call if any row has failed, and returns the tile's first row. Otherwise it
// goes IMM0 bytes back for the next tile, until it reaches row IMM1, and returns that.
        _stage  next, 0
        mov     STEP_TRUTH(STEP), %ecx
        mov     (TRUTHS, %rcx, 8), %rdx
        and     8(TRUTHS), %rdx
        jnz     L(stop)
        mov     STEP_IMM0(STEP), %rcx
        _next_tile L(stop)
        _end    pass_next

// skip(truth): goes on to the next step if any row has the truth. Otherwise it ends the tile as `next` does.
        _stage  skip, 0
        mov     STEP_TRUTH(STEP), %ecx
        mov     (TRUTHS, %rcx, 8), %rdx
        and     8(TRUTHS), %rdx
        jnz     L(go_on)
        mov     STEP_IMM0(STEP), %rcx
        _next_tile L(skipped_last)
L(go_on):
        _end_stage skip

// prefetch: asks for an operand's next tile, which need not exist. It is a multiple of 256 bytes.
        _stage  prefetch, 0
        mov     STEP_OPERANDS(STEP), %eax
        mov     PLACE_TILE_BYTES(PLACES, %rax), %rcx
        lea     64(ROW), %rdx
        imul    %rcx, %rdx
        shr     $6, %rdx
        add     PLACE_BASE(PLACES, %rax), %rdx
L(lines):
    .irp line, 0, 1, 2, 3
        prefetcht0 64 * \line(%rdx)
    .endr
        add     $256, %rdx
        sub     $256, %rcx
        ja      L(lines)
        _end_stage prefetch

// turn: moves a slot on by a tile, and back by IMM0 bytes if that takes it IMM1 or more past TRUTHS.
        _stage  turn, 0
        mov     STEP_OPERANDS(STEP), %eax
        mov     PLACE_BASE(PLACES, %rax), %rcx
        add     PLACE_TILE_BYTES(PLACES, %rax), %rcx
        mov     %rcx, %rdx
        sub     STEP_IMM0(STEP), %rdx
        mov     STEP_IMM1(STEP), %r11
        add     TRUTHS, %r11
        cmp     %r11, %rcx
        cmovae  %rdx, %rcx
        mov     %rcx, PLACE_BASE(PLACES, %rax)
        _end_stage turn

// load: operand -> tile
// store: tile -> operand
// stream: the same, past the caches if the operand is aligned to 16 bytes. The caller fences.
// select: tile, operand, truth -> tile, from the operand where the truth is clear

.macro _load i, unused
        vmovups OPERAND(\i), X
.endm

.macro _store i, unused
        vmovups X, OPERAND(\i)
.endm

.macro _stream i, unused
        vmovntps X_X, OPERAND(\i)
    .irp part, 1, 2, 3
      .if (16 * \part) < VL
        _extract128 \part, X, T0_X
        vmovntps T0_X, 16 * \part + OPERAND(\i)
      .endif
    .endr
.endm

.macro _select i, unused
        vmovups OPERAND(\i), T0
        _keep_live T0
.endm

.macro _moves type, size
        _convert load_\type, \size, \size, _load

        _stage  store_\type, \size
        _operand \size
        _each   1, 0, _store
        _end_output store_\type

        _stage  stream_\type, \size
        _operand \size
        test    $15, %al
        jnz     L(misaligned\@)
        _each   1, 0, _stream
        _continue_output
L(misaligned\@):
        _each   1, 0, _store
        _end_output stream_\type

    .if \size < 16
        _stage  select_\type, \size
        _operand \size
        _take_truth
        _each_masked 1, _select
        _end_stage select_\type
    .endif
.endm

        _moves  u8, 1
        _moves  u16, 2
        _moves  u32, 4
        _moves  u64, 8
        _moves  u128, 16

// and: word IMM0 -> truth
        _stage  and, 0
        mov     STEP_IMM0(STEP), %rdx
        mov     (TRUTHS, %rdx, 8), %rdx
        _give_truth
        _end_stage and

// any: words -> truth, where any holds. Bit n of IMM0, which is not zero, stands for word IMM1 + n.
        _stage  any, 0
        mov     STEP_IMM0(STEP), %rcx
        mov     STEP_IMM1(STEP), %rax
        lea     (TRUTHS, %rax, 8), %r11
        xor     %edx, %edx
L(word):
        tzcnt   %rcx, %rax
        or      (%r11, %rax, 8), %rdx
        blsr    %rcx, %rcx
        jnz     L(word)
        _give_truth
        _end_stage any

// load_bits: a bitmap -> truth
        _stage  load_bits, 0
        _operand 0
        mov     (%rax), %rdx
        _give_truth
        _end_stage load_bits

// load_shifted_bits: a bitmap that starts at bit IMM0, from 1 to 7 -> truth. It reads nine bytes.
        _stage  load_shifted_bits, 0
        _operand 0
        mov     STEP_IMM0(STEP), %ecx
        shrx    %rcx, (%rax), %rdx
        shrx    %rcx, 1(%rax), %rax
        shl     $8, %rax
        or      %rax, %rdx
        _give_truth
        _end_stage load_shifted_bits

// store_bits: truth -> a bitmap
        _stage  store_bits, 0
        _operand 0
        _take_truth
        mov     %rdx, (%rax)
        _end_output store_bits
