//! Extremes and their positions.
//!
//! Like the libraries, these skip NaNs but leave the sign of a zero open. A second look when the
//! result is zero would settle it at no cost here, so they do not count as weaker.

use super::Scalar;
use super::lanes::{BitTest, Lanes, WideTable};
use crate::{Bits, Input};
use harness::worker::{Peer, Race};

/// Independent accumulators: enough to fill the vector units, and few enough for the registers.
pub const WIDTH: usize = 32;

/// A position is found by reducing blocks of this many elements, and searching the one that won.
const BLOCK: usize = 1024;

#[inline(always)]
fn beats<T: Scalar, const MAX: bool>(value: T, best: T) -> bool {
    if MAX { value > best } else { value < best }
}

#[inline(always)]
fn better<T: Scalar, const MAX: bool>(best: T, value: T) -> T {
    if beats::<T, MAX>(value, best) { value } else { best }
}

const fn worst<T: Scalar, const MAX: bool>() -> T {
    if MAX { T::LOWEST } else { T::HIGHEST }
}

pub fn enter_extreme<'a, T: Scalar, const MAX: bool>(race: &mut Race<'a>, input: Input<'a, T>) {
    let a = input.a;
    let Some(masks) = input.masks else {
        race.peer(Peer::tuned("loop"), move |_: &mut [T], _| Some(simple::<T, MAX>(a)));
        return race
            .peer(Peer::tuned("loop, lanes"), move |_: &mut [T], _| Some(plain::<T, MAX>(a)));
    };
    let [sparse, tested, looked_up] = [(); 3].map(|()| masks.each(|bits| bits));
    race.peer(Peer::tuned("loop, set bits"), move |_: &mut [T], turn| {
        let mut best = worst::<T, MAX>();
        sparse[turn].for_each_set(|at| best = better::<T, MAX>(best, a[at]));
        Some(best)
    });
    race.peer(Peer::tuned(BitTest::NAME), move |_: &mut [T], turn| {
        Some(masked::<T, BitTest, MAX>(a, tested[turn], 0))
    });
    race.peer(Peer::tuned(WideTable::NAME), move |_: &mut [T], turn| {
        Some(masked::<T, WideTable, MAX>(a, looked_up[turn], 0))
    });
}

pub fn enter_position<'a, T: Scalar, const MAX: bool>(race: &mut Race<'a>, input: Input<'a, T>) {
    let a = input.a;
    let keep_better = |best: &mut (usize, T), at, value| {
        if beats::<T, MAX>(value, best.1) {
            *best = (at, value);
        }
    };
    let Some(masks) = input.masks else {
        race.peer(Peer::tuned("loop"), move |_: &mut [T], _| {
            let mut best = (0, worst::<T, MAX>());
            a.iter().enumerate().for_each(|(at, &value)| keep_better(&mut best, at, value));
            Some(best.0)
        });
        return race.peer(Peer::tuned("loop, blocks"), move |_: &mut [T], _| {
            position::<T, MAX>(a, |block, _| plain::<T, MAX>(block), |_| u64::MAX)
        });
    };
    let [sparse, tested, looked_up] = [(); 3].map(|()| masks.each(|bits| bits));
    race.peer(Peer::tuned("loop, set bits"), move |_: &mut [T], turn| {
        let mut best = (0, worst::<T, MAX>());
        sparse[turn].for_each_set(|at| keep_better(&mut best, at, a[at]));
        Some(best.0)
    });
    race.peer(Peer::tuned(BitTest::NAME), move |_: &mut [T], turn| {
        masked_position::<T, BitTest, MAX>(a, tested[turn])
    });
    race.peer(Peer::tuned(WideTable::NAME), move |_: &mut [T], turn| {
        masked_position::<T, WideTable, MAX>(a, looked_up[turn])
    });
}

#[inline(always)]
fn simple<T: Scalar, const MAX: bool>(values: &[T]) -> T {
    values.iter().copied().fold(worst::<T, MAX>(), better::<T, MAX>)
}

#[inline(always)]
pub fn plain<T: Scalar, const MAX: bool>(values: &[T]) -> T {
    if !T::IS_FLOAT {
        return simple::<T, MAX>(values);
    }
    let (groups, rest) = values.as_chunks::<WIDTH>();
    let lanes = plain_lanes::<T, MAX>(groups);
    better::<T, MAX>(across(lanes, better::<T, MAX>), simple::<T, MAX>(rest))
}

// Inlined into the scalar code that follows, the lanes no longer stay in whole vectors.
#[inline(never)]
fn plain_lanes<T: Scalar, const MAX: bool>(groups: &[[T; WIDTH]]) -> [T; WIDTH] {
    let mut lanes = [worst::<T, MAX>(); WIDTH];
    for group in groups {
        (0..WIDTH).for_each(|lane| lanes[lane] = better::<T, MAX>(lanes[lane], group[lane]));
    }
    lanes
}

/// `values` start at word `first` of the mask.
#[inline(always)]
fn masked<T: Scalar, L: Lanes, const MAX: bool>(values: &[T], mask: Bits, first: usize) -> T {
    let (blocks, rest) = values.as_chunks::<64>();
    let mut best = worst::<T, MAX>();
    if !blocks.is_empty() {
        best = across(masked_lanes::<T, L, MAX>(blocks, mask, first), better::<T, MAX>);
    }
    if !rest.is_empty() {
        let choose = L::chooser(mask.word(first + blocks.len()));
        for (lane, &value) in rest.iter().enumerate() {
            best = better::<T, MAX>(best, choose(lane, value, worst::<T, MAX>()));
        }
    }
    best
}

#[inline(never)]
fn masked_lanes<T: Scalar, L: Lanes, const MAX: bool>(
    blocks: &[[T; 64]],
    mask: Bits,
    first: usize,
) -> [T; WIDTH] {
    let mut lanes = [worst::<T, MAX>(); WIDTH];
    for (index, block) in blocks.iter().enumerate() {
        let word = mask.word(first + index);
        for start in [0, WIDTH] {
            let choose = L::chooser(word >> start);
            for lane in 0..WIDTH {
                let value = choose(lane, block[start + lane], worst::<T, MAX>());
                lanes[lane] = better::<T, MAX>(lanes[lane], value);
            }
        }
    }
    lanes
}

/// Combines the lanes by halves, which keeps the chain short.
#[inline(always)]
pub fn across<T: Copy>(mut lanes: [T; WIDTH], combine: impl Fn(T, T) -> T) -> T {
    for half in [16, 8, 4, 2, 1] {
        (0..half).for_each(|lane| lanes[lane] = combine(lanes[lane], lanes[half + lane]));
    }
    lanes[0]
}

#[inline(always)]
fn masked_position<T: Scalar, L: Lanes, const MAX: bool>(
    values: &[T],
    mask: Bits,
) -> Option<usize> {
    let reduce = |block: &[T], first| masked::<T, L, MAX>(block, mask, first);
    position::<T, MAX>(values, reduce, |index| mask.word(index))
}

#[inline(always)]
pub fn position<T: Scalar, const MAX: bool>(
    values: &[T],
    reduce: impl Fn(&[T], usize) -> T,
    live: impl Fn(usize) -> u64,
) -> Option<usize> {
    let (mut start, mut best) = (0, worst::<T, MAX>());
    for (index, block) in values.chunks(BLOCK).enumerate() {
        let extreme = reduce(block, index * BLOCK / 64);
        if beats::<T, MAX>(extreme, best) {
            (start, best) = (index * BLOCK, extreme);
        }
    }
    let search = |group: &[T], index: usize| {
        let found = group.iter().fold(false, |found, &value| found | (value == best));
        let word = if found { live(index) } else { return None };
        let lane = (0..group.len()).find(|&lane| group[lane] == best && word >> lane & 1 == 1)?;
        Some(64 * index + lane)
    };
    let (groups, rest) = values[start..].as_chunks::<64>();
    let found = groups.iter().zip(start / 64..).find_map(|(group, index)| search(group, index));
    found.or_else(|| search(rest, values.len() / 64))
}
