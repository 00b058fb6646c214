// Stages that move tiles and truths, and the one that ends a tile.

// next(truth): returns if any row has the truth, which is that it failed. Otherwise it ends the tile.
        _stage  next, 0
        _take_truth
        jnz     L(stop)
        _next_tile L(stop)
        _end    pass_next

// skip(truth): goes on to the next step if any row has the truth. Otherwise it ends the tile.
        _stage  skip, 0
        _take_truth
        jnz     L(go_on)
        _next_tile L(skipped_last)
L(go_on):
        _end_stage skip

// jump(truth): goes on to the next step if any row has the truth, and otherwise to the step at IMM0.
        _stage  jump, 0
        _take_truth
        jnz     L(wanted)
        mov     STEP_IMM0(STEP), STEP
        jmp     *(STEP)
L(wanted):
        _end_stage jump

// pause(truth): returns if any row has the truth, for Rust to do this step and call the next. The tile
// and LATEST are then lost.
        _stage  pause, 0
        _take_truth
        jz      L(unwanted)
        _stop
L(unwanted):
        _end_stage pause

// prefetch: asks for an operand's next tile, which need not exist. It is a multiple of 256 bytes.
        _stage  prefetch, 0
        _operand
        mov     STEP_STRIDE(STEP), %rcx
        add     %rcx, %rax
L(lines):
    .irp line, 0, 1, 2, 3
        prefetcht0 64 * \line(%rax)
    .endr
        add     $256, %rax
        sub     $256, %rcx
        ja      L(lines)
        _end_stage prefetch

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

// Takes the truth of a `select`, and ends the stage if that is the same in every row.
.macro _take_mixed_truth unused
        _take_truth
        jnz     L(some\@)
        _each   0, 1, _load
L(all\@):
        _continue
L(some\@):
        cmp     $-1, %rdx
        je      L(all\@)
.endm

.macro _moves type, size
        _convert load_\type, \size, \size, _load

        _stage  store_\type, \size
        _operand
        _each_lane 1, 0, _store
        _end_output store_\type

        _stage  stream_\type, \size
        _operand
        test    $15, %al
        jnz     L(misaligned\@)
        _each_lane 1, 0, _stream
        _continue_output
L(misaligned\@):
        _each_lane 1, 0, _store
        _end_output stream_\type

    .if \size < 16
        _stage  select_\type, \size
        _operand
        _take_mixed_truth
        _each_masked 1, _select
        _end_stage select_\type
    .endif
.endm

        _moves  u8, 1
        _moves  u16, 2
        _moves  u32, 4
        _moves  u64, 8
        _moves  u128, 16

// and: words IMM0 and IMM1 -> truth. FLIP negates the first, and STRIDE the second.
        _stage  and, 0
        mov     STEP_IMM0(STEP), %rdx
        mov     STEP_IMM1(STEP), %rax
        mov     (TRUTHS, %rdx, 8), %rdx
        mov     (TRUTHS, %rax, 8), %rax
        xor     STEP_FLIP(STEP), %rdx
        xor     STEP_STRIDE(STEP), %rax
        and     %rax, %rdx
        _keep_truth
        _end_stage and

// load_bits: a bitmap -> truth
        _stage  load_bits, 0
        _operand
        mov     (%rax), %rdx
        _give_truth
        _end_stage load_bits

// load_shifted_bits: a bitmap that starts at bit IMM0, from 1 to 7 -> truth. It reads nine bytes.
        _stage  load_shifted_bits, 0
        _operand
        mov     STEP_IMM0(STEP), %ecx
        shrx    %rcx, (%rax), %rdx
        shrx    %rcx, 1(%rax), %rax
        shl     $8, %rax
        or      %rax, %rdx
        _give_truth
        _end_stage load_shifted_bits

// store_bits: truth -> a bitmap
        _stage  store_bits, 0
        _operand
        _take_truth
        mov     %rdx, (%rax)
        _end_output store_bits
