//! One message at a time.

use super::block::{self, BLOCK_LEN, Block, Digest, INITIAL_STATE, State};
use crate::arch::Sha1Routines;
use crate::{Kernels, reference};

pub fn hash(kernels: Kernels, message: &[u8]) -> Digest {
    let (body, tail) = block::split(message);
    finish(kernels, INITIAL_STATE, body, tail, message.len() as u64)
}

/// The digest of a message of `len` bytes, of which `body` and `tail` are not yet in `state`.
#[inline(always)]
pub fn finish(kernels: Kernels, mut state: State, body: &[Block], tail: &[u8], len: u64) -> Digest {
    // Padding first gives its narrow stores time to land before the kernel's wide loads.
    let mut buffer = [[0; BLOCK_LEN]; 2];
    block::copy(buffer.as_flattened_mut(), tail);
    let count = block::pad(buffer.as_flattened_mut(), tail.len(), len);
    compress(kernels, &mut state, body);
    compress(kernels, &mut state, &buffer[..count]);
    block::digest_of(state)
}

#[inline]
pub fn compress(kernels: Kernels, state: &mut State, blocks: &[Block]) {
    match kernels.set.sha1_stream() {
        Some(kernel) => kernel.compress(state, blocks),
        None => reference::sha1::compress(state, blocks),
    }
}
