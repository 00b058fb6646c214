//! The greatest or least of many values.

use super::arithmetic::{Extreme, is_nan};
use super::blocks::{
    self, BLOCK, GROUP, blend, blocks, fold_in_halves, fold_lanes, from_bits, pack, spread, to_bits,
};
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

/// Whether lanes find an extreme sooner than [`winner`]. Few targets rank vectors of 64-bit integers.
#[inline(always)]
pub fn suits_lanes<T: Number>(column: Column<'_, T>) -> bool {
    (T::IS_FLOAT || size_of::<T>() < 8) && blocks::repay(column)
}

/// The value of the [`winner`].
#[inline(always)]
pub fn extreme<T: Number>(values: impl Live<T>, which: Extreme, order: FloatOrder) -> Option<T> {
    let column = values.as_column();
    if suits_lanes(column) {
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
    // Over many values, a branch that is seldom taken beats a chain of conditional moves.
    if T::IS_FLOAT || size_of::<T>() == 8 && column.mask.is_none() && column.values.len() >= BLOCK {
        return winner(values, which, which.for_values(order)).map(|(_, value)| value);
    }
    if let 1..BLOCK = column.values.len() {
        let word = column.mask.map_or(!0, |mask| mask.word(0));
        return (word != 0).then_some(short_extreme(column.values, word, which));
    }
    let (_, mut best) = values.as_column().first_live()?;
    values.for_each_live(|_, value| best = which.of(best, value, order));
    Some(best)
}

/// Of integers under one word. Taking them all costs less than the wrong guess that would end a loop
/// over its set bits.
#[inline(always)]
fn short_extreme<T: Number>(mut values: &[T], mut word: u64, which: Extreme) -> T {
    let worst = which.worst(FloatOrder::SkipNan);
    let (mut best, better) =
        (worst, |best, value| if which.passes(value, best) { value } else { best });
    while let Some((group, rest)) = values.split_first_chunk::<GROUP>() {
        let ones = spread(word);
        for i in 0..GROUP {
            best = better(best, blend(ones[i], group[i], worst));
        }
        (values, word) = (rest, word >> GROUP);
    }
    for &value in values {
        best = better(best, blend(from_bits((word & 1).wrapping_neg()), value, worst));
        word >>= 1;
    }
    best
}

/// The extreme by plain comparisons, unless they leave a doubt: between the zeros, about a NaN that
/// might win, or whether the value that the lanes started with is really there.
#[inline(never)]
fn clear_winner<T: Number, const MAX: bool, const WATCHES_NAN: bool>(
    column: Column<'_, T>,
) -> Option<T> {
    let better = |best: T, value: T| {
        let which = if MAX { Extreme::Max } else { Extreme::Min };
        let best = if which.passes(value, best) { value } else { best };
        // All ones are a NaN, which nothing passes.
        from_bits(to_bits(best) | if WATCHES_NAN && is_nan(value) { !0 } else { 0 })
    };
    let start = || if MAX { Extreme::Max } else { Extreme::Min }.worst(FloatOrder::SkipNan);
    // Enough lanes to hide the latency, and few enough to stay in registers.
    let best = match size_of::<T>() {
        1 | 2 if column.mask.is_none() => reduce::<T, 64>(column, start, better),
        1 | 8 => reduce::<T, 16>(column, start, better),
        _ => reduce::<T, 32>(column, start, better),
    };
    let is_there = best != start() || !T::IS_FLOAT && column.first_live().is_some();
    (is_there && !is_nan(best) && T::other_zero(best).is_none()).then_some(best)
}

#[inline(always)]
fn reduce<T: Number, const LANES: usize>(
    column: Column<'_, T>,
    start: impl Fn() -> T + Copy,
    better: impl Fn(T, T) -> T + Copy,
) -> T {
    let give = move |lanes: &mut [T; LANES], i: usize, value| lanes[i] = better(lanes[i], value);
    fold_in_halves(&mut fold_lanes::<T, _, LANES>(column, start, || [start(); LANES], give), better)
}

/// The position of the first live value with the bits of `wanted`.
#[inline(never)]
pub fn find<T: Number>(column: Column<'_, T>, wanted: T) -> Option<usize> {
    let is_wanted = |value| to_bits(value) == to_bits(wanted);
    // Floats compare more quickly as floats, but a NaN is not equal to itself.
    let may_hold = |block: &[T; BLOCK]| {
        block.iter().fold(is_nan(wanted), |any, &value| any | (value == wanted))
    };
    for (index, block) in blocks(column.values).enumerate().filter(|(_, block)| may_hold(block)) {
        let live = column.mask.map_or(!0, |mask| mask.whole_word(index));
        if let found @ 1.. = live & pack(|i| is_wanted(block[i])) {
            return Some(BLOCK * index + found.trailing_zeros() as usize);
        }
    }
    let whole = column.values.len() / BLOCK * BLOCK;
    Some(whole + column.slice(whole, BLOCK).find_live(is_wanted)?.0)
}
