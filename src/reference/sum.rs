//! Sums, and the one order in which floats are added.

use core::iter::Sum;
use core::ops::{Add, Shl, Shr};

use bytemuck::Pod;

use super::blocks::{self, GROUP, fold_in_halves, fold_lanes, to_bits};
use crate::Number;
use crate::hint::out_of_line;
use crate::number::sealed::{Integer, Summation};
use crate::operand::{Column, Live};

/// The lanes of a float sum fill this many bytes: four AVX-512 vectors, or eight of AVX2. Like the
/// size of a block, this decides results, and must never change.
pub const LANE_BYTES: usize = 256;
pub const FLOAT_BLOCK: usize = 4096;

/// Integer sums are exact in any order. This many cannot overflow the assembly's accumulators.
pub const INTEGER_BLOCK: usize = 1 << 16;

macro_rules! integers {
    ($($t:ty => $wide:ty, $sum_blocks:expr;)*) => {$(
        impl Integer for $t {}

        impl Summation for $t {
            type Total = i128;
            const SUM_BLOCK: usize = INTEGER_BLOCK;

            #[inline(always)]
            fn sum_block(block: impl Live<Self>) -> i128 {
                if blocks::repay(block.as_column()) {
                    return $sum_blocks(block.as_column());
                }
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
integers! {
    i8 => i32, sum_bytes::<_, i16>;
    u8 => u32, sum_bytes::<_, u16>;
    i16 => i32, sum_words::<_, i32>;
    u16 => u32, sum_words::<_, u32>;
    i32 => i64, |block| sum_in_halves(block, |value: i32| value.into());
    u32 => u64, |block| sum_in_halves(block, |value: u32| value.into());
    i64 => i128, |block| sum_in_halves(block, |value: i64| value.into());
    u64 => i128, |block| sum_in_halves(block, |value: u64| value.into());
    isize => i128, |block| sum_in_halves(block, |value| value as i128);
    usize => i128, |block| sum_in_halves(block, |value| value as i128);
}

/// A lane of twice the width holds 256 of them.
#[inline(never)]
fn sum_bytes<T: Pod, Lane>(block: Column<'_, T>) -> i128
where
    Lane: Copy + Default + From<T> + Add<Output = Lane> + Into<i32>,
{
    let lanes =
        block.blocks(256 * GROUP).flat_map(|(_, part)| add_to_lanes::<T, Lane, GROUP>(part));
    lanes.map(Into::into).sum::<i32>().into()
}

#[inline(never)]
fn sum_words<T, Total>(block: Column<'_, T>) -> i128
where
    T: Number + Shl<usize, Output = T> + Shr<usize, Output = T> + Into<i128>,
    Total: Copy + Default + From<T> + Add<Output = Total> + Sum + Into<i128>,
{
    if block.mask.is_none() {
        return add_to_lanes::<T, Total, 32>(block).into_iter().sum::<Total>().into();
    }
    block.blocks(256 * HALVED_LANES).map(|(_, part)| sum_in_halves(part, T::into)).sum()
}

const HALVED_LANES: usize = 8;

/// Widening is slow, and no vector adds `i128`. The sum of the values' high halves restores what a
/// wrapping sum loses, if no lane has more values than a half can count.
#[inline(never)]
fn sum_in_halves<T>(block: Column<'_, T>, exact: impl Fn(T) -> i128) -> i128
where
    T: Number + Shl<usize, Output = T> + Shr<usize, Output = T>,
{
    let half = || 4 * size_of::<T>();
    let add =
        move |(wrapped, high), value| (T::plus(wrapped, value), T::plus(high, value >> half()));
    let join = |(wrapped, high): (T, T)| {
        (exact(high) << half()) + i128::from(to_bits(T::minus(wrapped, high << half())))
    };
    if block.mask.is_none() {
        // Compilers choose the lanes of a plain sum of integers better themselves.
        return join(block.values.iter().copied().fold((T::zeroed(), T::zeroed()), add));
    }
    let give = move |[wrapped, high]: &mut [[T; HALVED_LANES]; 2], i: usize, value| {
        (wrapped[i], high[i]) = add((wrapped[i], high[i]), value);
    };
    let start = || [[T::zeroed(); HALVED_LANES]; 2];
    let [wrapped, high] = fold_lanes::<T, _, HALVED_LANES>(block, T::zeroed, start, give);
    wrapped.into_iter().zip(high).map(join).sum()
}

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
fn sum_in_lanes<T: Pod, Lane, const LANES: usize>(block: impl Live<T>) -> Lane
where
    Lane: Copy + Default + From<T> + Add<Output = Lane>,
{
    let column = block.as_column();
    if blocks::repay(column) {
        return out_of_line(move || {
            fold_in_halves(&mut add_to_lanes::<T, Lane, LANES>(column), Lane::add)
        });
    }
    let mut lanes = [Lane::default(); LANES];
    block.for_each_live(|at, value| lanes[at % LANES] = lanes[at % LANES] + value.into());
    fold_in_halves(&mut lanes, Lane::add)
}

#[inline(always)]
fn add_to_lanes<T: Pod, Lane, const LANES: usize>(column: Column<'_, T>) -> [Lane; LANES]
where
    Lane: Copy + Default + From<T> + Add<Output = Lane>,
{
    let add = |lanes: &mut [Lane; LANES], i: usize, value: T| lanes[i] = lanes[i] + value.into();
    fold_lanes::<T, _, LANES>(column, T::zeroed, || [Lane::default(); LANES], add)
}

/// The largest power of two of blocks that leaves something of `len`, which is more than a block.
#[inline]
pub fn left_of_pair(len: usize, block: usize) -> usize {
    block << ((len - 1) / block).ilog2()
}

/// Adds the sums of blocks in pairs.
pub fn pairwise<T: Copy, As: Summation>(
    column: Column<'_, T>,
    block_len: usize,
    sum_block: &impl Fn(Column<'_, T>) -> As::Total,
) -> As::Total {
    let len = column.values.len();
    if len <= block_len {
        return sum_block(column);
    }
    let left = left_of_pair(len, block_len);
    let sum = |part| pairwise::<T, As>(part, block_len, sum_block);
    sum(column.slice(0, left)) + sum(column.slice(left, len))
}

/// Of at most `INTEGER_BLOCK` pairs.
#[inline]
pub fn dot_block(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
