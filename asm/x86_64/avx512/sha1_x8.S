// SHA-1 of eight messages at once. Most CPUs run 256-bit instructions on more ports, or in half the
// time, so this beats 16 lanes of which half are idle.

#define V(n) %ymm##n
#include "sha1_lanes.inc"

.macro _fetch_lanes i
    .irp j, 0, 1
        mov     8*\i+32*\j(LANES), TEMP
        prefetcht0 PREFETCH_DISTANCE(TEMP,OFFSET)
    .endr
.endm

.macro _load_lanes q, i
        _load_two_lanes \q, \i
.endm

// void sha1_x8(u32 state[5][8], const u8 *const lanes[8], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state.
//
// Needs:       AVX-512 F, VL and BW; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 160 bytes of state; reads 64 * count at each lane, which may
//              overlap the others but not the state
_begin sha1_x8
        _blocks 8
        ret
_end sha1_x8

_end_of_file
