// Stages that go row by row, through the parked tile: what no vector instruction does.

#define LEFT(offset) (PARKING+(offset))(TRUTHS,%rcx)
#define RIGHT(offset) (offset)(%r10,%rcx)

// Emits `body offset, arg` for each row, last to first, where LEFT and RIGHT address it in the tile
// and in the operand, which it moves from rax to r10. The body has rax, rdx and r11, and may shift one
// bit into r11 with `adc`.
.macro _rows body, arg=0, unroll=4
        vmovq   LATEST, K3_X
        mov     %rax, %r10
        mov     $((64 - \unroll) * SIZE), %ecx
        .p2align 5, , 15
L(rows\@):
    .irp row, 3, 2, 1, 0
      .if \row < \unroll
        \body   (\row*SIZE), \arg
      .endif
    .endr
        sub     $(\unroll * SIZE), %ecx
        jae     L(rows\@)
        vmovq   K3_X, LATEST
.endm

// Shifts a condition into r11. Clobbers rax.
.macro _note condition
        set\condition %al
        movzbl  %al, %eax
        lea     (%rax, %r11, 2), %r11
.endm

.macro _give_notes
        mov     %r11, %rdx
        _give_truth
.endm

// mul_overflows: tile, operand -> truth. Most numbers fit 32 bits, which vectors can tell.

.macro _or_magnitudes i, unused
    .if KIND == SIGNED
        vpaddq  X, K0, T0
        vpaddq  OPERAND(\i), K0, T1
        _or     T1, T0, T0
    .else
        _or     OPERAND(\i), X, T0
    .endif
        _or     T0, K1, K1
.endm

.macro _mul_overflows_row at, unused
        mov     LEFT(\at), %rax
    .if KIND == SIGNED
        imul    RIGHT(\at), %rax
    .else
        mulq    RIGHT(\at)
    .endif
        adc     %r11, %r11
.endm

.macro _mul_overflows type
        _typed_stage mul_overflows, \type
        _operand
    .if KIND == SIGNED
        _fill_with 0x80000000, K0
    .endif
        _xor    K1, K1, K1
        _each   1, 0, _or_magnitudes
        vpsrlq  $32, K1, K1
        xor     %r11d, %r11d
        _test   K1, K1
        jz      L(small\@)
        _park
        _rows   _mul_overflows_row
L(small\@):
        _give_notes
        _end_stage mul_overflows_\type
.endm

        _mul_overflows i64
        _mul_overflows u64
