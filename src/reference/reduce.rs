//! The greatest or least of many values.

use super::arithmetic::{Extreme, is_nan};
use super::blocks::{self, BLOCK, blocks, for_each_lane, to_bits};
use crate::number::sealed::Arithmetic;
use crate::operand::{Column, Live};
use crate::{FloatOrder, Number};

/// The first live value that no other displaces, and its position.
#[inline(always)]
pub fn winner<T: Arithmetic>(
    values: impl Live<T>,
    which: Extreme,
    order: FloatOrder,
) -> Option<(usize, T)> {
    let mut best = values.as_column().first_live()?;
    values.for_each_live(|position, value| {
        // Most values lose plainly, whatever the order.
        if !which.passes(best.1, value) && which.prefers(value, best.1, order) {
            best = (position, value);
        }
    });
    Some(best)
}

/// The value of the [`winner`].
#[inline(always)]
pub fn extreme<T: Number>(values: impl Live<T>, which: Extreme, order: FloatOrder) -> Option<T> {
    let column = values.as_column();
    // Compilers vectorise the last loop below if there is no mask. Few targets can do so for 64 bits.
    let needs_lanes = T::IS_FLOAT || column.mask.is_some() && size_of::<T>() < 8;
    if needs_lanes && blocks::repay(column) {
        let watches_nan = T::IS_FLOAT && which.for_values(order) != FloatOrder::SkipNan;
        let clear_winner = match which {
            Extreme::Max if watches_nan => clear_winner::<T, true, true>(column),
            Extreme::Max => clear_winner::<T, true, false>(column),
            Extreme::Min if watches_nan => clear_winner::<T, false, true>(column),
            Extreme::Min => clear_winner::<T, false, false>(column),
        };
        if clear_winner.is_some() {
            return clear_winner;
        }
    }
    if T::IS_FLOAT {
        return winner(values, which, which.for_values(order)).map(|(_, value)| value);
    }
    let (_, mut best) = values.as_column().first_live()?;
    values.for_each_live(|_, value| best = which.of(best, value, order));
    Some(best)
}

/// The extreme by plain comparisons, unless they leave a doubt: between the zeros, about a NaN that
/// might win, or whether the value that the lanes started with is really there.
#[inline(never)]
fn clear_winner<T: Number, const MAX: bool, const WATCHES_NAN: bool>(
    column: Column<'_, T>,
) -> Option<T> {
    let which = if MAX { Extreme::Max } else { Extreme::Min };
    let better = |best: T, value: T| if which.passes(value, best) { value } else { best };
    let start = T::order_bounds(FloatOrder::SkipNan)[usize::from(!MAX)];
    // Enough lanes to hide the latency, and few enough to stay in registers.
    let count = BLOCK.min(if WATCHES_NAN { 64 } else { 128 } / size_of::<T>());
    let (mut lanes, mut sums) = ([start; BLOCK], [T::zeroed(); BLOCK]);
    for_each_lane(
        column,
        count,
        start,
        #[inline(always)]
        |lane, value| {
            lanes[lane] = better(lanes[lane], value);
            if WATCHES_NAN {
                // A sum keeps a NaN. Opposite infinities make a false alarm, which costs only time.
                sums[lane] = T::plus(sums[lane], value);
            }
        },
    );
    let best = blocks::fold_in_halves(&mut lanes[..count], better);
    let saw_nan = sums[..count].iter().fold(false, |saw, &sum| saw | is_nan(sum));
    (!saw_nan && best != start && T::other_zero(best).is_none()).then_some(best)
}

/// The position of the first live value with the bits of `wanted`.
#[inline(never)]
pub fn find<T: Number>(column: Column<'_, T>, wanted: T) -> Option<usize> {
    let is_wanted = |value| to_bits(value) == to_bits(wanted);
    // Floats compare more quickly as floats, but a NaN is not equal to itself.
    let may_hold = |block: &[T; BLOCK]| {
        block.iter().fold(is_nan(wanted), |any, &value| any | (value == wanted))
    };
    let mut suspects = blocks(column.values).map(may_hold).chain([true]).enumerate();
    suspects.find_map(|(index, may_hold)| {
        let block = may_hold.then(|| column.slice(BLOCK * index, BLOCK))?;
        Some(BLOCK * index + block.find_live(is_wanted)?.0)
    })
}
