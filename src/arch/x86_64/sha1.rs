//! asm/x86_64/*/sha1*.S.

use crate::arch::levels::Level;
use crate::arch::routine::routine;
use crate::arch::set::Set;
use crate::arch::sha1::{LaneKernel, Sha1Routines, StreamKernel};

impl Sha1Routines for Set {
    #[inline]
    fn sha1_stream(self) -> Option<StreamKernel> {
        let routine = if self.has_sha() {
            routine!("sha1_stream_sha_ni")
        } else if self.runs(Level::Avx512) {
            routine!("sha1_stream_avx512")
        } else if self.runs(Level::Avx2) {
            routine!("sha1_stream_avx2")
        } else {
            return None;
        };
        Some(StreamKernel { set: self, routine })
    }

    #[inline]
    fn sha1_lanes<const N: usize>(self) -> Option<LaneKernel<N>> {
        let routine = match N {
            2 if self.has_sha() => routine!("sha1_x2_sha_ni"),
            3 if self.has_sha() => routine!("sha1_x3_sha_ni"),
            8 if self.runs(Level::Avx512) => routine!("sha1_x8_avx512"),
            8 if self.runs(Level::Avx2) => routine!("sha1_x8_avx2"),
            16 if self.runs(Level::Avx512) => routine!("sha1_x16_avx512"),
            _ => return None,
        };
        Some(LaneKernel { set: self, routine })
    }

    #[inline]
    fn sha1_cost(self, lanes: usize) -> Option<u16> {
        let costs = &self.tuning().sha1_costs;
        match lanes {
            1..=3 if self.has_sha() => Some(costs.streams[lanes - 1]),
            1 if self.runs(Level::Avx2) => Some(costs.scalar),
            8 if self.runs(Level::Avx512) => Some(costs.lanes[1]),
            8 if self.runs(Level::Avx2) => Some(costs.lanes[0]),
            16 if self.runs(Level::Avx512) => Some(costs.lanes[2]),
            _ => None,
        }
    }
}
