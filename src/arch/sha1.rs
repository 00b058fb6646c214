//! The SHA-1 routines that an architecture may have. Each type here pairs a routine with a set that
//! runs it.

use core::{array, iter};

use super::routine::Routine;
use super::set::Set;
use crate::reference::sha1::{Block, State};

pub trait Sha1Routines: Copy {
    #[inline]
    fn sha1_stream(self) -> Option<StreamKernel> {
        None
    }

    #[inline]
    fn sha1_lanes<const N: usize>(self) -> Option<LaneKernel<N>> {
        None
    }
}

/// Compresses one stream.
pub struct StreamKernel {
    pub(super) set: Set,
    pub(super) routine: Routine<(*mut State, *const Block, usize)>,
}

impl StreamKernel {
    #[inline]
    pub fn compress(&self, state: &mut State, blocks: &[Block]) {
        if !blocks.is_empty() {
            // SAFETY: the set runs the routine. The count is that of the slice, and is not zero.
            unsafe { self.routine.call(self.set, (state, blocks.as_ptr(), blocks.len())) };
        }
    }
}

/// The states of `N` streams, one in each column.
pub type Columns<const N: usize> = [[u32; N]; 5];

/// Compresses `N` streams in step.
pub struct LaneKernel<const N: usize> {
    pub(super) set: Set,
    pub(super) routine: Routine<(*mut Columns<N>, *const [*const Block; N], usize)>,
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
            // SAFETY: the set runs the routine, which has `N` lanes. Each lane points at
            // a run of `count` blocks or more, and `count` is not zero.
            unsafe { self.routine.call(self.set, (states, &raw const starts, count)) };
        }
        count
    }
}
