//! Sums, and the one order in which floats are added.

use core::ops::AddAssign;

use crate::number::sealed::{Integer, Summation};
use crate::operand::{Column, Live};

/// The lanes of a float sum fill this many bytes: four AVX-512 vectors, or eight of AVX2. Like the
/// size of a block, this decides results, and must never change.
pub const LANE_BYTES: usize = 256;
pub const FLOAT_BLOCK: usize = 4096;

/// Integer sums are exact in any order. This many cannot overflow the assembly's accumulators.
pub const INTEGER_BLOCK: usize = 1 << 16;

macro_rules! integers {
    ($($t:ty => $wide:ty),*) => {$(
        impl Integer for $t {}

        impl Summation for $t {
            type Total = i128;
            const SUM_BLOCK: usize = INTEGER_BLOCK;

            #[inline(always)]
            fn sum_block(block: impl Live<Self>) -> i128 {
                let mut total: $wide = 0;
                block.for_each_live(|_, value| total += value as $wide);
                total.into()
            }

            #[inline]
            fn total_as_f64(total: i128) -> f64 {
                // The same value either way, but converting an i128 is a library call.
                i64::try_from(total).map_or_else(|_| wide_as_f64(total), |total| total as f64)
            }
        }
    )*};
}
integers!(i8 => i32, i16 => i32, i32 => i64, i64 => i128, u8 => u32, u16 => u32, u32 => u64, u64 => i128);
integers!(isize => i128, usize => i128);

#[cold]
#[inline(never)]
fn wide_as_f64(total: i128) -> f64 {
    total as f64
}

macro_rules! floats {
    ($($t:ty)*) => {$(
        impl Summation for $t {
            type Total = Self;
            const SUM_BLOCK: usize = FLOAT_BLOCK;

            #[inline(always)]
            fn sum_block(block: impl Live<Self>) -> Self {
                // Lanes that nothing is added to stay +0, and change nothing when they are folded in.
                if block.as_column().values.len() <= 8 {
                    return sum_in_lanes::<Self, Self, 8>(block);
                }
                sum_in_lanes::<Self, Self, { LANE_BYTES / size_of::<$t>() }>(block)
            }

            #[inline]
            fn total_as_f64(total: Self) -> f64 {
                total.into()
            }
        }
    )*};
}
floats!(f32 f64);

/// The `sum_block` of the same values as `f64`.
#[inline(always)]
pub fn widened_sum_block(block: impl Live<f32>) -> f64 {
    sum_in_lanes::<f32, f64, { LANE_BYTES / size_of::<f64>() }>(block)
}

/// A lane starts at +0 and so is never -0: skipping a value is the same as adding +0. Folding in
/// halves pairs the same lanes however they are rotated, so dead values at the start may be cut off.
#[inline(always)]
fn sum_in_lanes<T: Copy, Lane, const LANES: usize>(block: impl Live<T>) -> Lane
where
    Lane: Copy + Default + From<T> + AddAssign,
{
    let mut lanes = [Lane::default(); LANES];
    match block.as_column() {
        // The arm below, in a form that compilers vectorise.
        Column { values, mask: None } => values.chunks(LANES).for_each(|row| {
            lanes.iter_mut().zip(row).for_each(|(lane, &value)| *lane += value.into());
        }),
        _ => block.for_each_live(|position, value| lanes[position % LANES] += value.into()),
    }
    for half in (0..LANES.ilog2()).rev().map(|log| 1 << log) {
        for lane in 0..half {
            let upper = lanes[lane + half];
            lanes[lane] += upper;
        }
    }
    lanes[0]
}

/// The largest power of two of blocks that leaves something of `len`, which is more than a block.
#[inline]
pub fn left_of_pair(len: usize, block: usize) -> usize {
    block << ((len - 1) / block).ilog2()
}

/// Adds the sums of blocks in pairs.
pub fn pairwise<T: Copy, As: Summation>(
    column: Column<'_, T>,
    sum_block: &impl Fn(Column<'_, T>) -> As::Total,
) -> As::Total {
    let len = column.values.len();
    if len <= As::SUM_BLOCK {
        return sum_block(column);
    }
    let left = left_of_pair(len, As::SUM_BLOCK);
    let sum = |part| pairwise::<T, As>(part, sum_block);
    sum(column.slice(0, left)) + sum(column.slice(left, len))
}

/// Of at most `INTEGER_BLOCK` pairs.
#[inline]
pub fn dot_block(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
