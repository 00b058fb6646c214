//! Loops that skip what a mask leaves out. They take its `RUNS` whole, or else its bits one by one.

use std::ops::Range;

use bytemuck::Pod;
use harness::outcome::{Answer, Written};
use harness::worker::{Peer, Race};

use super::even::{check, max, sum};
use crate::Kernel::*;
use crate::{Bits, Input};

pub fn enter<'a, const RUNS: bool>(race: &mut Race<'a>, input: Input<'a, f64>) {
    let Input { a, b, indices, .. } = input;
    match input.kernel {
        Add => enter_loop(race, input, move |out, mask| {
            visit::<RUNS>(mask, |run| {
                let pairs = a[run.clone()].iter().zip(&b[run.clone()]);
                out[run].iter_mut().zip(pairs).for_each(|(to, (a, b))| *to = a + b);
            });
        }),
        Max => enter_loop(race, input, move |_, mask| {
            let mut best = f64::NEG_INFINITY;
            visit::<RUNS>(mask, |run| best = best.max(max::<false>(&a[run], |_| u64::MAX)));
            best.is_finite().then_some(best)
        }),
        Sum => enter_loop(race, input, move |_, mask| {
            let mut total = 0.0;
            visit::<RUNS>(mask, |run| total += sum::<false>(&a[run], |_| u64::MAX));
            input.sum(total)
        }),
        Gather => enter_loop(race, input, move |out, mask| {
            visit::<RUNS>(mask, |run| check(&indices[run], a.len()));
            let gather = |to: &mut [f64], at: Range<usize>| {
                for (to, &index) in to.iter_mut().zip(&indices[at]) {
                    // SAFETY: the live indices have just been checked against `a`.
                    *to = unsafe { *a.get_unchecked(index as usize) };
                }
            };
            alternate(out, mask, gather, |to, _| to.fill(0.0));
        }),
        _ => enter_moves::<f64, RUNS>(race, input),
    }
}

pub fn enter_moves<'a, T: Pod, const RUNS: bool>(race: &mut Race<'a>, input: Input<'a, T>) {
    let copy = |from: &'a [T]| move |to: &mut [T], at: Range<usize>| to.copy_from_slice(&from[at]);
    let (a, b) = (copy(input.a), copy(input.b));
    if input.kernel == Select {
        return enter_loop(race, input, move |out, mask| alternate(out, mask, a, b));
    }
    enter_loop(race, input, move |out, mask| {
        let mut kept = 0;
        visit::<RUNS>(mask, |run| {
            let len = run.end - run.start;
            a(&mut out[kept..][..len], run);
            kept += len;
        });
        Written(kept)
    });
}

fn enter_loop<'a, T: Pod, A: Answer<T>>(
    race: &mut Race<'a>,
    input: Input<'a, T>,
    call: impl Fn(&mut [T], Bits) -> A + 'a,
) {
    let masks = input.required_masks().each(|bits| bits);
    race.peer(Peer::tuned("loop"), move |out: &mut [T], turn| call(out, masks[turn]));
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
    visit::<true>(mask, |run| {
        dead(&mut out[done..run.start], done..run.start);
        done = run.end;
        live(&mut out[run.clone()], run);
    });
    dead(&mut out[done..], done..mask.len);
}

/// Spends one test on a word without an edge, or a bit, to visit. The mask is whole words.
#[inline(always)]
fn visit<const RUNS: bool>(mask: Bits, mut visit: impl FnMut(Range<usize>)) {
    let (mut start, mut inside) = (0, 0);
    for (index, word) in mask.aligned_words().chain([0]).enumerate() {
        if word == inside {
            continue;
        }
        let mut marks = if RUNS { word ^ (word << 1 | inside & 1) } else { word };
        while marks != 0 {
            let at = 64 * index + marks.trailing_zeros() as usize;
            if !RUNS || inside != 0 {
                visit(if RUNS { start..at } else { at..at + 1 });
            }
            (start, inside, marks) = (at, if RUNS { !inside } else { 0 }, marks & (marks - 1));
        }
    }
}
