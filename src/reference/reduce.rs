//! The greatest or least of many values.

use super::arithmetic::Extreme;
use crate::FloatOrder;
use crate::number::sealed::Arithmetic;
use crate::operand::Live;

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
        let loses = if which == Extreme::Max { value < best.1 } else { value > best.1 };
        if !loses && which.prefers(value, best.1, order) {
            best = (position, value);
        }
    });
    Some(best)
}

/// The value of the [`winner`].
#[inline(always)]
pub fn extreme<T: Arithmetic>(
    values: impl Live<T>,
    which: Extreme,
    order: FloatOrder,
) -> Option<T> {
    if T::IS_FLOAT {
        return winner(values, which, which.for_values(order)).map(|(_, value)| value);
    }
    // Without a position or a branch, this is a loop that compilers vectorise.
    let (_, mut best) = values.as_column().first_live()?;
    values.for_each_live(|_, value| best = which.of(best, value, order));
    Some(best)
}
