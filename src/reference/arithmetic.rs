//! What each operation does to one element, or to two.
//!
//! The traits' functions take no `self`, so that they never shadow a method in a user's generic code.

use core::cmp::Ordering;
use core::ops::{Div, Mul};

use crate::{Cmp, FloatOrder};

pub trait Arithmetic: Copy + PartialOrd {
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

pub trait Position: Copy {
    fn widened(index: Self) -> u64;
}

macro_rules! integers {
    ($($t:ty)*) => {$(
        impl Arithmetic for $t {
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
integers!(i8 i16 i32 i64 u8 u16 u32 u64);

macro_rules! floats {
    ($($t:ty)*) => {$(
        impl FloatArithmetic for $t {}

        impl Arithmetic for $t {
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
floats!(f32 f64);

impl Position for u32 {
    #[inline]
    fn widened(index: Self) -> u64 {
        index.into()
    }
}

impl Position for u64 {
    #[inline]
    fn widened(index: Self) -> u64 {
        index
    }
}

#[inline]
pub fn is_nan<T: Arithmetic>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}

/// Which end of the order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Max,
    Min,
}

impl Extreme {
    /// Whether `challenger` displaces `holder`. A tie does not.
    #[inline]
    pub fn prefers<T: Arithmetic>(self, challenger: T, holder: T, order: FloatOrder) -> bool {
        let any_nan = is_nan(challenger) || is_nan(holder);
        match (order, self) {
            (FloatOrder::SkipNan, _) if any_nan => !is_nan(challenger),
            (FloatOrder::PropagateNan, _) if any_nan => !is_nan(holder),
            (_, Self::Max) => T::total_order(challenger, holder).is_gt(),
            (_, Self::Min) => T::total_order(challenger, holder).is_lt(),
        }
    }

    #[inline]
    pub fn of<T: Arithmetic>(self, a: T, b: T, order: FloatOrder) -> T {
        if self.prefers(b, a, order) { b } else { a }
    }
}

#[inline]
pub fn fast_max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline]
pub fn fast_min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline]
pub fn holds<T: Arithmetic>(a: T, cmp: Cmp, b: T, order: FloatOrder) -> bool {
    match order {
        FloatOrder::Total => relates(T::total_order(a, b), cmp, Ordering::Equal),
        _ => relates(a, cmp, b),
    }
}

#[inline]
fn relates<T: PartialOrd>(a: T, cmp: Cmp, b: T) -> bool {
    match cmp {
        Cmp::Eq => a == b,
        Cmp::Ne => a != b,
        Cmp::Lt => a < b,
        Cmp::Le => a <= b,
        Cmp::Gt => a > b,
        Cmp::Ge => a >= b,
    }
}
