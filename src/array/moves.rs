//! Kernels whose output positions differ from their input's.

use bytemuck::Pod;

use super::room::room;
use super::sparse::Sparse;
use crate::arch::{ArrayRoutines, Counted, InRange};
use crate::error::Cause;
use crate::hint::out_of_line;
use crate::operand::{Column, Source, same_len};
use crate::reference::moves as reference;
use crate::{Error, Index, Kernels, Mask, Number, Values, ValuesOrScalar};

/// Under a mask, a block is cleared and then gathered into, while it is in the first cache.
const GATHER_BLOCK: usize = 2048;

/// # Moves
impl Kernels {
    /// Copies the values under set bits to the start of `out`, in order, and returns how many.
    /// `out` needs room only for those, and the rest of it is left alone.
    ///
    /// # Panics
    ///
    /// If `values` and the mask differ in length, or `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [0; 3];
    /// let kept = Kernels::detect().filter(&mut out, &[5, 6, 7, 8], Mask::new(&[0b1001], 0, 4));
    /// assert_eq!((kept, out), (2, [5, 8, 0]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn filter<T: Pod>(
        self,
        out: &mut (impl AsMut<[T]> + ?Sized),
        values: &(impl AsRef<[T]> + ?Sized),
        mask: Mask<'_>,
    ) -> usize {
        let values = values.as_ref();
        same_len(("the mask", mask.len()), ("the values", values.len()));
        let counted = Counted::new(self.set, mask);
        let out = room(out.as_mut(), counted.kept(), "values");
        if self.keeps_few(counted.kept(), mask.len()) {
            out_of_line(|| reference::filter(out, Sparse { values, mask }));
        } else if self.set.filter(out, values, counted).is_none() {
            reference::filter(out, Column { values, mask: mask.some() });
        }
        out.len()
    }

    /// `out[i] = values[indices[i]]`. Where the indices are masked off, `out` gets zeros.
    ///
    /// # Errors
    ///
    /// If a live index is out of range. The error names the first, and nothing is written.
    ///
    /// # Panics
    ///
    /// If `indices` and `out` differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [9; 3];
    /// let indices = Mask::new(&[0b101], 0, 3).over(&[1u32, 400, 0]);
    /// Kernels::detect().gather(&mut out, &[10, 20], indices)?;
    /// assert_eq!(out, [20, 0, 10]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn gather<T: Pod, I: Index>(
        self,
        out: &mut (impl AsMut<[T]> + ?Sized),
        values: &(impl AsRef<[T]> + ?Sized),
        indices: impl Values<I>,
    ) -> Result<(), Error> {
        let (out, values, indices) = (out.as_mut(), values.as_ref(), indices.column());
        same_len(("the indices", indices.values.len()), ("the output", out.len()));
        let in_range = self.check_indices(indices, values.len())?;
        if indices.mask.is_none() {
            if self.set.gather(out, values, in_range).is_none() {
                reference::gather(out, values, indices);
            }
            return Ok(());
        }
        for (start, out) in (0..).step_by(GATHER_BLOCK).zip(out.chunks_mut(GATHER_BLOCK)) {
            self.fill(&mut *out, T::zeroed());
            if self.set.gather(out, values, in_range.slice(start, GATHER_BLOCK)).is_none() {
                reference::gather(out, values, indices.slice(start, GATHER_BLOCK));
            }
        }
        Ok(())
    }

    /// `out[indices[i]] += updates[i]`, first to last, where neither is masked off. Integers wrap.
    ///
    /// # Errors
    ///
    /// If a live index is out of range. The error names the first, and nothing is written.
    ///
    /// # Panics
    ///
    /// If `indices` and `updates` differ in length.
    ///
    /// ```
    /// let mut totals = [0.0; 2];
    /// opmask::Kernels::detect().scatter_add(&mut totals, &[1u32, 0, 1], &[0.5, 2.0, 4.0])?;
    /// assert_eq!(totals, [2.0, 4.5]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn scatter_add<T: Number, I: Index, Kind>(
        self,
        out: &mut (impl AsMut<[T]> + ?Sized),
        indices: impl Values<I>,
        updates: impl ValuesOrScalar<T, Kind>,
    ) -> Result<(), Error> {
        let (out, indices) = (out.as_mut(), indices.column());
        let (updates, updates_mask) = updates.masked_source();
        updates.check_len("the updates", ("the indices", indices.values.len()));
        if let (Some(first), Some(second)) = (indices.mask, updates_mask) {
            return self.scatter_add_under_both(out, indices.values, updates, [first, second]);
        }
        let indices = Column { mask: indices.mask.or(updates_mask), ..indices };
        self.scatter_add_column(out, indices, updates)
    }

    #[inline(always)]
    fn scatter_add_column<T: Number, I: Index>(
        self,
        out: &mut [T],
        indices: Column<'_, I>,
        updates: Source<'_, T>,
    ) -> Result<(), Error> {
        let in_range = self.check_indices(indices, out.len())?;
        if self.set.scatter_add(out, in_range, updates).is_none() {
            reference::scatter_add(out, indices, updates);
        }
        Ok(())
    }

    /// Joins the masks a block at a time on the stack: once to check every index, then to write.
    fn scatter_add_under_both<T: Number, I: Index>(
        self,
        out: &mut [T],
        indices: &[I],
        updates: Source<'_, T>,
        masks: [Mask<'_>; 2],
    ) -> Result<(), Error> {
        const BLOCK: usize = 4096;
        let mut bits = [0; BLOCK / 8];
        for writing in [false, true] {
            for (start, values) in (0..).step_by(BLOCK).zip(indices.chunks(BLOCK)) {
                let [first, second] = masks.map(|mask| mask.clipped(start, BLOCK));
                let block = Column { values, mask: Some(self.and(&mut bits, first, second)) };
                if start > 0 {
                    self.set.note("several blocks");
                }
                if writing {
                    self.scatter_add_column(out, block, updates.slice(start, values.len()))?;
                } else if InRange::new(self.set, block, None, out.len()).is_none() {
                    return Err(out_of_range(block, start, out.len()));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn check_indices<I: Index>(
        self,
        indices: Column<'_, I>,
        len: usize,
    ) -> Result<InRange<'_, I>, Error> {
        InRange::new(self.set, indices, self.cut(indices.values), len)
            .ok_or_else(|| out_of_range(indices, 0, len))
    }
}

/// The error for `indices`, which start at position `start` and hold a bad one.
#[cold]
fn out_of_range<I: Index>(indices: Column<'_, I>, start: usize, len: usize) -> Error {
    let (position, index) =
        reference::first_out_of_range(indices, len).expect("the highest index is out of range");
    Error(Cause::Index { position: start + position, index: index.into(), len })
}
