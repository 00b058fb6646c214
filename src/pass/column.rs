//! Columns as callers hold them, and the sources that are made of them.

use super::element::{Element, Value};
use crate::operand::Column;
use crate::{Masked, Source};

/// A column that a pass or a [`Source`] borrows: `&S` for any `S: AsRef<[T]>`, or a [`Masked`], which has nulls.
///
/// ```
/// use opmask::{Expr, Input, Pass};
///
/// fn cents<'p, 'data>(pass: &'p Pass<'data>, prices: impl Input<'data, f64>) -> Expr<'p, i64> {
///     (pass.read(prices) * 100.0).round_ties_even().cast()
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a column of `{T}`",
    note = "a column is `&` of a slice, array or `Vec`, or `mask.over(..)`"
)]
pub trait Input<'data, T>: IntoColumn<'data, T> {}

#[diagnostic::do_not_recommend]
impl<'data, T, A: IntoColumn<'data, T>> Input<'data, T> for A {}

/// Other crates cannot name it, which seals [`Input`].
pub trait IntoColumn<'data, T> {
    fn resolve(input: Self) -> Column<'data, T>;
}

impl<'data, T, S: AsRef<[T]> + ?Sized> IntoColumn<'data, T> for &'data S {
    #[inline]
    fn resolve(input: Self) -> Column<'data, T> {
        Column { values: input.as_ref(), mask: None }
    }
}

impl<'data, T> IntoColumn<'data, T> for Masked<'data, T> {
    #[inline]
    fn resolve(input: Self) -> Column<'data, T> {
        input.into_column()
    }
}

impl<'a> Source<'a> {
    /// A column, which may have a mask if the plan declares it [`nullable`](crate::PlanBuilder::nullable).
    #[inline]
    pub fn column<T: Element>(values: impl Input<'a, T>) -> Self {
        Self::of_column(T::KIND, IntoColumn::resolve(values))
    }

    /// The value of a [`scalar`](crate::PlanBuilder::scalar), for one run.
    #[inline]
    pub fn scalar<T: Value>(value: T) -> Self {
        Self::of_scalar(T::KIND, T::raw_bits(value))
    }
}
