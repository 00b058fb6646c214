// Stages that add a tile's live rows to the totals in a slot: tile, truth -> operand.

// Jumps to `label` if the truth, which it takes, is that of every row. It looks at the step first,
// because a real truth that is often full would be mispredicted.
.macro _take_truth_or_jump label
        _take_truth
        and     STEP_STALE(STEP), %ecx
        cmp     $1, %ecx
        jne     L(masked\@)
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

.macro _add_integers i, x
        vpaddq  \x, K1, K1
    .if KIND == SIGNED
        vpsrad  $16, \x, T0
    .else
        vpsrld  $16, \x, T0
    .endif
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
        _slot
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

        _stage  count, 0
        _slot
        _take_truth
        popcnt  %rdx, %rdx
        add     %rdx, (%rax)
        _end_stage count
