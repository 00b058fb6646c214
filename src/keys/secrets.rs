//! All that a seed decides.

use bytemuck::pod_read_unaligned;

use crate::reference::keys::Spread;

/// 2^64 over the golden ratio, made odd.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub struct Secrets {
    pub spread: Spread,
    salts: [u64; 3],
    /// The bits of a hash that count: all, but in tests.
    kept: u64,
}

impl Secrets {
    #[inline]
    pub fn new(seed: u64) -> Self {
        let [a, b, c, d, e] =
            [1u64, 2, 3, 4, 5].map(|i| scramble(seed.wrapping_add(GOLDEN.wrapping_mul(i))));
        let spread = Spread { addends: [a, b], mixer: (GOLDEN >> 32) as u32 };
        Self { spread, salts: [c, d, e], kept: !0 }
    }

    /// As random as the build can make them.
    #[inline]
    pub fn random() -> Self {
        #[cfg(feature = "std")]
        return Self::new(core::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()));
        #[cfg(not(feature = "std"))]
        Self::new(0)
    }

    /// Sixteen hashes, and four buckets to start from.
    #[cfg(feature = "cli")]
    #[inline]
    pub fn weakened(self) -> Self {
        Self { spread: Spread { mixer: 1 << 30, ..self.spread }, kept: 0xf, ..self }
    }

    /// The two halves of a salted product, folded.
    #[inline(always)]
    pub fn mix(&self, low: u64, high: u64) -> u64 {
        let product = u128::from(low ^ self.salts[0]) * u128::from(high ^ self.salts[1]);
        (product as u64 ^ (product >> 64) as u64) & self.kept
    }

    /// What a null in this column adds to a code.
    #[inline]
    pub fn null(&self, column: usize) -> u64 {
        scramble(self.salts[2].wrapping_add(column as u64)) & self.kept
    }

    /// The hash of eight bytes or more.
    #[inline(always)]
    pub fn text(&self, text: &[u8]) -> u64 {
        let word = |at: usize| u64::from_le(pod_read_unaligned(&text[at..][..8]));
        let start = self.salts[2].wrapping_mul(text.len() as u64);
        match text.len() {
            16..=48 => self.chain(start, text),
            ..16 => self.mix(start ^ word(0), word(text.len() - 8)),
            _ => self.long_text(start, text),
        }
    }

    #[inline(never)]
    fn long_text(&self, start: u64, text: &[u8]) -> u64 {
        let (parts, last) = (text[..text.len() - 1].chunks_exact(48), &text[text.len() - 48..]);
        self.chain(parts.fold(start, |hash, part| self.chain(hash, part)), last)
    }

    #[inline(always)]
    fn chain(&self, hash: u64, text: &[u8]) -> u64 {
        let step = |hash: u64, piece: u128| self.mix(hash ^ piece as u64, (piece >> 64) as u64);
        let [first, middle, last] = pieces(text);
        step(step(step(hash, first), middle), last)
    }
}

/// Three overlapping pieces that cover 16 to 48 bytes, so that no branch depends on the length.
#[inline(always)]
pub fn pieces(text: &[u8]) -> [u128; 3] {
    let piece = |at: usize| u128::from_le(pod_read_unaligned(&text[at..at + 16]));
    let last = text.len() - 16;
    [piece(0), piece(last / 2), piece(last)]
}

/// SplitMix64's finaliser: a bijection in which every bit moves every other.
#[inline(always)]
pub fn scramble(z: u64) -> u64 {
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
