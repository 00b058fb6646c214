// Stages that add a tile's live rows to totals: tile, truth -> totals.

// Takes the truth, notes past the lanes that its rows were seen, and jumps to `label` if that is every
// row. It looks at the step first, because a real truth that is often full would be mispredicted.
.macro _take_truth_or_jump label
        _take_truth
        or      %rdx, 256(%rax)
        test    %ecx, %ecx
        jnz     L(masked\@)
        cmp     $-1, %rdx
        je      \label
L(masked\@):
.endm

// Floats have the 256 bytes of lanes that src/reference/sum.rs defines.

#define LANES_OF(i) OPERAND((i)%(256/VL))

// Emits `add args, sums` for vector `i`. Where the lanes are four vectors, they stay in registers.
.macro _into_lanes i, add, args:vararg
    .if (VL == 32) || ((\i % 4) == 0)
        _alias  SUMS, T1
    .elseif (\i % 4) == 1
        _alias  SUMS, K1
    .elseif (\i % 4) == 2
        _alias  SUMS, K2
    .else
        _alias  SUMS, K3
    .endif
    .if (VL == 32) || (\i < 4)
        vmovaps LANES_OF(\i), SUMS
    .endif
        \add    \args, SUMS
    .if (VL == 32) || (\i >= (VECTORS - 4))
        vmovaps SUMS, LANES_OF(\i)
    .endif
.endm

.macro _add_all x, sums
        _fp     vadd, \x, \sums, \sums
.endm

.macro _add_floats i, x
        _into_lanes \i, _add_all, \x
.endm

.macro _add_live_floats i, unused
        _into_lanes \i, _add_live, K0
.endm

// Integers have a line of wrapping sums, and a line in which each odd dword sums the top 16 bits.
// Over 65,536 rows or fewer, the rest adds up to less than a word, so those two give the total.

.macro _top_bits x, dst
    .if KIND == SIGNED
        vpsrad  $16, \x, \dst
    .else
        vpsrld  $16, \x, \dst
    .endif
.endm

.macro _add_integers i, x
        vpaddq  \x, K1, K1
        _top_bits \x, T0
        vpaddd  T0, K2, K2
.endm

.macro _add_live_integers i, unused
        _only_live K0, T0
        _add_integers \i, T0
.endm

.macro _keep_totals what
    .ifc \what, integers
        vmovaps K1, (%rax)
        vmovaps K2, 64(%rax)
    .endif
.endm

.macro _sum type, what
        _typed_stage sum, \type
        _totals
    .ifc \what, integers
        vmovaps (%rax), K1
        vmovaps 64(%rax), K2
    .endif
        _take_truth_or_jump L(whole\@)
        _xor    K0, K0, K0
        _each_masked 0, _add_live_\what
        _keep_totals \what
        _continue_output
L(whole\@):
        _each   1, 0, _add_\what, X
        _keep_totals \what
        _end_output sum_\type
.endm

        _sum    f32, floats
        _sum    f64, floats
        _sum    i64, integers
        _sum    u64, integers

// sum_by: tile, keys, truth -> totals. It has such totals for each of four groups, of which
// the first has the key IMM0. The keys are bytes. The top bits are summed only if a row has any.

.macro _or_tile i, unused
        _or     X, K0, K0
.endm

.macro _add_wrapping i, unused
        _add_to_groups \i, X
.endm

.macro _add_tops i, unused
        _top_bits X, T1
        vpsrlq  $32, T1, T1
        vpsllq  $32, T1, T1
        _add_to_groups \i, T1
.endm

.macro _into_groups line, body
    .irp group, 0, 1, 2, 3
        vmovaps 128 * \group + 64 * \line(%rax), K\group
    .endr
        _each   1, 0, \body
    .irp group, 0, 1, 2, 3
        vmovaps K\group, 128 * \group + 64 * \line(%rax)
    .endr
.endm

.macro _sum_by type
        _typed_stage sum_by, \type
        _operand
        _take_truth
        _find_groups
        _totals
        _xor    K0, K0, K0
        _each   1, 0, _or_tile
    .if VL == 32
        vpsrlq  $29, K0, K1
        _test   K1, K1
        jnz     L(wide\@)
        _add_dwords_to_groups %rax
        _continue
L(wide\@):
    .endif
        vpsrlq  $48, K0, K0
        _test   K0, K0
        setnz   %cl
        _into_groups 0, _add_wrapping
        test    %cl, %cl
        jnz     L(large\@)
        _continue
L(large\@):
        _into_groups 1, _add_tops
        _end_stage sum_by_\type
.endm

        _sum_by i64
        _sum_by u64

// count_by: keys, truth -> totals, which are a word for each of those groups.
        _stage  count_by, 0
        _operand
        _take_truth
        _prepare_groups
        _totals
    .irp group, 0, 1, 2, 3
        _rows_of_group \group
        popcnt  %rcx, %rcx
        add     %rcx, 8 * \group(%rax)
    .endr
        _end_stage count_by

// count: truth -> totals, which are one word.
        _stage  count, 0
        _totals
        _take_truth
        popcnt  %rdx, %rdx
        add     %rdx, (%rax)
        _end_stage count
