//! The row routines that an architecture may have.

#![allow(unused_variables, reason = "the defaults decline")]

use crate::Dot;
use crate::reference::rows::Norm;

/// A matrix is a whole number of rows, which are not empty. Without `x`, the input is `out`.
pub trait RowRoutines: Copy {
    #[inline(always)]
    fn softmax(self, out: &mut [f32], x: Option<&[f32]>, width: usize) -> Option<()> {
        None
    }

    #[inline(always)]
    fn normalise(self, out: &mut [f32], x: Option<&[f32]>, norm: Norm<'_>) -> Option<()> {
        None
    }

    /// Of rows that are at most `T::DOT_BLOCK` long.
    #[inline(always)]
    fn dot_rows<T: Dot>(self, out: &mut [T::Product], matrix: &[T], vector: &[T]) -> Option<()> {
        None
    }
}
