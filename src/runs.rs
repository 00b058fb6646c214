//! Finding the long runs of equal bits that sorted or clustered data leaves in a mask.

use crate::Mask;

/// Bytes that are compared at once, with no branch. Even at 2% set, they are rarely all clear.
const CHUNK: usize = 32;

/// Positions that follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub start: usize,
    pub len: usize,
    pub bits: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bits {
    Clear,
    Set,
    /// Any, which may include runs that the search stepped over.
    Mixed,
}

/// Looks for runs of some least length.
///
/// Its steps grow with the distance from the last run. So a mask with no runs costs a few looks
/// however long it is, and a run is missed only if it is short beside the mixed bits before it.
#[derive(Clone, Copy)]
pub struct RunFinder {
    /// The bytes that must all be clear or all be set.
    window: usize,
}

impl RunFinder {
    #[inline]
    pub fn new(shortest: usize) -> Self {
        Self { window: CHUNK * (shortest / (8 * CHUNK)).max(1) }
    }

    #[inline]
    pub fn finds_any(self, mask: Mask<'_>) -> bool {
        self.search(mask).is_some()
    }

    /// The whole mask, first to last. Runs are exact to the bit, and no stretch is empty.
    #[inline]
    pub fn stretches(self, mask: Mask<'_>) -> impl Iterator<Item = Stretch> {
        let (mut start, mut found) = (0, None);
        core::iter::from_fn(move || {
            let next = self.stretch_at(mask, start, &mut found)?;
            start += next.len;
            Some(next)
        })
    }

    /// `found` keeps the run that ended a mixed stretch, for the next call.
    fn stretch_at(
        self,
        mask: Mask<'_>,
        start: usize,
        found: &mut Option<Stretch>,
    ) -> Option<Stretch> {
        if found.is_some() || start == mask.len() {
            return found.take();
        }
        let rest = mask.clipped(start, usize::MAX);
        let Some((inside, is_set)) = self.search(rest) else {
            return Some(Stretch { start, len: rest.len(), bits: Bits::Mixed });
        };
        let mixed = inside - trailing(rest.clipped(0, inside), is_set);
        let checked = inside + 8 * self.window;
        let end = checked + leading(rest.clipped(checked, usize::MAX), is_set);
        let bits = if is_set { Bits::Set } else { Bits::Clear };
        let run = Stretch { start: start + mixed, len: end - mixed, bits };
        if mixed == 0 {
            return Some(run);
        }
        *found = Some(run);
        Some(Stretch { start, len: mixed, bits: Bits::Mixed })
    }

    /// The position of a window of equal bits, and whether they are set.
    #[inline]
    fn search(self, mask: Mask<'_>) -> Option<(usize, bool)> {
        let (before, bytes) = whole_bytes(mask);
        let (last, mut at) = (bytes.len().checked_sub(self.window)?, 0);
        loop {
            let window = &bytes[at..][..self.window];
            let is_set = window[0] & 1 == 1;
            if window.chunks_exact(CHUNK).all(|chunk| is_all(chunk, is_set)) {
                return Some((before + 8 * at, is_set));
            } else if at == last {
                return None;
            }
            at = last.min(at + (at / 2).max(2 * self.window));
        }
    }
}

/// How many positions at the start are all set, or all clear.
pub fn leading(mask: Mask<'_>, is_set: bool) -> usize {
    let (before, bytes) = whole_bytes(mask);
    let in_words = |from: usize, len: usize| {
        let part = mask.clipped(from, len);
        let words = part.words().map(|word| word ^ filler(is_set));
        let other = words.enumerate().find(|&(_, word)| word != 0);
        from + other.map_or(part.len(), |(i, word)| 64 * i + word.trailing_zeros() as usize)
    };
    let head = in_words(0, before);
    if head < before {
        return head;
    }
    let chunks = bytes.chunks_exact(CHUNK).take_while(|chunk| is_all(chunk, is_set)).count();
    in_words(before + 8 * CHUNK * chunks, usize::MAX)
}

/// The same, at the end of a mask that ends on a byte's edge.
fn trailing(mask: Mask<'_>, is_set: bool) -> usize {
    let chunks = whole_bytes(mask).1.rchunks_exact(CHUNK);
    let mut count = 8 * CHUNK * chunks.take_while(|chunk| is_all(chunk, is_set)).count();
    while count < mask.len() {
        let word = mask.clipped(0, mask.len() - count).last_word() ^ filler(is_set);
        count += word.leading_zeros() as usize;
        if word != 0 {
            break;
        }
    }
    count.min(mask.len())
}

/// The bytes that lie wholly within a mask, and how many positions come before them.
#[inline]
fn whole_bytes(mask: Mask<'_>) -> (usize, &[u8]) {
    let (start, end) = (mask.offset(), mask.offset() + mask.len());
    let bytes = mask.bytes().get(start.div_ceil(8)..end / 8).unwrap_or_default();
    ((start.wrapping_neg() % 8).min(mask.len()), bytes)
}

#[inline]
fn filler(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}

#[inline]
fn is_all(chunk: &[u8], is_set: bool) -> bool {
    let words: [u64; CHUNK / 8] = bytemuck::pod_read_unaligned(chunk);
    words.iter().fold(0, |others, word| others | word ^ filler(is_set)) == 0
}

#[cfg(test)]
mod tests {
    use std::{vec, vec::Vec};

    use super::*;

    /// The stretches of a mask that is made of these, at every offset and amid either noise.
    fn assert_found(shortest: usize, made: &[(usize, Bits)], found: &[(usize, Bits)]) {
        let bit = |i: usize, bits| bits == Bits::Set || bits == Bits::Mixed && i % 2 == 0;
        let bits = made.iter().flat_map(|&(len, bits)| (0..len).map(move |i| bit(i, bits)));
        for (offset, noise) in (0..16).flat_map(|offset| [(offset, 0), (offset, 0xff)]) {
            let len = bits.clone().count();
            let mut bytes = vec![noise; len / 8 + 80];
            for (at, is_set) in (offset..).zip(bits.clone()) {
                bytes[at / 8] = bytes[at / 8] & !(1 << (at % 8)) | u8::from(is_set) << (at % 8);
            }
            let (mask, finder) = (Mask::new(&bytes, offset, len), RunFinder::new(shortest));
            let stretches = Vec::from_iter(finder.stretches(mask).map(|s| (s.len, s.bits)));
            assert_eq!(stretches, found, "at offset {offset}");
            assert_eq!(finder.finds_any(mask), found.iter().any(|&(_, bits)| bits != Bits::Mixed));
        }
    }

    #[test]
    fn runs_are_exact_to_the_bit() {
        use Bits::*;
        for made in [
            &[][..],
            &[(5, Mixed)],
            &[(9000, Mixed)],
            &[(263, Set)],
            &[(1001, Clear), (333, Set), (4099, Clear), (7, Mixed)],
            &[(2, Mixed), (700, Set), (1, Clear), (700, Set)],
            &[(5001, Mixed), (4000, Clear), (301, Mixed), (3000, Clear)],
            &[(50_000, Mixed), (300, Set)],
        ] {
            let short_is_mixed = |&(len, bits)| (len, if len < 256 { Mixed } else { bits });
            assert_found(0, made, &Vec::from_iter(made.iter().map(short_is_mixed)));
        }
    }

    #[test]
    fn shorter_runs_count_as_mixed() {
        use Bits::*;
        assert_found(1024, &[(1000, Set), (1000, Clear)], &[(2000, Mixed)]);
        assert_found(1024, &[(1000, Set), (1040, Clear)], &[(1000, Mixed), (1040, Clear)]);
    }
}
