//! One result for each position.
//!
//! These are always inlined, so that each call's loop is compiled for its own operands' forms.

use bytemuck::Pod;

use crate::Mask;
use crate::operand::{Source, Target, Unselected};

#[inline(always)]
pub fn apply<T: Pod>(
    out: Target<'_, T>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    op: impl Fn(T, T) -> T,
) {
    let Some((mask, unselected)) = out.mask else {
        return for_each(out.values, a, b, |_, _, a, b| op(a, b));
    };
    choose(out.values, mask, a, b, |old, a, b| match unselected {
        Unselected::Kept => [old, op(a, b)],
        Unselected::Zeroed => [T::zeroed(), op(a, b)],
    });
}

#[inline(always)]
pub fn select<T: Pod>(out: &mut [T], mask: Mask<'_>, a: Source<'_, T>, b: Source<'_, T>) {
    if matches!(size_of::<T>(), 1 | 2 | 4 | 8) {
        return choose(out, mask, a, b, |_, a, b| [b, a]);
    }
    // No vector holds other sizes, so one side is copied whole and the other's positions visited.
    let (whole, visited, flip) = if matches!(a, Source::InPlace) { (a, b, !0) } else { (b, a, 0) };
    if matches!(visited, Source::InPlace) {
        return;
    }
    for (index, out) in out.chunks_mut(64).enumerate() {
        let [whole, visited] = [whole, visited].map(|side| side.slice(64 * index, out.len()));
        for_each(out, whole, whole, |_, _, value, _| value);
        let mut word = (mask.word(index) ^ flip) & !0 >> (64 - out.len());
        while word != 0 {
            let i = word.trailing_zeros() as usize;
            out[i] = visited.at(i, out[i]);
            word &= word - 1;
        }
    }
}

/// Sets each element to the one of `choices(old, a, b)` that its mask bit indexes.
#[inline(always)]
fn choose<T: Pod>(
    out: &mut [T],
    mask: Mask<'_>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    choices: impl Fn(T, T, T) -> [T; 2],
) {
    for (index, out) in out.chunks_mut(64).enumerate() {
        let (word, start) = (mask.word(index), 64 * index);
        let (a, b) = (a.slice(start, out.len()), b.slice(start, out.len()));
        for_each(out, a, b, |i, old, a, b| choices(old, a, b)[(word >> i & 1) as usize]);
    }
}

/// Sets each element to `result(position, old, a, b)`.
#[inline(always)]
fn for_each<T: Pod>(
    out: &mut [T],
    a: Source<'_, T>,
    b: Source<'_, T>,
    result: impl Fn(usize, T, T, T) -> T,
) {
    for (i, slot) in out.iter_mut().enumerate() {
        *slot = result(i, *slot, a.at(i, *slot), b.at(i, *slot));
    }
}
