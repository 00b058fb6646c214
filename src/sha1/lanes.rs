//! The scheduler: fill the lanes, run until the shortest ends, refill, and hand the last few jobs
//! down to a narrower kernel. `docs/sha1.md` has the measurements behind its thresholds.

use core::array;
use core::ops::Range;

use super::batch::{Batch, Job};
use super::block::State;
use super::single::compress;
use crate::Kernels;
use crate::arch::{Columns, LaneKernel, Sha1Routines};

/// A batch of up to this many inputs repays setting up lanes only with [`BYTES_TO_REPAY_LANES`]
/// outside its longest.
const TINY_BATCH: usize = 3;
const BYTES_TO_REPAY_LANES: usize = 256;

pub type Inputs<'a, 'b> = &'b mut dyn Iterator<Item = &'a [u8]>;

/// Gives each of the `count` inputs to `batch`.
pub fn run<B: Batch + ?Sized>(
    kernels: Kernels,
    count: usize,
    batch: &mut B,
    inputs: Inputs<'_, '_>,
) {
    let unstarted = 0..count;
    if count > TINY_BATCH {
        return Scheduler { kernels, batch, inputs, unstarted }.run_wide();
    }
    let mut few = [&[][..]; TINY_BATCH];
    let (mut longest, mut others) = (0, 0usize);
    for (slot, input) in few[..count].iter_mut().zip(inputs) {
        *slot = input;
        others = others.saturating_add(longest.min(input.len()));
        longest = longest.max(input.len());
    }
    if others < BYTES_TO_REPAY_LANES {
        unstarted.for_each(|index| batch.run_alone(index, few[index], kernels));
    } else {
        Scheduler { kernels, batch, inputs: &mut few.iter().copied(), unstarted }.run_wide();
    }
}

struct Scheduler<'a, 'b, B: ?Sized> {
    kernels: Kernels,
    batch: &'b mut B,
    inputs: Inputs<'a, 'b>,
    unstarted: Range<usize>,
}

impl<'a, B: Batch + ?Sized> Scheduler<'a, '_, B> {
    fn run_wide(&mut self) {
        // The fewest jobs for which each kernel beats the narrower ones.
        let set = self.kernels.set;
        let interleaves = set.sha1_lanes::<2>().is_some();
        let [for_16, for_8] = if interleaves { set.tuning().sha1_jobs_for_lanes } else { [3, 3] };
        match (set.sha1_lanes::<16>(), set.sha1_lanes::<8>()) {
            (Some(kernel), _) if self.unstarted.len() >= for_16 => {
                self.run_lanes(&kernel, for_16, &[]);
            }
            (None, Some(kernel)) if self.unstarted.len() >= for_8 => {
                self.run_lanes(&kernel, for_8, &[]);
            }
            _ => self.run_narrow(&[]),
        }
    }

    fn run_narrow(&mut self, begun: &[Job<'a>]) {
        let count = begun.len() + self.unstarted.len();
        match (self.kernels.set.sha1_lanes::<3>(), self.kernels.set.sha1_lanes::<2>()) {
            (_, Some(kernel)) if count == 2 || count == 4 => self.run_lanes(&kernel, 2, begun),
            (Some(kernel), _) if count >= 3 => self.run_lanes(&kernel, 3, begun),
            _ => self.run_singly(begun),
        }
    }

    fn run_singly(&mut self, begun: &[Job<'a>]) {
        for job in begun {
            let mut state = job.state;
            job.runs::<B>().iter().for_each(|blocks| compress(self.kernels, &mut state, blocks));
            self.batch.finish(job.index, state);
        }
        while let Some((index, input)) = self.next_input() {
            self.batch.run_alone(index, input, self.kernels);
        }
    }

    /// Runs until fewer than `fewest` jobs are left, and hands those down.
    // Not inlined, so that a small batch does not pay for a wide kernel's stack frame.
    #[inline(never)]
    fn run_lanes<const N: usize>(
        &mut self,
        kernel: &LaneKernel<N>,
        fewest: usize,
        mut begun: &[Job<'a>],
    ) {
        let mut lanes = const { Lanes { states: [[0; N]; 5], jobs: [Job::EMPTY; N], live: 0 } };
        while lanes.live < N {
            let Some(state) = self.next_job(&mut lanes.jobs[lanes.live], &mut begun) else { break };
            lanes.set_state(lanes.live, state);
            lanes.live += 1;
        }
        while lanes.live >= fewest {
            let runs = lanes.jobs[..lanes.live].iter().map(Job::next_run::<B>);
            let count = kernel.compress(&mut lanes.states, runs);
            let mut has_gaps = false;
            for lane in 0..lanes.live {
                lanes.jobs[lane].advance::<B>(count);
                if lanes.jobs[lane].is_done() {
                    self.batch.finish(lanes.jobs[lane].index, lanes.state(lane));
                    match self.next_job(&mut lanes.jobs[lane], &mut begun) {
                        Some(state) => lanes.set_state(lane, state),
                        None => has_gaps = true,
                    }
                }
            }
            if has_gaps {
                lanes.close_gaps();
            }
        }
        (0..lanes.live).for_each(|lane| lanes.jobs[lane].state = lanes.state(lane));
        self.run_narrow(&lanes.jobs[..lanes.live]);
    }

    /// Puts the next job that has any blocks in `job`, and returns its state.
    #[inline(always)]
    fn next_job(&mut self, job: &mut Job<'a>, begun: &mut &[Job<'a>]) -> Option<State> {
        while let Some((index, input)) = self.next_input() {
            job.index = index;
            if let Some(state) = self.batch.start(index, input, job) {
                return Some(state);
            }
        }
        let (next, rest) = begun.split_first()?;
        (*job, *begun) = (*next, rest);
        Some(next.state)
    }

    #[inline(always)]
    fn next_input(&mut self) -> Option<(usize, &'a [u8])> {
        Some((self.unstarted.next()?, self.inputs.next()?))
    }
}

/// Between steps, the first `live` lanes each hold a job that has blocks left.
#[repr(C)] // so that `states` starts a cache line
struct Lanes<'a, const N: usize> {
    states: Columns<N>,
    jobs: [Job<'a>; N],
    live: usize,
}

impl<const N: usize> Lanes<'_, N> {
    fn state(&self, lane: usize) -> State {
        array::from_fn(|word| self.states[word][lane])
    }

    fn set_state(&mut self, lane: usize, state: State) {
        self.states.iter_mut().zip(state).for_each(|(row, word)| row[lane] = word);
    }

    /// Gives each lane whose job is done the last job that is not.
    fn close_gaps(&mut self) {
        for lane in (0..self.live).rev() {
            if self.jobs[lane].is_done() {
                self.live -= 1;
                if lane < self.live {
                    self.jobs[lane] = self.jobs[self.live];
                    self.set_state(lane, self.state(self.live));
                }
            }
        }
    }
}
