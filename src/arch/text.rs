//! The routines for strings that an architecture may have.

#![allow(unused_variables, reason = "the defaults decline")]

use crate::reference::text::ViewTest;

/// The room in a list of marks.
pub const MOST_MARKS: usize = 32;

/// Three bytes of a needle. A position in a text is marked if the needle would have them right there.
#[derive(Clone, Copy)]
#[repr(C)]
#[cfg_attr(not(asm_kernels), allow(dead_code))]
pub struct Probe {
    // The assembly reads these two. Every byte lies within the needle.
    pub(super) from_first: [usize; 2],
    pub(super) bytes: [u8; 3],
    pub(super) first: usize,
    pub(super) needle_len: usize,
}

impl Probe {
    /// # Panics
    ///
    /// If a place is not in the needle.
    pub fn new(needle: &[u8], mut places: [usize; 3]) -> Self {
        places.sort_unstable();
        let ([first, second, third], bytes) = (places, places.map(|place| needle[place]));
        Self { from_first: [second - first, third - first], bytes, first, needle_len: needle.len() }
    }
}

pub trait TextRoutines: Copy {
    /// Of whole tiles.
    #[inline(always)]
    fn narrow_views(self, words: &mut [u64], views: &[u128], test: ViewTest<'_>) -> Option<()> {
        None
    }

    /// Lists the marks of `text` at which the needle would fit, until the list is full. Returns how many.
    #[inline(always)]
    fn list_marks(self, list: &mut [u32; MOST_MARKS], text: &[u8], probe: &Probe) -> Option<usize> {
        None
    }

    /// Those of `rows` that are confirmed. `row` gives the length of one, and a slice that starts with
    /// it and is best much longer. `confirm` is asked of each that may have a mark, with the first if
    /// that is known.
    #[inline(always)]
    fn confirm_marks<'a>(
        self,
        rows: u64,
        probe: &Probe,
        row: impl Fn(usize) -> (usize, &'a [u8]),
        confirm: impl Fn(usize, Option<usize>) -> bool,
    ) -> Option<u64> {
        None
    }
}
