//! One result for each position.

use bytemuck::Pod;

use crate::Mask;
use crate::operand::{Source, Target, Unselected};

#[inline]
pub fn apply<T: Pod>(
    out: Target<'_, T>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    op: impl Fn(T, T) -> T,
) {
    for (i, slot) in out.values.iter_mut().enumerate() {
        let result = op(a.at(i, *slot), b.at(i, *slot));
        *slot = match out.mask {
            Some((mask, Unselected::Kept)) if !mask.get(i) => *slot,
            Some((mask, Unselected::Zeroed)) if !mask.get(i) => T::zeroed(),
            _ => result,
        };
    }
}

#[inline]
pub fn select<T: Pod>(out: &mut [T], mask: Mask<'_>, a: Source<'_, T>, b: Source<'_, T>) {
    for (i, slot) in out.iter_mut().enumerate() {
        let choices = [b.at(i, *slot), a.at(i, *slot)];
        *slot = choices[usize::from(mask.get(i))];
    }
}
