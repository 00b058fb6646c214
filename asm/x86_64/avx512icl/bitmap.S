// bitmap_count(len, _, bytes) -> count
//
// Returns how many bits are set in len bytes. The rest of the contract is in context.inc.

#include "avx512icl/array.inc"

        _alias  BYTES, %rdx
        _vector COUNT0, 0
        _vector COUNT1, 1
        _vector X, 2

.macro _add_counts x, sum, unused
        vpaddq  \x, \sum, \sum
.endm

.macro _count_step i, unused
        _load   BYTES, \i, X
        vpopcntq X, X
        _nth    (\i%2), COUNT, COUNT0, COUNT1
        _add_counts X, COUNT
.endm

        _context u8, plain
        _begin  bitmap_count
        _zero   COUNT0
        _zero   COUNT1
        _to_end SIZE, BYTES
        _reduce_vectors 4, _count_step
        _add_counts COUNT1, COUNT0
        _fold   8, _add_counts, COUNT0, X
        vmovq   COUNT0_X, %rax
        _return
        _end    bitmap_count

        _end_of_file
