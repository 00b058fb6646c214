//! Sums, means and dot products. Those of integers are exact.

use bytemuck::Zeroable;
use num_traits::{AsPrimitive, Zero};

use super::Scalar;
use super::bitwise::count;
use super::lanes::{BitTest, Lanes, WideTable};
use super::reduce::{WIDTH, across};
use super::scalar::RUN;
use crate::answers::{Mean, Sum};
use crate::{Bits, Input};
use harness::outcome::Answer;
use harness::worker::{Peer, Race};

pub fn enter_sum<'a, T: Scalar>(race: &mut Race<'a>, input: Input<'a, T>) {
    let bound = input.sum_bound();
    enter::<T, T, _>(race, input, move |sum, _| Sum(sum, bound));
}

pub fn enter_mean<'a, T: Scalar>(race: &mut Race<'a>, input: Input<'a, T>) {
    let len = input.a.len();
    enter::<T, T::Averaged, _>(race, input, move |sum, mask| {
        let count = mask.map_or(len, count);
        Mean((count > 0).then(|| sum.as_() / count as f64))
    });
}

/// Each value is added as a `W`.
fn enter<'a, T: Scalar, W: Scalar + From<T>, A: Answer<T>>(
    race: &mut Race<'a>,
    input: Input<'a, T>,
    finish: impl Fn(W::Sum, Option<Bits>) -> A + Copy + 'a,
) {
    let a = input.a;
    let Some(masks) = input.masks else {
        // One running sum of many `f32` strays beyond the bound.
        if !T::IS_FLOAT || a.len() <= RUN * WIDTH {
            race.peer(Peer::tuned("loop"), move |_: &mut [T], _| finish(simple::<T, W>(a), None));
        }
        return race.peer(Peer::tuned("loop, lanes"), move |_: &mut [T], _| {
            finish(plain::<T, W>(a), None)
        });
    };
    let [sparse, tested, looked_up] = [(); 3].map(|()| masks.each(|bits| bits));
    race.peer(Peer::tuned("loop, set bits"), move |_: &mut [T], turn| {
        let mut sum = W::Sum::zero();
        sparse[turn].for_each_set(|at| sum = sum + W::from(a[at]).widen());
        finish(sum, Some(sparse[turn]))
    });
    race.peer(Peer::tuned(BitTest::NAME), move |_: &mut [T], turn| {
        finish(masked::<T, W, BitTest>(a, tested[turn]), Some(tested[turn]))
    });
    race.peer(Peer::tuned(WideTable::NAME), move |_: &mut [T], turn| {
        finish(masked::<T, W, WideTable>(a, looked_up[turn]), Some(looked_up[turn]))
    });
}

/// The sum of at most a [`RUN`].
#[inline(always)]
fn run<T: Scalar>(values: impl Iterator<Item = T>) -> T::Sum {
    let add = |[a, b]: [T::Partial; 2], [x, y]: [T::Partial; 2]| [a + x, b + y];
    T::join(values.map(T::split).fold(Zeroable::zeroed(), add))
}

#[inline(always)]
fn simple<T: Scalar, W: Scalar + From<T>>(values: &[T]) -> W::Sum {
    // Only bytes have partial sums so narrow that a longer run could overflow.
    let len = if size_of::<T>() == 1 { RUN } else { RUN * RUN / 2 };
    values
        .chunks(len)
        .fold(Zero::zero(), |sum, values| sum + run(values.iter().copied().map(W::from)))
}

type Partials<T> = [[<T as Scalar>::Partial; WIDTH]; 2];

#[inline(always)]
fn accumulate<T: Scalar>([firsts, seconds]: &mut Partials<T>, value: impl Fn(usize) -> T) {
    for lane in 0..WIDTH {
        let [first, second] = value(lane).split();
        firsts[lane] = firsts[lane] + first;
        if size_of::<T>() == 8 && !T::IS_FLOAT {
            seconds[lane] = seconds[lane] + second;
        }
    }
}

#[inline(always)]
fn total<T: Scalar>(partials: Partials<T>) -> T::Sum {
    if size_of::<T>() > 1 {
        return T::join(partials.map(|lanes| across(lanes, |a, b| a + b)));
    }
    partials[0].iter().fold(Zero::zero(), |sum, &lane| sum + T::join([lane, Zero::zero()]))
}

#[inline(always)]
pub fn plain<T: Scalar, W: Scalar + From<T>>(values: &[T]) -> W::Sum {
    // Inlined into the scalar code that follows, the lanes no longer stay in whole vectors.
    #[inline(never)]
    fn lanes<T: Scalar, W: Scalar + From<T>>(groups: &[[T; WIDTH]]) -> Partials<W> {
        let mut partials = [[Zero::zero(); WIDTH]; 2];
        groups.iter().for_each(|group| accumulate(&mut partials, |lane| W::from(group[lane])));
        partials
    }

    let (groups, rest) = values.as_chunks();
    groups.chunks(RUN).fold(run(rest.iter().copied().map(W::from)), |sum, groups| {
        sum + total::<W>(lanes::<T, W>(groups))
    })
}

#[inline(always)]
fn masked<T: Scalar, W: Scalar + From<T>, L: Lanes>(values: &[T], mask: Bits) -> W::Sum {
    #[inline(never)]
    fn lanes<T: Scalar, W: Scalar + From<T>, L: Lanes>(
        blocks: &[[T; 64]],
        mask: Bits,
        first: usize,
    ) -> Partials<W> {
        let mut partials = [[Zero::zero(); WIDTH]; 2];
        for (index, block) in blocks.iter().enumerate() {
            let word = mask.word(first + index);
            for start in [0, WIDTH] {
                let choose = L::chooser(word >> start);
                accumulate(&mut partials, |lane| {
                    W::from(choose(lane, block[start + lane], T::zero()))
                });
            }
        }
        partials
    }

    const BLOCKS: usize = RUN * WIDTH / 64;
    let (blocks, rest) = values.as_chunks();
    let mut sum = Zero::zero();
    if !rest.is_empty() {
        let choose = L::chooser(mask.word(blocks.len()));
        sum = run(rest
            .iter()
            .enumerate()
            .map(|(lane, &value)| W::from(choose(lane, value, T::zero()))));
    }
    for (index, blocks) in blocks.chunks(BLOCKS).enumerate() {
        sum = sum + total::<W>(lanes::<T, W, L>(blocks, mask, index * BLOCKS));
    }
    sum
}

pub fn enter_dot<'a>(race: &mut Race<'a>, a: &'a [i8], b: &'a [i8]) {
    /// This many products cannot overflow an `i32`.
    const PRODUCTS: usize = 1 << 16;
    race.peer(Peer::tuned("loop"), move |_: &mut [i8], _| {
        let dot = |(a, b): (&[i8], &[i8])| {
            i64::from(a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>())
        };
        Some(a.chunks(PRODUCTS).zip(b.chunks(PRODUCTS)).map(dot).sum::<i64>())
    });
}
