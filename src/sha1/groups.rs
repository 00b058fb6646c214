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
const MOST_BLOCKS: usize = 8;

/// A message, and the place for its digest.
pub type Whole<'a, M> = (&'a mut Digest, M);

pub struct Groups<'a, 'c, M> {
    costs: &'c Costs,
    /// A group of this many fills the cheapest kernel, once or more.
    full: usize,
    has_jobs: bool,
    /// The size and the members of the group for one block, for two, and so on.
    sizes: [usize; MOST_BLOCKS],
    members: [Option<Members<'a, M>>; MOST_BLOCKS],
}

struct Members<'a, M> {
    digests: [Option<&'a mut Digest>; MOST_LANES],
    messages: [M; MOST_LANES],
}

impl<'a, 'c, M: Message<'a>> Groups<'a, 'c, M> {
    #[inline(always)]
    pub fn new(costs: &'c Costs) -> Self {
        Self {
            costs,
            full: MOST_LANES - MOST_LANES % costs.cheapest_lanes(),
            has_jobs: false,
            sizes: [0; MOST_BLOCKS],
            members: [const { None }; MOST_BLOCKS],
        }
    }

    /// Takes inputs, up to one that should be a job.
    #[inline(always)]
    pub fn next_job(&mut self, inputs: impl Iterator<Item = Whole<'a, M>>) -> Option<Whole<'a, M>> {
        for (digest, message) in inputs {
            let blocks = block::padded_count(message.byte_len());
            if blocks > MOST_BLOCKS as u64 {
                self.has_jobs = true;
                return Some((digest, message));
            }
            let group = blocks as usize - 1;
            let members = self.members[group].get_or_insert_with(|| Members {
                digests: [const { None }; MOST_LANES],
                messages: [M::default(); MOST_LANES],
            });
            let size = self.sizes[group];
            (members.digests[size], members.messages[size]) = (Some(digest), message);
            self.sizes[group] = size + 1;
            if size + 1 == self.full {
                self.hash(group);
            }
        }
        self.next_left_over()
    }

    /// Groups that never filled do better as jobs, which can share a kernel whatever their lengths,
    /// unless there is only one and nothing for it to share with.
    #[inline(never)]
    fn next_left_over(&mut self) -> Option<Whole<'a, M>> {
        let group = self.sizes.iter().rposition(|&size| size > 0)?;
        if !self.has_jobs && self.sizes[..group].iter().all(|&size| size == 0) {
            self.hash(group);
            return None;
        }
        self.has_jobs = true;
        self.sizes[group] -= 1;
        let (members, last) = (self.members[group].as_mut()?, self.sizes[group]);
        Some((members.digests[last].take()?, members.messages[last]))
    }

    #[inline(never)]
    fn hash(&mut self, group: usize) {
        let (size, blocks) = (core::mem::take(&mut self.sizes[group]), group + 1);
        let Some(Members { digests, messages }) = &mut self.members[group] else { return };
        with_zeros(size * blocks, &mut |buffer| {
            let rows = buffer.as_flattened_mut().chunks_mut(blocks * BLOCK_LEN);
            for (row, message) in rows.zip(&*messages) {
                let len = message.copy_to(row);
                block::mark_end(row, len, len as u64);
            }
            hash_padded(self.costs, &mut digests[..size], buffer, blocks);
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
