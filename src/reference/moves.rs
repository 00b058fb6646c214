//! Kernels whose output positions differ from their input's.

use bytemuck::Pod;

use crate::number::sealed::{Arithmetic, Position};
use crate::operand::{Column, Live, Source};

/// `out` has exactly the length of what is kept.
#[inline(always)]
pub fn filter<T: Pod>(out: &mut [T], values: impl Live<T>) {
    let mut kept = 0;
    values.for_each_live(|_, value| {
        out[kept] = value;
        kept += 1;
    });
}

/// Leaves `out` alone where the indices are masked off.
#[inline(always)]
pub fn gather<T: Pod, I: Position>(out: &mut [T], values: &[T], indices: Column<'_, I>) {
    indices.for_each_live(|i, index| out[i] = values[I::widened(index) as usize]);
}

#[inline(always)]
pub fn scatter_add<T: Arithmetic, I: Position>(
    out: &mut [T],
    indices: Column<'_, I>,
    updates: Source<'_, T>,
) {
    indices.for_each_live(|i, index| {
        let slot = &mut out[I::widened(index) as usize];
        *slot = T::plus(*slot, updates.at(i, *slot));
    });
}

/// The position and value of the first live index that is negative, or not below `len`.
pub fn first_out_of_range<I: Position>(
    indices: Column<'_, I>,
    len: usize,
) -> Option<(usize, i128)> {
    let (position, index) =
        indices.find_live(|index| !(0..len as i128).contains(&I::exact(index)))?;
    Some((position, I::exact(index)))
}
