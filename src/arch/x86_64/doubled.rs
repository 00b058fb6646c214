//! Elements of 16 bytes, which the routines take as two of 8, under a mask with each bit doubled.

use core::mem::MaybeUninit;

use super::vector::RawMask;
use crate::Mask;
use crate::arch::routine::{Routine, routine};
use crate::arch::set::Set;

const BLOCK: usize = 4096;

/// The fewest bytes that `bitmap_double` takes.
const FEWEST: usize = 16;

/// Calls `routine` with each block's start and length, both in halves, and its doubled mask. A
/// block has at least two elements, if the mask has.
///
/// # Safety
///
/// `set` must run `avx2`.
#[inline(always)]
pub unsafe fn for_each_block(
    set: Set,
    mask: Mask<'_>,
    mut routine: impl FnMut(usize, usize, &RawMask),
) {
    let (mut buffer, mut start) = ([MaybeUninit::uninit(); BLOCK / 4 + 2], 0);
    while start < mask.len() {
        let left = mask.len() - start;
        let len = if left <= BLOCK + 1 { left } else { BLOCK };
        // SAFETY: the caller's promise.
        let doubled = unsafe { double(set, &mut buffer, mask.clipped(start, len)) };
        routine(2 * start, 2 * len, &RawMask::new(doubled, 2 * len));
        start += len;
    }
}

/// # Safety
///
/// `set` must run `avx2`.
#[inline]
unsafe fn double<'a>(set: Set, buffer: &'a mut [MaybeUninit<u8>], mask: Mask<'_>) -> Mask<'a> {
    /// `(len, _, out, bytes)`
    const DOUBLE: Routine<(usize, usize, *mut u8, *const u8)> = routine!("bitmap_double_avx2");

    let (bytes, shift) = mask.trimmed();
    let out = &mut buffer[..2 * bytes.len()];
    if bytes.len() >= FEWEST {
        // SAFETY: there are enough bytes, and `out` has twice as many.
        unsafe { DOUBLE.call(set, (bytes.len(), 0, out.as_mut_ptr().cast(), bytes.as_ptr())) };
    } else {
        for (pair, &byte) in out.chunks_exact_mut(2).zip(bytes) {
            let steps = [(4, 0x0f0f), (2, 0x3333), (1, 0x5555)];
            let apart =
                steps.iter().fold(u16::from(byte), |bits, (by, keep)| (bits | bits << by) & keep);
            pair.copy_from_slice(&(3 * apart).to_le_bytes().map(MaybeUninit::new));
        }
    }
    // SAFETY: either way, all of `out` is initialised.
    let out = unsafe { core::slice::from_raw_parts(out.as_ptr().cast(), out.len()) };
    Mask::new(out, 2 * shift as usize, 2 * mask.len())
}
