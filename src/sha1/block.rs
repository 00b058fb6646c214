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

/// Pads the bytes after a message's last whole block. They fill the last block of `out`, or both.
#[inline]
pub fn pad<'a>(out: &'a mut [Block; 2], tail: &[u8], message_len: u64) -> &'a [Block] {
    let fits_one_block = tail.len() < BLOCK_LEN - LENGTH_LEN;
    out[1] = [0; BLOCK_LEN];
    if !fits_one_block {
        out[0] = [0; BLOCK_LEN];
    }
    out[1][BLOCK_LEN - LENGTH_LEN..].copy_from_slice(&message_len.wrapping_mul(8).to_be_bytes());

    let first = usize::from(fits_one_block);
    // Most long messages are whole blocks, and need not call `memcpy`.
    if !tail.is_empty() {
        out[first][..tail.len()].copy_from_slice(tail);
    }
    out[first][tail.len()] = MARKER;
    &out[first..]
}

#[inline]
pub fn digest_of(state: State) -> Digest {
    bytemuck::cast(state.map(u32::to_be))
}
