//! Broadcasts, filters, gathers and scatters.

use std::hint::{black_box, select_unpredictable};

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt};

use super::Scalar;
use crate::{Input, Masks};
use harness::outcome::Written;
use harness::worker::{Peer, Race};

/// opmask learns the shapes at run time, and so do the loops that set its target.
const FIXED_SHAPE: &str = "one shape, fixed when compiled";

const WRITES_FIRST: &str = "writes before it has checked";

pub fn enter_broadcast_row<'a, T: Scalar>(race: &mut Race<'a>, Input { a, .. }: Input<'a, T>) {
    race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
        out.chunks_exact_mut(a.len()).for_each(|row| row.copy_from_slice(a));
    });
    race.peer(Peer::tuned("loop, doubling"), move |out: &mut [T], _| {
        out[..a.len()].copy_from_slice(a);
        let (mut done, most) = (a.len(), a.len() << 9);
        while done < out.len() {
            let len = done.min(most).min(out.len() - done);
            out.copy_within(..len, done);
            done += len;
        }
    });
    race.peer(Peer::tuned("loop").weaker(FIXED_SHAPE), move |out: &mut [T], _| {
        out.as_chunks_mut().0.fill([a[0], a[1], a[2]]);
    });
}

pub fn enter_broadcast_column<'a, T: Scalar>(race: &mut Race<'a>, Input { a, .. }: Input<'a, T>) {
    let width = black_box(3);
    race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
        out.chunks_exact_mut(width).zip(a).for_each(|(row, &value)| row.fill(value));
    });
    race.peer(Peer::tuned("loop").weaker(FIXED_SHAPE), move |out: &mut [T], _| {
        out.as_chunks_mut().0.iter_mut().zip(a).for_each(|(row, &value)| *row = [value; 3]);
    });
}

pub fn enter_filter<'a, T: Pod>(race: &mut Race<'a>, a: &'a [T], masks: Masks<'a>) {
    let [sparse, mixed, dense] = [(); 3].map(|()| masks.each(|bits| bits));
    race.peer(Peer::tuned("loop, set bits"), move |out: &mut [T], turn| {
        let mut kept = 0;
        assert!(sparse[turn].len <= a.len().min(out.len()));
        sparse[turn].for_each_set(|at| {
            // SAFETY: `kept <= at`, and `at` is within the mask, which is no longer than either.
            unsafe { *out.get_unchecked_mut(kept) = *a.get_unchecked(at) };
            kept += 1;
        });
        Written(kept)
    });
    race.peer(Peer::tuned("loop, branch-free"), move |out: &mut [T], turn| {
        let (blocks, rest) = a.as_chunks::<64>();
        let mut kept = 0;
        for (index, block) in blocks.iter().enumerate() {
            kept += keep(&mut out[kept..], block, mixed[turn].word(index));
        }
        if !rest.is_empty() {
            kept += keep(&mut out[kept..], rest, mixed[turn].word(blocks.len()));
        }
        Written(kept)
    });
    race.peer(Peer::tuned("loop, runs"), move |out: &mut [T], turn| {
        let (mut kept, mut start) = (0, 0);
        let mut copy_up_to = |end: usize| {
            out[kept..][..end - start].copy_from_slice(&a[start..end]);
            (kept, start) = (kept + end - start, end + 1);
        };
        for index in 0..a.len().div_ceil(64) {
            let within = u64::MAX >> (64 * (index + 1)).saturating_sub(a.len());
            let mut gaps = !dense[turn].word(index) & within;
            while gaps != 0 {
                copy_up_to(64 * index + gaps.trailing_zeros() as usize);
                gaps &= gaps - 1;
            }
        }
        copy_up_to(a.len());
        Written(kept)
    });
}

/// Stores every value, and moves on only past those that are kept.
#[inline(always)]
fn keep<T: Copy>(out: &mut [T], values: &[T], word: u64) -> usize {
    let (out, mut kept) = (&mut out[..values.len()], 0);
    for (lane, &value) in values.iter().enumerate() {
        // SAFETY: `kept <= lane`, and `out` is as long as `values`.
        unsafe { *out.get_unchecked_mut(kept) = value };
        kept += (word >> lane & 1) as usize;
    }
    kept
}

pub trait Index: PrimInt + AsPrimitive<usize> {}
impl<I: PrimInt + AsPrimitive<usize>> Index for I {}

/// Panics unless every index is below `len`.
#[inline(always)]
pub fn check<I: Index>(indices: &[I], len: usize) {
    assert!(indices.iter().fold(I::zero(), |most, &index| most.max(index)).as_() < len);
}

// The masked loops check the indices under clear bits too, which is quicker than skipping them.
// A second look after a failure would excuse those, at no cost here.
pub fn enter_gather<'a, T: Scalar, I: Index>(
    race: &mut Race<'a>,
    input: Input<'a, T>,
    indices: &'a [I],
) {
    let a = input.a;
    // SAFETY: each loop that calls this has checked the indices against `a`.
    let load = move |index: I| unsafe { *a.get_unchecked(index.as_()) };
    let Some(masks) = input.masks else {
        race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
            check(indices, a.len());
            out.iter_mut().zip(indices).for_each(|(to, &index)| *to = load(index));
        });
        return race.peer(Peer::tuned("loop").weaker(WRITES_FIRST), move |out: &mut [T], _| {
            out.iter_mut().zip(indices).for_each(|(to, index)| *to = a[index.as_()]);
        });
    };
    let [sparse, mixed] = [(); 2].map(|()| masks.each(|bits| bits));
    race.peer(Peer::tuned("loop, set bits"), move |out: &mut [T], turn| {
        check(indices, a.len());
        out.fill(T::zero());
        sparse[turn].for_each_set(|at| out[at] = load(indices[at]));
    });
    race.peer(Peer::tuned("loop, branch-free"), move |out: &mut [T], turn| {
        check(indices, a.len());
        for (index, (out, indices)) in out.chunks_mut(64).zip(indices.chunks(64)).enumerate() {
            let word = mixed[turn].word(index);
            for (lane, (to, &index)) in out.iter_mut().zip(indices).enumerate() {
                let both = [load(index), T::zero()].map(bytemuck::cast::<T, T::Word>);
                *to = bytemuck::cast(select_unpredictable(word >> lane & 1 == 1, both[0], both[1]));
            }
        }
    });
}

pub fn enter_scatter_add<'a, T: Scalar>(race: &mut Race<'a>, input: Input<'a, T>) {
    let Input { a, indices, .. } = input;
    let Some(masks) = input.masks.map(|masks| masks.each(|bits| bits)) else {
        return enter_scatter(race, indices, move || a.iter().copied());
    };
    race.peer(Peer::tuned("loop, set bits"), move |out: &mut [T], turn| {
        check(indices, out.len());
        masks[turn].for_each_set(|at| {
            // SAFETY: the indices have just been checked against `out`.
            let sum = unsafe { out.get_unchecked_mut(indices[at] as usize) };
            *sum = sum.plus(a[at]);
        });
    });
}

pub fn enter_scatter_add_scalar<'a, T: Scalar>(race: &mut Race<'a>, input: Input<'a, T>) {
    enter_scatter(race, input.indices, move || std::iter::repeat(input.scalar));
}

fn enter_scatter<'a, T: Scalar, U: Iterator<Item = T>>(
    race: &mut Race<'a>,
    indices: &'a [u32],
    updates: impl Fn() -> U + Copy + 'a,
) {
    race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
        check(indices, out.len());
        for (&index, update) in indices.iter().zip(updates()) {
            // SAFETY: the indices have just been checked against `out`.
            let sum = unsafe { out.get_unchecked_mut(index as usize) };
            *sum = sum.plus(update);
        }
    });
    race.peer(Peer::tuned("loop").weaker(WRITES_FIRST), move |out: &mut [T], _| {
        for (&index, update) in indices.iter().zip(updates()) {
            out[index as usize] = out[index as usize].plus(update);
        }
    });
}
