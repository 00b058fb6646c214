//! AArch64: detection, and the wrappers of asm/aarch64. It has SHA-1 and no levels.

use super::levels::Feature;
use super::routine::routine;
use super::set::Set;
use super::sha1::{LaneKernel, Sha1Routines, StreamKernel};

/// Rust's `sha2` stands for the SHA-1 and the SHA-256 instructions together.
pub const FEATURES: &[Feature] = &[("sha2", || {
    cpufeatures::new!(feature, "sha2");
    feature::get()
})];

pub fn has_group_of(feature: &str) -> bool {
    FEATURES.iter().any(|(name, has)| *name == feature && has())
}

pub const SHA_NEEDS: Option<&[&str]> = Some(&["sha2"]);

impl Sha1Routines for Set {
    #[inline]
    fn sha1_stream(self) -> Option<StreamKernel> {
        let routine = routine!("sha1_stream_sha_ce");
        self.has_sha().then_some(StreamKernel { set: self, routine })
    }

    #[inline]
    fn sha1_lanes<const N: usize>(self) -> Option<LaneKernel<N>> {
        let routine = routine!("sha1_x2_sha_ce");
        (N == 2 && self.has_sha()).then_some(LaneKernel { set: self, routine })
    }

    #[inline]
    fn sha1_cost(self, lanes: usize) -> Option<u16> {
        let streams = &self.tuning().sha1_costs.streams;
        (matches!(lanes, 1 | 2) && self.has_sha()).then(|| streams[lanes - 1])
    }
}
