// SHA-1 of 16 messages at once.
//
// A round waits for a rotation and an addition. Where each takes two cycles, as on Zen 5, a block
// takes at least 320. A second group of 16 would fill the gaps, but it needs 15 KB of code, and
// there it is faster only on long messages that were already in cache.

#define V(n) %zmm##n
#include "sha1_lanes.inc"

// Quarter q of the blocks of lanes i, i+4, i+8 and i+12.
#define QUARTERS(q, i)  (256 * (q) + 64 * (i))(%rsp)

// Loads each lane's block whole, and sorts its quarters onto the stack. Lanes a multiple of 4 KiB
// apart share a cache set, so a line may not last for a second load.
.macro _fetch_lanes i
    .irp j, 0, 1, 2, 3
        mov     8*\i+32*\j(LANES), TEMP
        vmovdqu32 (TEMP,OFFSET), X\j
        prefetcht0 PREFETCH_DISTANCE(TEMP,OFFSET)
    .endr
        vshufi32x4 $0x44, X1, X0, X4
        vshufi32x4 $0xee, X1, X0, X0
        vshufi32x4 $0x44, X3, X2, X1
        vshufi32x4 $0xee, X3, X2, X3
        vshufi32x4 $0x88, X3, X0, X2
        vshufi32x4 $0xdd, X3, X0, X3
        vshufi32x4 $0x88, X1, X4, X0
        vshufi32x4 $0xdd, X1, X4, X1
    .irp q, 0, 1, 2, 3
        vmovdqa32 X\q, QUARTERS(\q, \i)
    .endr
.endm

.macro _load_lanes q, i
        vmovdqa32 QUARTERS(\q, \i), X\i
.endm

// void sha1_x16(u32 state[5][16], const u8 *const lanes[16], usize count)
//
// Compresses `count` blocks at lanes[i] into column i of the state.
//
// Needs:       AVX-512 F and BW; count > 0
// Arguments:   rdi, rsi, rdx
// Memory:      reads and writes 320 bytes of state; reads 64 * count at each lane, which may
//              overlap the others but not the state
// Stack:       up to 1,080 bytes
_begin sha1_x16
        _open_frame (16*64)
        _blocks 16
        _close_frame
        ret
_end sha1_x16

_end_of_file
