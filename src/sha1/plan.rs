//! Which kernel runs next, and for how long, so that a batch costs the least in all.
//!
//! A job takes one lane at a time, so one that is longer than its share outlasts the others whatever
//! is done. Its blocks have to be paid for anyway. What tells kernels apart is therefore the cost
//! that each adds to the **long** jobs' own, for each other job that it takes along.

use core::array;
use core::num::NonZeroU16;

use crate::Kernels;
use crate::arch::Sha1Routines;

pub const MOST_LANES: usize = 16;
const WIDTHS: [usize; 5] = [1, 2, 3, 8, MOST_LANES];

/// Runs `$many` with the constant `$n` set to a width, or `$one` for a single stream.
macro_rules! with_lanes {
    ($lanes:expr, |$n:ident| $many:expr, $one:expr) => {
        with_lanes!(@ $lanes, $n, $many, $one, 2 3 8 16)
    };
    (@ $lanes:expr, $n:ident, $many:expr, $one:expr, $($width:literal)*) => {
        match $lanes {
            $($width => {
                const $n: usize = $width;
                $many
            })*
            _ => $one,
        }
    };
}
pub(super) use with_lanes;

/// Stopping to plan again costs about a block, so a step is not cut shorter than this.
const SHORTEST_STEP: u64 = 8;

/// Run the longest jobs in so many lanes, for at most so many blocks.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub lanes: usize,
    pub blocks: u64,
}

#[derive(Clone, Copy)]
struct Kernel {
    lanes: usize,
    /// Of a block in every lane.
    cost: u64,
}

/// The kernels of a set, from one stream up.
pub struct Costs {
    pub kernels: Kernels,
    by_width: [Option<NonZeroU16>; WIDTHS.len()],
}

impl Costs {
    /// The set must have a kernel for one stream.
    #[inline]
    pub fn of(kernels: Kernels) -> Self {
        let by_width =
            array::from_fn(|i| kernels.set.sha1_cost(WIDTHS[i]).and_then(NonZeroU16::new));
        Self { kernels, by_width }
    }

    /// The kernel for as long as there are inputs enough to fill any.
    #[inline]
    pub fn cheapest_lanes(&self) -> usize {
        self.lanes_for_equals(MOST_LANES)
    }

    /// The kernel that costs least for each lane that so many messages of one length would use.
    #[inline]
    pub fn lanes_for_equals(&self, count: usize) -> usize {
        let used = |kernel: Kernel| kernel.lanes.min(count) as u64;
        self.best(|a, b| a.cost * used(b) < b.cost * used(a)).lanes
    }

    #[inline(always)]
    fn all(&self) -> impl Iterator<Item = Kernel> {
        let kernel =
            |i: usize| Some(Kernel { lanes: WIDTHS[i], cost: self.by_width[i]?.get().into() });
        (0..WIDTHS.len()).filter_map(kernel)
    }

    /// The last kernel to beat the best of those before it.
    #[inline(always)]
    fn best(&self, mut beats: impl FnMut(Kernel, Kernel) -> bool) -> Kernel {
        let stream = self.all().next().expect("a set with lanes has a stream");
        let wider = self.all().filter(|kernel| kernel.lanes > 1);
        wider.fold(stream, |best, wider| if beats(wider, best) { wider } else { best })
    }

    /// Of a block of each of so many jobs, which may take turns in the lanes.
    fn of_jobs(&self, count: usize) -> u64 {
        if count == 0 {
            return 0;
        }
        let cost = |k: Kernel| k.cost * count.max(k.lanes) as u64 / k.lanes as u64;
        self.all().map(cost).fold(u64::MAX, u64::min)
    }
}

/// The next step for the last jobs, whose lengths in blocks are given longest first.
pub fn next(costs: &Costs, lens: &[u64]) -> Step {
    let (total, mut blocks) = (lens.iter().sum(), u64::MAX);
    let best = costs.best(|wide, narrow| {
        if lens.len() <= narrow.lanes {
            return false;
        }
        let share = Share::new(lens, total, narrow.lanes);
        let anyway = costs.of_jobs(share.long_jobs);
        let taken_along = (wide.lanes.min(lens.len()) - share.long_jobs) as u64;
        let wins = wide.cost.saturating_sub(anyway) * share.lanes
            < narrow.cost.saturating_sub(anyway) * taken_along;
        if wins {
            // That holds until the other jobs have shrunk enough to leave one more long.
            let room = share.blocks - lens[share.long_jobs] * share.lanes;
            blocks = blocks.min(room.div_ceil(taken_along - share.lanes));
        }
        wins
    });

    // A waiting job must start while it can still end with the others. So jobs take turns, and four
    // keep three lanes full to the end.
    if let Some(&waiting) = lens.get(best.lanes).filter(|&&len| len >= 2 * SHORTEST_STEP) {
        let share = Share::new(lens, total, best.lanes);
        blocks = blocks.min(share.blocks.div_ceil(share.lanes) - waiting);
    }
    Step { lanes: best.lanes, blocks: blocks.max(SHORTEST_STEP) }
}

/// How more jobs than a kernel has lanes would share them.
struct Share {
    /// Each of these needs a lane to itself.
    long_jobs: usize,
    /// The blocks of the other jobs, and the lanes that are left for them.
    blocks: u64,
    lanes: u64,
}

impl Share {
    fn new(lens: &[u64], total: u64, lanes: usize) -> Self {
        let mut share = Self { long_jobs: 0, blocks: total, lanes: lanes as u64 };
        while lens[share.long_jobs] * share.lanes >= share.blocks {
            share.blocks -= lens[share.long_jobs];
            share.lanes -= 1;
            share.long_jobs += 1;
        }
        share
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::arch::sha1_costs::Sha1Costs;

    /// The costs by width of `portable+sha`, `avx2`, `avx2+sha`, `avx512` and `avx512+sha`.
    fn sets(cpu: Sha1Costs) -> [Costs; 5] {
        let (Sha1Costs { streams: [x1, x2, x3], scalar, .. }, [plain, x8, x16]) = (cpu, cpu.lanes);
        [
            [x1, x2, x3, 0, 0],
            [scalar, 0, 0, plain, 0],
            [x1, x2, x3, plain, 0],
            [scalar, 0, 0, x8, x16],
            [x1, x2, x3, x8, x16],
        ]
        .map(|costs| Costs { kernels: Kernels::REFERENCE, by_width: costs.map(NonZeroU16::new) })
    }

    /// Follows the plan as a batch does, and adds up its cost.
    fn total(costs: &Costs, lens: &[u64]) -> u64 {
        let (mut lens, mut total) = (Vec::from(lens), 0);
        loop {
            lens.retain(|&len| len > 0);
            lens.sort_unstable_by(|a, b| b.cmp(a));
            if lens.is_empty() {
                return total;
            }
            let Step { lanes, mut blocks } = next(costs, &lens);
            let cost = costs.all().find(|kernel| kernel.lanes == lanes).unwrap().cost;
            let used = lanes.min(lens.len());
            let (running, waiting) = lens.split_at_mut(used);
            let mut waiting = waiting.iter_mut();
            while blocks > 0 && !running.contains(&0) {
                (blocks, total) = (blocks - 1, total + cost);
                for len in &mut *running {
                    *len -= 1;
                    if *len == 0 {
                        *len = waiting.next().map_or(0, core::mem::take);
                    }
                }
            }
        }
    }

    #[track_caller]
    fn assert_no_set_beats_one_with_more_kernels(lens: &[u64]) {
        for cpu in [Sha1Costs::ICE_LAKE, Sha1Costs::ZEN_4, Sha1Costs::ZEN_5] {
            let totals = sets(cpu).map(|costs| total(&costs, lens));
            for chosen in [2, 4] {
                let best = totals[..=chosen].iter().min().unwrap();
                assert!(totals[chosen] * 100 <= best * 107, "{totals:?} for {lens:?} on {cpu:?}");
            }
        }
    }

    #[test]
    fn any_count_of_equal_jobs_or_with_one_longer() {
        for count in 1..=MOST_LANES {
            for longest in (64..1024).step_by(32) {
                let mut lens = std::vec![64; count];
                lens[0] = longest;
                assert_no_set_beats_one_with_more_kernels(&lens);
            }
        }
    }

    #[test]
    fn any_mix_of_lengths() {
        let config = Config { rng_seed: RngSeed::Fixed(1), ..Config::default() };
        proptest!(config, |(lens in vec(prop_oneof![16..64u64, 16..512u64], 1..=MOST_LANES))| {
            assert_no_set_beats_one_with_more_kernels(&lens);
        });
    }

    #[test]
    fn four_jobs_take_turns_in_three_lanes() {
        let [streams, ..] = sets(Sha1Costs::ZEN_4);
        assert_eq!(total(&streams, &[300; 4]), 400 * u64::from(Sha1Costs::ZEN_4.streams[2]));
    }

    #[test]
    fn zen_3_leaves_no_lane_idle() {
        let [_, _, with_lanes, ..] = sets(Sha1Costs::ZEN_4);
        assert_eq!([6, 9, 12].map(|count| next(&with_lanes, &[64; 12][..count]).lanes), [3; 3]);
    }
}
