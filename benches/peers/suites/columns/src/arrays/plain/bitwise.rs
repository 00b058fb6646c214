//! Counting and combining bitmaps, a word at a time.

use crate::Bits;

#[inline(always)]
pub fn count(bits: Bits) -> usize {
    let ones = |word: u64| word.count_ones() as usize;
    let whole: usize = match bits.offset {
        0 => bits.aligned_words().map(ones).sum(),
        _ => bits.shifted_words().map(ones).sum(),
    };
    whole + if bits.len.is_multiple_of(64) { 0 } else { ones(bits.exact_word(bits.len / 64)) }
}

#[inline(always)]
pub fn combine(out: &mut [u8], a: Bits, b: Bits, op: impl Fn(u64, u64) -> u64) {
    let (words, rest) = out.split_at_mut(a.len / 64 * 8);
    let words = words.as_chunks_mut().0.iter_mut();
    let store = |(to, (a, b)): (&mut [u8; 8], _)| *to = op(a, b).to_le_bytes();
    match (a.offset, b.offset) {
        (0, 0) => words.zip(a.aligned_words().zip(b.aligned_words())).for_each(store),
        _ => words.zip(a.shifted_words().zip(b.shifted_words())).for_each(store),
    }
    if !rest.is_empty() {
        let last = a.len / 64;
        store_short(rest, op(a.word(last), b.word(last)) & !(u64::MAX << (a.len % 64)));
    }
}

/// Up to eight bytes of a word, without a call to `memcpy`.
#[inline(always)]
pub fn store_short(out: &mut [u8], word: u64) {
    out.iter_mut().take(8).enumerate().for_each(|(i, to)| *to = (word >> (8 * i)) as u8);
}
