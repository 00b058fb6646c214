//! Ways to apply a word of a mask to 64 elements, each in a form that the compiler vectorises.

use std::array;
use std::hint::select_unpredictable;

use bytemuck::{Pod, cast};
use num_traits::{PrimInt, Zero};

use super::Scalar;

pub trait Word: Pod + PrimInt {
    /// For each byte, eight words: all ones where its bit is set.
    const SPREAD: &[[Self; 8]; 256];
    /// Each lane's bit, within a word of this size.
    const LANE_BITS: [Self; 64];

    fn truncate(word: u64) -> Self;
}

macro_rules! words {
    ($($t:ty),*) => {$(
        impl Word for $t {
            const SPREAD: &[[Self; 8]; 256] = &{
                let (mut table, mut i) = ([[0; 8]; 256], 0);
                while i < 8 * 256 {
                    table[i / 8][i % 8] = ((i / 8 >> (i % 8) & 1) as Self).wrapping_neg();
                    i += 1;
                }
                table
            };
            const LANE_BITS: [Self; 64] = {
                let (mut bits, mut lane) = ([0; 64], 0);
                while lane < 64 {
                    bits[lane] = Self::rotate_left(1, lane as u32);
                    lane += 1;
                }
                bits
            };

            #[inline(always)]
            fn truncate(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}
words!(u8, u16, u32, u64);

pub trait Lanes: 'static {
    const NAME: &str;

    /// A function of a lane and two values: the first if the lane's bit is set, or else the second.
    fn chooser<T: Scalar>(word: u64) -> impl Fn(usize, T, T) -> T;
}

/// Tests a broadcast word against each lane's bit.
pub struct BitTest;

impl Lanes for BitTest {
    const NAME: &str = "loop, bit tests";

    #[inline(always)]
    fn chooser<T: Scalar>(word: u64) -> impl Fn(usize, T, T) -> T {
        #[inline(always)]
        move |lane, live, dead| {
            let width = 8 * size_of::<T>();
            let bit = T::Word::truncate(word >> (lane / width * width)) & T::Word::LANE_BITS[lane];
            select_unpredictable(!bit.is_zero(), live, dead)
        }
    }
}

/// Looks up a byte for each lane.
pub struct ByteTable;

impl Lanes for ByteTable {
    const NAME: &str = "loop, byte table";

    #[inline(always)]
    fn chooser<T: Scalar>(word: u64) -> impl Fn(usize, T, T) -> T {
        let flags = spread::<u8>(word);
        #[inline(always)]
        move |lane, live, dead| select_unpredictable(flags.as_flattened()[lane] >= 0x80, live, dead)
    }
}

/// Looks up a whole element's mask for each lane.
pub struct WideTable;

impl Lanes for WideTable {
    const NAME: &str = "loop, wide table";

    #[inline(always)]
    fn chooser<T: Scalar>(word: u64) -> impl Fn(usize, T, T) -> T {
        let masks = spread::<T::Word>(word);
        #[inline(always)]
        move |lane, live, dead| {
            let mask = masks.as_flattened()[lane];
            cast(cast::<T, T::Word>(live) & mask | cast::<T, T::Word>(dead) & !mask)
        }
    }
}

#[inline(always)]
fn spread<W: Word>(word: u64) -> [[W; 8]; 8] {
    array::from_fn(|byte| W::SPREAD[usize::from((word >> (8 * byte)) as u8)])
}
