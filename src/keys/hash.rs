//! Hashes of keys, for sharing rows out.

use super::batch::Batch;
use super::code::{BLANK, Nulls, encode};
use super::secrets::{Secrets, scramble};
use crate::reference::keys::BLOCK;
use crate::{Error, Kernels, Source};

impl Kernels {
    /// Writes a hash of each row's key, of which any bits may choose a partition. Keys that are one
    /// group in [`Groups`](crate::Groups) have one hash.
    ///
    /// For a seed and a version of this crate, it is the same on every CPU. It is not cryptographic.
    ///
    /// # Errors
    ///
    /// Unless `keys` are one or more columns or strings, each as long as `hashes`.
    ///
    /// ```
    /// use opmask::{Kernels, Source};
    ///
    /// let mut hashes = [0; 3];
    /// Kernels::detect().hash_keys(&mut hashes, &[Source::column(&[0.0, -0.0, 1.0])], 42)?;
    /// assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn hash_keys(
        self,
        hashes: &mut [u64],
        keys: &[Source<'_>],
        seed: u64,
    ) -> Result<(), Error> {
        let batch = Batch::filling(keys, "hashes", hashes.len())?;
        let (secrets, mut planes, mut spare) = (Secrets::new(seed), BLANK, BLANK);
        for (block, hashes) in batch.blocks().zip(hashes.chunks_mut(BLOCK)) {
            let codes = encode(block, (&secrets, Nulls::Grouped), &mut planes, &mut spare).codes;
            for (row, (hash, &low)) in hashes.iter_mut().zip(codes.low).enumerate() {
                *hash = scramble(secrets.mix(low, codes.high.map_or(0, |high| high[row])));
            }
        }
        Ok(())
    }
}
