//! [`Job`]: one input of a batch, as runs of whole blocks.

use core::ops::Range;

use super::block::{self, BLOCK_LEN, Block, Digest, INITIAL_STATE, State};
use super::single::compress;
use super::stream::Sha1;
use crate::Kernels;

/// Up to this many bytes are copied together, which costs less than a call for each piece would.
const STAGED_LEN: usize = 2 * BLOCK_LEN;

/// The blocks that an input has left: those that are staged, then the body, then those that the
/// rest of its parts and its padding will make.
#[repr(C, align(64))]
pub struct Job<'a> {
    /// The last block is room for padding.
    buffer: [Block; STAGED_LEN / BLOCK_LEN + 1],
    /// Blocks of the buffer.
    staged: Range<usize>,
    /// Whole blocks in the caller's memory.
    body: &'a [Block],
    /// What is left of the part that is being read.
    part: &'a [u8],
    later_parts: &'a [&'a [u8]],
    message_len: u64,
    blocks_left: u64,
    output: Output<'a>,
    /// Out of date while the job is in a lane.
    pub state: State,
}

enum Output<'a> {
    None,
    Digest(&'a mut Digest),
    State(&'a mut State),
}

impl<'a> Job<'a> {
    pub const DONE: Self = Self {
        buffer: [[0; BLOCK_LEN]; STAGED_LEN / BLOCK_LEN + 1],
        staged: 0..0,
        body: &[],
        part: &[],
        later_parts: &[],
        message_len: 0,
        blocks_left: 0,
        output: Output::None,
        state: [0; 5],
    };

    /// Takes on a whole message of `len` bytes, which is `first` and then the `rest`.
    #[inline]
    pub fn hash(&mut self, digest: &'a mut Digest, first: &'a [u8], rest: &'a [&[u8]], len: u64) {
        (self.output, self.state) = (Output::Digest(digest), INITIAL_STATE);
        (self.message_len, self.blocks_left) = (len, block::padded_count(len));
        if first.len() > STAGED_LEN {
            self.staged = 0..0;
            self.read_in_place(first, rest);
        } else {
            self.stage(first, rest);
        }
    }

    /// Takes on the next part of a stream, and is done already if that completes no block.
    pub fn update(&mut self, stream: &'a mut Sha1, part: &'a [u8]) {
        self.staged = 0..0;
        self.body = stream.absorb(part, |_, block| (self.buffer[0], self.staged) = (*block, 0..1));
        self.blocks_left = (self.staged.len() + self.body.len()) as u64;
        self.state = stream.state;
        self.output = Output::State(&mut stream.state);
    }

    #[inline]
    pub fn blocks_left(&self) -> u64 {
        self.blocks_left
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.blocks_left == 0
    }

    /// The next blocks that lie together in memory.
    #[inline]
    pub fn next_run(&self) -> &[Block] {
        if self.staged.is_empty() { self.body } else { &self.buffer[self.staged.clone()] }
    }

    /// Drops `count` blocks of the next run.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.blocks_left -= count as u64;
        if self.is_done() {
            return;
        }
        if self.staged.is_empty() {
            self.body = &self.body[count..];
        } else {
            self.staged.start += count;
        }
        if !(self.staged.is_empty() && self.body.is_empty()) {
            return;
        }
        if self.later_parts.is_empty() {
            let buffer = self.buffer.as_flattened_mut();
            block::copy(buffer, self.part);
            self.staged = 0..block::pad(buffer, self.part.len(), self.message_len);
        } else {
            self.stage(self.part, self.later_parts);
        }
    }

    /// Takes the state after the last block.
    #[inline]
    pub fn finish(&mut self, state: State) {
        match &mut self.output {
            Output::Digest(digest) => **digest = block::digest_of(state),
            Output::State(output) => **output = state,
            Output::None => {}
        }
    }

    /// Does all that is left, without a lane.
    pub fn run_alone(&mut self, kernels: Kernels) {
        let mut state = self.state;
        while !self.is_done() {
            compress(kernels, &mut state, self.next_run());
            self.advance(self.next_run().len());
        }
        self.finish(state);
    }

    /// Copies parts to the buffer, up to the padding or to the body of a part that is too long.
    fn stage(&mut self, mut part: &'a [u8], mut later_parts: &'a [&'a [u8]]) {
        let buffer = self.buffer.as_flattened_mut();
        let mut filled = 0;
        while part.len() <= STAGED_LEN - filled {
            block::copy(&mut buffer[filled..], part);
            filled += part.len();
            let Some((next, rest)) = later_parts.split_first() else {
                self.staged = 0..block::pad(buffer, filled, self.message_len);
                return;
            };
            (part, later_parts) = (next, rest);
        }
        let (head, rest) = part.split_at(filled.wrapping_neg() % BLOCK_LEN);
        block::copy(&mut buffer[filled..], head);
        self.staged = 0..filled.div_ceil(BLOCK_LEN);
        self.read_in_place(rest, later_parts);
    }

    #[inline(always)]
    fn read_in_place(&mut self, part: &'a [u8], later_parts: &'a [&'a [u8]]) {
        (self.body, self.part) = block::split(part);
        self.later_parts = later_parts;
    }
}
