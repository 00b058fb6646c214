//! Inputs that have the same values and the same page offsets in every worker.

use std::{io, mem};

use bytemuck::Pod;
use fastrand::Rng;
use memmap2::{Advice, MmapMut};

const PAGE: usize = 4096;

/// Outputs start on a page, and each input starts this much further into one. A load then never
/// shares its low 12 address bits with a recent store, which would stall it (4K aliasing).
const STAGGER: usize = 256;

/// Address space for any row. Huge pages make the cache sets that it uses the same in every worker.
pub(super) fn map() -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(1 << 30)?;
    // A kernel without huge pages refuses, which costs only precision.
    let _ = map.advise(Advice::HugePage);
    Ok(map)
}

pub struct Data<'a> {
    free: &'a mut [u8],
    buffers: usize,
    /// Seeded alike for every row and worker.
    pub rng: Rng,
}

impl<'a> Data<'a> {
    pub(super) fn new(memory: &'a mut [u8]) -> Self {
        Self { free: memory, buffers: 0, rng: Rng::with_seed(1) }
    }

    /// `len` elements made by `element`, from the start of a cache line.
    pub fn make<T: Pod>(&mut self, len: usize, mut element: impl FnMut(&mut Rng) -> T) -> &'a [T] {
        let buffer = bytemuck::cast_slice_mut(self.take(len * size_of::<T>()));
        let mut rng = self.rng.fork();
        buffer.fill_with(|| element(&mut rng));
        buffer
    }

    pub fn collect<T: Pod>(&mut self, mut values: impl ExactSizeIterator<Item = T>) -> &'a [T] {
        self.make(values.len(), |_| values.next().expect("it knows its length"))
    }

    pub fn random_bytes(&mut self, len: usize) -> &'a [u8] {
        let buffer = self.take(len);
        self.rng.fill(buffer);
        buffer
    }

    fn take(&mut self, bytes: usize) -> &'a mut [u8] {
        let start = STAGGER * (1 + self.buffers % 4);
        let (pages, rest) =
            mem::take(&mut self.free).split_at_mut((start + bytes).next_multiple_of(PAGE));
        self.free = rest;
        self.buffers += 1;
        &mut pages[start..][..bytes]
    }
}
