//! RustCrypto's traits for [`Sha1`].

use core::fmt;

use digest::block_api::{
    AlgorithmName, Block, BlockSizeUser, Buffer, BufferKindUser, Eager, EagerHash, FixedOutputCore,
    UpdateCore,
};
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::consts::{U20, U64, U92};
use digest::{FixedOutput, FixedOutputReset, HashMarker, Output, OutputSizeUser, Reset, Update};

use super::Sha1;
use super::block::BLOCK_LEN;

impl HashMarker for Sha1 {}

impl OutputSizeUser for Sha1 {
    type OutputSize = U20;
}

impl BlockSizeUser for Sha1 {
    type BlockSize = U64;
}

impl AlgorithmName for Sha1 {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sha1")
    }
}

impl Update for Sha1 {
    #[inline]
    fn update(&mut self, part: &[u8]) {
        Sha1::update(self, part);
    }
}

impl FixedOutput for Sha1 {
    #[inline]
    fn finalize_into(self, out: &mut Output<Self>) {
        *out = self.finalize().into();
    }
}

/// The stream keeps its kernels.
impl Reset for Sha1 {
    #[inline]
    fn reset(&mut self) {
        self.restart();
    }
}

impl FixedOutputReset for Sha1 {
    #[inline]
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        *out = self.clone().finalize().into();
        self.restart();
    }
}

/// `Hmac` drives a hash's block-level core. A stream copies no whole blocks, so it is its own.
impl EagerHash for Sha1 {
    type Core = Self;
}

impl BufferKindUser for Sha1 {
    type BufferKind = Eager;
}

impl UpdateCore for Sha1 {
    #[inline]
    fn update_blocks(&mut self, blocks: &[Block<Self>]) {
        Sha1::update(self, Block::<Self>::slice_as_flattened(blocks));
    }
}

impl FixedOutputCore for Sha1 {
    #[inline]
    fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
        Sha1::update(self, buffer.get_data());
        *out = self.clone().finalize().into();
    }
}

/// The bytes are the `sha1` crate's, so either can carry on from the other: the state's words and the
/// count of whole blocks, all little-endian; the count of buffered bytes; and those, padded with
/// zeros. A stream that is read back uses [`Kernels::detect`](crate::Kernels::detect).
impl SerializableState for Sha1 {
    type SerializedStateSize = U92;

    fn serialize(&self) -> SerializedState<Self> {
        let (mut bytes, buffered) = (SerializedState::<Self>::default(), self.buffered());
        bytes[..20].copy_from_slice(self.state.map(u32::to_le_bytes).as_flattened());
        bytes[20..28].copy_from_slice(&(self.len / BLOCK_LEN as u64).to_le_bytes());
        bytes[28] = buffered as u8;
        bytes[29..][..buffered].copy_from_slice(&self.buffer[..buffered]);
        bytes
    }

    fn deserialize(bytes: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        let (data, padding) =
            bytes[29..].split_at_checked(bytes[28].into()).ok_or(DeserializeStateError)?;
        if padding.iter().any(|&byte| byte != 0) {
            return Err(DeserializeStateError);
        }
        let mut stream = Self::new();
        stream.state = bytemuck::pod_read_unaligned::<[u32; 5]>(&bytes[..20]).map(u32::from_le);
        let blocks = u64::from_le(bytemuck::pod_read_unaligned(&bytes[20..28]));
        stream.len = blocks.wrapping_mul(BLOCK_LEN as u64);
        stream.update(data);
        Ok(stream)
    }
}

#[cfg(feature = "oid")]
impl digest::const_oid::AssociatedOid for Sha1 {
    const OID: digest::const_oid::ObjectIdentifier =
        digest::const_oid::ObjectIdentifier::new_unwrap("1.3.14.3.2.26");
}

/// Clears the stream's own memory. Copies that a call left on the stack or in registers remain.
#[cfg(feature = "zeroize")]
impl Drop for Sha1 {
    fn drop(&mut self) {
        use digest::zeroize::Zeroize;

        self.state.zeroize();
        self.buffer.zeroize();
        self.len.zeroize();
    }
}

#[cfg(feature = "zeroize")]
impl digest::zeroize::ZeroizeOnDrop for Sha1 {}
