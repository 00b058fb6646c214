//! Repeating elements.

use super::blocks::BLOCK;
use crate::hint::out_of_line;

#[inline(always)]
pub fn fill<T: Copy>(out: &mut [T], value: T) {
    if out.len() < BLOCK || size_of::<T>() == 1 {
        return out.fill(value);
    }
    // A loop of two stores runs at half its speed if it happens to straddle a cache line.
    out_of_line(move || {
        let mut blocks = out.chunks_exact_mut(BLOCK);
        blocks.by_ref().for_each(|block| block.fill(value));
        blocks.into_remainder().fill(value);
    });
}

/// Repeats the first `period` elements, of which there is at least one, to the end of `out`.
#[inline]
pub fn repeat<T: Copy>(out: &mut [T], period: usize) {
    let mut done = period;
    while done < out.len() {
        let more = done.min(out.len() - done);
        out.copy_within(..more, done);
        done += more;
    }
}

/// A plain loop tiles up to this many elements in the time of a few calls to `memcpy`.
const SHORT_TILING: usize = 32;

/// Starts `out`, which holds a whole number of them, with copies of `unit`. Returns how far they go.
#[inline(always)]
pub fn start_tiling<T: Copy>(out: &mut [T], unit: &[T]) -> usize {
    /// As many as the first few doublings would make, each of which would wait for the last's stores.
    #[inline(always)]
    fn tile<T: Copy, const N: usize>(out: &mut [T], unit: [T; N]) -> usize {
        let len = out.len().min(N * (SHORT_TILING / size_of::<T>().clamp(1, 4)));
        out[..len].chunks_exact_mut(N).for_each(|row| row.copy_from_slice(&unit));
        len
    }

    match *unit {
        [a, b] => tile(out, [a, b]),
        [a, b, c] => tile(out, [a, b, c]),
        [a, b, c, d] => tile(out, [a, b, c, d]),
        _ if out.len() <= SHORT_TILING => {
            out.iter_mut().zip(unit.iter().cycle()).for_each(|(slot, value)| *slot = *value);
            out.len()
        }
        _ => {
            out[..unit.len()].copy_from_slice(unit);
            unit.len()
        }
    }
}

/// A row of up to this many elements does not repay a loop of its own.
pub const SHORT_ROW: usize = 4;

/// Fills each `row` elements, from 2 to [`SHORT_ROW`], with the next value.
#[inline(always)]
pub fn spread_short_rows<T: Copy>(out: &mut [T], values: &[T], row: usize) {
    #[inline(always)]
    fn spread<T: Copy, const N: usize>(out: &mut [T], values: &[T]) {
        out.chunks_exact_mut(N).zip(values).for_each(|(row, &value)| row.fill(value));
    }

    match row {
        2 => spread::<T, 2>(out, values),
        3 => spread::<T, 3>(out, values),
        4 => spread::<T, 4>(out, values),
        _ => unreachable!("the row is short, and repeats its value"),
    }
}
