//! Sums, and the one order in which floats are added.

use crate::number::sealed::{Integer, Summation};
use crate::operand::{Column, Live};

/// The lanes of a float sum fill this many bytes: four AVX-512 vectors, or eight of AVX2. Like the
/// size of a block, this decides results, and must never change.
const LANE_BYTES: usize = 256;
const FLOAT_BLOCK: usize = 4096;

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
                block.for_each_live(|_, value| total += <$wide>::from(value));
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

            /// A lane starts at +0 and so is never -0: skipping a value is the same as adding +0.
            #[inline(always)]
            fn sum_block(block: impl Live<Self>) -> Self {
                const LANES: usize = LANE_BYTES / size_of::<$t>();
                let mut lanes = [0.0; LANES];
                match block.as_column() {
                    // The arm below, in a form that compilers vectorise.
                    Column { values, mask: None } => values.chunks(LANES).for_each(|row| {
                        lanes.iter_mut().zip(row).for_each(|(lane, value)| *lane += value);
                    }),
                    _ => block.for_each_live(|position, value| lanes[position % LANES] += value),
                }
                for half in (0..LANES.ilog2()).rev().map(|log| 1 << log) {
                    (0..half).for_each(|lane| lanes[lane] += lanes[lane + half]);
                }
                lanes[0]
            }

            #[inline]
            fn total_as_f64(total: Self) -> f64 {
                total.into()
            }
        }
    )*};
}
floats!(f32 f64);

/// Adds the sums of blocks in pairs: the left part is the largest power of two of blocks that
/// leaves something for the right.
pub fn pairwise<T: Summation>(
    column: Column<'_, T>,
    sum_block: &impl Fn(Column<'_, T>) -> T::Total,
) -> T::Total {
    let len = column.values.len();
    if len <= T::SUM_BLOCK {
        return sum_block(column);
    }
    let left = T::SUM_BLOCK << ((len - 1) / T::SUM_BLOCK).ilog2();
    pairwise(column.slice(0, left), sum_block) + pairwise(column.slice(left, len), sum_block)
}

/// Of at most `INTEGER_BLOCK` pairs.
#[inline]
pub fn dot_block(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
