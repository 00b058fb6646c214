//! For clustered masks: loops that skip empty words, and do each run as if there were no mask.

use std::ops::Range;

use bytemuck::Pod;
use harness::outcome::{Answer, Written};
use harness::worker::{Peer, Race};
use num_traits::Zero;

use super::compare::by_shifts;
use super::moves::check;
use super::{Scalar, reduce, sum};
use crate::answers::Sum;
use crate::{Bits, Extreme, Input, Kernel, Masks, Op, Predicate};

fn enter_loop<'a, T: Pod, A: Answer<T>>(
    race: &mut Race<'a>,
    masks: Masks<'a>,
    call: impl Fn(&mut [T], Bits) -> A + 'a,
) {
    let masks = masks.each(|bits| bits);
    race.peer(Peer::tuned("loop, runs"), move |out: &mut [T], turn| call(out, masks[turn]));
}

/// Gives `live` each run of set bits with its part of the output, and `dead` the gaps.
#[inline(always)]
fn alternate<T>(
    out: &mut [T],
    mask: Bits,
    live: impl Fn(&mut [T], Range<usize>),
    dead: impl Fn(&mut [T], Range<usize>),
) {
    let mut done = 0;
    mask.for_each_run(|run| {
        dead(&mut out[done..run.start], done..run.start);
        done = run.end;
        live(&mut out[run.clone()], run);
    });
    dead(&mut out[done..], done..mask.len);
}

/// The kernels that take any element.
pub fn enter_moves<'a, T: Pod>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    let (Input { a, b, scalar, indices, .. }, masks) = (input, input.required_masks());
    match kernel {
        Kernel::Fill => enter_loop(race, masks, move |out, mask| {
            mask.for_each_run(|run| out[run].fill(scalar));
        }),
        Kernel::Select => enter_loop(race, masks, move |out, mask| {
            let copy = |from: &'a [T]| move |to: &mut [T], at| to.copy_from_slice(&from[at]);
            alternate(out, mask, copy(a), copy(b));
        }),
        Kernel::Filter => enter_loop(race, masks, move |out, mask| {
            let mut kept = 0;
            mask.for_each_run(|run| {
                out[kept..][..run.len()].copy_from_slice(&a[run.clone()]);
                kept += run.len();
            });
            Written(kept)
        }),
        Kernel::Gather => enter_loop(race, masks, move |out, mask| {
            mask.for_each_run(|run| check(&indices[run], a.len()));
            let gather = |to: &mut [T], at: Range<usize>| {
                for (to, &index) in to.iter_mut().zip(&indices[at]) {
                    // SAFETY: the live indices have just been checked against `a`.
                    *to = unsafe { *a.get_unchecked(index as usize) };
                }
            };
            alternate(out, mask, gather, |to, _| to.fill(T::zeroed()));
        }),
        _ => unreachable!("{kernel} has no row with a clustered mask"),
    }
}

pub fn enter<'a, T: Scalar>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    let (Input { a, b, indices, .. }, masks) = (input, input.required_masks());
    let add = move |to: &mut [T], at: Range<usize>| {
        to.iter_mut().zip(&a[at.clone()]).zip(&b[at]).for_each(|((to, a), &b)| *to = a.plus(b));
    };
    let greatest = move |run: Range<usize>| reduce::plain::<T, true>(&a[run]);
    match kernel {
        Kernel::Elementwise(Op::Add) => enter_loop(race, masks, move |out, mask| {
            mask.for_each_run(|run| add(&mut out[run.clone()], run));
        }),
        Kernel::AddZeroing => enter_loop(race, masks, move |out, mask| {
            alternate(out, mask, add, |to, _| to.fill(T::zero()));
        }),
        Kernel::Reduce(Extreme::Max, _) => enter_loop(race, masks, move |_: &mut [T], mask| {
            let mut best = None;
            mask.for_each_run(|run| best = Some(greatest(run).greater(best.unwrap_or(T::LOWEST))));
            best
        }),
        Kernel::Arg(Extreme::Max) => enter_loop(race, masks, move |_: &mut [T], mask| {
            let mut best: Option<usize> = None;
            mask.for_each_run(|run| {
                let plain = |block: &[T], _| reduce::plain::<T, true>(block);
                let found = reduce::position::<T, true>(&a[run.clone()], plain, |_| u64::MAX);
                let at = run.start + found.expect("a run is not empty");
                best = best.filter(|&best| a[best] >= a[at]).or(Some(at));
            });
            best
        }),
        Kernel::Sum => enter_loop(race, masks, move |_: &mut [T], mask| {
            let mut total = T::Sum::zero();
            mask.for_each_run(|run| total = total + sum::plain::<T, T>(&a[run]));
            Sum(total, input.sum_bound())
        }),
        Kernel::Compare(Predicate::Gt) => enter_loop(race, masks, move |out: &mut [u8], mask| {
            let blocks = a.as_chunks::<64>().0.iter().zip(b.as_chunks::<64>().0);
            for (index, (to, (a, b))) in out.as_chunks_mut().0.iter_mut().zip(blocks).enumerate() {
                let live = mask.word(index);
                *to =
                    if live == 0 { 0 } else { live & by_shifts(a, b, |a, b| a > b) }.to_le_bytes();
            }
        }),
        Kernel::ScatterAdd => enter_loop(race, masks, move |out: &mut [T], mask| {
            mask.for_each_run(|run| check(&indices[run], out.len()));
            mask.for_each_run(|run| {
                for (&index, &update) in indices[run.clone()].iter().zip(&a[run]) {
                    // SAFETY: the live indices have just been checked against `out`.
                    let sum = unsafe { out.get_unchecked_mut(index as usize) };
                    *sum = sum.plus(update);
                }
            });
        }),
        _ => enter_moves(race, kernel, input),
    }
}
