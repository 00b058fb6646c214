//! Layer norms and root mean square norms.

use core::ops::Range;

use super::{apart, check_matrix, each_row};
use crate::arch::RowRoutines;
use crate::operand::{Source, same_len};
use crate::reference::rows::{Norm, normalise, normalise_in_f64};
use crate::{Kernels, Operand};

/// # Norms
impl Kernels {
    /// `(x - mean) / sqrt(variance + epsilon) * scale + bias`, for each row as long as `scale`.
    ///
    /// The variance is the population's. A row that `f32` would get wrong is computed in `f64`, so
    /// its values may be of any size, and its mean as large. A constant row gives the bias, unless
    /// `epsilon` is zero, which makes it 0 / 0.
    ///
    /// # Panics
    ///
    /// If `x` and `out`, or `scale` and `bias`, differ in length; or if `scale` is empty or its
    /// length does not divide that of `out`.
    ///
    /// ```
    /// use opmask::{InPlace, Kernels};
    ///
    /// let mut x = [1.0, 3.0, 10_001.0, 9_999.0];
    /// Kernels::detect().layer_norm(&mut x, InPlace, &[2.0, 2.0], &[0.0, 1.0], 0.0);
    /// assert_eq!(x, [-2.0, 3.0, 2.0, -1.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn layer_norm<X>(
        self,
        out: &mut (impl AsMut<[f32]> + ?Sized),
        x: impl Operand<f32, X>,
        scale: &(impl AsRef<[f32]> + ?Sized),
        bias: &(impl AsRef<[f32]> + ?Sized),
        epsilon: f32,
    ) {
        let (scale, bias) = (scale.as_ref(), bias.as_ref());
        same_len(("the scale", scale.len()), ("the bias", bias.len()));
        self.norm(out.as_mut(), x.source(), Norm { scale, bias: Some(bias), epsilon });
    }

    /// `x / sqrt(mean of x² + epsilon) * scale`, for each row as long as `scale`.
    ///
    /// A row whose squares would overflow or underflow is computed in `f64`.
    ///
    /// # Panics
    ///
    /// If `x` and `out` differ in length, or if `scale` is empty or its length does not divide theirs.
    ///
    /// ```
    /// let mut out = [0.0; 2];
    /// opmask::Kernels::detect().rms_norm(&mut out, &[4.0, -4.0], &[1.0, 0.5], 0.0);
    /// assert_eq!(out, [1.0, -0.5]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn rms_norm<X>(
        self,
        out: &mut (impl AsMut<[f32]> + ?Sized),
        x: impl Operand<f32, X>,
        scale: &(impl AsRef<[f32]> + ?Sized),
        epsilon: f32,
    ) {
        self.norm(out.as_mut(), x.source(), Norm { scale: scale.as_ref(), bias: None, epsilon });
    }

    #[track_caller]
    #[inline]
    fn norm(self, out: &mut [f32], x: Source<'_, f32>, norm: Norm<'_>) {
        let width = norm.scale.len();
        check_matrix(out, x, width);
        let x = apart(out, x);
        if !norm.suits_f32() {
            return each_row(out, x, width, |row| normalise_in_f64(row, norm));
        }
        match self.set.normalise(out, x, norm) {
            Some(refused) if refused.is_empty() => {}
            Some(refused) => self.resume_norm(out, x, norm, refused),
            None => each_row(out, x, width, |row| normalise(row, norm)),
        }
    }

    /// Goes on from a batch that the routines refused. Its parts halve until a row that needs `f64` is
    /// alone, and then double again, so that its neighbours stay with the routines.
    #[cold]
    #[inline]
    fn resume_norm(
        self,
        out: &mut [f32],
        x: Option<&[f32]>,
        norm: Norm<'_>,
        refused: Range<usize>,
    ) {
        let width = norm.scale.len();
        let (mut start, mut rows) = (refused.start, (refused.len() / width).div_ceil(2));
        while start < out.len() {
            let end = out.len().min(start + rows * width);
            let (part, x) = (&mut out[start..end], x.map(|x| &x[start..end]));
            let refused = self.set.normalise(part, x, norm).expect("the set has the routines");
            if refused.is_empty() {
                (start, rows) = (end, 2 * rows);
            } else if part.len() == width {
                each_row(part, x, width, |row| normalise_in_f64(row, norm));
                start = end;
            } else {
                (start, rows) = (start + refused.start, (refused.len() / width).div_ceil(2));
            }
        }
    }
}
