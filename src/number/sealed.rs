//! What generic code can do with a number, behind the public traits.
//!
//! The traits' functions take no `self`, so that they never shadow a method in a user's generic code.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul};

use super::kind::Kind;
use crate::FloatOrder;
use crate::operand::Live;

pub trait Arithmetic: Copy + PartialOrd {
    const NUMBER_KIND: Kind;
    const IS_FLOAT: bool;

    fn plus(a: Self, b: Self) -> Self;
    fn minus(a: Self, b: Self) -> Self;
    fn total_order(a: Self, b: Self) -> Ordering;

    /// The zero of the other sign, if `value` is a float's zero.
    #[inline]
    fn other_zero(_value: Self) -> Option<Self> {
        None
    }

    /// The lowest and the highest value that `order` ranks.
    fn order_bounds(order: FloatOrder) -> [Self; 2];
}

pub trait FloatArithmetic: Mul<Output = Self> + Div<Output = Self> + Sized {}

/// The reference defines it for each type.
pub trait Summation: Copy {
    type Total: Add<Output = Self::Total>;

    /// The most elements that `sum_block` takes.
    const SUM_BLOCK: usize;

    fn sum_block(block: impl Live<Self>) -> Self::Total;
    fn total_as_f64(total: Self::Total) -> f64;
}

pub trait Integer: Arithmetic + Summation<Total = i128> {}

pub trait Position: Copy {
    type Unsigned: crate::Index;
    const HIGHEST: u64;

    /// A negative index becomes one above `HIGHEST`.
    fn widened(index: Self) -> u64;
    fn exact(index: Self) -> i128;
    /// Of a position up to `HIGHEST`.
    fn narrowed(position: usize) -> Self;
}

macro_rules! integers {
    ($($t:ident $name:ident)*) => {$(
        impl Arithmetic for $t {
            const NUMBER_KIND: Kind = Kind::$name;
            const IS_FLOAT: bool = false;

            #[inline]
            fn plus(a: Self, b: Self) -> Self {
                a.wrapping_add(b)
            }

            #[inline]
            fn minus(a: Self, b: Self) -> Self {
                a.wrapping_sub(b)
            }

            #[inline]
            fn total_order(a: Self, b: Self) -> Ordering {
                a.cmp(&b)
            }

            #[inline]
            fn order_bounds(_: FloatOrder) -> [Self; 2] {
                [Self::MIN, Self::MAX]
            }
        }
    )*};
}
integers!(i8 I8 i16 I16 i32 I32 i64 I64 u8 U8 u16 U16 u32 U32 u64 U64);
#[cfg(target_pointer_width = "16")]
integers!(isize I16 usize U16);
#[cfg(target_pointer_width = "32")]
integers!(isize I32 usize U32);
#[cfg(target_pointer_width = "64")]
integers!(isize I64 usize U64);

macro_rules! floats {
    ($($t:ident $name:ident)*) => {$(
        impl FloatArithmetic for $t {}

        impl Arithmetic for $t {
            const NUMBER_KIND: Kind = Kind::$name;
            const IS_FLOAT: bool = true;

            #[inline]
            fn plus(a: Self, b: Self) -> Self {
                a + b
            }

            #[inline]
            fn minus(a: Self, b: Self) -> Self {
                a - b
            }

            #[inline]
            fn total_order(a: Self, b: Self) -> Ordering {
                a.total_cmp(&b)
            }

            #[inline]
            fn other_zero(value: Self) -> Option<Self> {
                (value == 0.0).then_some(-value)
            }

            #[inline]
            fn order_bounds(order: FloatOrder) -> [Self; 2] {
                match order {
                    FloatOrder::Total => [Self::from_bits(!0), Self::from_bits(!0 >> 1)],
                    _ => [Self::NEG_INFINITY, Self::INFINITY],
                }
            }
        }
    )*};
}
floats!(f32 F32 f64 F64);

macro_rules! positions {
    ($($t:ident $unsigned:ident)*) => {$(
        impl Position for $t {
            type Unsigned = $unsigned;
            const HIGHEST: u64 = Self::MAX as u64;

            #[inline]
            fn widened(index: Self) -> u64 {
                index as u64
            }

            #[inline]
            fn exact(index: Self) -> i128 {
                index as i128
            }

            #[inline]
            fn narrowed(position: usize) -> Self {
                position as Self
            }
        }
    )*};
}
positions!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize u8 u8 u16 u16 u32 u32 u64 u64 usize usize);
