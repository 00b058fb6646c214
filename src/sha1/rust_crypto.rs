//! RustCrypto's traits for [`Sha1`].

use core::fmt;

use digest::block_api::{
    AlgorithmName, Block, BlockSizeUser, Buffer, BufferKindUser, Eager, EagerHash, FixedOutputCore,
    UpdateCore,
};
use digest::consts::{U20, U64};
use digest::{FixedOutput, FixedOutputReset, HashMarker, Output, OutputSizeUser, Reset, Update};

use super::Sha1;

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
