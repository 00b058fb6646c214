//! The two kinds of batch, and how each turns an input into blocks for a lane.

use super::block::{self, BLOCK_LEN, Block, Digest, INITIAL_STATE, State};
use super::single::hash;
use super::stream::Sha1;
use crate::Kernels;

/// The outputs of a batch. Each input goes once to either `start` or `run_alone`.
pub trait Batch {
    /// Whether a job's staged blocks come before its body, or after it.
    const STAGED_FIRST: bool;

    /// Gives `job` the blocks of `input`, and returns the state before them. `None` means that
    /// there are none, and the input is done.
    fn start<'a>(&mut self, index: usize, input: &'a [u8], job: &mut Job<'a>) -> Option<State>;

    /// Takes the state after a job's last block.
    fn finish(&mut self, index: usize, state: State);

    /// Does all the work of one input, without a lane.
    fn run_alone(&mut self, index: usize, input: &[u8], kernels: Kernels);
}

/// The blocks that one input has left to compress.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Job<'a> {
    /// Blocks that had to be put together. The last `staged_left` are still to do.
    staged: [Block; 2],
    staged_left: usize,
    /// Whole blocks in the caller's memory.
    body: &'a [Block],
    pub index: usize,
    /// Set only while the job passes from one kernel to another.
    pub state: State,
}

impl Job<'_> {
    pub const EMPTY: Self =
        Self { staged: [[0; BLOCK_LEN]; 2], staged_left: 0, body: &[], index: 0, state: [0; 5] };

    /// All the blocks, in order.
    pub fn runs<B: Batch + ?Sized>(&self) -> [&[Block]; 2] {
        if B::STAGED_FIRST { [self.staged(), self.body] } else { [self.body, self.staged()] }
    }

    /// The next blocks that lie together in memory.
    #[inline]
    pub fn next_run<B: Batch + ?Sized>(&self) -> &[Block] {
        if self.is_in_body::<B>() { self.body } else { self.staged() }
    }

    /// Drops `count` blocks of the next run.
    #[inline]
    pub fn advance<B: Batch + ?Sized>(&mut self, count: usize) {
        if self.is_in_body::<B>() {
            self.body = &self.body[count..];
        } else {
            self.staged_left -= count;
        }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.body.is_empty() && self.staged_left == 0
    }

    #[inline]
    fn is_in_body<B: Batch + ?Sized>(&self) -> bool {
        if B::STAGED_FIRST { self.staged_left == 0 } else { !self.body.is_empty() }
    }

    #[inline]
    fn staged(&self) -> &[Block] {
        &self.staged[self.staged.len() - self.staged_left..]
    }
}

/// Each input is a whole message. A job stages its end, with the padding.
impl Batch for [Digest] {
    const STAGED_FIRST: bool = false;

    #[inline]
    fn start<'a>(&mut self, _: usize, message: &'a [u8], job: &mut Job<'a>) -> Option<State> {
        let (body, tail) = block::split(message);
        let padded = block::pad(&mut job.staged, tail, message.len() as u64).len();
        (job.body, job.staged_left) = match (body, padded) {
            // Copying a lone block costs less than calling the kernel once more.
            ([only], 1) => {
                job.staged[0] = *only;
                (&[][..], 2)
            }
            _ => (body, padded),
        };
        Some(INITIAL_STATE)
    }

    #[inline]
    fn finish(&mut self, index: usize, state: State) {
        self[index] = block::digest_of(state);
    }

    #[inline]
    fn run_alone(&mut self, index: usize, message: &[u8], kernels: Kernels) {
        self[index] = hash(kernels, message);
    }
}

/// Each input is the next part of a stream. A job stages the block that the stream had begun.
impl Batch for [Sha1] {
    const STAGED_FIRST: bool = true;

    #[inline]
    fn start<'a>(&mut self, index: usize, part: &'a [u8], job: &mut Job<'a>) -> Option<State> {
        let stream = &mut self[index];
        job.staged_left = 0;
        job.body = stream.absorb(part, |_, block| (job.staged[1], job.staged_left) = (*block, 1));
        (!job.is_done()).then_some(stream.state)
    }

    #[inline]
    fn finish(&mut self, index: usize, state: State) {
        self[index].state = state;
    }

    #[inline]
    fn run_alone(&mut self, index: usize, part: &[u8], kernels: Kernels) {
        self[index].update_with(kernels, part);
    }
}
