//! The hash table's routines that an architecture may have.

#![allow(unused_variables, reason = "the defaults decline")]

use crate::reference::keys::{Bucket, Codes, Spread};

/// Each is its namesake in `reference::keys`, for at most a `BLOCK` of codes.
pub trait KeyRoutines: Copy {
    /// Of eight bits for each byte of `out`.
    #[inline(always)]
    fn sift(self, filter: &[u64], bits: &[u64], out: &mut [u8]) -> Option<()> {
        None
    }

    #[inline(always)]
    fn find_codes(
        self,
        buckets: &[Bucket],
        spread: &Spread,
        codes: Codes<'_>,
        ids: &mut [u32],
    ) -> Option<()> {
        None
    }

    #[inline(always)]
    fn intern_codes(
        self,
        buckets: &mut [Bucket],
        spread: &Spread,
        codes: Codes<'_>,
        ids: &mut [u32],
        fresh: (u32, &mut [u32]),
    ) -> Option<usize> {
        None
    }
}
