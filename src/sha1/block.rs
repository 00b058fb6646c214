//! Between bytes and blocks: splitting, padding, and the state at each end.

pub use crate::reference::sha1::{BLOCK_LEN, Block, State};

pub type Digest = [u8; 20];

pub const INITIAL_STATE: State = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0];

/// Padding is at least a marker byte, and the message's length in bits.
const MARKER: u8 = 0x80;
const LENGTH_LEN: usize = size_of::<u64>();

/// The whole blocks of `bytes`, and the rest.
#[inline]
pub fn split(bytes: &[u8]) -> (&[Block], &[u8]) {
    let (whole, rest) = bytes.split_at(bytes.len() / BLOCK_LEN * BLOCK_LEN);
    (bytemuck::cast_slice(whole), rest)
}

/// Copies `bytes` to the start of `out`.
#[inline]
pub fn copy(out: &mut [u8], bytes: &[u8]) {
    // Most long messages are whole blocks, and need not call `memcpy`.
    if !bytes.is_empty() {
        out[..bytes.len()].copy_from_slice(bytes);
    }
}

/// The blocks in a message of `len` bytes, with its padding.
#[inline]
pub fn padded_count(len: u64) -> u64 {
    (len + LENGTH_LEN as u64) / BLOCK_LEN as u64 + 1
}

/// Pads the end of a message, which is the first `filled` bytes of `out`, and counts the blocks.
/// There must be room for one more than it touches.
#[inline]
pub fn pad(out: &mut [u8], filled: usize, message_len: u64) -> usize {
    // The marker and the zeros are never more than a block, and a fixed length needs no branch.
    out[filled..][..BLOCK_LEN].fill(0);
    let count = padded_count(filled as u64) as usize;
    mark_end(&mut out[..count * BLOCK_LEN], filled, message_len);
    count
}

/// Writes all of the padding but its zeros. `out` ends with the last block.
#[inline]
pub fn mark_end(out: &mut [u8], filled: usize, message_len: u64) {
    out[filled] = MARKER;
    *out.last_chunk_mut().expect("it has a block") = message_len.wrapping_mul(8).to_be_bytes();
}

#[inline]
pub fn digest_of(state: State) -> Digest {
    bytemuck::cast(state.map(u32::to_be))
}
