//! Runs a batch through a small pool of jobs: fill the lanes, run until some job ends, and refill.

use core::cmp::Reverse;

use super::job::Job;
use super::plan::{self, Costs, MOST_LANES, Step, with_lanes};
use crate::arch::{Columns, Sha1Routines};

/// Gives a job that is done the next input that has any blocks, and says whether there was one.
pub type Refill<'a, 'b> = &'b mut dyn FnMut(&mut Job<'a>) -> bool;

/// Finishes all the inputs, of which there are probably no more than `most`.
pub fn run(costs: &Costs, most: usize, refill: Refill<'_, '_>) {
    let mut first = Job::DONE;
    if !refill(&mut first) {
        return;
    }
    let mut batch = Batch { costs, refill, has_inputs: true };
    // A small batch would not repay clearing a large pool.
    match most {
        ..=4 => batch.run_in_pool::<4>(&mut first, most),
        5..=8 => batch.run_in_pool::<8>(&mut first, most),
        _ => batch.run_in_pool::<MOST_LANES>(&mut first, most),
    }
}

struct Batch<'a, 'b> {
    costs: &'b Costs,
    refill: Refill<'a, 'b>,
    /// Whether there may be inputs that no job has taken.
    has_inputs: bool,
}

impl<'a> Batch<'a, '_> {
    #[inline(never)]
    fn run_in_pool<const N: usize>(&mut self, first: &mut Job<'a>, most: usize) {
        let mut pool = [Job::DONE; N];
        let mut jobs = pool.each_mut();
        core::mem::swap(jobs[0], first);
        while self.has_inputs {
            let is_idle = |job: &mut &mut Job<'a>| job.is_done() && !self.refill(job);
            let count = jobs.iter_mut().position(is_idle).unwrap_or(N);
            self.finish(&mut jobs[..count], most > N);
        }
    }

    /// Finishes these jobs. If `refills`, they take on all the other inputs too.
    fn finish(&mut self, mut jobs: &mut [&mut Job<'a>], refills: bool) {
        loop {
            jobs.sort_unstable_by_key(|job| Reverse(job.blocks_left()));
            let mut lens = [0; MOST_LANES];
            lens.iter_mut().zip(&*jobs).for_each(|(len, job)| *len = job.blocks_left());
            let count = lens.iter().position(|&len| len == 0).unwrap_or(MOST_LANES);
            if count == 0 {
                return;
            }
            jobs = &mut jobs[..count];
            let refills = refills && self.has_inputs;
            let Step { lanes, blocks } = if refills {
                Step { lanes: self.costs.cheapest_lanes(), blocks: u64::MAX }
            } else {
                plan::next(self.costs, &lens[..count])
            };
            let blocks = blocks.try_into().unwrap_or(usize::MAX);
            with_lanes!(lanes, |N| self.run_lanes::<N>(jobs, blocks, refills), {
                jobs.iter_mut().for_each(|job| job.run_alone(self.costs.kernels));
            });
        }
    }

    /// Runs the first `N` jobs. One that ends takes the next input if `refills`, and otherwise makes
    /// way for the next job. This stops after `blocks`, or once a lane finds nothing to take.
    // Not inlined, so that a small batch does not pay for a wide kernel's stack frame.
    #[inline(never)]
    fn run_lanes<const N: usize>(
        &mut self,
        jobs: &mut [&mut Job<'a>],
        mut blocks: usize,
        refills: bool,
    ) {
        let kernel = self.costs.kernels.set.sha1_lanes::<N>().expect("it has a cost");
        let (running, waiting) = jobs.split_at_mut(N.min(jobs.len()));
        let mut waiting = waiting.iter_mut();
        let mut states = Columns::all([0; 5]);
        running.iter().enumerate().for_each(|(lane, job)| states.set(lane, job.state));

        let mut is_full = true;
        while is_full && blocks > 0 {
            let runs = running.iter().map(|job| job.next_run());
            let count = kernel.compress(&mut states, runs, blocks);
            blocks -= count;
            for (lane, job) in running.iter_mut().enumerate() {
                job.advance(count);
                if job.is_done() {
                    job.finish(states.get(lane));
                    let has_job = if refills {
                        self.refill(job)
                    } else {
                        waiting.next().map(|next| core::mem::swap(job, next)).is_some()
                    };
                    states.set(lane, job.state);
                    is_full &= has_job;
                }
            }
        }
        running.iter_mut().enumerate().for_each(|(lane, job)| job.state = states.get(lane));
    }

    #[inline(always)]
    fn refill(&mut self, job: &mut Job<'a>) -> bool {
        self.has_inputs = self.has_inputs && (self.refill)(job);
        self.has_inputs
    }
}
