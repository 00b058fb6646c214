//! Kernels that read or write bitmaps. Each `out` has exactly the bytes that the result needs.

use super::arithmetic::holds;
use super::bit_moves::{store, update_word};
use super::blocks::{BLOCK, blocks, pack, pack_byte};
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

/// Counts whole bytes, which need no shifts, by `routine` unless it declines. Then it takes off the
/// bits of the first and last that lie outside.
#[inline(always)]
pub fn count(mask: Mask<'_>, routine: impl FnOnce(&[u8]) -> Option<usize>) -> usize {
    if mask.len() <= BLOCK {
        return if mask.is_empty() { 0 } else { mask.word(0).count_ones() as usize };
    }
    let (bytes, shift) = mask.trimmed();
    let spare = 8 * bytes.len() - shift as usize - mask.len();
    let outside = match (shift, spare) {
        (0, 0) => 0,
        _ => {
            let (first, last) =
                (bytes[0] & !(0xff << shift), bytes[bytes.len() - 1] & !(0xff >> spare));
            u16::from_le_bytes([first, last]).count_ones() as usize
        }
    };
    match routine(bytes) {
        Some(count) => count - outside,
        None => count_bytes(bytes) - outside,
    }
}

#[inline(never)]
fn count_bytes(bytes: &[u8]) -> usize {
    let ones = |word: u64| word.count_ones() as usize;
    let whole: usize = words_of(bytes).map(ones).sum();
    match bytes.chunks_exact(8).remainder() {
        [] => whole,
        rest => whole + ones(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
    }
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
    if a.len() > BLOCK && (a.offset() | b.offset()) % 8 == 0 {
        combine_bytes(out, &a.bytes()[a.offset() / 8..], &b.bytes()[b.offset() / 8..], result);
        out[out.len() - 1] &= 0xff >> (a.len().wrapping_neg() % 8);
        return;
    }
    let done = if a.len() > BLOCK { combine_words(out, a, b, result) } else { 0 };
    let len = a.len() - BLOCK * done;
    if len > 0 {
        let (a, b) = (a.word(done), b.word(done));
        update_word(&mut out[8 * done..], |old| result(old, a, b) & !0 >> (BLOCK - len));
    }
}

#[inline(never)]
fn combine_bytes(out: &mut [u8], a: &[u8], b: &[u8], result: impl Fn(u64, u64, u64) -> u64) {
    for (to, (&a, &b)) in out.iter_mut().zip(a.iter().zip(b)) {
        *to = result((*to).into(), a.into(), b.into()) as u8;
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
    let (slots, words) =
        (out[..8 * whole].chunks_exact_mut(8), a.whole_words().zip(b.whole_words()));
    slots.zip(words).for_each(|(to, (a, b))| update_word(to, |old| result(old, a, b)));
    whole
}

#[inline(always)]
pub fn compare<T: Number>(out: &mut [u8], a: &[T], cmp: Cmp, b: Source<'_, T>, order: FloatOrder) {
    let is_plain = !T::IS_FLOAT || matches!(order, FloatOrder::SkipNan | FloatOrder::PropagateNan);
    // A copy is passed, so that the caller's own can stay in registers.
    let b = b.slice(0, a.len());
    match cmp {
        _ if !is_plain => pack_bytes(out, a, b, move |a, b| holds(a, cmp, b, order)),
        Cmp::Eq => compare_by(out, a, b, |a, b| a == b),
        Cmp::Ne => compare_by(out, a, b, |a, b| a != b),
        Cmp::Lt => compare_by(out, a, b, |a, b| a < b),
        Cmp::Le => compare_by(out, a, b, |a, b| a <= b),
        Cmp::Gt => compare_by(out, a, b, |a, b| a > b),
        Cmp::Ge => compare_by(out, a, b, |a, b| a >= b),
    }
}

#[inline(always)]
pub fn compare_by<T: Number>(
    out: &mut [u8],
    a: &[T],
    b: Source<'_, T>,
    holds: impl Fn(T, T) -> bool + Copy,
) {
    if a.len() < BLOCK { pack_bytes(out, a, b, holds) } else { compare_blocks(out, a, b, holds) }
}

#[inline(never)]
fn pack_bytes<T: Number>(out: &mut [u8], a: &[T], b: Source<'_, T>, holds: impl Fn(T, T) -> bool) {
    let bit = |b: Source<'_, T>, i: usize, a: T| u8::from(holds(a, b.at(i, a)));
    let whole = a.len() / 8;
    for byte in 0..whole {
        let (a, b, mut bits) = (&a[8 * byte..][..8], b.slice(8 * byte, 8), [0; 8]);
        for i in 0..8 {
            bits[i] = bit(b, i, a[i]);
        }
        out[byte] = pack_byte(bits);
    }
    if let Some(last) = out.get_mut(whole) {
        *last = (8 * whole..a.len()).fold(0, |byte, i| byte | bit(b, i, a[i]) << (i % 8));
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
