//! Kernels whose output positions differ from their input's.

use bytemuck::Pod;

use super::blocks::{BLOCK, blocks, from_bits, to_bits};
use crate::Number;
use crate::mask::ones;
use crate::number::sealed::{Arithmetic, Position};
use crate::operand::{Column, Live, Source};

/// `out` has exactly the length of what is kept.
#[inline(always)]
pub fn filter<T: Pod>(out: &mut [T], column: Column<'_, T>) {
    if out.len() >= BLOCK {
        return filter_in_blocks(out, column);
    }
    filter_by_visits(out, column);
}

#[inline(always)]
pub fn filter_by_visits<T: Pod>(out: &mut [T], values: impl Live<T>) {
    let mut kept = 0;
    values.for_each_live(|_, value| {
        out[kept] = value;
        kept += 1;
    });
}

/// While a whole block would fit, no position needs a check.
#[inline(never)]
fn filter_in_blocks<T: Pod>(mut out: &mut [T], column: Column<'_, T>) {
    let (is_dense, mut done) = (out.len() > column.values.len() / 3, 0);
    for (index, block) in blocks(column.values).enumerate() {
        let Some(room) = out.first_chunk_mut::<BLOCK>() else { break };
        let (word, mut kept) = (column.mask.map_or(!0, |mask| mask.whole_word(index)), 0);
        if word == !0 {
            room.copy_from_slice(block);
            kept = BLOCK;
        } else if is_dense && word != 0 && size_of::<T>() <= 8 {
            // Storing each value, and moving on only past those kept, leaves no branch to guess.
            for (values, byte) in block.chunks_exact(8).zip(word.to_le_bytes()) {
                let (slots, mut next) = (&mut room[kept..][..8], 0);
                for (i, &value) in values.iter().enumerate() {
                    slots[next] = value;
                    next += usize::from(byte >> i & 1);
                }
                kept += next;
            }
        } else {
            for i in ones(word) {
                room[kept % BLOCK] = block[i];
                kept += 1;
            }
        }
        (out, done) = (&mut out[kept..], done + BLOCK);
    }
    filter_by_visits(out, column.slice(done, usize::MAX));
}

/// Leaves `out` alone where the indices are masked off.
#[inline(always)]
pub fn gather<T: Pod, I: Position>(out: &mut [T], values: &[T], indices: Column<'_, I>) {
    if indices.mask.is_none() {
        return gather_all(out, values, indices.values);
    }
    indices.for_each_live(|i, index| out[i] = values[I::widened(index) as usize]);
}

#[inline(never)]
fn gather_all<T: Pod, I: Position>(out: &mut [T], values: &[T], indices: &[I]) {
    let load = |index| values[I::widened(index) as usize];
    // A loop that can panic is not unrolled for us.
    let (mut slots, mut eights) = (out.chunks_exact_mut(8), indices.chunks_exact(8));
    for (out, indices) in (&mut slots).zip(&mut eights) {
        (0..8).for_each(|i| out[i] = load(indices[i]));
    }
    slots.into_remainder().iter_mut().zip(eights.remainder()).for_each(|(to, &at)| *to = load(at));
}

#[inline(always)]
pub fn scatter_add<T: Arithmetic, I: Position>(
    out: &mut [T],
    indices: Column<'_, I>,
    updates: Source<'_, T>,
) {
    let all = indices.values;
    match (indices.mask, updates) {
        (None, Source::Slice(updates)) => scatter_add_all::<T, I, 8>(out, all, updates),
        (None, Source::Scalar(update)) => scatter_add_all::<T, I, 0>(out, all, &[update; 8]),
        _ => indices.for_each_live(|i, index| add_at(out, index, |old| updates.at(i, old))),
    }
}

/// Takes eight at a time, like `gather_all`, and then moves `STRIDE` along the updates.
#[inline(never)]
fn scatter_add_all<T: Arithmetic, I: Position, const STRIDE: usize>(
    out: &mut [T],
    indices: &[I],
    mut updates: &[T],
) {
    let mut eights = indices.chunks_exact(8);
    for indices in &mut eights {
        let eight = &updates[..8];
        (0..8).for_each(|i| add_at(out, indices[i], |_| eight[i]));
        updates = &updates[STRIDE..];
    }
    eights.remainder().iter().zip(updates).for_each(|(&at, &update)| add_at(out, at, |_| update));
}

#[inline(always)]
fn add_at<T: Arithmetic, I: Position>(out: &mut [T], index: I, update: impl Fn(T) -> T) {
    let slot = &mut out[I::widened(index) as usize];
    *slot = T::plus(*slot, update(*slot));
}

/// Whether all of these unsigned indices are below `limit`, and below half of their type's range. It
/// needs no unsigned comparison, which some vector units lack.
#[inline(never)]
pub fn are_all_low<I: Number>(indices: &[I], limit: u64) -> bool {
    let top_bit = 1 << (8 * size_of::<I>() - 1);
    let last: I = from_bits(limit.min(top_bit).wrapping_sub(1));
    let signs = indices.iter().fold(I::zeroed(), |signs, &index| {
        from_bits(to_bits(signs) | to_bits(index) | to_bits(I::minus(last, index)))
    });
    to_bits(signs) & top_bit == 0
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
