//! The product of weights and tokens.
//!
//! One token streams each row from end to end. More tokens reuse the weights, so they go in blocks: a
//! group of panels, a slice of the columns deep, stays in the second cache while every tile of tokens
//! meets it, and that tile's activations stay in the first. No block changes the order of a sum.

use core::ops::Range;

use super::scratch::Scratch;
use super::weights::Weights;
use crate::Kernels;
use crate::arch::Set;
use crate::arch::model::{ModelRoutines, SLICE, Strip, prepared_words};
use crate::operand::same_len;
use crate::reference::model::panel::{ROWS, panel_bytes};
use crate::reference::model::product::{self, BLOCK, Quantised};
use crate::rows::count_rows;

/// The tokens that are prepared at once, which bounds the scratch. Every tile's size divides it.
const BATCH: usize = 192;

/// The same for the portable set, whose sums are on the stack.
const PORTABLE_BATCH: usize = 16;

const GROUP_BYTES: usize = 128 << 10;

/// # Models
impl Kernels {
    /// Multiplies each token, a row of `x`, by the weights: `out[token][row]` is their dot product.
    ///
    /// Float weights are added first to last, each product fused with its addition. For quantised
    /// weights, each 32 activations are first rounded to 8 bits and an `f32` scale. A NaN or an
    /// infinity among them makes all of that token's results NaN.
    ///
    /// A result depends only on its own token and row, so any split of either into calls gives the
    /// same bits. Nothing is allocated once `scratch` has served as large a call.
    ///
    /// # Panics
    ///
    /// Unless `x` is whole tokens, and `out` has a result for each token and row.
    ///
    /// ```
    /// use opmask::{Format, Kernels, Scratch, Weights};
    ///
    /// let bytes = [1.0f32, 2.0, 3.0, 4.0].map(f32::to_le_bytes);
    /// let weights = Weights::new(Format::F32, bytes.as_flattened(), 2)?;
    /// let (mut out, mut scratch) = ([0.0; 4], Scratch::default());
    /// Kernels::detect().matmul(&mut out, &weights, &[10.0, 1.0, 0.0, -1.0], &mut scratch);
    /// assert_eq!(out, [12.0, 34.0, -2.0, -4.0]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn matmul(
        self,
        out: &mut (impl AsMut<[f32]> + ?Sized),
        weights: &Weights,
        x: &(impl AsRef<[f32]> + ?Sized),
        scratch: &mut Scratch,
    ) {
        let (out, x) = (out.as_mut(), x.as_ref());
        let results = count_rows(x.len(), weights.width()).saturating_mul(weights.rows());
        same_len(("the output", out.len()), ("the tokens times the rows", results));
        if results > 0 && in_tiles(self.set, out, weights, x, scratch).is_none() {
            portably(out, weights, x, scratch);
        }
    }
}

/// Each batch's results and activations.
#[inline]
fn batches<'a>(
    out: &'a mut [f32],
    weights: &Weights,
    x: &'a [f32],
    tokens: usize,
) -> impl Iterator<Item = (&'a mut [f32], &'a [f32])> + use<'a> {
    let tokens = tokens.min(x.len() / weights.width());
    out.chunks_mut(tokens * weights.rows()).zip(x.chunks(tokens * weights.width()))
}

#[inline]
fn portably(out: &mut [f32], weights: &Weights, x: &[f32], scratch: &mut Scratch) {
    let (format, rows, blocks) = (weights.format(), weights.rows(), &mut scratch.blocks);
    for (out, x) in batches(out, weights, x, PORTABLE_BATCH) {
        if format.is_quantised() {
            blocks.clear();
            blocks.extend(bytemuck::cast_slice::<_, [f32; BLOCK]>(x).iter().map(Quantised::new));
        }
        for panel in 0..rows.div_ceil(ROWS) {
            let sums = &mut [[0.0; ROWS]; PORTABLE_BATCH][..out.len() / rows];
            if format.is_quantised() {
                product::add_runs(format, sums, weights.panel(panel), blocks);
            } else {
                product::add_floats(format, sums, weights.panel(panel), x);
            }
            place(out, rows, panel, sums.as_flattened());
        }
    }
}

/// Copies out each token's sums for one panel, which may have rows to spare.
#[inline]
fn place(out: &mut [f32], rows: usize, panel: usize, sums: &[f32]) {
    let (first, len) = (panel * ROWS, ROWS.min(rows - panel * ROWS));
    for (out, sums) in out.chunks_exact_mut(rows).zip(sums.chunks_exact(ROWS)) {
        out[first..][..len].copy_from_slice(&sums[..len]);
    }
}

#[inline]
fn in_tiles(
    set: Set,
    out: &mut [f32],
    weights: &Weights,
    x: &[f32],
    scratch: &mut Scratch,
) -> Option<()> {
    let (format, rows, width) = (weights.format(), weights.rows(), weights.width());
    set.tile_tokens(format, 1)?;
    for (out, x) in batches(out, weights, x, BATCH) {
        let tokens = x.len() / width;
        let blocks = Blocks::new(set, weights, tokens);
        let words = width.div_ceil(blocks.depth) * tokens * blocks.slice;
        let [prepared, spare] = scratch.pieces([words, tokens * ROWS]);
        for (token, x) in x.chunks_exact(width).enumerate() {
            for (i, x) in x.chunks(blocks.depth).enumerate() {
                set.prepare(format, &mut prepared[(i * tokens + token) * blocks.slice..], x)?;
            }
        }
        let whole = rows / ROWS;
        for first in (0..whole).step_by(blocks.group) {
            let panels = first..whole.min(first + blocks.group);
            blocks.multiply(&mut out[first * ROWS..], rows, panels, prepared)?;
        }
        if rows % ROWS != 0 {
            blocks.multiply(spare, ROWS, whole..whole + 1, prepared)?;
            place(out, rows, whole, spare);
        }
    }
    Some(())
}

/// How a batch is cut up. Its prepared activations are `[slice of the columns, token, word]`.
struct Blocks<'a> {
    set: Set,
    weights: &'a Weights,
    tokens: usize,
    /// The columns in a slice, and the words that it has for each token.
    depth: usize,
    slice: usize,
    /// The panels in a group.
    group: usize,
}

impl<'a> Blocks<'a> {
    #[inline]
    fn new(set: Set, weights: &'a Weights, tokens: usize) -> Self {
        let (format, width) = (weights.format(), weights.width());
        let (depth, slice, group) = if tokens == 1 {
            (width, prepared_words(format, width), weights.rows())
        } else if set.is_watched() {
            // The checker's matrices are small, and should still be cut both ways.
            ((2 * format.block().weights).clamp(10, 256), SLICE, 4)
        } else {
            let depth = width.min(SLICE / prepared_words(format, BLOCK) * BLOCK);
            (depth, SLICE, (GROUP_BYTES / panel_bytes(format, depth)).next_multiple_of(4))
        };
        Self { set, weights, tokens, depth, slice, group }
    }

    /// Writes the sums of a group of panels. Each token's are `stride` after the last's.
    #[inline]
    fn multiply(
        &self,
        sums: &mut [f32],
        stride: usize,
        panels: Range<usize>,
        prepared: &[f32],
    ) -> Option<()> {
        let &Self { set, weights, tokens, depth, slice, .. } = self;
        let (format, width) = (weights.format(), weights.width());
        for (column, prepared) in (0..width).step_by(depth).zip(prepared.chunks(tokens * slice)) {
            let at = panel_bytes(format, column);
            let mut strip = Strip {
                format,
                weights: &weights.panels_from(panels.start)[at..],
                panels: panels.len(),
                panel_bytes: weights.panel_bytes(),
                columns: depth.min(width - column),
                tokens: 0,
                activations: prepared,
                resumes: column > 0,
                next: match column + depth < width {
                    true => panel_bytes(format, depth),
                    false => panels.len() * weights.panel_bytes() - at,
                },
                turn: 0,
            };
            let mut token = 0;
            while token < tokens {
                strip.tokens = set.tile_tokens(format, tokens - token)?;
                strip.activations = &prepared[token * slice..];
                set.multiply(&mut sums[token * stride..], stride, &strip)?;
                token += strip.tokens;
                strip.turn += 1;
            }
        }
        Some(())
    }
}
