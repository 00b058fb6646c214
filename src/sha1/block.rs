//! Between bytes and blocks: splitting, padding, and the state at each end.

pub const BLOCK_LEN: usize = 64;

pub type Block = [u8; BLOCK_LEN];
pub type State = [u32; 5];
pub type Digest = [u8; 20];

pub const INITIAL_STATE: State = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0];

/// Padding is at least a marker byte, and the message's length in bits.
const MARKER: u8 = 0x80;
const LENGTH_LEN: usize = size_of::<u64>();

/// The most bytes that fit in two blocks with their padding.
pub const LONGEST_TAIL: usize = 2 * BLOCK_LEN - 1 - LENGTH_LEN;

/// The whole blocks of `bytes`, and the rest.
#[inline]
pub fn split(bytes: &[u8]) -> (&[Block], &[u8]) {
    let (whole, rest) = bytes.split_at(bytes.len() / BLOCK_LEN * BLOCK_LEN);
    (bytemuck::cast_slice(whole), rest)
}

/// Writes the padded end of a message of `message_len` bytes, and returns how many blocks it fills.
/// `tail` starts on a block boundary of the message, and is no longer than [`LONGEST_TAIL`].
#[inline]
pub fn pad(out: &mut [Block; 2], tail: &[u8], message_len: u64) -> usize {
    let count = (tail.len() + LENGTH_LEN) / BLOCK_LEN + 1;
    *out = [[0; BLOCK_LEN]; 2];
    let bytes = out.as_flattened_mut();
    bytes[..tail.len()].copy_from_slice(tail);
    bytes[tail.len()] = MARKER;
    let bits = message_len.wrapping_mul(8);
    out[count - 1][BLOCK_LEN - LENGTH_LEN..].copy_from_slice(&bits.to_be_bytes());
    count
}

#[inline]
pub fn digest_of(state: State) -> Digest {
    bytemuck::cast(state.map(u32::to_be))
}
