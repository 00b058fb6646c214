//! Kernels that read or write bitmaps. Each `out` has exactly the bytes that the result needs.

use super::arithmetic::holds;
use super::bit_moves::{store, update_word};
use super::blocks::{BLOCK, blocks, pack};
use crate::mask::words_of;
use crate::operand::Source;
use crate::{Cmp, FloatOrder, Mask, Number};

#[derive(Clone, Copy)]
pub enum Logic {
    And,
    Or,
    AndNot,
    /// Of the first operand.
    Not,
}

impl Logic {
    #[inline]
    pub fn of(self, a: u64, b: u64) -> u64 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::AndNot => a & !b,
            Self::Not => !a,
        }
    }
}

#[inline(always)]
pub fn count(mask: Mask<'_>) -> usize {
    match mask.len() {
        0 => 0,
        1..=BLOCK => mask.word(0).count_ones() as usize,
        _ => count_long(mask),
    }
}

/// Counts whole bytes, which need no shifts, less the bits of the first and last that lie outside.
#[inline(never)]
fn count_long(mask: Mask<'_>) -> usize {
    let (bytes, shift) = mask.trimmed();
    let spare = 8 * bytes.len() - shift as usize - mask.len();
    let outside = bytes[0] & !(0xff << shift);
    let outside = u16::from_le_bytes([outside, bytes[bytes.len() - 1] & !(0xff >> spare)]);
    let rest =
        bytes.chunks_exact(8).remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let ones = |word: u64| word.count_ones() as usize;
    words_of(bytes).map(ones).sum::<usize>() + ones(rest) - ones(outside.into())
}

#[inline(always)]
pub fn combine(out: &mut [u8], a: Mask<'_>, logic: Logic, b: Mask<'_>) {
    match logic {
        Logic::And => combine_with(out, a, b, |_, a, b| Logic::And.of(a, b)),
        Logic::Or => combine_with(out, a, b, |_, a, b| Logic::Or.of(a, b)),
        Logic::AndNot => combine_with(out, a, b, |_, a, b| Logic::AndNot.of(a, b)),
        Logic::Not => combine_with(out, a, b, |_, a, b| Logic::Not.of(a, b)),
    }
}

#[inline(always)]
pub fn and_assign(out: &mut [u8], mask: Mask<'_>) {
    combine_with(out, mask, mask, |old, a, _| old & a);
}

/// Sets `out` to a bitwise `result(old, a, b)`, and clears the bits past the end.
#[inline(always)]
fn combine_with(
    out: &mut [u8],
    a: Mask<'_>,
    b: Mask<'_>,
    result: impl Fn(u64, u64, u64) -> u64 + Copy,
) {
    let done = if a.len() > BLOCK { combine_words(out, a, b, result) } else { 0 };
    let len = a.len() - BLOCK * done;
    if len > 0 {
        let (a, b) = (a.word(done), b.word(done));
        update_word(&mut out[8 * done..], |old| result(old, a, b) & !0 >> (BLOCK - len));
    }
}

/// Does the whole words, and returns their number.
#[inline(never)]
fn combine_words(
    out: &mut [u8],
    a: Mask<'_>,
    b: Mask<'_>,
    result: impl Fn(u64, u64, u64) -> u64,
) -> usize {
    let whole = a.len() / BLOCK;
    let update = |(to, (a, b)): (&mut [u8], _)| update_word(to, |old| result(old, a, b));
    let slots = out[..8 * whole].chunks_exact_mut(8);
    match (a.trimmed(), b.trimmed()) {
        ((a, 0), (b, 0)) => slots.zip(words_of(a).zip(words_of(b))).for_each(update),
        _ => slots.zip(a.whole_words().zip(b.whole_words())).for_each(update),
    }
    whole
}

#[inline(always)]
pub fn compare<T: Number>(out: &mut [u8], a: &[T], cmp: Cmp, b: Source<'_, T>, order: FloatOrder) {
    let is_plain = !T::IS_FLOAT || matches!(order, FloatOrder::SkipNan | FloatOrder::PropagateNan);
    if is_plain && a.len() >= BLOCK {
        // A copy is passed, so that the caller's own can stay in registers.
        let b = b.slice(0, a.len());
        return match cmp {
            Cmp::Eq => compare_blocks(out, a, b, |a, b| a == b),
            Cmp::Ne => compare_blocks(out, a, b, |a, b| a != b),
            Cmp::Lt => compare_blocks(out, a, b, |a, b| a < b),
            Cmp::Le => compare_blocks(out, a, b, |a, b| a <= b),
            Cmp::Gt => compare_blocks(out, a, b, |a, b| a > b),
            Cmp::Ge => compare_blocks(out, a, b, |a, b| a >= b),
        };
    }
    for (index, a) in a.chunks(BLOCK).enumerate() {
        let b = b.slice(BLOCK * index, a.len());
        let mut word = 0;
        for (i, &a) in a.iter().enumerate() {
            word |= u64::from(holds(a, cmp, b.at(i, a), order)) << i;
        }
        store(&mut out[8 * index..], word);
    }
}

/// Of at least a block. What is left after the whole ones is the top of a block that overlaps them.
#[inline(never)]
fn compare_blocks<T: Number>(
    out: &mut [u8],
    a: &[T],
    b: Source<'_, T>,
    holds: impl Fn(T, T) -> bool + Copy,
) {
    pack_blocks(out, a, b, holds);
    if let rest @ 1.. = a.len() % BLOCK {
        let (start, mut last) = (a.len() - BLOCK, [0; 8]);
        pack_blocks(&mut last, &a[start..], b.slice(start, BLOCK), holds);
        store(&mut out[a.len() / BLOCK * 8..], u64::from_le_bytes(last) >> (BLOCK - rest));
    }
}

#[inline(never)]
fn pack_blocks<T: Number>(out: &mut [u8], a: &[T], b: Source<'_, T>, holds: impl Fn(T, T) -> bool) {
    let pairs = out.chunks_exact_mut(8).zip(blocks(a));
    match b {
        Source::Slice(b) => {
            pairs.zip(blocks(b)).for_each(|((to, a), b)| store(to, pack(|i| holds(a[i], b[i]))));
        }
        Source::Scalar(b) => pairs.for_each(|(to, a)| store(to, pack(|i| holds(a[i], b)))),
        Source::InPlace => unreachable!("a bitmap is no operand"),
    }
}
