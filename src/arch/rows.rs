//! The row routines that an architecture may have.

#![allow(unused_variables, reason = "the defaults decline")]

use core::ops::Range;

use crate::Dot;
use crate::reference::rows::Norm;

/// A matrix is a whole number of rows, which are not empty. Without `x`, the input is `out`.
pub trait RowRoutines: Copy {
    #[inline(always)]
    fn softmax(self, out: &mut [f32], x: Option<&[f32]>, width: usize) -> Option<()> {
        None
    }

    /// For a norm that suits `f32`. Stops before a batch in which some row needs `f64`, and returns
    /// that batch's elements, or else an empty range.
    #[inline(always)]
    fn normalise(self, out: &mut [f32], x: Option<&[f32]>, norm: Norm<'_>) -> Option<Range<usize>> {
        None
    }

    /// Of rows that are at most `T::DOT_BLOCK` long.
    #[inline(always)]
    fn dot_rows<T: Dot>(self, out: &mut [T::Product], matrix: &[T], vector: &[T]) -> Option<()> {
        None
    }
}
