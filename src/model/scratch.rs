//! [`Scratch`].

use alloc::vec::Vec;
use core::fmt;

use crate::reference::model::product::Quantised;

pub const LINE_BYTES: usize = 64;

/// Working memory for [`matmul`](crate::Kernels::matmul) and [`attend`](crate::Kernels::attend).
///
/// It grows to suit the largest call, and no result depends on what it held. Keep one for each thread.
#[derive(Default)]
pub struct Scratch {
    words: Vec<f32>,
    /// The portable set's activations.
    pub(super) blocks: Vec<Quantised>,
}

impl Scratch {
    /// Pieces of these lengths, each of which starts a cache line.
    #[inline]
    pub(super) fn pieces<const N: usize>(&mut self, lens: [usize; N]) -> [&mut [f32]; N] {
        const LINE: usize = LINE_BYTES / size_of::<f32>();

        let needed = lens.iter().fold(LINE, |sum, len| sum + len.next_multiple_of(LINE));
        if self.words.len() < needed {
            self.words.resize(needed, 0.0);
        }
        let start = to_next_line(&self.words);
        let mut rest = &mut self.words[start..];
        lens.map(|len| {
            let piece;
            (piece, rest) = core::mem::take(&mut rest).split_at_mut(len.next_multiple_of(LINE));
            &mut piece[..len]
        })
    }
}

/// How many elements come before the first cache line.
#[inline]
pub fn to_next_line<T>(slice: &[T]) -> usize {
    slice.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<T>()
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}
