//! A bitmap that belongs to no library, and how plain loops read it.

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
