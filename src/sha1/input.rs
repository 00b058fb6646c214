//! The two kinds of batch, and the way that each input takes: alone, in a group, or as a job.

use super::batch;
use super::groups::{Group, Groups, MOST_BLOCKS, Whole};
use super::message::Message;
use super::plan::{Costs, MOST_LANES};
use super::stream::Sha1;
use crate::Kernels;
use crate::arch::Sha1Routines;

/// A batch of up to this many inputs repays setting up lanes only with [`BYTES_TO_REPAY_LANES`]
/// outside its longest.
const TINY_BATCH: usize = 3;
const BYTES_TO_REPAY_LANES: u64 = 384;

pub trait Input: Sized {
    fn byte_len(&self) -> u64;

    fn run_alone(self, kernels: Kernels);

    /// The inputs are fused, and there are probably no more than `most`.
    fn run_in_lanes(kernels: Kernels, inputs: impl Iterator<Item = Self>, most: usize);
}

/// Does all the work of each input.
pub fn run<I: Input>(kernels: Kernels, inputs: impl Iterator<Item = I>) {
    let mut inputs = inputs.fuse();
    let most = inputs.size_hint().1.unwrap_or(usize::MAX);
    if most <= 1 || kernels.set.sha1_cost(1).is_none() {
        return inputs.for_each(|input| input.run_alone(kernels));
    }
    if most > TINY_BATCH {
        return I::run_in_lanes(kernels, inputs, most);
    }
    let mut few: [Option<I>; TINY_BATCH] = core::array::from_fn(|_| inputs.next());
    let lens = few.each_ref().map(|input| input.as_ref().map_or(0, I::byte_len));
    let others = lens.iter().sum::<u64>() - lens.into_iter().fold(0, u64::max);
    // No inputs follow the few, unless the hint was wrong.
    let all = few.iter_mut().filter_map(Option::take).chain(inputs);
    if others < BYTES_TO_REPAY_LANES {
        all.for_each(|input| input.run_alone(kernels));
    } else {
        I::run_in_lanes(kernels, all, most);
    }
}

impl<'a, M: Message<'a>> Input for Whole<'a, M> {
    #[inline]
    fn byte_len(&self) -> u64 {
        self.1.byte_len()
    }

    #[inline]
    fn run_alone(self, kernels: Kernels) {
        self.1.hash_alone(kernels, self.0);
    }

    #[inline(never)]
    fn run_in_lanes(kernels: Kernels, mut inputs: impl Iterator<Item = Self>, most: usize) {
        let costs = Costs::of(kernels);
        // A small batch can fill only one group, and would not repay clearing more.
        let groups: &mut [_] =
            if most <= MOST_LANES { &mut [Group::EMPTY] } else { &mut [Group::EMPTY; MOST_BLOCKS] };
        let mut groups = Groups::new(&costs, groups);
        batch::run(&costs, most, &mut |job| {
            let input = groups.next_job(&mut inputs);
            input.map(|(digest, message)| message.give_to(job, digest)).is_some()
        });
    }
}

/// A stream, and its next part.
pub struct Update<'a>(pub &'a mut Sha1, pub &'a [u8]);

impl Input for Update<'_> {
    #[inline]
    fn byte_len(&self) -> u64 {
        self.1.len() as u64
    }

    #[inline]
    fn run_alone(self, kernels: Kernels) {
        self.0.update_with(kernels, self.1);
    }

    fn run_in_lanes(kernels: Kernels, mut inputs: impl Iterator<Item = Self>, most: usize) {
        batch::run(&Costs::of(kernels), most, &mut |job| {
            inputs.any(|Update(stream, part)| {
                job.update(stream, part);
                !job.is_done()
            })
        });
    }
}
