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

    /// The cost of a block in every lane of the kernel that has so many, if there is one.
    #[inline]
    fn sha1_cost(self, _lanes: usize) -> Option<u16> {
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
#[repr(C, align(64))]
pub struct Columns<const N: usize>([[u32; N]; 5]);

impl<const N: usize> Columns<N> {
    #[inline(always)]
    pub fn all(state: State) -> Self {
        Self(state.map(|word| [word; N]))
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> State {
        array::from_fn(|word| self.0[word][lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, state: State) {
        self.0.iter_mut().zip(state).for_each(|(row, word)| row[lane] = word);
    }
}

/// Compresses `N` streams in step.
pub struct LaneKernel<const N: usize> {
    pub(super) set: Set,
    pub(super) routine: Routine<(*mut Columns<N>, *const [*const Block; N], usize)>,
}

impl<const N: usize> LaneKernel<N> {
    /// Compresses as many blocks of each run as the shortest has, or `limit`, into the column of the
    /// same number, and returns that count. Columns without a run are left with garbage.
    #[inline]
    pub fn compress<'a>(
        &self,
        states: &mut Columns<N>,
        mut runs: impl Iterator<Item = &'a [Block]>,
        limit: usize,
    ) -> usize {
        let Some(first) = runs.next() else { return 0 };
        let (mut runs, mut count) = (iter::once(first).chain(runs), limit);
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

    /// The same, for runs of `count` blocks that lie one after another.
    #[inline(always)]
    pub fn compress_rows(&self, states: &mut Columns<N>, rows: &[Block], count: usize) {
        assert!(0 < count && count <= rows.len(), "there is a row");
        let last = rows.len() - count;
        let starts = array::from_fn(|lane| rows.as_ptr().wrapping_add((lane * count).min(last)));
        // SAFETY: the set runs the routine, which has `N` lanes. No lane starts after the last
        // `count` blocks do, and `count` is not zero.
        unsafe { self.routine.call(self.set, (states, &raw const starts, count)) };
    }
}
