//! Repeating one value, or an array along the axes that it lacks.

use bytemuck::{Pod, bytes_of, cast_slice, cast_slice_mut};

use super::shape::{Nest, Plan};
use crate::operand::{Source, Target, Unselected};
use crate::{Error, Kernels, Output, reference, x86};

/// A plain loop fills up to this many bytes of odd-sized elements before `repeat` has got going.
const SHORT_FILL_BYTES: usize = 768;

/// # Broadcasting
///
/// These take any [`Pod`] element. On x86-64, a repeated run of 32 MiB or more bypasses the caches.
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
        let plan = Plan::new((out_shape, out.len()), (source_shape, source.len()))?;
        if size_of_val(out) > 0 {
            self.expand(out, source, plan.nests());
        }
        Ok(())
    }

    /// Writes the outermost nest's first repetition, and then repeats it.
    fn expand<T: Pod>(self, out: &mut [T], source: &[T], nests: &[Nest]) {
        let Nest { repeats, copies } = nests[0];
        let period = out.len() / repeats;
        let first = &mut out[..period];
        match &nests[1..] {
            [] => first.copy_from_slice(source),
            [last] => self.spread(first, last.repeats * last.copies, source, last.copies),
            inner => {
                let parts = source.chunks_exact(source.len() / copies);
                for (out, source) in first.chunks_exact_mut(period / copies).zip(parts) {
                    self.expand(out, source, inner);
                }
            }
        }
        if repeats > 1 {
            self.repeat(out, period);
        }
    }

    /// Fills each `row` elements of `out` with copies of the next `unit` elements of `source`.
    fn spread<T: Pod>(self, out: &mut [T], row: usize, source: &[T], unit: usize) {
        let size = size_of::<T>();
        let (out_bytes, source_bytes) = (cast_slice_mut(out), cast_slice(source));
        let done = x86::broadcast::spread(self, out_bytes, row * size, source_bytes, unit * size);
        let rows = out.chunks_exact_mut(row).zip(source.chunks_exact(unit));
        for (row, unit) in rows.skip(done.unwrap_or(0)) {
            if let [value] = unit {
                self.fill_slice(row, *value);
            } else {
                row[..unit.len()].copy_from_slice(unit);
                self.repeat(row, unit.len());
            }
        }
    }

    #[inline]
    fn repeat<T: Pod>(self, out: &mut [T], period: usize) {
        x86::broadcast::repeat(self, cast_slice_mut(out), period * size_of::<T>())
            .unwrap_or_else(|| reference::broadcast::repeat(out, period));
    }

    #[inline(always)]
    fn fill_slice<T: Pod>(self, out: &mut [T], value: T) {
        if matches!(size_of::<T>(), 1 | 2 | 4 | 8) {
            x86::broadcast::fill(self, cast_slice_mut(out), bytes_of(&value))
                .unwrap_or_else(|| out.fill(value));
        } else if size_of_val(out) > SHORT_FILL_BYTES {
            out[0] = value;
            self.repeat(out, 1);
        } else if size_of::<T>() > 0 {
            out.fill(value);
        }
    }
}
