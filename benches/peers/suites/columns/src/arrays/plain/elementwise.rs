//! One output element from the same position of each input.

use super::Scalar;
use super::lanes::{BitTest, ByteTable, Lanes, WideTable};
use crate::{Bits, Input};
use harness::worker::{Peer, Race};

pub fn enter_fill<'a, T: Scalar>(race: &mut Race<'a>, input: Input<'a, T>) {
    let value = input.scalar;
    let Some(masks) = input.masks.map(|masks| masks.each(|bits| bits)) else {
        return race
            .peer(Peer::tuned("loop, slice::fill"), move |out: &mut [T], _| out.fill(value));
    };
    let sparse = masks.clone();
    race.peer(Peer::tuned("loop, set bits"), move |out: &mut [T], turn| {
        sparse[turn].for_each_set(|at| out[at] = value);
    });
    let dense = masks.clone();
    race.peer(Peer::tuned(BitTest::NAME), move |out: &mut [T], turn| {
        fill::<T, BitTest>(out, dense[turn], value);
    });
    race.peer(Peer::tuned(WideTable::NAME), move |out: &mut [T], turn| {
        fill::<T, WideTable>(out, masks[turn], value);
    });
}

#[inline(always)]
fn fill<T: Scalar, L: Lanes>(out: &mut [T], mask: Bits, value: T) {
    let fill = |out: &mut [T], index| {
        let choose = L::chooser(mask.word(index));
        out.iter_mut().enumerate().for_each(|(lane, to)| *to = choose(lane % 64, value, *to));
    };
    let (blocks, rest) = out.as_chunks_mut::<64>();
    blocks.iter_mut().enumerate().for_each(|(index, block)| fill(block, index));
    if !rest.is_empty() {
        fill(rest, blocks.len());
    }
}

pub fn enter_add_scalar<'a, T: Scalar>(race: &mut Race<'a>, Input { a, scalar, .. }: Input<'a, T>) {
    race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
        out.iter_mut().zip(a).for_each(|(to, a)| *to = a.plus(scalar));
    });
}

pub fn enter_add_in_place<'a, T: Scalar>(race: &mut Race<'a>, Input { a, .. }: Input<'a, T>) {
    race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
        out.iter_mut().zip(a).for_each(|(to, &a)| *to = to.plus(a));
    });
}

/// With a mask, it merges.
pub fn enter_binary<'a, T: Scalar>(
    race: &mut Race<'a>,
    input: Input<'a, T>,
    op: impl Fn(T, T) -> T + Copy + 'a,
) {
    let Input { a, b, .. } = input;
    let Some(masks) = input.masks.map(|masks| masks.each(|bits| bits)) else {
        return race.peer(Peer::tuned("loop"), move |out: &mut [T], _| {
            out.iter_mut().zip(a).zip(b).for_each(|((to, &a), &b)| *to = op(a, b));
        });
    };
    race.peer(Peer::tuned("loop, set bits"), move |out: &mut [T], turn| {
        let (a, b) = (&a[..out.len()], &b[..out.len()]);
        masks[turn].for_each_set(|at| out[at] = op(a[at], b[at]));
    });
    enter_blend(race, input, b, move |old, a, b| (op(a, b), old));
}

/// `both` maps the old output and the operands to the values for a set bit and for a clear one.
pub fn enter_blend<'a, T: Scalar>(
    race: &mut Race<'a>,
    input: Input<'a, T>,
    b: &'a [T],
    both: impl Fn(T, T, T) -> (T, T) + Copy + 'a,
) {
    macro_rules! enter {
        ($($lanes:ty),*) => {$(
            let masks = input.required_masks().each(|bits| bits);
            race.peer(Peer::tuned(<$lanes>::NAME), move |out: &mut [T], turn| {
                blend::<T, $lanes>(out, masks[turn], input.a, b, both);
            });
        )*};
    }
    enter!(BitTest, ByteTable, WideTable);
}

#[inline(always)]
fn blend<T: Scalar, L: Lanes>(
    out: &mut [T],
    mask: Bits,
    a: &[T],
    b: &[T],
    both: impl Fn(T, T, T) -> (T, T),
) {
    #[inline(always)]
    fn block<T: Scalar, L: Lanes>(
        out: &mut [T],
        word: u64,
        (a, b): (&[T], &[T]),
        both: impl Fn(T, T, T) -> (T, T),
    ) {
        let choose = L::chooser(word);
        for lane in 0..out.len().min(a.len()).min(b.len()).min(64) {
            let (live, dead) = both(out[lane], a[lane], b[lane]);
            out[lane] = choose(lane, live, dead);
        }
    }

    let (blocks, rest) = out.as_chunks_mut::<64>();
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<64>(), b.as_chunks::<64>());
    for (index, ((out, a), b)) in blocks.iter_mut().zip(a).zip(b).enumerate() {
        block::<T, L>(out, mask.word(index), (a, b), &both);
    }
    if !rest.is_empty() {
        block::<T, L>(rest, mask.word(blocks.len()), (a_rest, b_rest), &both);
    }
}
