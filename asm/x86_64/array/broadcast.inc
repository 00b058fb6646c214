// The four ways in which `fill` and `broadcast` write bytes. These have contracts of their own.
//
// CACHING is how they store. `prefetching` asks for each line first, which Intel CPUs are slow to
// do. `streaming` uses non-temporal stores, which bypass the caches, and fences them.

        _alias  OUT, %rdx
        _alias  NEXT_OUT, %r8           // aligned to a vector
        _alias  END, %r9
    .irp n, 0, 1, 2, 3, 4, 5
        _vector V\n, \n
    .endr

// Stores the ith aligned vector from `base`.
.macro _store caching, vector, i, base
    .ifc \caching, prefetching
      .if ((\i * VL) % 64) == 0
        prefetcht0 (\i * VL)(\base)
      .endif
    .endif
    .ifc \caching, streaming
        vmovntps \vector, (\i * VL)(\base)
    .else
        vmovaps \vector, (\i * VL)(\base)
    .endif
.endm

.macro _finish_stores caching
    .ifc \caching, streaming
        sfence
    .endif
        _return
.endm

// fill_CACHING(len, pattern: u64, out)
//
//     out[i] = byte i % 8 of pattern
//
// len counts bytes. It is at least 64, and a multiple of the pattern's own period.

        _alias  PATTERN, %rsi

.macro _broadcast_pattern dst
    .if VL == 64
        vpbroadcastq PATTERN, \dst
    .else
        vmovq   PATTERN, \dst\()_X
        vpbroadcastq \dst\()_X, \dst
    .endif
.endm

.macro _fill caching
        _begin  fill_\caching
        _broadcast_pattern V0
        lea     -VL(OUT, LEN), END
        vmovups V0, (OUT)
        vmovups V0, (END)
        cmp     $(2 * VL), LEN
        jbe     L(done\@)

        // The aligned vectors between those two may start in the middle of an element.
        lea     (, OUT, 8), %ecx
        rol     %cl, PATTERN
        _broadcast_pattern V0
        lea     VL(OUT), NEXT_OUT
        and     $-VL, NEXT_OUT
        lea     (-3 * VL)(END), TMP
        cmp     TMP, NEXT_OUT
        jae     L(rest\@)
        .p2align 5, , 15
L(four\@):
    .irp i, 0, 1, 2, 3
        _store  \caching, V0, \i, NEXT_OUT
    .endr
        add     $(4 * VL), NEXT_OUT
        cmp     TMP, NEXT_OUT
        jb      L(four\@)
L(rest\@):
    .irp i, 0, 1, 2
        cmp     END, NEXT_OUT
        jae     L(done\@)
        _store  \caching, V0, 0, NEXT_OUT
        add     $VL, NEXT_OUT
    .endr
L(done\@):
        _finish_stores \caching
        _end    fill_\caching
.endm

// repeat_CACHING(len, period, out) -> done
//
//     out[i] = out[i % period]
//
// That must hold already for the first period + 256 bytes, from which it copies. period is at
// least 256, and len at least period + 512. Returns how many bytes are done: all but under 256.

        _alias  PERIOD, %rsi
        _alias  OFFSET, %rcx            // where in the period NEXT_OUT is

.macro _repeat caching
        _begin  repeat_\caching
        lea     (-4 * VL)(OUT, LEN), END
        lea     (OUT, PERIOD), TMP
        lea     VL(TMP), NEXT_OUT
        and     $-VL, NEXT_OUT
        mov     NEXT_OUT, OFFSET
        sub     TMP, OFFSET
        .p2align 5, , 15
L(four\@):
    .irp i, 0, 1, 2, 3
        vmovups (\i * VL)(OUT, OFFSET), V\i
    .endr
    .irp i, 0, 1, 2, 3
        _store  \caching, V\i, \i, NEXT_OUT
    .endr
        add     $(4 * VL), OFFSET
        mov     OFFSET, TMP
        sub     PERIOD, TMP
        cmovae  TMP, OFFSET
        add     $(4 * VL), NEXT_OUT
        cmp     END, NEXT_OUT
        jbe     L(four\@)
        mov     NEXT_OUT, %rax
        sub     OUT, %rax
        _finish_stores \caching
        _end    repeat_\caching
.endm

// repeat_held_CACHING(len, _, out) -> done
//
// `repeat` for a period that divides 192, such as three floats, from the first 256 bytes. It holds
// the period in registers, because loads would wait for stores at the same offset in other pages.
// len is at least 448.

        .set    HELD_BYTES, 192

.macro _repeat_held caching
        _begin  repeat_held_\caching
        lea     -HELD_BYTES(OUT, LEN), END
        lea     256(OUT), %rax
        and     $-VL, %rax
    .irp i, 0, 1, 2, 3, 4, 5
      .if (\i * VL) < HELD_BYTES
        vmovaps (\i * VL - HELD_BYTES)(%rax), V\i
      .endif
    .endr
        .p2align 5, , 15
L(period\@):
    .irp i, 0, 1, 2, 3, 4, 5
      .if (\i * VL) < HELD_BYTES
        _store  \caching, V\i, \i, %rax
      .endif
    .endr
        add     $HELD_BYTES, %rax
        cmp     END, %rax
        jbe     L(period\@)
        sub     OUT, %rax
        _finish_stores \caching
        _end    repeat_held_\caching
.endm

    .irp caching, cached, prefetching, streaming
        _fill   \caching
        _repeat \caching
        _repeat_held \caching
    .endr

// spread(steps, plan, out, source)
//
// Each step shuffles 16 bytes of the source into a vector, and stores that every `stride` bytes
// until `out_step` are covered. Then it moves on by `source_step` and `out_step`. So it writes up
// to a vector more than out_step, which the next step overwrites. steps is at least 1.

// The plan: Rust's `SpreadPlan`.
        .set    PLAN_SHUFFLE, 0
        .set    PLAN_SOURCE_STEP, 64
        .set    PLAN_OUT_STEP, 72
        .set    PLAN_STRIDE, 80

        _alias  STEPS, %rdi
        _alias  PLAN, %rsi
        _alias  SOURCE, %rcx
        _alias  SOURCE_STEP, %r9
        _alias  OUT_STEP, %r10
        _alias  STRIDE, %r11

.macro _shuffle_source
        _broadcast128 (SOURCE), V0
        vpshufb V1, V0, V0
        add     SOURCE_STEP, SOURCE
.endm

        _begin  spread
        vmovups PLAN_SHUFFLE(PLAN), V1
        mov     PLAN_SOURCE_STEP(PLAN), SOURCE_STEP
        mov     PLAN_OUT_STEP(PLAN), OUT_STEP
        mov     PLAN_STRIDE(PLAN), STRIDE
        cmp     $VL, OUT_STEP
        ja      L(long_step)
        .p2align 5
L(short_step):
        _shuffle_source
    .if VL == 64
        prefetcht0 (VL - 1)(OUT)
    .endif
        vmovups V0, (OUT)
        add     OUT_STEP, OUT
        dec     STEPS
        jnz     L(short_step)
        _return

        .p2align 6
L(long_step):
        _shuffle_source
        mov     OUT, TMP
        add     OUT_STEP, OUT
L(store):
        vmovups V0, (TMP)
        add     STRIDE, TMP
        cmp     OUT, TMP
        jb      L(store)
        dec     STEPS
        jnz     L(long_step)
        _return
        _end    spread
