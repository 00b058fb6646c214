//! Softmax. Minus infinity weighs nothing, so a mask is a `select` of that, a few rows at a time.

use super::{apart, check_matrix, each_row};
use crate::arch::RowRoutines;
use crate::operand::{Source, Target, Unselected};
use crate::reference::rows::WIDEST_BLOCK;
use crate::{InPlace, Kernels, Mask, Masked, Operand, Output, reference};

/// Rows are masked this many elements at a time, and are then still in the first cache.
const PIECE: usize = 4096;

/// # Rows
impl Kernels {
    /// Turns each row of `width` scores into shares that add up to 1: `e^x` over the row's sum of `e^x`.
    ///
    /// Under a mask, the masked-off scores are left out, and then zeroed or kept as the output says.
    /// A row with nothing live but minus infinity gives zeros. A live NaN or +infinity makes its
    /// row's live positions NaN. A score more than 87.7 below its row's maximum gets a share of zero.
    ///
    /// # Panics
    ///
    /// If the lengths differ, or `width` is zero or does not divide them.
    ///
    /// ```
    /// use opmask::{InPlace, Kernels, Mask};
    ///
    /// let mut scores = [7.0, 9.0, 7.0, 7.0];
    /// let causal = Mask::new(&[0b11_01], 0, 4);
    /// Kernels::detect().softmax(causal.zero(&mut scores), InPlace, 2);
    /// assert_eq!(scores, [1.0, 0.0, 0.5, 0.5]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn softmax<X>(self, mut out: impl Output<f32>, x: impl Operand<f32, X>, width: usize) {
        let (Target { values: out, mask }, x) = (out.target(), x.source());
        check_matrix(out, x, width);
        match mask {
            None => self.plain_softmax(out, x, width),
            Some((mask, Unselected::Zeroed)) => self.zeroing_softmax(out, mask, x, width),
            Some((mask, Unselected::Kept)) => self.merging_softmax(out, mask, x, width),
        }
        if width > WIDEST_BLOCK {
            self.undo_drift(out, mask.map(|(mask, _)| mask), width);
        }
    }

    /// Divides each row's shares by their `sum`, which adds in blocks and so does not drift.
    #[cold]
    #[inline]
    fn undo_drift(self, out: &mut [f32], mask: Option<Mask<'_>>, width: usize) {
        for (i, values) in out.chunks_exact_mut(width).enumerate() {
            let mask = mask.map(|mask| mask.slice(i * width, width));
            let total = self.sum::<f32>(Masked::optional(&*values, mask));
            match mask.filter(|_| total > 0.0) {
                Some(mask) => self.div(mask.merge(values), InPlace, total),
                None if total > 0.0 => self.div(values, InPlace, total),
                None => {}
            }
        }
    }

    #[inline]
    fn plain_softmax(self, out: &mut [f32], x: Source<'_, f32>, width: usize) {
        let x = apart(out, x);
        if self.set.softmax(out, x, width).is_none() {
            each_row(out, x, width, |row| reference::rows::softmax(row, |_| true));
        }
    }

    #[inline]
    fn zeroing_softmax(self, out: &mut [f32], mask: Mask<'_>, x: Source<'_, f32>, width: usize) {
        for (out, mask, x) in pieces(out, mask, x, width) {
            self.select_sources(out, mask, x, Source::Scalar(f32::NEG_INFINITY));
            self.plain_softmax(out, Source::InPlace, width);
            // A row that has a NaN is now nothing else.
            if out.iter().step_by(width).any(|first| first.is_nan()) {
                self.select(out, mask, InPlace, 0.0);
            }
        }
    }

    #[inline]
    fn merging_softmax(self, out: &mut [f32], mask: Mask<'_>, x: Source<'_, f32>, width: usize) {
        let mut buffer = [0.0; PIECE];
        for (out, mask, x) in pieces(out, mask, x, width) {
            if let Some(shares) = buffer.get_mut(..out.len()) {
                let x = if let Source::InPlace = x { Source::Slice(out) } else { x };
                self.select_sources(shares, mask, x, Source::Scalar(f32::NEG_INFINITY));
                self.plain_softmax(shares, Source::InPlace, width);
                self.select(out, mask, &*shares, InPlace);
            } else {
                self.select_sources(out, mask, x, Source::InPlace);
                reference::rows::softmax(out, |i| mask.get(i));
            }
        }
    }
}

/// As many whole rows at a time as fit in a piece, or one.
fn pieces<'a>(
    out: &'a mut [f32],
    mask: Mask<'a>,
    x: Source<'a, f32>,
    width: usize,
) -> impl Iterator<Item = (&'a mut [f32], Mask<'a>, Source<'a, f32>)> {
    let step = (PIECE / width).max(1) * width;
    out.chunks_mut(step).enumerate().map(move |(i, out)| {
        let (start, len) = (i * step, out.len());
        (out, mask.slice(start, len), x.slice(start, len))
    })
}
