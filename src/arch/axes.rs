//! The routines for reductions along an axis that an architecture may have.

#![allow(unused_variables, reason = "the defaults decline")]

use crate::FloatOrder;
use crate::number::kind::Kind;
use crate::reference::arithmetic::Extreme;

/// What decides a winner. Of those that tie, it is the first.
#[derive(Clone, Copy)]
#[cfg_attr(not(asm_kernels), allow(dead_code))]
pub struct Contest {
    pub kind: Kind,
    pub which: Extreme,
    pub order: FloatOrder,
}

/// Slices of bytes hold elements of the given kind.
pub trait AxisRoutines: Copy {
    /// Adds to `sums` each line of that length, first to last.
    #[inline(always)]
    fn add_lines(self, kind: Kind, sums: &mut [u8], lines: &[u8]) -> Option<()> {
        None
    }

    /// For each of the first columns of `values`, the line that wins. Lines start `stride` elements apart.
    #[inline(always)]
    fn line_winners(
        self,
        contest: Contest,
        out: &mut [usize],
        values: &[u8],
        lines: usize,
        stride: usize,
    ) -> Option<()> {
        None
    }

    /// For each row, the index that wins. Returns how many rows it did.
    #[inline(always)]
    fn row_winners(
        self,
        contest: Contest,
        out: &mut [usize],
        values: &[u8],
        width: usize,
    ) -> Option<usize> {
        None
    }
}
