//! The scheduler: fill the lanes, run until the shortest ends, refill, and hand the last few jobs
//! down to a narrower kernel.

use core::array;
use core::ops::Range;

use super::batch::{Batch, Job};
use super::block::State;
use super::compress;
use crate::Kernels;
use crate::x86::sha1::{Columns, LaneKernel};

pub fn run<'a, B: Batch<'a>>(kernels: Kernels, batch: B) {
    let mut scheduler = Scheduler { kernels, unstarted: 0..batch.len(), batch };
    scheduler.run_wide();
}

struct Scheduler<B> {
    kernels: Kernels,
    batch: B,
    unstarted: Range<usize>,
}

impl<'a, B: Batch<'a>> Scheduler<B> {
    fn run_wide(&mut self) {
        // The fewest jobs for which a kernel beats those below it.
        let (fewest_for_16, fewest_for_8) = if self.kernels.has_sha_ni() { (7, 8) } else { (3, 3) };
        let count = self.unstarted.len();
        match (LaneKernel::<16>::of(self.kernels), LaneKernel::<8>::of(self.kernels)) {
            (Some(kernel), _) if count >= fewest_for_16 => {
                self.run_lanes(&kernel, fewest_for_16, &[], Self::run_narrow);
            }
            (None, Some(kernel)) if count >= fewest_for_8 => {
                self.run_lanes(&kernel, fewest_for_8, &[], Self::run_narrow);
            }
            _ => self.run_narrow(&[]),
        }
    }

    fn run_narrow(&mut self, begun: &[Job<'a>]) {
        match LaneKernel::<2>::of(self.kernels) {
            Some(kernel) if begun.len() + self.unstarted.len() >= 2 => {
                self.run_lanes(&kernel, 2, begun, Self::run_singly);
            }
            _ => self.run_singly(begun),
        }
    }

    fn run_singly(&mut self, begun: &[Job<'a>]) {
        for job in begun {
            let mut state = job.state;
            job.runs::<B>().iter().for_each(|blocks| compress(self.kernels, &mut state, blocks));
            self.batch.finish(job.index, state);
        }
        self.unstarted.by_ref().for_each(|index| self.batch.run_alone(index, self.kernels));
    }

    /// Runs until fewer than `fewest` jobs are left, and gives those to `hand_down`.
    #[inline(never)]
    fn run_lanes<const N: usize>(
        &mut self,
        kernel: &LaneKernel<N>,
        fewest: usize,
        mut begun: &[Job<'a>],
        hand_down: fn(&mut Self, &[Job<'a>]),
    ) {
        let mut lanes = Lanes { states: [[0; N]; 5], jobs: [Job::EMPTY; N], live: N };
        let mut count = 0;
        loop {
            for lane in (0..lanes.live).rev() {
                lanes.jobs[lane].advance::<B>(count);
                if !lanes.jobs[lane].is_done() {
                    continue;
                }
                if count > 0 {
                    self.batch.finish(lanes.jobs[lane].index, lanes.state(lane));
                }
                match self.next_job(&mut lanes.jobs[lane], &mut begun) {
                    Some(state) => lanes.set_state(lane, state),
                    None => lanes.retire(lane),
                }
            }
            if lanes.live < fewest {
                break;
            }
            // An idle lane hashes another's blocks, and nobody reads its state.
            let runs = array::from_fn(|lane| lanes.jobs[lane.min(lanes.live - 1)].run::<B>());
            count = kernel.compress(&mut lanes.states, &runs);
        }
        (0..lanes.live).for_each(|lane| lanes.jobs[lane].state = lanes.state(lane));
        hand_down(self, &lanes.jobs[..lanes.live]);
    }

    #[inline(always)]
    fn next_job(&mut self, job: &mut Job<'a>, begun: &mut &[Job<'a>]) -> Option<State> {
        for index in &mut self.unstarted {
            job.index = index;
            if let Some(state) = self.batch.start(job) {
                return Some(state);
            }
        }
        let (next, rest) = begun.split_first()?;
        (*job, *begun) = (*next, rest);
        Some(next.state)
    }
}

/// The first `live` lanes each hold a job that has blocks left.
#[repr(C, align(64))]
struct Lanes<'a, const N: usize> {
    states: Columns<N>,
    jobs: [Job<'a>; N],
    live: usize,
}

impl<'a, const N: usize> Lanes<'a, N> {
    fn state(&self, lane: usize) -> State {
        array::from_fn(|word| self.states[word][lane])
    }

    fn set_state(&mut self, lane: usize, state: State) {
        self.states.iter_mut().zip(state).for_each(|(row, word)| row[lane] = word);
    }

    fn retire(&mut self, lane: usize) {
        self.live -= 1;
        if lane < self.live {
            self.jobs[lane] = self.jobs[self.live];
            self.set_state(lane, self.state(self.live));
        }
    }
}
