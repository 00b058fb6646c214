//! The types that an expression may have.

use core::fmt::Debug;

use bytemuck::Pod;

use crate::number::kind::{Kind, bits_of};
use crate::number::sealed;
use crate::operand::{Column, Live};
use crate::reference::arithmetic::Extreme;
use crate::{Float, FloatOrder, Kernels, Masked, Number};

/// An [`Element`], or `bool` for a condition.
///
/// ```
/// use opmask::{Expr, Value};
///
/// fn is_null<'p, T: Value>(x: Expr<'p, T>) -> Expr<'p, bool> {
///     !x.is_valid()
/// }
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a type that an expression can have")]
pub trait Value: Named + Debug + Send + Sync {}

/// What a pass reads and writes: any [`Number`], `i128`, and with the `half` feature `f16` and `bf16`.
///
/// ```
/// use opmask::{Element, Expr};
///
/// fn square<T: Element>(x: Expr<'_, T>) -> Expr<'_, T> {
///     x * x
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type that a pass computes on",
    note = "those are the integers of up to 64 bits, `i128`, `f32` and `f64`"
)]
pub trait Element: Value + Pod + PartialOrd + Stored {
    /// What its sums are: `i128` for integers, `f64` for `f64`, and `f32` for other floats.
    type Sum: Pod + PartialOrd + Debug + Send + Sync;
}

/// An [`Element`] that is an integer.
///
/// ```
/// use opmask::{Expr, Integer};
///
/// fn doubled<T: Integer>(x: Expr<'_, T>) -> Expr<'_, T> {
///     x.checked_add(x)
/// }
/// ```
#[diagnostic::on_unimplemented(message = "this takes an expression of integers, not of `{Self}`")]
pub trait Integer: Element {}

/// An [`Element`] that is a float, of any width.
///
/// ```
/// use opmask::{Expr, Real};
///
/// fn length<'p, T: Real>(x: Expr<'p, T>, y: Expr<'p, T>) -> Expr<'p, T> {
///     (x * x + y * y).sqrt()
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "this takes an expression of floats, not of `{Self}`",
    note = "integers have `checked_div` and `cast`"
)]
pub trait Real: Element {}

// Other crates cannot name the rest, which seals those. Their functions take no `self`, so that they
// never shadow a method in a user's generic code.

pub trait Named: Copy + 'static {
    const KIND: Kind;

    fn raw_bits(value: Self) -> u128;
}

pub trait Stored: Sized {
    /// The type that it is ranked as.
    type Working: Ranked + Named;

    fn to_working(value: Self) -> Self::Working;
    fn from_working(value: Self::Working) -> Self;
}

pub trait Ranked: Pod + Send + Sync {
    fn prefers(which: Extreme, challenger: Self, holder: Self, order: FloatOrder) -> bool;
    fn picked(which: Extreme, a: Self, b: Self, order: FloatOrder) -> Self;
    fn extreme(k: Kernels, which: Extreme, column: Column<'_, Self>) -> Option<Self>;
    fn position(k: Kernels, which: Extreme, column: Column<'_, Self>) -> Option<usize>;
    /// The extreme of nothing: the least value for a maximum, or minus infinity.
    fn identity(which: Extreme) -> Self;
}

impl Value for bool {}
impl Named for bool {
    const KIND: Kind = Kind::Bool;

    #[inline]
    fn raw_bits(value: Self) -> u128 {
        value.into()
    }
}

impl<T: Number> Value for T {}
impl<T: sealed::Integer + Pod + Debug + Send + Sync> Integer for T {}
impl<T: Float> Real for T {}
impl<T: Number> Element for T {
    type Sum = <T as Number>::Sum;
}

impl<T: Number> Named for T {
    const KIND: Kind = T::NUMBER_KIND;

    #[inline]
    fn raw_bits(value: Self) -> u128 {
        bits_of(bytemuck::bytes_of(&value))
    }
}

impl<T: Ranked + Named> Stored for T {
    type Working = Self;

    #[inline]
    fn to_working(value: Self) -> Self {
        value
    }

    #[inline]
    fn from_working(value: Self) -> Self {
        value
    }
}

impl<T: Number> Ranked for T {
    #[inline]
    fn prefers(which: Extreme, challenger: Self, holder: Self, order: FloatOrder) -> bool {
        which.prefers(challenger, holder, order)
    }

    #[inline]
    fn picked(which: Extreme, a: Self, b: Self, order: FloatOrder) -> Self {
        which.of(a, b, order)
    }

    #[inline]
    fn extreme(
        k: Kernels,
        which: Extreme,
        Column { values, mask }: Column<'_, Self>,
    ) -> Option<Self> {
        let values = Masked::optional(values, mask);
        if which == Extreme::Max { k.reduce_max(values) } else { k.reduce_min(values) }
    }

    #[inline]
    fn position(
        k: Kernels,
        which: Extreme,
        Column { values, mask }: Column<'_, Self>,
    ) -> Option<usize> {
        let values = Masked::optional(values, mask);
        if which == Extreme::Max { k.argmax(values) } else { k.argmin(values) }
    }

    #[inline]
    fn identity(which: Extreme) -> Self {
        which.worst(FloatOrder::SkipNan)
    }
}

impl Value for i128 {}
impl Integer for i128 {}
impl Element for i128 {
    type Sum = Self;
}

impl Named for i128 {
    const KIND: Kind = Kind::I128;

    #[inline]
    fn raw_bits(value: Self) -> u128 {
        value as u128
    }
}

impl Ranked for i128 {
    #[inline]
    fn prefers(which: Extreme, challenger: Self, holder: Self, _: FloatOrder) -> bool {
        if which == Extreme::Max { challenger > holder } else { challenger < holder }
    }

    #[inline]
    fn picked(which: Extreme, a: Self, b: Self, order: FloatOrder) -> Self {
        if Self::prefers(which, b, a, order) { b } else { a }
    }

    #[inline]
    fn extreme(k: Kernels, which: Extreme, column: Column<'_, Self>) -> Option<Self> {
        Some(column.values[<Self as Ranked>::position(k, which, column)?])
    }

    #[inline]
    fn position(k: Kernels, which: Extreme, column: Column<'_, Self>) -> Option<usize> {
        let mut best = column.first_live()?;
        column.for_each_live(|at, value| {
            if Self::prefers(which, value, best.1, k.order()) {
                best = (at, value);
            }
        });
        Some(best.0)
    }

    #[inline]
    fn identity(which: Extreme) -> Self {
        if which == Extreme::Max { Self::MIN } else { Self::MAX }
    }
}

#[cfg(feature = "half")]
macro_rules! halves {
    ($($t:ident $kind:ident)*) => {$(
        impl Value for half::$t {}
        impl Real for half::$t {}
        impl Element for half::$t {
            type Sum = f32;
        }

        impl Named for half::$t {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn raw_bits(value: Self) -> u128 {
                value.to_bits().into()
            }
        }

        impl Stored for half::$t {
            type Working = f32;

            #[inline]
            fn to_working(value: Self) -> f32 {
                value.to_f32()
            }

            #[inline]
            fn from_working(value: f32) -> Self {
                Self::from_f32(value)
            }
        }
    )*};
}
#[cfg(feature = "half")]
halves!(f16 F16 bf16 Bf16);
