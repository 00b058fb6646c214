//! The routines for language models that an architecture may have.

#![allow(unused_variables, reason = "the defaults decline")]

use crate::Dot;
use crate::reference::model::attention::Head;
use crate::reference::model::format::Format;
use crate::reference::model::rope::Pairing;

/// The words from one token's prepared activations to the next's. It is no multiple of a page, so a
/// tile's tokens share few sets of the cache.
pub const SLICE: usize = 384;

/// The most queries that `score` and `mix` take.
pub const QUERIES: usize = 3;

/// The words that `columns` prepared activations take.
#[inline]
pub const fn prepared_words(format: Format, columns: usize) -> usize {
    if format.is_quantised() { columns / 32 * 12 } else { columns }
}

/// Some columns of neighbouring panels, and as many tokens as a tile has.
#[cfg_attr(not(asm_kernels), allow(dead_code))]
pub struct Strip<'a> {
    pub format: Format,
    /// From the first panel's first column on.
    pub weights: &'a [u8],
    pub panels: usize,
    /// From one panel to the next.
    pub panel_bytes: usize,
    pub columns: usize,
    pub tokens: usize,
    /// As `prepare` left them, a [`SLICE`] apart.
    pub activations: &'a [f32],
    /// Whether earlier columns have left sums to add to.
    pub resumes: bool,
    /// How many bytes on lie the weights of the next strips.
    pub next: usize,
    /// How many tiles of tokens have had these weights. They take turns to prefetch the next.
    pub turn: usize,
}

/// A row of scores for each query, in which a head's first position comes first.
#[cfg_attr(not(asm_kernels), allow(dead_code))]
pub struct Scores<S> {
    pub rows: S,
    pub pitch: usize,
}

pub trait ModelRoutines: Copy {
    /// The most tokens that a tile has, up to `tokens`. If there are tiles, one has a single token.
    #[inline(always)]
    fn tile_tokens(self, format: Format, tokens: usize) -> Option<usize> {
        None
    }

    /// Writes whole blocks of activations as the tiles read them.
    #[inline(always)]
    fn prepare(self, format: Format, out: &mut [f32], x: &[f32]) -> Option<()> {
        None
    }

    /// `sums` has 16 for each panel, and each token's are `stride` after the last's.
    #[inline(always)]
    fn multiply(self, sums: &mut [f32], stride: usize, strip: &Strip<'_>) -> Option<()> {
        None
    }

    /// May write scores up to a multiple of eight positions. `later` is worth prefetching.
    #[inline(always)]
    fn score<T: Dot>(
        self,
        scores: Scores<&mut [f32]>,
        queries: &[f32],
        keys: Head<'_, T>,
        later: &[T],
    ) -> Option<()> {
        None
    }

    #[inline(always)]
    fn mix<T: Dot>(
        self,
        sums: &mut [f32],
        shares: Scores<&[f32]>,
        values: Head<'_, T>,
        later: &[T],
    ) -> Option<()> {
        None
    }

    /// Of one token.
    #[inline(always)]
    fn rope(self, x: &mut [f32], cosines: &[f32], sines: &[f32], pairing: Pairing) -> Option<()> {
        None
    }
}
