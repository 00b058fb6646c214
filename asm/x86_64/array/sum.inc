// Sums and dot products. A sum may prefetch `ahead` bytes on. The rest of each contract is in
// context.inc.

        _alias  VALUES, %rdx
        _alias  OTHERS, %rcx
        _alias  EARLIER, %rcx
        _alias  TOTAL_OUT, %rcx
        _alias  AHEAD, %r8
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        _vector SUM\n, \n
    .endr
        _vector X, 8
        _vector ZERO, 9

// sum_FLOAT_MASKING(len, mask, values, earlier, ahead) -> bits
//
// Returns the sum of the live values, in the order that src/reference/sum.rs defines for one block:
// 256 bytes of lanes, by position, then folded in halves. Unless it is null, `earlier` points to a
// vector of values that come just before them, behind zeros. `f32_as_f64` widens each value, and is
// otherwise `f64`.
//
// Outside the unrolled loop the accumulators rotate, so that the next one is always SUM0. They
// need not rotate back, because folding in halves pairs the same lanes after any rotation. For the
// same reason, `earlier` can go in the last accumulator.

        .set    FLOAT_SUMS, 256 / VL

#if VL == 32
        _vector ROTATION, 9             // ZERO, which is not needed again
        _constant rotations
        .long   0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7
#endif

.macro _add_floats x, sum, unused
        _fp     vadd, \x, \sum, \sum
.endm

.macro _float_sum_step i, size
    .if MASKED
        _read_ahead AHEAD, \i, \size
    .endif
        .set    ADD_IS_MASKED, (VL == 64) && MASKED && (PHASE == UNROLLED) // which spares the blend
    .if \size < SIZE
        _load_widened VALUES, \i, X
      .if !ADD_IS_MASKED && (MASKED || ((VL == 32) && (PHASE == FINAL)))
        _blend  X, ZERO, X
      .endif
    .elseif ADD_IS_MASKED
        _load   VALUES, \i, X
    .else
        _load_live VALUES, \i, ZERO, X
    .endif
#if VL == 32
    .if PHASE == FINAL                  // the TMP new values are on top; their lanes are at the bottom
        neg     TMP
        lea     rotations + VL(%rip), WORD
        vmovdqu (WORD, TMP, SIZE), ROTATION
        vpermd  X, ROTATION, X
    .endif
#endif
    .if PHASE == SINGLE
        _add_floats SUM0, X
      .if FLOAT_SUMS == 4
        _shift_down SUM0, SUM1, SUM2, SUM3, X
      .else
        _shift_down SUM0, SUM1, SUM2, SUM3, SUM4, SUM5, SUM6, SUM7, X
      .endif
    .elseif ADD_IS_MASKED
        _fp     vadd, X, SUM\i, SUM\i{%k1}
    .else
        _add_floats X, SUM\i
    .endif
.endm

// Each register takes the value of the next.
.macro _shift_down first, second, rest:vararg
        vmovaps \second, \first
    .ifnb \rest
        _shift_down \second, \rest
    .endif
.endm

.macro _float_sum name, type, size, masking
        _context \type, \masking
        _begin  sum_\name\()_\masking
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      .if \n < FLOAT_SUMS
        _zero   SUM\n
      .endif
    .endr
        _zero   ZERO
        test    EARLIER, EARLIER
        jz      L(started\@)
        _nth    (FLOAT_SUMS/4-1), LAST_SUM, SUM3, SUM7
        _add_floats (EARLIER), LAST_SUM
L(started\@):
        _to_end \size, VALUES
    .if MASKED
        _aim_ahead AHEAD, VALUES
    .endif
        _each_vector FLOAT_SUMS, _float_sum_step, \size
    .if FLOAT_SUMS == 8
        _add_floats SUM4, SUM0
        _add_floats SUM5, SUM1
        _add_floats SUM6, SUM2
        _add_floats SUM7, SUM3
    .endif
        _add_floats SUM2, SUM0
        _add_floats SUM3, SUM1
        _add_floats SUM1, SUM0
        _fold   SIZE, _add_floats, SUM0, X
        vmovq   SUM0_X, %rax
        _return
        _end    sum_\name\()_\masking
.endm

// sum_four_FLOAT_MASKING(_, mask, values, lanes, ahead)
//
// Adds four whole blocks, each to its own 256 bytes at `lanes`, which it does not fold. It takes a
// step of each by turns, for the reason in `_steps_in_streams`. It may read eight bytes past the mask's.

        .set    FLOAT_BLOCK, 4096
        _alias  BLOCK_LANES, %rcx

.macro _four_float_sums name, type, size, masking
        _context \type, \masking
        _plan_steps FLOAT_SUMS
        _begin  sum_four_\name\()_\masking
        _zero   ZERO
        xor     I, I
    .if MASKED
        _aim_ahead AHEAD, VALUES
        _open_mask
        _prepare_unrolled_lanes
    .endif
        .p2align 5, , 15
L(turn\@):
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      .if \n < FLOAT_SUMS
        vmovups (\n * VL)(BLOCK_LANES), SUM\n
      .endif
    .endr
        _step   _float_sum_step, \size
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      .if \n < FLOAT_SUMS
        vmovups SUM\n, (\n * VL)(BLOCK_LANES)
      .endif
    .endr
        add     $256, BLOCK_LANES
        _advance FLOAT_BLOCK
        cmp     $(4 * FLOAT_BLOCK), I
        jb      L(turn\@)
        sub     $(4 * 256), BLOCK_LANES
        _advance (STEP-4*FLOAT_BLOCK)
        cmp     $FLOAT_BLOCK, I
        jb      L(turn\@)
        _return
        _end    sum_four_\name\()_\masking
.endm

// sum_INTEGER_MASKING(len, mask, values, total, ahead)
//
// Stores the exact sum of the live values to the i128 at `total`. len is at most 65,536.
//
// Bytes and signed words widen as they are added. Other types never widen: WRAPPED adds up the lanes and
// wraps, and HIGH adds up the high half of each lane. The low halves' sum is small enough to be
// recovered from those two.

    .irp n, 0, 1, 2, 3
        _vector HIGH\n, \n
    .endr
        _vector WRAPPED0, 4
        _vector WRAPPED1, 5
        _vector ONE_BYTES, 6
        _vector ONES, 7

        _constant ones, 8
        .quad   0x0101010101010101, 0x0001000100010001, 0x0000000100000001, 1

.macro _add_integers x, sum, unused
    .if SIZE == 8
        vpaddq  \x, \sum, \sum
    .else
        vpaddd  \x, \sum, \sum
    .endif
.endm

.macro _integer_sum_step i, unused
        _read_ahead AHEAD, \i
        _load_live VALUES, \i, ZERO, X
    .if SPLIT
        _nth    (\i%2), WRAPPED, WRAPPED0, WRAPPED1
        _add_integers X, WRAPPED
    .endif
    .if (SIZE == 1) && (KIND == UNSIGNED)
        vpsadbw ZERO, X, X
    .elseif SIZE == 1
        vpmaddubsw X, ONE_BYTES, X
        vpmaddwd ONES, X, X
    .elseif !SPLIT
        vpmaddwd ONES, X, X
    .elseif (SIZE < 8) && (KIND == UNSIGNED)
        vpsrld  $16, X, X
    .elseif SIZE < 8
        vpsrad  $16, X, X
    .elseif KIND == UNSIGNED
        vpsrlq  $32, X, X
    .elseif VL == 64
        vpsraq  $32, X, X
    .else                               // AVX2 has no vpsraq, but this multiply extends the sign
        vpsrlq  $32, X, X
        vpmuldq ONES, X, X
    .endif
        _nth    (\i%4), HIGH, HIGH0, HIGH1, HIGH2, HIGH3
        _add_integers X, HIGH
.endm

.macro _open_integer_sums unused
    .irp sum, HIGH1, HIGH2, HIGH3, WRAPPED1
        _zero   \sum
    .endr
.endm

.macro _close_integer_sums unused
        _add_integers HIGH1, HIGH0
        _add_integers HIGH3, HIGH2
        _add_integers HIGH2, HIGH0
    .if SPLIT
        _add_integers WRAPPED1, WRAPPED0
    .endif
.endm

// Sets the general register `dst` to the sum of a vector's lanes, extended by the type's sign.
.macro _lane_total sum, dst
    .if SIZE == 8
        _fold   8, _add_integers, \sum, X
        vmovq   \sum\()_X, \dst
    .else
        _fold   4, _add_integers, \sum, X
        vmovd   \sum\()_X, %eax
      .if KIND == SIGNED
        cltq
      .endif
        mov     %rax, \dst
    .endif
.endm

.macro _integer_sum type, masking
        _context \type, \masking
        .set    SPLIT, (SIZE >= 4) || ((SIZE == 2) && (KIND == UNSIGNED))
        _begin  sum_\type\()_\masking
    .irp sum, HIGH0, WRAPPED0, ZERO
        _zero   \sum
    .endr
    .if (KIND == SIGNED) && (SIZE <= 2)
        vpbroadcastq ones(%rip), ONE_BYTES
        vpbroadcastq ones + 8(%rip), ONES
    .elseif (KIND == SIGNED) && (SIZE == 8) && (VL == 32)
        _splat  SIZE, ones, ONES
    .endif
        _to_end SIZE, VALUES
        _aim_ahead AHEAD, VALUES
        _reduce_vectors 8, _integer_sum_step, _open_integer_sums, _close_integer_sums

        _lane_total HIGH0, %rdx
    .if SPLIT
        _lane_total WRAPPED0, %rsi
    .endif

    .if SIZE == 8                       // (high << 32) + low, whose low word is the wrapped sum
        mov     %rdx, %rax
        shl     $32, %rax
        sar     $32, %rdx
        cmp     %rax, %rsi              // borrows if adding `low` carried
        adc     $0, %rdx
        mov     %rsi, %rax
    .else
        mov     %rdx, %rax
      .if SPLIT
        shl     $16, %rdx
        sub     %edx, %esi              // low
        .if SIZE == 2                   // the halves of a lane are elements of equal weight
        add     %rsi, %rax
        .else
        lea     (%rdx, %rsi), %rax
        .endif
      .endif
        cqto
    .endif
        mov     %rax, (TOTAL_OUT)
        mov     %rdx, 8(TOTAL_OUT)
        _return
        _end    sum_\type\()_\masking
.endm

    .irp masking, plain, masked
        _float_sum f32, f32, 4, \masking
        _float_sum f64, f64, 8, \masking
        _float_sum f32_as_f64, f64, 4, \masking
        _four_float_sums f32, f32, 4, \masking
        _four_float_sums f64, f64, 8, \masking
      .irp type, INTEGER_TYPES
        _integer_sum \type, \masking
      .endr
    .endr

// dot_i8(len, _, a, b) -> i32
//
// Returns the sum of a[i] * b[i]. len is at most 65,536.
//
// vpmaddubsw wants one side unsigned, so a = (a & 0x7f) - (a & 0x80). Neither product saturates,
// and their difference fits a word if taken as the negative of the true one.

        _vector A_LOW, 4
        _vector A_SIGN, 5
        _vector SIGN_BITS, 6
        _vector MINUS_ONES, 7

.macro _dot_step i, unused
        _load_live VALUES, \i, ZERO, A_SIGN
        _load   OTHERS, \i, X
        _andn   A_SIGN, SIGN_BITS, A_LOW
        _and    A_SIGN, SIGN_BITS, A_SIGN
        vpmaddubsw X, A_LOW, A_LOW
        vpmaddubsw X, A_SIGN, A_SIGN
        vpsubw  A_LOW, A_SIGN, X
        vpmaddwd MINUS_ONES, X, X
        vpaddd  X, SUM\i, SUM\i
.endm

        _context i8, plain
        _begin  dot_i8
    .irp sum, SUM0, SUM1, ZERO
        _zero   \sum
    .endr
        _splat  SIZE, sign_bit, SIGN_BITS
        _splat  SIZE, all_bits, MINUS_ONES
        _to_end SIZE, VALUES, OTHERS
        _reduce_vectors 2, _dot_step
        vpaddd  SUM1, SUM0, SUM0
        _fold   4, _add_integers, SUM0, X
        vmovd   SUM0_X, %eax
        _return
        _end    dot_i8
