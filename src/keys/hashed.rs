//! The index for any codes: buckets, as `reference::keys` lays them out.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};

use super::memory;
use crate::arch::keys::KeyRoutines;
use crate::reference::keys::{self as reference, ABSENT, BLOCK, Bucket, Codes, Spread};
use crate::reference::keys::{ids_of, occupied, slots, vacant};
use crate::{Error, Kernels};

/// Takes codes and their ids, a block or less at a time.
pub type Visitor<'a> = &'a mut dyn FnMut(Codes<'_>, &[u32]);

pub struct Hashed {
    /// The buckets start at `first`, which starts a cache line.
    memory: Vec<u64>,
    first: usize,
    pub spread: Spread,
    /// In a code.
    words: usize,
    /// How many codes it takes before it should grow.
    pub room: usize,
}

impl Hashed {
    /// For `len` codes, and some 70% more. By then one bucket in eight has spilt.
    #[inline]
    pub fn new(spread: Spread, words: usize, len: usize) -> Result<Self, Error> {
        // While a table is in the caches a spill costs more than a bucket does, and three slots spill soon.
        let count = if words == 1 { len.div_ceil(2) } else { len.saturating_add(len.min(4096)) };
        let count = count.clamp(1, u32::MAX as usize);
        let mut memory = Vec::<u64>::new();
        memory::reserve_exact(&mut memory, count.saturating_add(1).saturating_mul(8))?;
        let first = memory.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / 8;
        memory.resize(first, 0);
        memory.extend(core::iter::repeat_n(vacant(words), count).flatten());
        let room = len.saturating_add(len / 10 * 7);
        Ok(Self { memory, first, spread, words, room })
    }

    #[inline]
    pub fn buckets(&self) -> &[Bucket] {
        cast_slice(&self.memory[self.first..])
    }

    #[inline]
    pub fn buckets_mut(&mut self) -> &mut [Bucket] {
        cast_slice_mut(&mut self.memory[self.first..])
    }

    #[inline]
    pub fn place(&mut self, codes: Codes<'_>, ids: &[u32]) {
        let spread = self.spread;
        reference::place(self.buckets_mut(), &spread, codes, ids);
    }

    /// In the order of the buckets, which is nearly that of a larger table's.
    #[inline]
    pub fn for_each(&self, visit: Visitor<'_>) {
        if self.words == 1 { self.sweep::<1>(visit) } else { self.sweep::<2>(visit) }
    }

    /// Copies whole buckets, and keeps what was occupied, so that no branch depends on how much is.
    fn sweep<const WORDS: usize>(&self, visit: Visitor<'_>) {
        let (slots, mut planes, mut ids) = (slots(WORDS), [[0; BLOCK]; WORDS], [0; BLOCK]);
        for buckets in self.buckets().chunks(BLOCK / slots) {
            let mut len = 0;
            for bucket in buckets {
                for (plane, words) in planes.iter_mut().zip(bucket.chunks_exact(slots)) {
                    plane[len..][..slots].copy_from_slice(words);
                }
                ids[len..][..slots].copy_from_slice(&ids_of(bucket, WORDS)[..slots]);
                len += occupied(bucket, WORDS);
            }
            let high = planes.get(1).map(|high| &high[..len]);
            visit(Codes { low: &planes[0][..len], high }, &ids[..len]);
        }
    }

    /// Forgets the ids from `len` up, without allocating. Each bucket is emptied and its codes placed
    /// again. From the start of a run of spilt buckets, they can only move back, into those that are done.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        let (words, slots, count) = (self.words, slots(self.words), self.buckets().len());
        let ends_a_run = |bucket| ids_of(bucket, words)[slots] == ABSENT;
        let last = self.buckets().iter().position(ends_a_run).expect("a table is never full");
        for at in (last + 1..count).chain(0..=last) {
            let old = core::mem::replace(&mut self.buckets_mut()[at], vacant(words));
            for (slot, &id) in ids_of(&old, words)[..slots].iter().enumerate() {
                if (id as usize) < len {
                    let high = (words == 2).then(|| &old[slots + slot..][..1]);
                    self.place(Codes { low: &old[slot..][..1], high }, &[id]);
                }
            }
        }
    }

    #[inline]
    pub fn memory_usage(&self) -> usize {
        memory::bytes_of(&self.memory)
    }
}

/// `reference::keys::find`, by the set's routine.
#[inline]
pub fn find(k: Kernels, buckets: &[Bucket], spread: &Spread, codes: Codes<'_>, ids: &mut [u32]) {
    let done = k.set.find_codes(buckets, spread, codes, ids);
    done.unwrap_or_else(|| reference::find(buckets, spread, codes, ids));
}

/// `reference::keys::intern`, by the set's routine.
#[inline]
pub fn intern(
    k: Kernels,
    buckets: &mut [Bucket],
    spread: &Spread,
    codes: Codes<'_>,
    ids: &mut [u32],
    (next, fresh): (u32, &mut [u32]),
) -> usize {
    let count = k.set.intern_codes(buckets, spread, codes, ids, (next, fresh));
    count.unwrap_or_else(|| reference::intern(buckets, spread, codes, ids, (next, fresh)))
}
