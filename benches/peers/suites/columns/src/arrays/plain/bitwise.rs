//! Reading and combining bitmaps, a word at a time.

use crate::Bits;

impl Bits<'_> {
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

    /// The whole words, in a form that vectorises.
    #[inline(always)]
    fn shifted_words(self) -> impl Iterator<Item = u64> {
        let words = &self.bytes.as_chunks().0[..=self.len / 64];
        words.iter().zip(&words[1..]).map(move |(&low, &high)| funnel(low, high, self.offset))
    }

    /// The same, for an offset of zero.
    #[inline(always)]
    fn aligned_words(self) -> impl Iterator<Item = u64> {
        self.bytes.as_chunks().0[..self.len / 64].iter().map(|&word| u64::from_le_bytes(word))
    }
}

#[inline(always)]
fn funnel(low: [u8; 8], high: [u8; 8], offset: usize) -> u64 {
    u64::from_le_bytes(low) >> offset | u64::from_le_bytes(high) << 1 << (63 - offset)
}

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
