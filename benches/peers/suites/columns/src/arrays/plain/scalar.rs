//! The arithmetic of one element.

use std::num::Wrapping;

use bytemuck::Pod;
use num_traits::{AsPrimitive, Num};

use super::lanes::Word;
use crate::Element;
use crate::answers::Total;

/// The elements that one lane of a sum may take before it is widened.
pub const RUN: usize = 256;

pub trait Scalar: Element + Num {
    /// An unsigned integer of the same size.
    type Word: Word;
    /// The narrowest type for the sum of a [`RUN`].
    type Partial: Pod + Num;
    /// The type of opmask's sum.
    type Sum: Total + Num + AsPrimitive<f64>;
    /// What the values of a mean are summed as.
    type Averaged: Scalar + From<Self>;

    const LOWEST: Self;
    const HIGHEST: Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// A NaN loses, and -0 is less than +0.
    fn greater(self, other: Self) -> Self;
    fn lesser(self, other: Self) -> Self;

    /// Two parts to be summed apart. Only 64-bit integers use the second, for their high halves.
    fn split(self) -> [Self::Partial; 2];
    fn join(parts: [Self::Partial; 2]) -> Self::Sum;
    fn widen(self) -> Self::Sum;
}

macro_rules! integer {
    ($t:ty, $word:ty, $partial:ty, $split:expr, $join:expr) => {
        impl Scalar for $t {
            type Word = $word;
            type Partial = $partial;
            type Sum = i128;
            type Averaged = Self;
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                self.max(other)
            }
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline(always)]
            fn split(self) -> [$partial; 2] {
                $split(self)
            }
            #[inline(always)]
            fn join(parts: [$partial; 2]) -> i128 {
                $join(parts)
            }
            #[inline(always)]
            fn widen(self) -> i128 {
                self.into()
            }
        }
    };
}

macro_rules! narrow_integers {
    ($($t:ty: $word:ty, $partial:ty;)*) => {$(
        integer!($t, $word, $partial, |n: $t| [n.into(), 0], |[n, _]: [$partial; 2]| n.into());
    )*};
}

// An `i128` sum does not vectorise. The high halves' sum restores what a wrapping one loses.
macro_rules! wide_integers {
    ($($t:ty),*) => {$(
        integer!(
            $t,
            u64,
            Wrapping<$t>,
            |n: $t| [Wrapping(n), Wrapping(n >> 32)],
            |[whole, high]: [Wrapping<$t>; 2]| {
                (i128::from(high.0) << 32) + i128::from((whole - (high << 32)).0)
            }
        );
    )*};
}

macro_rules! floats {
    ($($t:ty: $word:ty;)*) => {$(
        impl Scalar for $t {
            type Word = $word;
            type Partial = Self;
            type Sum = Self;
            type Averaged = f64;
            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }
            // Equal values differ at most in the sign of zero, which AND and OR settle.
            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                let one = if (other > self) | self.is_nan() { other } else { self };
                let tie = if self == other { other.to_bits() } else { !0 };
                Self::from_bits(one.to_bits() & tie)
            }
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                let one = if (other < self) | self.is_nan() { other } else { self };
                let tie = if self == other { other.to_bits() } else { 0 };
                Self::from_bits(one.to_bits() | tie)
            }
            #[inline(always)]
            fn split(self) -> [Self; 2] {
                [self, 0.0]
            }
            #[inline(always)]
            fn join([sum, _]: [Self; 2]) -> Self {
                sum
            }
            #[inline(always)]
            fn widen(self) -> Self {
                self
            }
        }
    )*};
}

narrow_integers!(i8: u8, i16; i16: u16, i32; i32: u32, i64; u8: u8, u16; u16: u16, u32; u32: u32, u64;);
wide_integers!(i64, u64);
floats!(f32: u32; f64: u64;);
