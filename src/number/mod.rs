//! The element types that kernels compute on.

pub(crate) mod dot;
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "plans use the rest"))]
pub(crate) mod kind;
pub(crate) mod sealed;

use core::fmt::Debug;

use bytemuck::Pod;

pub use self::dot::Dot;
use self::sealed::{Arithmetic, FloatArithmetic, Integer, Position, Summation};

/// `i8` to `i64`, `u8` to `u64`, `isize`, `usize`, `f32` or `f64`.
///
/// ```
/// use opmask::{Kernels, Number};
///
/// fn total<T: Number>(values: &[T]) -> T::Sum {
///     Kernels::detect().sum(values)
/// }
/// assert_eq!(total(&[200u8, 100]), 300);
/// assert_eq!(total(&[0.5f32, 0.25]), 0.75);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number that opmask computes on",
    note = "the numbers are the integers of up to 64 bits, `f32` and `f64`"
)]
pub trait Number:
    Pod + PartialOrd + Debug + Send + Sync + Arithmetic + Summation<Total = Self::Sum>
{
    /// What [`sum`](crate::Kernels::sum) returns: `i128` for integers, and `Self` for floats.
    type Sum: Pod + PartialOrd + Debug + Send + Sync;
}

/// `f32` or `f64`.
///
/// ```
/// use opmask::{Float, InPlace, Kernels};
///
/// fn square<T: Float>(values: &mut [T]) {
///     Kernels::detect().mul(values, InPlace, InPlace);
/// }
/// square(&mut [1.5f32, 2.0]);
/// ```
#[diagnostic::on_unimplemented(message = "this takes `f32` or `f64`, not `{Self}`")]
pub trait Float: Number + FloatArithmetic {}

/// Any integer that is a [`Number`], as an index for [`gather`](crate::Kernels::gather) and
/// [`scatter_add`](crate::Kernels::scatter_add). A negative one is out of range.
///
/// ```
/// use opmask::{Error, Index, Kernels};
///
/// fn histogram<I: Index>(groups: &[I]) -> Result<[u64; 2], Error> {
///     let mut counts = [0; 2];
///     Kernels::detect().scatter_add(&mut counts, groups, 1)?;
///     Ok(counts)
/// }
/// assert_eq!(histogram(&[1u32, 0, 1]), Ok([1, 2]));
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not an integer that can be an index")]
pub trait Index: Number + Position {}

// The integers share one impl, so that a sum of untyped literals is known to be an `i128` before
// the literals' own type is.
#[diagnostic::do_not_recommend]
impl<T: Integer + Pod + Debug + Send + Sync> Number for T {
    type Sum = i128;
}

impl Number for f32 {
    type Sum = Self;
}

impl Number for f64 {
    type Sum = Self;
}

impl Float for f32 {}
impl Float for f64 {}
#[diagnostic::do_not_recommend]
impl<T: Number + Position> Index for T {}
