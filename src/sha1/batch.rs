//! The two kinds of batch, and how each turns an input into blocks for a lane.

use super::block::{self, BLOCK_LEN, Block, Digest, INITIAL_STATE, LONGEST_TAIL, State};
use super::{Sha1, hash};
use crate::Kernels;

/// Independent inputs, numbered from zero. Each goes once to either `start` or `run_alone`.
pub trait Batch<'a> {
    /// Whether a job's staged blocks come before its body, or after it.
    const STAGED_FIRST: bool;

    fn len(&self) -> usize;

    /// Gives `job` the blocks of input `job.index`, and returns the state before them.
    /// `None` means that there are none, and the input is done.
    fn start(&mut self, job: &mut Job<'a>) -> Option<State>;

    /// Takes the state after a job's last block.
    fn finish(&mut self, index: usize, state: State);

    /// Does all the work of one input, without a lane.
    fn run_alone(&mut self, index: usize, kernels: Kernels);
}

/// The blocks that one input has left to compress.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub index: usize,
    /// Set only while the job passes from one kernel to another.
    pub state: State,
    /// Whole blocks in the caller's memory.
    body: &'a [Block],
    /// Blocks that had to be put together. Those in `next_staged..end_staged` are left.
    staged: [Block; 2],
    next_staged: usize,
    end_staged: usize,
}

impl<'a> Job<'a> {
    pub const EMPTY: Self = Self {
        index: 0,
        state: [0; 5],
        body: &[],
        staged: [[0; BLOCK_LEN]; 2],
        next_staged: 0,
        end_staged: 0,
    };

    /// All the blocks, in order.
    pub fn runs<B: Batch<'a>>(&self) -> [&[Block]; 2] {
        let staged = &self.staged[self.next_staged..self.end_staged];
        if B::STAGED_FIRST { [staged, self.body] } else { [self.body, staged] }
    }

    /// The next blocks that lie together in memory.
    #[inline]
    pub fn run<B: Batch<'a>>(&self) -> &[Block] {
        if self.is_in_body::<B>() {
            self.body
        } else {
            &self.staged[self.next_staged..self.end_staged]
        }
    }

    /// Drops `count` blocks of [`run`](Self::run).
    #[inline]
    pub fn advance<B: Batch<'a>>(&mut self, count: usize) {
        if self.is_in_body::<B>() {
            self.body = &self.body[count..];
        } else {
            self.next_staged += count;
        }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.body.is_empty() && self.next_staged == self.end_staged
    }

    #[inline]
    fn is_in_body<B: Batch<'a>>(&self) -> bool {
        if B::STAGED_FIRST { self.next_staged == self.end_staged } else { !self.body.is_empty() }
    }
}

/// Whole messages. A job stages the end of one, with its padding.
pub struct Digests<'a, 'b> {
    pub digests: &'b mut [Digest],
    pub messages: &'b dyn Fn(usize) -> &'a [u8],
}

impl<'a> Batch<'a> for Digests<'a, '_> {
    const STAGED_FIRST: bool = false;

    fn len(&self) -> usize {
        self.digests.len()
    }

    #[inline]
    fn start(&mut self, job: &mut Job<'a>) -> Option<State> {
        let message = (self.messages)(job.index);
        // Copying a short message whole costs less than a second call to the kernel.
        let (body, tail) =
            if message.len() <= LONGEST_TAIL { (&[][..], message) } else { block::split(message) };
        job.body = body;
        job.next_staged = 0;
        job.end_staged = block::pad(&mut job.staged, tail, message.len() as u64);
        Some(INITIAL_STATE)
    }

    #[inline]
    fn finish(&mut self, index: usize, state: State) {
        self.digests[index] = block::digest_of(state);
    }

    fn run_alone(&mut self, index: usize, kernels: Kernels) {
        self.digests[index] = hash(kernels, (self.messages)(index));
    }
}

/// A part for each of several streams. A job stages the block that its stream had begun.
pub struct Updates<'a, 'b> {
    pub streams: &'b mut [Sha1],
    pub parts: &'b dyn Fn(usize) -> &'a [u8],
}

impl<'a> Batch<'a> for Updates<'a, '_> {
    const STAGED_FIRST: bool = true;

    fn len(&self) -> usize {
        self.streams.len()
    }

    #[inline]
    fn start(&mut self, job: &mut Job<'a>) -> Option<State> {
        let stream = &mut self.streams[job.index];
        (job.next_staged, job.end_staged) = (0, 0);
        job.body = stream.absorb((self.parts)(job.index), |_, completed| {
            job.staged[0] = *completed;
            job.end_staged = 1;
        });
        (!job.is_done()).then_some(stream.state)
    }

    #[inline]
    fn finish(&mut self, index: usize, state: State) {
        self.streams[index].state = state;
    }

    fn run_alone(&mut self, index: usize, kernels: Kernels) {
        self.streams[index].update_with(kernels, (self.parts)(index));
    }
}
