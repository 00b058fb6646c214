//! Kernels that read or write bitmaps. Each `out` has exactly the bytes that the result needs.

use super::arithmetic::holds;
use crate::number::sealed::Arithmetic;
use crate::operand::Source;
use crate::{Cmp, FloatOrder, Mask};

#[derive(Clone, Copy)]
pub enum Logic {
    And,
    Or,
    AndNot,
    /// Of the first operand.
    Not,
}

impl Logic {
    #[inline]
    pub fn of(self, a: u64, b: u64) -> u64 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::AndNot => a & !b,
            Self::Not => !a,
        }
    }
}

#[inline(always)]
pub fn count(mask: Mask<'_>) -> usize {
    mask.words().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub fn combine(out: &mut [u8], a: Mask<'_>, logic: Logic, b: Mask<'_>) {
    for (bytes, (a, b)) in out.chunks_mut(8).zip(a.words().zip(b.words())) {
        update_word(bytes, |_| logic.of(a, b));
    }
    if let Some(last) = out.last_mut() {
        *last &= 0xff >> (a.len().wrapping_neg() % 8);
    }
}

#[inline]
pub fn and_assign(out: &mut [u8], mask: Mask<'_>) {
    for (bytes, word) in out.chunks_mut(8).zip(mask.words()) {
        update_word(bytes, |old| old & word);
    }
}

/// Applies a bitwise function to up to eight bytes.
#[inline]
fn update_word(bytes: &mut [u8], update: impl Fn(u64) -> u64) {
    if let Some(word) = bytes.first_chunk_mut() {
        *word = update(u64::from_le_bytes(*word)).to_le_bytes();
    } else {
        for (byte, shift) in bytes.iter_mut().zip((0..64).step_by(8)) {
            *byte = (update(u64::from(*byte) << shift) >> shift) as u8;
        }
    }
}

#[inline(always)]
pub fn compare<T: Arithmetic>(
    out: &mut [u8],
    a: &[T],
    cmp: Cmp,
    b: Source<'_, T>,
    order: FloatOrder,
) {
    for (index, (bytes, a)) in out.chunks_mut(8).zip(a.chunks(64)).enumerate() {
        // Results as bytes first, which is a loop that compilers vectorise.
        let (b, mut results) = (b.slice(64 * index, a.len()), [[0; 8]; 8]);
        for (i, (result, &a)) in results.as_flattened_mut().iter_mut().zip(a).enumerate() {
            *result = u8::from(holds(a, cmp, b.at(i, a), order));
        }
        for (byte, eight) in bytes.iter_mut().zip(results) {
            const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
            *byte = (u64::from_le_bytes(eight).wrapping_mul(GATHER_LOW_BITS) >> 56) as u8;
        }
    }
}
