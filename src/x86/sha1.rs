//! SHA-1 compression. Each type here pairs a routine with the proof that this CPU runs it.

use super::routine::{Routine, routine};
use crate::Kernels;
use crate::cpu::Level;
use crate::sha1::{Block, State};

/// Compresses one stream.
pub struct StreamKernel {
    kernels: Kernels,
    routine: Routine<(*mut State, *const Block, usize)>,
}

impl StreamKernel {
    #[inline]
    pub fn of(kernels: Kernels) -> Option<Self> {
        let routine = match kernels.level() {
            _ if kernels.has_sha_ni() => routine!("sha1_stream_sha_ni"),
            Level::Avx512 => routine!("sha1_stream_avx512"),
            Level::Avx2 => routine!("sha1_stream_avx2"),
            Level::Portable => return None,
        };
        Some(Self { kernels, routine })
    }

    #[inline]
    pub fn compress(&self, state: &mut State, blocks: &[Block]) {
        if !blocks.is_empty() {
            // SAFETY: `of` checked the level. The count is that of the slice, and is not zero.
            unsafe { self.routine.call(self.kernels, (state, blocks.as_ptr(), blocks.len())) };
        }
    }
}

/// The states of `N` streams, one in each column.
pub type Columns<const N: usize> = [[u32; N]; 5];

/// Compresses `N` streams in step.
pub struct LaneKernel<const N: usize> {
    kernels: Kernels,
    routine: Routine<(*mut Columns<N>, *const [*const Block; N], usize)>,
}

impl LaneKernel<2> {
    pub fn of(kernels: Kernels) -> Option<Self> {
        kernels.has_sha_ni().then_some(Self { kernels, routine: routine!("sha1_x2_sha_ni") })
    }
}

impl LaneKernel<8> {
    pub fn of(kernels: Kernels) -> Option<Self> {
        let routine = routine!("sha1_x8_avx2");
        (kernels.level() >= Level::Avx2).then_some(Self { kernels, routine })
    }
}

impl LaneKernel<16> {
    pub fn of(kernels: Kernels) -> Option<Self> {
        let routine = routine!("sha1_x16_avx512");
        (kernels.level() >= Level::Avx512).then_some(Self { kernels, routine })
    }
}

impl<const N: usize> LaneKernel<N> {
    /// Compresses as many blocks of every lane as the shortest has, and returns that number.
    #[inline]
    pub fn compress(&self, states: &mut Columns<N>, lanes: &[&[Block]; N]) -> usize {
        let count = lanes.iter().map(|blocks| blocks.len()).min().unwrap_or(0);
        if count > 0 {
            let starts = core::array::from_fn(|lane| lanes[lane].as_ptr());
            // SAFETY: `of` checked the level, and chose a routine of `N` lanes. Each lane has
            // `count` blocks or more, and `count` is not zero.
            unsafe { self.routine.call(self.kernels, (states, &raw const starts, count)) };
        }
        count
    }
}
