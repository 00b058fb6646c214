//! Kernels whose output positions differ from their input's.

use bytemuck::Pod;

use super::arithmetic::{Arithmetic, Position};
use crate::Mask;
use crate::operand::{Column, Source};

/// `out` has exactly the length of what is kept.
#[inline]
pub fn filter<T: Pod>(out: &mut [T], values: &[T], mask: Mask<'_>) {
    let mut slots = out.iter_mut();
    for (block, mut word) in values.chunks(64).zip(mask.words()) {
        for slot in slots.by_ref().take(word.count_ones() as usize) {
            *slot = block[word.trailing_zeros() as usize];
            word &= word - 1;
        }
    }
}

#[inline]
pub fn gather<T: Pod, I: Position>(out: &mut [T], values: &[T], indices: Column<'_, I>) {
    if indices.mask.is_some() {
        out.fill(T::zeroed());
    }
    indices.live().for_each(|(i, index)| out[i] = values[I::widened(index) as usize]);
}

#[inline]
pub fn scatter_add<T: Arithmetic, I: Position>(
    out: &mut [T],
    indices: Column<'_, I>,
    updates: Source<'_, T>,
) {
    for (i, index) in indices.live() {
        let slot = &mut out[I::widened(index) as usize];
        *slot = T::plus(*slot, updates.at(i, *slot));
    }
}

/// The position and value of the first live index that is not below `len`.
pub fn first_out_of_range<I: Position>(indices: Column<'_, I>, len: usize) -> Option<(usize, u64)> {
    indices.live().map(|(i, index)| (i, I::widened(index))).find(|&(_, index)| index >= len as u64)
}
