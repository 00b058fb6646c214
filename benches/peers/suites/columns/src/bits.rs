//! A bitmap that belongs to no library, and how plain loops read it.

use std::ops::Range;

/// One mask. `bytes` has at least a word to spare at the end, which plain loops rely on.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub bytes: &'a [u8],
    pub offset: usize,
    pub len: usize,
}

impl Bits<'_> {
    pub const fn bytes_for(offset: usize, len: usize) -> usize {
        8 * ((offset + len).div_ceil(64) + 1)
    }

    /// 64 bits from position `64 * index`. Those past the end are noise.
    #[inline(always)]
    pub fn word(self, index: usize) -> u64 {
        let [low, high] = self.bytes.as_chunks().0[index..][..2] else { unreachable!() };
        match self.offset {
            0 => u64::from_le_bytes(low),
            _ => funnel(low, high, self.offset),
        }
    }

    /// The same, with the bits past the end clear.
    #[inline(always)]
    pub fn exact_word(self, index: usize) -> u64 {
        self.word(index) & u64::MAX >> (64 * (index + 1)).saturating_sub(self.len)
    }

    /// Visits the set bits' positions, and spends nothing on the others.
    #[inline(always)]
    pub fn for_each_set(self, mut visit: impl FnMut(usize)) {
        for index in 0..self.len.div_ceil(64) {
            let mut word = self.exact_word(index);
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Visits each run of set bits whole, and spends one test on a word that is empty or full.
    #[inline(always)]
    pub fn for_each_run(self, mut visit: impl FnMut(Range<usize>)) {
        let (mut start, mut inside) = (0, 0);
        for index in 0..=self.len / 64 {
            let word = if 64 * index < self.len { self.exact_word(index) } else { 0 };
            if word == inside {
                continue;
            }
            let mut edges = word ^ (word << 1 | inside & 1);
            while edges != 0 {
                let at = 64 * index + edges.trailing_zeros() as usize;
                if inside != 0 {
                    visit(start..at);
                }
                (start, inside, edges) = (at, !inside, edges & (edges - 1));
            }
        }
    }

    /// The whole words, in a form that vectorises.
    #[inline(always)]
    pub fn shifted_words(self) -> impl Iterator<Item = u64> {
        let words = &self.bytes.as_chunks().0[..=self.len / 64];
        words.iter().zip(&words[1..]).map(move |(&low, &high)| funnel(low, high, self.offset))
    }

    /// The same, for an offset of zero.
    #[inline(always)]
    pub fn aligned_words(self) -> impl Iterator<Item = u64> {
        self.bytes.as_chunks().0[..self.len / 64].iter().map(|&word| u64::from_le_bytes(word))
    }
}

#[cfg(feature = "ours")]
impl<'a> Bits<'a> {
    pub fn mask(self) -> opmask::Mask<'a> {
        opmask::Mask::new(self.bytes, self.offset, self.len)
    }
}

#[inline(always)]
fn funnel(low: [u8; 8], high: [u8; 8], offset: usize) -> u64 {
    u64::from_le_bytes(low) >> offset | u64::from_le_bytes(high) << 1 << (63 - offset)
}
