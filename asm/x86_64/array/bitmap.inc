// Operations on bitmaps, whose elements here are bytes. The rest of each contract is in context.inc.

        _context u8, plain

// bitmap_OP(len, a_shift: u32, out, a, b, b_shift: u32)
//
//     out = (a >> a_shift) OP (b >> b_shift)
//
// The shifts are 0 to 7 bits. Writes len bytes and reads as many of each input, and one more
// unless both shifts are 0. `a` may be `out` only if a_shift is 0. `not` ignores b.

        _alias  A_SHIFT, %esi
        _alias  OUT, %rdx
        _alias  A, %rcx
        _alias  B, %r8
        _alias  B_SHIFT, %r9d
        _vector RESULT, 0
        _vector VB, 1
        _vector A_DOWN, 2
        _vector A_UP, 3
        _vector B_DOWN, 4
        _vector B_UP, 5
        _vector NEXT, 6

.macro _shift_counts shift, down, up
        vmovd   \shift, \down\()_X
        neg     \shift
        add     $8, \shift
        vmovd   \shift, \up\()_X
        vpbroadcastq \down\()_X, \down
        vpbroadcastq \up\()_X, \up
.endm

// Shifting a qword loses its top bits, which a load from one byte later supplies.
.macro _load_bits shifted, array, i, down, up, dst
        _load   \array, \i, \dst
    .if \shifted
        _load   \array, \i, NEXT, skew=1
        vpsrlvq \down, \dst, \dst
        vpsllvq \up, NEXT, NEXT
        _or     NEXT, \dst, \dst
    .endif
.endm

.macro _bitmap_step i, lanes, instruction, binary, shifted
    .if \binary
        _load_bits \shifted, B, \i, B_DOWN, B_UP, VB
    .endif
    .if \shifted || (PHASE == FINAL)
        _load_bits \shifted, A, \i, A_DOWN, A_UP, RESULT
        \instruction RESULT, VB, RESULT
    .else
        \instruction AT(A, SIZE, \i), VB, RESULT
    .endif
.endm

.macro _bitmap name, instruction, binary
        _begin  bitmap_\name
        _to_end SIZE, OUT, A, B
    .if !\binary
        _splat  SIZE, all_bits, VB
    .endif
        mov     A_SHIFT, TMP32
        or      B_SHIFT, TMP32
        jnz     L(shifted\@)
        _map    OUT, RESULT, 4, _bitmap_step, \instruction, \binary, 0
        _return
L(shifted\@):
        _shift_counts A_SHIFT, A_DOWN, A_UP
    .if \binary
        _shift_counts B_SHIFT, B_DOWN, B_UP
    .endif
        _map    OUT, RESULT, 2, _bitmap_step, \instruction, \binary, 1
        _return
        _end    bitmap_\name
.endm

        _bitmap and, _and, binary=1
        _bitmap or, _or, binary=1
        _bitmap and_not, _andn, binary=1
        _bitmap not, _xor, binary=0

// bitmap_count(len, _, bytes) -> count
//
// Returns how many bits are set in len bytes. It looks up each nibble with vpshufb.

        _alias  BYTES, %rdx
        _vector COUNT, 0
        _vector PARTIAL, 1              // a step's count, in bytes
        _vector X, 2
        _vector HIGH, 3
        _vector TABLE, 4
        _vector NIBBLE, 5
        _vector ZERO, 6

        _constant nibble_counts, 16
        .byte   0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4
        .fill   8, 1, 0x0f

.macro _add_counts x, sum, unused
        vpaddq  \x, \sum, \sum
.endm

.macro _count_step i, unused
        _load_live BYTES, \i, ZERO, X
        vpsrlw  $4, X, HIGH
        _and    NIBBLE, X, X
        _and    NIBBLE, HIGH, HIGH
        vpshufb X, TABLE, X
        vpshufb HIGH, TABLE, HIGH
    .if \i == 0
        vpaddb  X, HIGH, PARTIAL
    .else
        vpaddb  X, HIGH, X
        vpaddb  X, PARTIAL, PARTIAL
    .endif
    .if (PHASE != UNROLLED) || (\i == (UNROLL - 1))
        vpsadbw ZERO, PARTIAL, PARTIAL
        _add_counts PARTIAL, COUNT
    .endif
.endm

        _begin  bitmap_count
        _zero   COUNT
        _zero   ZERO
        _broadcast128 nibble_counts(%rip), TABLE
        vpbroadcastq nibble_counts + 16(%rip), NIBBLE
        _to_end SIZE, BYTES
        _reduce_vectors 4, _count_step
        _fold   8, _add_counts, COUNT, X
        vmovq   COUNT_X, %rax
        _return
        _end    bitmap_count
