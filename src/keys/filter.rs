//! A bit for each code's low bits, which turns most misses away before they are hashed.
//!
//! It has no hash of its own. So it is exact for a range that it spans, and keys that arrive in order
//! read it in order. Keys that defeat it only make a probe stop asking.

use alloc::vec::Vec;

use super::batch::Bits;
use super::index::Index;
use super::memory;
use super::secrets::GOLDEN;
use crate::arch::keys::KeyRoutines;
use crate::reference::keys::{self as reference, BLOCK, Codes};
use crate::{Error, Kernels};

/// A power of two of words, or none.
#[derive(Default)]
pub struct Filter(Vec<u64>);

impl Filter {
    /// At least 16 bits a code, and more while that fits the first cache. A range needs no filter.
    #[inline]
    fn words(index: &Index, len: usize) -> usize {
        let words = len.div_ceil(4).max(len.min(512) * 8).next_power_of_two();
        if matches!(index, Index::Hashed(_)) { words } else { 0 }
    }

    /// Allocates all that [`fill`](Self::fill) needs for an index of `len` codes.
    #[inline]
    pub fn reserve(&mut self, index: &Index, len: usize) -> Result<(), Error> {
        memory::reserve_exact(&mut self.0, Self::words(index, len))
    }

    #[inline]
    pub fn fill(&mut self, index: &Index, len: usize) {
        // A batch that failed may have left a hash in place of a range, with nothing reserved.
        let words = Self::words(index, len);
        if words == 0 || words > self.0.capacity() {
            return *self = Self::default();
        }
        self.0.resize(words, 0);
        let mut spare = [0; BLOCK];
        index.for_each(&mut |codes, _| set(&mut self.0, bits_of(codes, &mut spare)));
    }

    /// The rows whose codes may be in the index.
    #[inline]
    pub fn sift(&self, k: Kernels, codes: Codes<'_>, spare: &mut [u64; BLOCK]) -> Option<Bits> {
        if self.0.is_empty() {
            return None;
        }
        let mut passed = Bits::default();
        sift(k, &self.0, bits_of(codes, spare), passed.as_flattened_mut());
        Some(passed)
    }

    #[inline]
    pub fn memory_usage(&self) -> usize {
        memory::bytes_of(&self.0)
    }
}

/// `reference::keys::sift`, with the whole bytes by the set's routine.
#[inline]
pub fn sift(k: Kernels, filter: &[u64], bits: &[u64], out: &mut [u8]) {
    let whole = bits.len() / 8;
    let done = k.set.sift(filter, &bits[..8 * whole], &mut out[..whole]).map_or(0, |()| whole);
    reference::sift(filter, &bits[8 * done..], &mut out[done..]);
}

#[inline]
fn set(filter: &mut [u64], bits: &[u64]) {
    let Some(last) = filter.len().checked_sub(1) else { return };
    bits.iter().for_each(|bit| filter[(bit / 64) as usize & last] |= 1 << (bit % 64));
}

/// Two words are folded, because a string's low bits are only its length.
#[inline]
fn bits_of<'a>(Codes { low, high }: Codes<'a>, spare: &'a mut [u64; BLOCK]) -> &'a [u64] {
    let Some(high) = high else { return low };
    for ((bit, low), high) in spare.iter_mut().zip(low).zip(high) {
        let sum = low.wrapping_add(high.wrapping_mul(GOLDEN));
        *bit = sum ^ sum >> 32;
    }
    &spare[..low.len()]
}
