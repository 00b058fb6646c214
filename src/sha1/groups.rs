//! Short messages, for which a job would cost as much as the hashing.
//!
//! They wait in groups by their number of blocks. A group is copied and padded in one buffer, so its
//! lanes all start and end together, in one call.

use super::block::{self, BLOCK_LEN, Block, Digest, INITIAL_STATE, State};
use super::message::Message;
use super::plan::{Costs, MOST_LANES, with_lanes};
use super::single::compress;
use crate::Kernels;
use crate::arch::{Columns, Sha1Routines};

/// A message is short if it has at most this many blocks, with its padding.
pub const MOST_BLOCKS: usize = 8;

/// A message, and the place for its digest.
pub type Whole<'a, M> = (&'a mut Digest, M);

/// Messages that each have the same number of blocks.
pub struct Group<'a, M> {
    blocks: usize,
    size: usize,
    digests: [Option<&'a mut Digest>; MOST_LANES],
    messages: [Option<M>; MOST_LANES],
}

pub struct Groups<'a, 'b, M> {
    costs: &'b Costs,
    /// A group of this many fills the cheapest kernel, once or more.
    full: usize,
    has_jobs: bool,
    groups: &'b mut [Group<'a, M>],
}

impl<'a, 'b, M: Message<'a>> Groups<'a, 'b, M> {
    /// There is an empty group for each number of blocks, or one that takes the first to come.
    #[inline(always)]
    pub fn new(costs: &'b Costs, groups: &'b mut [Group<'a, M>]) -> Self {
        let full = MOST_LANES - MOST_LANES % costs.cheapest_lanes();
        Self { costs, full, has_jobs: false, groups }
    }

    /// Takes inputs, up to one that should be a job.
    #[inline(always)]
    pub fn next_job(&mut self, inputs: impl Iterator<Item = Whole<'a, M>>) -> Option<Whole<'a, M>> {
        for (digest, message) in inputs {
            let blocks = block::padded_count(message.byte_len());
            let last = self.groups.len() - 1;
            let group = &mut self.groups[last.min((blocks - 1) as usize)];
            let size = group.size;
            if blocks > MOST_BLOCKS as u64 || size > 0 && group.blocks != blocks as usize {
                self.has_jobs = true;
                return Some((digest, message));
            }
            (group.digests[size], group.messages[size]) = (Some(digest), Some(message));
            (group.blocks, group.size) = (blocks as usize, size + 1);
            if size + 1 == self.full {
                group.hash(self.costs);
            }
        }
        self.next_left_over()
    }

    /// Groups that never filled do better as jobs, which can share a kernel whatever their lengths,
    /// unless there is only one and nothing for it to share with.
    #[inline(never)]
    fn next_left_over(&mut self) -> Option<Whole<'a, M>> {
        let mut waiting = self.groups.iter_mut().filter(|group| group.size > 0);
        let group = waiting.next_back()?;
        self.has_jobs = self.has_jobs || waiting.next().is_some();
        if !self.has_jobs {
            group.hash(self.costs);
            return None;
        }
        group.size -= 1;
        group.digests[group.size].take().zip(group.messages[group.size])
    }
}

impl<'a, M: Message<'a>> Group<'a, M> {
    pub const EMPTY: Self = Self {
        blocks: 0,
        size: 0,
        digests: [const { None }; MOST_LANES],
        messages: [None; MOST_LANES],
    };

    /// Leaves the group empty.
    #[inline(never)]
    fn hash(&mut self, costs: &Costs) {
        let (size, blocks) = (core::mem::take(&mut self.size), self.blocks);
        with_zeros(size * blocks, &mut |buffer| {
            let rows = buffer.as_flattened_mut().chunks_mut(blocks * BLOCK_LEN);
            for (row, message) in rows.zip(&self.messages) {
                let len = message.map_or(0, |message| message.copy_to(row));
                block::mark_end(row, len, len as u64);
            }
            hash_padded(costs, &mut self.digests[..size], buffer, blocks);
        });
    }
}

/// Lends `count` blocks of zeros, having cleared few more than that.
fn with_zeros(count: usize, work: &mut dyn FnMut(&mut [Block])) {
    #[inline(never)]
    fn lend<const N: usize>(count: usize, work: &mut dyn FnMut(&mut [Block])) {
        #[repr(align(64))]
        struct Lines<const N: usize>([Block; N]);
        work(&mut Lines([[0; BLOCK_LEN]; N]).0[..count]);
    }
    match count {
        ..=16 => lend::<16>(count, work),
        17..=32 => lend::<32>(count, work),
        33..=64 => lend::<64>(count, work),
        65..=96 => lend::<96>(count, work),
        _ => lend::<{ MOST_LANES * MOST_BLOCKS }>(count, work),
    }
}

/// Hashes messages of so many `blocks` each, which lie `padded` one after another.
fn hash_padded(
    costs: &Costs,
    mut digests: &mut [Option<&mut Digest>],
    mut padded: &[Block],
    blocks: usize,
) {
    while !digests.is_empty() {
        let lanes = costs.lanes_for_equals(digests.len());
        let count =
            with_lanes!(lanes, |N| hash_in_lanes::<N>(costs.kernels, digests, padded, blocks), {
                let mut state = INITIAL_STATE;
                compress(costs.kernels, &mut state, &padded[..blocks]);
                finish(&mut digests[0], state);
                1
            });
        (digests, padded) = (&mut digests[count..], &padded[count * blocks..]);
    }
}

/// Hashes as many as fill the lanes, once or more, or else all. Returns that count.
#[inline(never)]
fn hash_in_lanes<const N: usize>(
    kernels: Kernels,
    digests: &mut [Option<&mut Digest>],
    padded: &[Block],
    blocks: usize,
) -> usize {
    let kernel = kernels.set.sha1_lanes::<N>().expect("it has a cost");
    let count = digests.len().min((digests.len() / N).max(1) * N);
    for (call, digests) in digests[..count].chunks_mut(N).enumerate() {
        let mut states = Columns::<N>::all(INITIAL_STATE);
        kernel.compress_rows(&mut states, &padded[call * N * blocks..], blocks);
        digests.iter_mut().enumerate().for_each(|(lane, digest)| finish(digest, states.get(lane)));
    }
    count
}

#[inline(always)]
fn finish(digest: &mut Option<&mut Digest>, state: State) {
    if let Some(digest) = digest {
        **digest = block::digest_of(state);
    }
}
