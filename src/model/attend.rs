//! Attention: scores, a softmax, and a mix of the values.
//!
//! A few tokens go at a time, with a row of scores for each query. Both products sweep the cache once
//! from first to last, a block of positions at a time, and every query meets a block while it is near.

use core::ops::Range;

use super::scratch::Scratch;
use crate::arch::model::{ModelRoutines, QUERIES, Scores};
use crate::operand::same_len;
use crate::reference::float::Ieee;
use crate::reference::model::attention::{Head, LANES, mix, score};
use crate::reference::rows::WIDEST_BLOCK;
use crate::rows::count_rows;
use crate::{Dot, InPlace, Kernels};

/// A batch has as many tokens as these allow, or one.
const MOST_TOKENS: usize = 12;
const MOST_SCORES: usize = 1 << 18;

// `softmax` sums a wider row another way, so no batch may pad a row into being one.
const _: () = assert!(MOST_SCORES <= WIDEST_BLOCK);

/// The positions in a block.
const BLOCK: usize = 64;

/// The heads of a layer of attention, for [`attend`](Kernels::attend).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attention {
    heads: usize,
    shared_heads: usize,
    width: usize,
    scale: f32,
    is_causal: bool,
}

impl Attention {
    /// Queries have `heads` heads of `width`, and keys and values have `shared_heads`. Head `h` uses
    /// shared head `h / (heads / shared_heads)`. Every token sees every position.
    ///
    /// # Panics
    ///
    /// If any is zero, or `shared_heads` does not divide `heads`.
    #[inline]
    #[track_caller]
    pub fn new(heads: usize, shared_heads: usize, width: usize) -> Self {
        assert!(
            heads > 0 && heads.checked_rem(shared_heads) == Some(0),
            "{heads} heads cannot share {shared_heads} heads equally"
        );
        assert!(
            heads.checked_mul(width).is_some_and(|len| len > 0),
            "{heads} heads cannot have a width of {width}"
        );
        Self { heads, shared_heads, width, scale: 1.0 / Ieee::sqrt(width as f32), is_causal: false }
    }

    /// The tokens are the last positions, and none sees a later one.
    #[inline]
    #[must_use]
    pub fn causal(self) -> Self {
        Self { is_causal: true, ..self }
    }

    /// Multiplies the queries by `scale`, in place of `1 / sqrt(width)`.
    #[inline]
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

/// # Models
impl Kernels {
    /// For each query, mixes the values by the [`softmax`](Self::softmax) of its scaled dot products
    /// with their keys.
    ///
    /// `queries` and `out` are `[token, head, width]`. `keys` and `values` are
    /// `[position, shared head, width]`, in `f32` or, with the `half` feature, `f16` or `bf16`. All
    /// arithmetic is in `f32`. The assembly takes widths that are a multiple of 8.
    ///
    /// A position that a token does not see has no effect on it, and any split of the tokens into
    /// calls gives the same bits. `scratch` grows to about 1 MiB, or to one token's scores.
    ///
    /// # Panics
    ///
    /// If the lengths do not fit those shapes, or a token would see no position.
    ///
    /// ```
    /// use opmask::{Attention, Kernels, Scratch};
    ///
    /// let (queries, keys, values) = ([0.0, 0.0], [5.0f32, 7.0], [10.0, 20.0]);
    /// let (mut out, shape) = ([0.0; 2], Attention::new(1, 1, 1).causal());
    /// Kernels::detect().attend(&mut out, &queries, &keys, &values, shape, &mut Scratch::default());
    /// assert_eq!(out, [10.0, 15.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn attend<T: Dot<Product = f32> + Into<f32>>(
        self,
        out: &mut (impl AsMut<[f32]> + ?Sized),
        queries: &(impl AsRef<[f32]> + ?Sized),
        keys: &(impl AsRef<[T]> + ?Sized),
        values: &(impl AsRef<[T]> + ?Sized),
        shape: Attention,
        scratch: &mut Scratch,
    ) {
        let (out, queries) = (out.as_mut(), queries.as_ref());
        let (keys, values) = (keys.as_ref(), values.as_ref());
        same_len(("the output", out.len()), ("the queries", queries.len()));
        same_len(("the keys", keys.len()), ("the values", values.len()));
        let token_len = shape.heads * shape.width;
        let tokens = count_rows(queries.len(), token_len);
        let positions = count_rows(keys.len(), shape.shared_heads * shape.width);
        if tokens == 0 {
            return;
        }
        let needed = if shape.is_causal { tokens } else { 1 };
        assert!(positions >= needed, "{tokens} tokens cannot attend to {positions} positions");

        let step = (MOST_SCORES / shape.heads / positions).clamp(1, MOST_TOKENS.min(tokens));
        let batches = out.chunks_mut(step * token_len).zip(queries.chunks(step * token_len));
        for (i, (out, queries)) in batches.enumerate() {
            let first_sees = positions - if shape.is_causal { tokens - 1 - i * step } else { 0 };
            let batch = Batch { k: self, shape, tokens: out.len() / token_len, first_sees };
            batch.attend(out, queries, keys, values, scratch);
        }
    }
}

/// A few tokens. Their queries are numbered as `[shared head, token, head that shares it]`, so that
/// those which read the same keys are neighbours.
struct Batch {
    k: Kernels,
    shape: Attention,
    tokens: usize,
    /// How many positions the first token sees.
    first_sees: usize,
}

/// Up to [`QUERIES`] neighbouring queries, and a block of the positions that they see.
struct Tile<'a, T> {
    queries: Range<usize>,
    first_position: usize,
    head: Head<'a, T>,
    /// This head's share of the next block.
    later: &'a [T],
}

impl Batch {
    fn attend<T: Dot + Into<f32>>(
        &self,
        out: &mut [f32],
        queries: &[f32],
        keys: &[T],
        values: &[T],
        scratch: &mut Scratch,
    ) {
        let (&Self { k, tokens, .. }, Attention { heads, width, scale, .. }) = (self, self.shape);
        let pitch = self.sees(tokens * heads - 1).next_multiple_of(LANES);
        let [vectors, scores] = scratch.pieces([queries.len(), tokens * heads * pitch]);

        for (vectors, at) in vectors.chunks_exact_mut(self.group() * width).zip(self.places()) {
            vectors.iter_mut().zip(&queries[at..]).for_each(|(scaled, x)| *scaled = x * scale);
        }
        self.each_tile(keys, |Tile { queries, first_position, head, later }| {
            let rows = &mut scores[queries.start * pitch + first_position..];
            let queries = &vectors[queries.start * width..queries.end * width];
            if k.set.score(Scores { rows, pitch }, queries, head, later).is_none() {
                let pairs = rows.chunks_mut(pitch).zip(queries.chunks(width));
                pairs.for_each(|(row, query)| score(row, query, head));
            }
        });

        for (query, row) in scores.chunks_exact_mut(pitch).enumerate() {
            row[self.sees(query)..].fill(f32::NEG_INFINITY);
        }
        k.softmax(&mut *scores, InPlace, pitch);

        vectors.fill(0.0);
        let mut mix_tile = |Tile { queries, first_position, head, later }: Tile<'_, T>| {
            let rows = &scores[queries.start * pitch + first_position..];
            let sums = &mut vectors[queries.start * width..queries.end * width];
            if k.set.mix(sums, Scores { rows, pitch }, head, later).is_none() {
                let pairs = sums.chunks_mut(width).zip(rows.chunks(pitch));
                pairs.for_each(|(sums, row)| mix(sums, row, head));
            }
        };
        // A share of zero would not hide a NaN, so each query drops out at its own last position.
        self.each_tile(values, |Tile { queries, first_position, head, later }| {
            let (mut done, end) = (first_position, first_position + head.positions);
            for query in queries.clone() {
                let sees = self.sees(query).min(end);
                if sees > done {
                    let cache = &head.cache[(done - first_position) * head.stride..];
                    let head = Head { cache, positions: sees - done, ..head };
                    mix_tile(Tile {
                        queries: query..queries.end,
                        first_position: done,
                        head,
                        later,
                    });
                    done = sees;
                }
                if done == end {
                    break;
                }
            }
        });
        for (sums, at) in vectors.chunks_exact(self.group() * width).zip(self.places()) {
            out[at..][..sums.len()].copy_from_slice(sums);
        }
    }

    /// How many heads share one.
    #[inline]
    fn group(&self) -> usize {
        self.shape.heads / self.shape.shared_heads
    }

    /// How many positions a query sees.
    #[inline]
    fn sees(&self, query: usize) -> usize {
        self.first_sees + if self.shape.is_causal { query / self.group() % self.tokens } else { 0 }
    }

    /// Where each group of queries lies among the caller's.
    #[inline]
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let (shared, tokens) = (self.shape.shared_heads, self.tokens);
        let len = self.group() * self.shape.width;
        (0..shared).flat_map(move |head| (0..tokens).map(move |t| (t * shared + head) * len))
    }

    /// A tile has the positions that its last query sees.
    #[inline]
    fn each_tile<'a, T>(&self, cache: &'a [T], mut visit: impl FnMut(Tile<'a, T>)) {
        let Attention { shared_heads, width, .. } = self.shape;
        let (stride, count) = (shared_heads * width, self.tokens * self.group());
        for first_position in (0..self.sees(count - 1)).step_by(BLOCK) {
            let block = &cache[first_position * stride..];
            for shared in 0..shared_heads {
                let later = block.get(BLOCK * (stride + shared * width)..).unwrap_or(block);
                let (cache, mut first, end) =
                    (&block[shared * width..], shared * count, (shared + 1) * count);
                while first < end {
                    // Four queries are two pairs, since a lone one shares no load.
                    let len = if end - first == 4 { 2 } else { QUERIES.min(end - first) };
                    let queries = first..first + len;
                    first += len;
                    let positions = self.sees(first - 1).saturating_sub(first_position).min(BLOCK);
                    if positions > 0 {
                        let head = Head { cache, positions, width, stride };
                        visit(Tile { queries, first_position, head, later });
                    }
                }
            }
        }
    }
}
