//! Finding the long runs of equal bits that sorted or clustered data leaves in a mask.

use core::mem;
use core::ops::Range;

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
    /// How many bytes must all be clear or all be set.
    window: usize,
}

impl RunFinder {
    #[inline]
    pub fn new(shortest: usize) -> Self {
        Self { window: CHUNK * (shortest / (8 * CHUNK)).max(1) }
    }

    #[inline]
    pub fn finds_any(self, mask: Mask<'_>) -> bool {
        let (bytes, shift) = mask.trimmed();
        self.search(bytes, shift.div_ceil(8) as usize).is_some()
    }

    /// The whole mask, first to last. Runs are exact to the bit, and no stretch is empty.
    #[inline]
    pub fn stretches(self, mask: Mask<'_>) -> impl Iterator<Item = Stretch> {
        let (bytes, shift) = mask.trimmed();
        let (shift, mut bit, mut run) = (shift as usize, shift as usize, Stretch::NONE);
        let end = shift + mask.len();
        core::iter::from_fn(move || {
            if run.len == 0 && bit < end {
                run = self.next_run(bytes, bit, end);
            }
            let next = match run.start.saturating_sub(bit) {
                0 => mem::replace(&mut run, Stretch::NONE),
                len => Stretch { start: bit, len, bits: Bits::Mixed },
            };
            bit += next.len;
            (next.len > 0).then(|| Stretch { start: next.start - shift, ..next })
        })
    }

    /// The first run that it finds among these bits of `bytes`, or all of them as mixed.
    fn next_run(self, bytes: &[u8], from: usize, to: usize) -> Stretch {
        let Some((at, filler)) = self.search(bytes, from.div_ceil(8)) else {
            return Stretch { start: from, len: to - from, bits: Bits::Mixed };
        };
        let start = run_start(bytes, from / 8, at, filler).max(from);
        let end = run_end(bytes, at + self.window, filler).min(to);
        Stretch { start, len: end - start, bits: if filler == 0 { Bits::Clear } else { Bits::Set } }
    }

    /// A window of equal bits, from byte `first` on: where it starts, and a word of them.
    #[inline]
    fn search(self, bytes: &[u8], first: usize) -> Option<(usize, u64)> {
        // The final byte may hold bits that are not the mask's.
        let (last, mut at) = (bytes.len().checked_sub(self.window + 1)?, first);
        while at <= last {
            let window = &bytes[at..][..self.window];
            let filler = u64::from(window[0] & 1).wrapping_neg();
            if window.chunks_exact(CHUNK).all(|chunk| is_all(chunk, filler)) {
                return Some((at, filler));
            }
            let step = ((at - first) / 2).max(2 * self.window);
            at += step.min(last - at).max(1);
        }
        None
    }
}

impl Stretch {
    const NONE: Self = Self { start: 0, len: 0, bits: Bits::Mixed };
}

/// Positions that hold every set bit: all of them, less any run of clear bits at either end.
pub fn live_span(mask: Mask<'_>) -> Range<usize> {
    let (bytes, shift) = mask.trimmed();
    let Some(last) = bytes.len().checked_sub(CHUNK) else { return 0..mask.len() };
    let position = |bit: usize| bit.saturating_sub(shift as usize).min(mask.len());
    let start = position(run_end(bytes, 0, 0));
    if start == mask.len() || !is_all(&bytes[last..], 0) {
        return start..mask.len();
    }
    start..position(run_start(bytes, 0, last, 0))
}

/// The first bit from byte `at` on that differs from `filler`, or the end. Unless a whole chunk
/// follows `at`, the one before it must not differ.
#[inline]
fn run_end(bytes: &[u8], mut at: usize, filler: u64) -> usize {
    let last = bytes.len() - CHUNK;
    while at < last && is_all(&bytes[at..][..CHUNK], filler) {
        at += CHUNK;
    }
    at = at.min(last);
    let [low, high] = differences(&bytes[at..][..CHUNK], filler);
    8 * at + if low != 0 { low.trailing_zeros() } else { 128 + high.trailing_zeros() } as usize
}

/// The bit after the last before byte `at` that differs from `filler`, if that is not before byte
/// `first`. The chunk at `at` must not differ.
#[inline]
fn run_start(bytes: &[u8], first: usize, mut at: usize, filler: u64) -> usize {
    while at > first + CHUNK && is_all(&bytes[at - CHUNK..at], filler) {
        at -= CHUNK;
    }
    at = at.max(CHUNK);
    let [low, high] = differences(&bytes[at - CHUNK..at], filler);
    8 * at - if high != 0 { high.leading_zeros() } else { 128 + low.leading_zeros() } as usize
}

#[inline]
fn differences(chunk: &[u8], filler: u64) -> [u128; 2] {
    let halves: [u128; 2] = bytemuck::pod_read_unaligned(chunk);
    halves.map(|half| u128::from_le(half) ^ filler as i64 as u128)
}

#[inline]
fn is_all(chunk: &[u8], filler: u64) -> bool {
    let words: [u64; CHUNK / 8] = bytemuck::pod_read_unaligned(chunk);
    words.iter().fold(0, |others, word| others | word ^ filler) == 0
}

#[cfg(test)]
mod tests {
    use std::{vec, vec::Vec};

    use super::*;

    /// Calls `test` with a mask that is made of these, at every offset and amid either noise.
    fn each_mask(made: &[(usize, Bits)], test: impl Fn(Mask<'_>)) {
        let bit = |i: usize, bits| bits == Bits::Set || bits == Bits::Mixed && i % 2 == 0;
        let bits = made.iter().flat_map(|&(len, bits)| (0..len).map(move |i| bit(i, bits)));
        for (offset, noise) in (0..16).flat_map(|offset| [(offset, 0), (offset, 0xff)]) {
            let len = bits.clone().count();
            let mut bytes = vec![noise; len / 8 + 80];
            for (at, is_set) in (offset..).zip(bits.clone()) {
                bytes[at / 8] = bytes[at / 8] & !(1 << (at % 8)) | u8::from(is_set) << (at % 8);
            }
            test(Mask::new(&bytes, offset, len));
        }
    }

    fn assert_found(shortest: usize, made: &[(usize, Bits)], found: &[(usize, Bits)]) {
        each_mask(made, |mask| {
            let finder = RunFinder::new(shortest);
            let stretches = Vec::from_iter(finder.stretches(mask).map(|s| (s.len, s.bits)));
            assert_eq!(stretches, found, "at offset {}", mask.offset());
            let end =
                finder.stretches(mask).try_fold(0, |at, s| (s.start == at).then(|| at + s.len));
            assert_eq!(end, Some(mask.len()), "each starts where the last ended");
            assert_eq!(finder.finds_any(mask), found.iter().any(|&(_, bits)| bits != Bits::Mixed));
        });
    }

    #[test]
    fn the_live_span_lacks_only_clear_ends() {
        use Bits::*;
        let assert_span = |made: &[_], span: Range<usize>| {
            each_mask(made, |mask| {
                // Set bits beside the mask may hide a run.
                let (found, is_noisy) = (live_span(mask), mask.bytes().last() != Some(&0));
                let holds = span.is_empty() || found.start <= span.start && span.end <= found.end;
                assert!(if is_noisy { holds && found.start <= found.end } else { found == span });
            });
        };
        assert_span(&[(700, Clear), (33, Mixed), (999, Clear)], 700..733);
        assert_span(&[(1, Set), (999, Clear), (1, Set)], 0..1001);
        assert_span(&[(999, Clear)], 999..999);
        assert_span(&[(99, Clear)], 0..99);
    }

    #[test]
    fn runs_are_exact_to_the_bit() {
        use Bits::*;
        for made in [
            &[][..],
            &[(5, Mixed)],
            &[(9000, Mixed)],
            &[(272, Set)],
            &[(1001, Clear), (333, Set), (4099, Clear), (7, Mixed)],
            &[(2, Mixed), (800, Set), (1, Clear), (700, Set)],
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
