//! SHA-1 compression. Each type here pairs a routine with the proof that this CPU runs it.

use core::{array, iter};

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
        let routine = if kernels.runs(Level::ShaNi) {
            routine!("sha1_stream_sha_ni")
        } else if kernels.runs(Level::Avx512) {
            routine!("sha1_stream_avx512")
        } else if kernels.runs(Level::Avx2) {
            routine!("sha1_stream_avx2")
        } else {
            return None;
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
        kernels.runs(Level::ShaNi).then_some(Self { kernels, routine: routine!("sha1_x2_sha_ni") })
    }
}

impl LaneKernel<3> {
    pub fn of(kernels: Kernels) -> Option<Self> {
        kernels.runs(Level::ShaNi).then_some(Self { kernels, routine: routine!("sha1_x3_sha_ni") })
    }
}

impl LaneKernel<8> {
    pub fn of(kernels: Kernels) -> Option<Self> {
        let routine = routine!("sha1_x8_avx2");
        kernels.runs(Level::Avx2).then_some(Self { kernels, routine })
    }
}

impl LaneKernel<16> {
    pub fn of(kernels: Kernels) -> Option<Self> {
        let routine = routine!("sha1_x16_avx512");
        kernels.runs(Level::Avx512).then_some(Self { kernels, routine })
    }
}

impl<const N: usize> LaneKernel<N> {
    /// Compresses as many blocks of each run as the shortest has, into the column of the same
    /// number, and returns that count. Columns without a run are left with garbage.
    #[inline]
    pub fn compress<'a>(
        &self,
        states: &mut Columns<N>,
        mut runs: impl Iterator<Item = &'a [Block]>,
    ) -> usize {
        let Some(first) = runs.next() else { return 0 };
        let (mut runs, mut count) = (iter::once(first).chain(runs), usize::MAX);
        let starts = array::from_fn(|_| {
            let run = runs.next().unwrap_or(first);
            count = count.min(run.len());
            run.as_ptr()
        });
        if count > 0 {
            // SAFETY: `of` checked the level, and chose a routine of `N` lanes. Each lane points at
            // a run of `count` blocks or more, and `count` is not zero.
            unsafe { self.routine.call(self.kernels, (states, &raw const starts, count)) };
        }
        count
    }
}
