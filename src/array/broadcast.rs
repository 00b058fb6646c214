//! Repeating one value, or an array along the axes that it lacks.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::shape::{self, Nest};
use crate::arch::ArrayRoutines;
use crate::operand::{Source, Target, Unselected};
use crate::reference::broadcast::{SHORT_ROW, spread_short_rows, start_tiling};
use crate::{Error, Kernels, Output};

/// Longer rows gain more from `repeat`'s aligned stores than a call for each costs.
const LONGEST_SPREAD_ROW: usize = 1024;

/// Fewer bytes do not repay a plan for spreading rows.
const SHORTEST_SPREAD: usize = 256;

/// # Broadcasting
///
/// These take any [`Pod`] element. On x86-64, a run that outgrows the last cache bypasses the caches.
impl Kernels {
    /// Sets every element, or every live one, to `value`.
    ///
    /// ```
    /// let mut pixels = vec![[0u8; 3]; 100];
    /// opmask::Kernels::detect().fill(&mut pixels, [255, 128, 0]);
    /// assert_eq!(pixels[99], [255, 128, 0]);
    /// ```
    #[inline]
    pub fn fill<T: Pod>(self, mut out: impl Output<T>, value: T) {
        let Target { values, mask } = out.target();
        let (mask, rest) = match mask {
            None => return self.fill_slice(values, value),
            Some((mask, Unselected::Kept)) => (mask, Source::InPlace),
            Some((mask, Unselected::Zeroed)) => (mask, Source::Scalar(T::zeroed())),
        };
        self.select_sources(values, mask, Source::Scalar(value), rest);
    }

    /// Copies `source` into `out` by the rule of NumPy's `broadcast_to`, at any rank.
    ///
    /// Both are in row-major order. The shapes are aligned at their last axes, and the source is
    /// repeated along each axis that it lacks or where its size is 1.
    ///
    /// # Errors
    ///
    /// If the source has more axes than the output, an axis has two sizes and the source's is not
    /// 1, or a shape does not fit its slice. Nothing is written.
    ///
    /// ```
    /// let (k, mut out) = (opmask::Kernels::detect(), [0; 6]);
    /// k.broadcast(&mut out, &[2, 3], &[1, 2, 3], &[3])?;
    /// assert_eq!(out, [1, 2, 3, 1, 2, 3]);
    /// k.broadcast(&mut out, &[2, 3], &[1, 2], &[2, 1])?;
    /// assert_eq!(out, [1, 1, 1, 2, 2, 2]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn broadcast<T: Pod>(
        self,
        out: &mut (impl AsMut<[T]> + ?Sized),
        out_shape: &[usize],
        source: &(impl AsRef<[T]> + ?Sized),
        source_shape: &[usize],
    ) -> Result<(), Error> {
        let (out, source) = (out.as_mut(), source.as_ref());
        shape::check((out_shape, out.len()), (source_shape, source.len()))?;
        if size_of_val(out) > 0 {
            shape::merge(out_shape, source_shape, None, |nest| self.expand(out, source, nest));
        }
        Ok(())
    }

    /// Writes a nest's first repetition, and then repeats it.
    fn expand<T: Pod>(self, out: &mut [T], source: &[T], nest: &Nest<'_>) {
        let first = &mut out[..nest.period];
        match nest.inner {
            None => return self.tile(out, source),
            Some(rows @ Nest { inner: None, .. }) => {
                self.spread(first, source, rows.out_len(), rows.period)
            }
            Some(inner) => {
                let parts = first.chunks_mut(inner.out_len()).zip(source.chunks(inner.source_len));
                parts.for_each(|(out, source)| self.expand(out, source, inner));
            }
        }
        if nest.repeats > 1 {
            self.repeat(out, nest.period, nest.period);
        }
    }

    /// Tiles each `row` elements of `out` with the next `unit` of `source`.
    fn spread<T: Pod>(self, out: &mut [T], source: &[T], row: usize, unit: usize) {
        let size = size_of::<T>();
        let (out_bytes, source_bytes): (&mut [u8], _) = (cast_slice_mut(out), cast_slice(source));
        let is_short = unit == 1 && row <= SHORT_ROW;
        // A plain loop over short rows is quick, and over wide elements nearly as quick as a shuffle.
        let least_rows = || self.set.tuning().spread_rows * if is_short { 2 * size } else { 1 };
        let repays_a_plan = out_bytes.len() >= SHORTEST_SPREAD
            && row * size <= LONGEST_SPREAD_ROW
            && out_bytes.len() >= least_rows() * row * size;
        let spread = || self.set.spread(out_bytes, row * size, source_bytes, unit * size);
        let done = repays_a_plan.then(spread).flatten().unwrap_or(0);
        let (out, source) = (&mut out[done * row..], &source[done * unit..]);
        if is_short {
            return spread_short_rows(out, source, row);
        }
        out.chunks_mut(row).zip(source.chunks(unit)).for_each(|(out, unit)| self.tile(out, unit));
    }

    /// Fills `out` with a whole number of copies of `unit`.
    #[inline(always)]
    fn tile<T: Pod>(self, out: &mut [T], unit: &[T]) {
        if let [value] = *unit {
            return self.fill_slice(out, value);
        }
        let done = start_tiling(out, unit);
        if done < out.len() {
            self.repeat(out, unit.len(), done);
        }
    }
}
