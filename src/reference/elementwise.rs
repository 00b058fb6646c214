//! One result for each position.
//!
//! The loops for few or odd elements are always inlined, so that each call's is compiled for its
//! own operands' forms.

use bytemuck::Pod;

use super::arithmetic::{Binary, Extreme, Operation};
use super::blocks::{self, BLOCK, Blocks, GROUP, blend, spread};
use crate::hint::out_of_line;
use crate::mask::ones;
use crate::operand::{Column, Source, Target, Unselected};
use crate::{FloatOrder, Mask, Number};

#[inline(always)]
pub fn apply<T: Number, O: Binary<T>>(
    out: Target<'_, T>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    order: FloatOrder,
) {
    let skips_nan = T::IS_FLOAT && order == FloatOrder::SkipNan;
    match O::OPERATION {
        Operation::Max if skips_nan => {
            apply_with(out, a, b, |a, b| Extreme::Max.skipping_nan(a, b))
        }
        Operation::Min if skips_nan => {
            apply_with(out, a, b, |a, b| Extreme::Min.skipping_nan(a, b))
        }
        _ => apply_with(out, a, b, move |a, b| O::of(a, b, order)),
    }
}

#[inline(always)]
fn apply_with<T: Pod>(
    out: Target<'_, T>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    op: impl Fn(T, T) -> T + Copy,
) {
    match out.mask {
        None => match (a, b) {
            (Source::Slice(a), Source::Slice(b)) if a.len() >= BLOCK => zip(out.values, a, b, op),
            _ => for_each(out.values, a, b, |_, _, a, b| op(a, b)),
        },
        // A vector holds so few of these that only a dense mask repays the blends.
        Some((mask, Unselected::Kept))
            if size_of::<T>() == 8
                && !blocks::repay(Column { values: out.values, mask: Some(mask) }) =>
        {
            let out = out.values;
            let (a, b) = (a.slice(0, out.len()), b.slice(0, out.len()));
            for (start, word) in (0..).step_by(BLOCK).zip(mask.words()) {
                for i in ones(word).map(|bit| start + bit) {
                    out[i] = op(a.at(i, out[i]), b.at(i, out[i]));
                }
            }
        }
        Some((mask, Unselected::Kept)) => {
            choose(out.values, mask, a, b, move |old, a, b| [old, op(a, b)])
        }
        Some((mask, Unselected::Zeroed)) => {
            choose(out.values, mask, a, b, move |_, a, b| [T::zeroed(), op(a, b)])
        }
    }
}

#[inline(always)]
pub fn select<T: Pod>(out: &mut [T], mask: Mask<'_>, a: Source<'_, T>, b: Source<'_, T>) {
    if matches!(size_of::<T>(), 1 | 2 | 4 | 8) {
        // A scalar that the choice holds stays in a register.
        return match (a, b) {
            (Source::Scalar(a), Source::InPlace) => {
                choose(out, mask, b, b, move |old, _, _| [old, a])
            }
            (_, Source::InPlace) => choose(out, mask, a, a, |old, a, _| [old, a]),
            (_, Source::Scalar(b)) => choose(out, mask, a, a, move |_, a, _| [b, a]),
            _ => choose(out, mask, a, b, |_, a, b| [b, a]),
        };
    }
    // No vector holds other sizes, so one side is copied whole and the other's positions visited.
    let (whole, visited, flip) = if matches!(a, Source::InPlace) { (a, b, !0) } else { (b, a, 0) };
    if matches!(visited, Source::InPlace) {
        return;
    }
    for (index, out) in out.chunks_mut(64).enumerate() {
        let (start, len) = (64 * index, out.len());
        let (whole, visited) = (whole.slice(start, len), visited.slice(start, len));
        let word = (mask.word(index) ^ flip) & !0 >> (64 - out.len());
        let (whole, word) = if word == !0 { (visited, 0) } else { (whole, word) };
        for_each(out, whole, whole, |_, _, value, _| value);
        ones(word).for_each(|i| out[i] = visited.at(i, out[i]));
    }
}

/// Sets each element to the one of `choices(old, a, b)` that its mask bit indexes.
#[inline(always)]
fn choose<T: Pod>(
    out: &mut [T],
    mask: Mask<'_>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    choices: impl Fn(T, T, T) -> [T; 2] + Copy,
) {
    // In its own closure, the usual form is compiled without a look at the forms in each block.
    let done = match (a, b) {
        _ if !blocks::suit::<T>(out.len()) => 0,
        (Source::Slice(a), Source::Slice(b)) => {
            let out = &mut *out;
            out_of_line(move || {
                let (a, b) = (&a[..out.len()], &b[..out.len()]);
                choose_in_blocks(out, mask, Source::Slice(a), Source::Slice(b), choices)
            })
        }
        _ => {
            let out = &mut *out;
            out_of_line(move || choose_in_blocks(out, mask, a, b, choices))
        }
    };
    let (start, len) = (BLOCK * done, out.len() - BLOCK * done);
    if len == 0 {
        return;
    }
    let (mut word, a, b) = (mask.word(done), a.slice(start, len), b.slice(start, len));
    let mut groups = out[start..].chunks_exact_mut(GROUP);
    for (first, out) in (0..).step_by(GROUP).zip(&mut groups) {
        let (a, b) = (a.slice(first, GROUP), b.slice(first, GROUP));
        choose_in_group(out, word, |i, old| choices(old, a.at(i, old), b.at(i, old)));
        word >>= GROUP;
    }
    let out = groups.into_remainder();
    let (a, b) = (a.slice(len - out.len(), out.len()), b.slice(len - out.len(), out.len()));
    for_each(out, a, b, |i, old, a, b| choices(old, a, b)[(word >> i & 1) as usize]);
}

/// Does the whole blocks, and returns their number.
#[inline(always)]
fn choose_in_blocks<T: Pod>(
    out: &mut [T],
    mask: Mask<'_>,
    a: Source<'_, T>,
    b: Source<'_, T>,
    choices: impl Fn(T, T, T) -> [T; 2],
) -> usize {
    let (mut a, mut b) = (Blocks::of(a), Blocks::of(b));
    for (index, (out, word)) in out.chunks_exact_mut(BLOCK).zip(mask.whole_words()).enumerate() {
        let (a, b) = (a.get(index, out), b.get(index, out));
        for (first, out) in (0..BLOCK).step_by(GROUP).zip(out.chunks_exact_mut(GROUP)) {
            let (a, b) = (&a[first..][..GROUP], &b[first..][..GROUP]);
            choose_in_group(out, word >> first, |i, old| choices(old, a[i], b[i]));
        }
    }
    out.len() / BLOCK
}

/// It reads all before it writes any, so the compiler need not prove that nothing overlaps.
#[inline(always)]
fn choose_in_group<T: Pod>(out: &mut [T], word: u64, choices: impl Fn(usize, T) -> [T; 2]) {
    let mut group = spread(word);
    for i in 0..GROUP {
        let [dead, live] = choices(i, out[i]);
        group[i] = blend(group[i], live, dead);
    }
    out.copy_from_slice(&group);
}

/// Out of line, this is not on a cold path, whose loops are not aligned.
#[inline(never)]
fn zip<T: Pod>(out: &mut [T], a: &[T], b: &[T], op: impl Fn(T, T) -> T) {
    for_each(out, Source::Slice(a), Source::Slice(b), |_, _, a, b| op(a, b));
}

/// Sets each element to `result(position, old, a, b)`.
#[inline(always)]
fn for_each<T: Pod>(
    out: &mut [T],
    a: Source<'_, T>,
    b: Source<'_, T>,
    result: impl Fn(usize, T, T, T) -> T,
) {
    // With the lengths known to be equal, no check keeps the last vectors' worth for a scalar loop.
    let (a, b) = (a.slice(0, out.len()), b.slice(0, out.len()));
    #[expect(clippy::needless_range_loop, reason = "on a cold path, adapters are not inlined")]
    for i in 0..out.len() {
        out[i] = result(i, out[i], a.at(i, out[i]), b.at(i, out[i]));
    }
}
