//! `filter` and `gather` of bits. Each `out` has exactly the bytes that the result needs.

use crate::Mask;
use crate::number::sealed::Position;
use crate::operand::{Column, Live};

pub fn filter(out: &mut [u8], bits: Mask<'_>, keep: Mask<'_>) {
    let (mut words, mut pending, mut count) = (out.chunks_mut(8), 0u128, 0);
    for (word, keep) in bits.words().zip(keep.words()) {
        pending |= u128::from(extract(word, keep)) << count;
        count += keep.count_ones();
        if count >= 64 {
            store(words.next().expect("there is room"), pending as u64);
            (pending, count) = (pending >> 64, count - 64);
        }
    }
    store(words.next().unwrap_or_default(), pending as u64);
}

/// Bits are clear where the indices are masked off.
#[inline]
pub fn gather<I: Position>(out: &mut [u8], bits: Mask<'_>, indices: Column<'_, I>) {
    for (bytes, (_, block)) in out.chunks_mut(8).zip(indices.blocks(64)) {
        let mut word = 0;
        block
            .for_each_live(|i, index| word |= u64::from(bits.get(I::widened(index) as usize)) << i);
        store(bytes, word);
    }
}

/// The bits of `word` under those of `keep`, moved down together. Validity is mostly set, so this
/// visits the kept bits that are clear.
#[inline]
fn extract(word: u64, keep: u64) -> u64 {
    let mut result = u64::MAX.checked_shr(keep.count_zeros()).unwrap_or(0);
    let mut clear = keep & !word;
    while clear != 0 {
        let below = !clear & (clear - 1);
        result ^= 1 << (keep & below).count_ones();
        clear &= clear - 1;
    }
    result
}

/// As many of a word's low bytes as fit.
#[inline(always)]
pub fn store(bytes: &mut [u8], word: u64) {
    update_word(bytes, |_| word);
}

/// Applies a bitwise function to up to eight bytes.
#[inline(always)]
pub fn update_word(bytes: &mut [u8], update: impl Fn(u64) -> u64) {
    if let Some(word) = bytes.first_chunk_mut() {
        *word = update(u64::from_le_bytes(*word)).to_le_bytes();
    } else {
        // A loop of at most seven is unrolled, and never made a call or a loop of vectors.
        for (i, byte) in bytes.iter_mut().enumerate().take(7) {
            *byte = (update(u64::from(*byte) << (8 * i)) >> (8 * i)) as u8;
        }
    }
}
