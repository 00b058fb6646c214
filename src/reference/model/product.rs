//! The product of a panel and some tokens.
//!
//! A row's sum starts from zero. Float weights, or else runs, are added first to last, each fused
//! with its addition. A run's dot product is an exact integer.

use core::array;

use super::format::Format;
use super::panel::{Lanes, ROWS, Run, each_run, float_columns};
use crate::reference::float::Ieee;

/// How many activations share a scale.
pub const BLOCK: usize = 32;

/// A block of activations, each of which is about its byte times the scale.
#[derive(Clone, Copy)]
pub struct Quantised {
    bytes: [i8; BLOCK],
    scale: f32,
}

impl Quantised {
    /// The greatest magnitude becomes 127, and the rest round to nearest. If it is not finite the
    /// scale is a NaN, which no byte can hide.
    #[inline]
    pub fn new(x: &[f32; BLOCK]) -> Self {
        /// 2^-120, which keeps the reciprocal finite.
        const LEAST: u32 = (127 - 120) << 23;
        /// Floats near this are one apart, and its low byte is zero.
        const ROUNDER: f32 = 1.5 / f32::EPSILON;

        let bits = x.iter().fold(0, |bits, x| bits.max(x.to_bits() & !0 >> 1));
        let (greatest, factor) = (f32::from_bits(bits), 127.0 / f32::from_bits(bits.max(LEAST)));
        let scale = if greatest.is_finite() { greatest / 127.0 } else { f32::NAN };
        Self { bytes: x.map(|x| (x * factor + ROUNDER).to_bits() as i8), scale }
    }
}

/// Adds to each token's sums. `x` has a row of floats for each.
#[inline]
pub fn add_floats(format: Format, sums: &mut [Lanes<f32>], panel: &[u8], x: &[f32]) {
    let width = x.len() / sums.len();
    for (column, weights) in float_columns(format, panel).enumerate() {
        for (token, sums) in sums.iter_mut().enumerate() {
            let x = x[token * width + column];
            *sums = array::from_fn(|lane| Ieee::mul_add(weights[lane], x, sums[lane]));
        }
    }
}

/// Adds to each token's sums. `x` has a row of blocks for each.
#[inline]
pub fn add_runs(format: Format, sums: &mut [Lanes<f32>], panel: &[u8], x: &[Quantised]) {
    let blocks = x.len() / sums.len();
    each_run(format, panel, &mut |column, run| {
        for (token, sums) in sums.iter_mut().enumerate() {
            let Quantised { bytes, scale } = &x[token * blocks + column / BLOCK];
            add_run(sums, run, &bytes[column % BLOCK..][..4 * run.quads.len()], *scale);
        }
    });
}

#[inline]
fn add_run(sums: &mut Lanes<f32>, run: &Run<'_>, bytes: &[i8], scale: f32) {
    let total: i32 = bytes.iter().copied().map(i32::from).sum();
    let mut dots = [-run.zero * total; ROWS];
    for (quad, bytes) in run.quads.iter().zip(bytes.chunks_exact(4)) {
        // Products of words, added in pairs, are one instruction even in SSE2.
        for odd in 0..2 {
            let [first, second] = [bytes[odd], bytes[odd + 2]].map(i32::from);
            for (dot, &weights) in dots.iter_mut().zip(quad) {
                let words = weights >> (8 * odd) & 0x00ff_00ff;
                *dot += i32::from(words as i16) * first + (words as i32 >> 16) * second;
            }
        }
    }
    for (lane, sum) in sums.iter_mut().enumerate() {
        *sum = Ieee::mul_add(dots[lane] as f32, run.scales[lane] * scale, *sum);
        if let Some(minima) = &run.minima {
            *sum = Ieee::mul_add(-minima[lane], total as f32 * scale, *sum);
        }
    }
}
