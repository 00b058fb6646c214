//! Loops that do the same work at every position, in forms that the compiler vectorises.

use std::hint::{black_box, select_unpredictable};

use bytemuck::Pod;
use harness::outcome::Written;
use harness::worker::{Peer, Race};

use crate::Input;
use crate::Kernel::*;

/// Independent accumulators: enough to fill the vector units, and few enough for the registers.
const WIDTH: usize = 32;

/// A position is found by reducing blocks of this many elements, and searching the one that won.
const BLOCK: usize = 1024;

/// `live` gives a turn's mask, as a function from a word's index to the word. The lengths that
/// masked rows and comparisons have are whole words.
pub fn enter<'a, const MASKED: bool, W: Fn(usize) -> u64 + Copy>(
    race: &mut Race<'a>,
    input: Input<'a, f64>,
    live: impl Fn(usize) -> W + 'a,
) {
    let (Input { a, b, scalar, indices, .. }, peer) = (input, Peer::tuned("loop"));
    let (a_blocks, b_blocks) = (a.as_chunks::<64>().0, b.as_chunks::<64>().0);
    match input.kernel {
        Fill => race.peer(peer, move |out, turn| {
            blend(out, live(turn), MASKED, |_| |_, old| (scalar, old));
        }),
        // opmask learns the shapes at run time, and so do these.
        BroadcastRow => race.peer(peer, move |out: &mut [f64], _| {
            out[..a.len()].copy_from_slice(a);
            let mut done = a.len();
            while done < out.len() {
                let len = done.min(a.len() << 9).min(out.len() - done);
                out.copy_within(..len, done);
                done += len;
            }
        }),
        BroadcastColumn => race.peer(peer, move |out: &mut [f64], _| {
            out.chunks_exact_mut(black_box(3)).zip(a).for_each(|(row, &value)| row.fill(value));
        }),
        Add => race.peer(peer, move |out, turn| {
            blend(out, live(turn), MASKED, |index| {
                let (a, b) = (&a_blocks[index], &b_blocks[index]);
                move |lane, old| (a[lane] + b[lane], old)
            });
        }),
        Select => race.peer(peer, move |out, turn| {
            blend(out, live(turn), false, |index| {
                let (a, b) = (&a_blocks[index], &b_blocks[index]);
                move |lane, _| (a[lane], b[lane])
            });
        }),
        Max => race.peer(peer, move |_: &mut [u8], turn| Some(max::<MASKED>(a, live(turn)))),
        Argmax => race.peer(peer, move |_: &mut [u8], turn| argmax::<MASKED>(a, live(turn))),
        Sum => race.peer(peer, move |_: &mut [u8], turn| input.sum(sum::<MASKED>(a, live(turn)))),
        Compare => race.peer(peer, move |out: &mut [u64], _| {
            for (to, (a, b)) in out.iter_mut().zip(a_blocks.iter().zip(b_blocks)) {
                *to = (0..64).fold(0, |word, lane| word | u64::from(a[lane] > b[lane]) << lane);
            }
        }),
        // Checking dead indices too is quicker than skipping them.
        Gather => race.peer(peer, move |out, turn| {
            check(indices, a.len());
            blend(out, live(turn), false, |index| {
                let indices = &indices.as_chunks::<64>().0[index];
                // SAFETY: the indices have just been checked against `a`.
                move |lane, _| (unsafe { *a.get_unchecked(indices[lane] as usize) }, 0.0)
            });
        }),
        ScatterAdd => race.peer(peer, move |out: &mut [f64], _| {
            check(indices, out.len());
            for (&index, update) in indices.iter().zip(a) {
                // SAFETY: the indices have just been checked against `out`.
                unsafe { *out.get_unchecked_mut(index as usize) += update };
            }
        }),
        Filter => enter_filter(race, input),
    }
}

/// Stores every value, and moves on only past those that are kept.
pub fn enter_filter<'a, T: Pod>(race: &mut Race<'a>, input: Input<'a, T>) {
    let masks = input.required_masks().each(|bits| bits);
    race.peer(Peer::tuned("loop"), move |out: &mut [T], turn| {
        let mut total = 0;
        for (index, block) in input.a.as_chunks::<64>().0.iter().enumerate() {
            let (room, word, mut kept) = (&mut out[total..][..64], masks[turn].word(index), 0);
            for (lane, &value) in block.iter().enumerate() {
                // SAFETY: `kept <= lane`, and `room` is as long as the block.
                unsafe { *room.get_unchecked_mut(kept) = value };
                kept += (word >> lane & 1) as usize;
            }
            total += kept;
        }
        Written(total)
    });
}

/// Panics unless every index is below `len`.
#[inline(always)]
pub fn check(indices: &[u32], len: usize) {
    assert!((indices.iter().fold(0, |most, &index| most.max(index)) as usize) < len);
}

/// For each byte, eight words: all ones where its bit is set.
const SPREAD: &[[u64; 8]; 256] = &{
    let (mut table, mut i) = ([[0; 8]; 256], 0);
    while i < 8 * 256 {
        table[i / 8][i % 8] = ((i / 8) as u64 >> (i % 8) & 1).wrapping_neg();
        i += 1;
    }
    table
};

/// Picks a lane's first value where its bit is set. Without AVX-512, most loops are quicker `by_table`.
#[inline(always)]
fn chooser(word: u64, by_table: bool) -> impl Fn(usize, (f64, f64)) -> f64 {
    let masks =
        std::array::from_fn::<_, 8, _>(|byte| SPREAD[usize::from((word >> (8 * byte)) as u8)]);
    #[inline(always)]
    move |lane, (live, dead)| {
        let (mask, live, dead) = (masks.as_flattened()[lane], live.to_bits(), dead.to_bits());
        f64::from_bits(match cfg!(target_feature = "avx512f") || !by_table {
            true => select_unpredictable(word & 1 << lane != 0, live, dead),
            false => live & mask | dead & !mask,
        })
    }
}

/// For each block, `both` maps a lane and its old value to the values for a set bit and a clear one.
#[inline(always)]
fn blend<F: Fn(usize, f64) -> (f64, f64)>(
    out: &mut [f64],
    live: impl Fn(usize) -> u64,
    by_table: bool,
    both: impl Fn(usize) -> F,
) {
    for (index, out) in out.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let (choose, both) = (chooser(live(index), by_table), both(index));
        (0..64).for_each(|lane| out[lane] = choose(lane, both(lane, out[lane])));
    }
}

/// Like the libraries', it skips NaNs but leaves the sign of a zero open.
#[inline(always)]
pub fn max<const MASKED: bool>(values: &[f64], live: impl Fn(usize) -> u64) -> f64 {
    reduce::<MASKED>(values, live, || f64::NEG_INFINITY, |best, x| if x > best { x } else { best })
}

#[inline(always)]
pub fn sum<const MASKED: bool>(values: &[f64], live: impl Fn(usize) -> u64) -> f64 {
    reduce::<MASKED>(values, live, || 0.0, |sum, x| sum + x)
}

#[inline(always)]
fn argmax<const MASKED: bool>(values: &[f64], live: impl Fn(usize) -> u64 + Copy) -> Option<usize> {
    let blocks = (0..).step_by(BLOCK).zip(values.chunks(BLOCK));
    let maxima =
        blocks.map(|(at, block)| (at, max::<MASKED>(block, move |index| live(at / 64 + index))));
    let (start, best) = maxima.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
    let has_it = |group: &[f64; 64]| group.iter().fold(false, |found, &x| found | (x == best));
    let groups = (start..).step_by(64).zip(values[start..].as_chunks().0);
    let mut candidates = groups.filter(|(_, group)| has_it(group)).flat_map(|(at, _)| at..at + 64);
    candidates.find(|&at| values[at] == best && live(at / 64) >> (at % 64) & 1 == 1)
}

/// Whatever follows the last whole word is taken as live.
#[inline(always)]
fn reduce<const MASKED: bool>(
    values: &[f64],
    live: impl Fn(usize) -> u64,
    identity: impl Fn() -> f64 + Copy,
    combine: impl Fn(f64, f64) -> f64 + Copy,
) -> f64 {
    // Inlined into the scalar code that follows, the lanes no longer stay in whole vectors.
    #[inline(never)]
    fn apart(run: impl FnOnce() -> [f64; WIDTH]) -> [f64; WIDTH] {
        run()
    }

    let (blocks, rest) = values.as_chunks::<64>();
    let rest = rest.iter().copied().fold(identity(), combine);
    if blocks.is_empty() {
        return rest;
    }
    let mut lanes = apart(move || {
        let mut lanes = [identity(); WIDTH];
        for (index, block) in blocks.iter().enumerate() {
            for start in [0, WIDTH] {
                let choose = chooser(live(index) >> start, MASKED);
                for lane in 0..WIDTH {
                    let value = choose(lane, (block[start + lane], identity()));
                    lanes[lane] = combine(lanes[lane], value);
                }
            }
        }
        lanes
    });
    for half in [16, 8, 4, 2, 1] {
        (0..half).for_each(|lane| lanes[lane] = combine(lanes[lane], lanes[half + lane]));
    }
    combine(lanes[0], rest)
}
