//! Masks with so few live positions that visiting those beats any pass over them all.
//!
//! A loop over each word's set bits would be mispredicted at nearly every word. So a routine lists
//! them with few branches, and a loop goes through the list.

use core::mem::MaybeUninit;

use crate::arch::{ArrayRoutines, LIST_LEN, Writer};
use crate::mask::ones;
use crate::operand::{Column, Live};
use crate::{Kernels, Mask};

#[derive(Clone, Copy)]
pub struct Sparse<'a, T> {
    kernels: Kernels,
    column: Column<'a, T>,
}

impl<T: Copy> Live<T> for Sparse<'_, T> {
    #[inline(always)]
    fn as_column(&self) -> Column<'_, T> {
        self.column
    }

    #[inline(always)]
    fn for_each_live(self, mut visit: impl FnMut(usize, T)) {
        let Column { values, mask } = self.column;
        let mask = mask.expect("only a mask is sparse");
        assert!(mask.len() == values.len());
        self.kernels.for_each_set(mask, |position| visit(position, values[position]));
    }
}

impl Kernels {
    #[inline(always)]
    pub(super) fn sparse<T>(self, column: Column<'_, T>) -> Sparse<'_, T> {
        Sparse { kernels: self, column }
    }

    /// Calls `visit` with the position of each set bit, first to last.
    #[inline(always)]
    pub(super) fn for_each_set(self, mask: Mask<'_>, mut visit: impl FnMut(usize)) {
        let (mut slots, mut start) = ([MaybeUninit::uninit(); LIST_LEN], 0);
        while start < mask.len() {
            let (mut list, rest) = (Writer::new(&mut slots), mask.clipped(start, usize::MAX));
            let listed = self.set.list_bits(&mut list, rest);
            let listed = listed.unwrap_or_else(|| list_word(&mut list, rest));
            for &position in &*list.finish() {
                visit(start + usize::from(position));
            }
            start += listed;
        }
    }
}

/// Lists the set bits among the first 64 positions.
#[cold]
fn list_word(list: &mut Writer<'_, u16>, mask: Mask<'_>) -> usize {
    ones(mask.word(0)).for_each(|bit| list.copy(&[bit as u16]));
    64
}
