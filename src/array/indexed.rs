//! Reading and writing through indices.

use bytemuck::Pod;

use super::layout::{Cost, Layout, SHORTEST};
use super::room::{initialise, room};
use crate::arch::{ArrayRoutines, InRange, Parts, Writer};
use crate::error::Cause;
use crate::hint::out_of_line;
use crate::operand::{Column, Source, same_len};
use crate::reference::{bit_moves, moves as reference};
use crate::{Error, Index, Kernels, Mask, Number, Spare, Values, ValuesOrScalar};

/// Under a mask, a block is cleared and then gathered into, while it is in the first cache.
const GATHER_BLOCK: usize = 2048;

/// Following an index takes about as long as a vector loop does over this many bytes.
const INDEX_COST: Cost = Cost { bytes: 16, per_visit: None };

/// In a larger table, reading through a dead index could miss the cache.
const CACHED_TABLE_BYTES: usize = 256 << 10;

/// With this many of 64 indices live, visiting them takes as long as reading through all.
const DENSE_BITS: u32 = 24;

/// # Indices
///
/// Any integer type is an [`Index`], and a negative index is out of range. Each of these checks
/// every live index before it writes.
impl Kernels {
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
        let checked = self.check_indices(indices, values.len())?;
        self.gather_to(Writer::over(out), values, checked);
        Ok(())
    }

    /// [`gather`](Self::gather), into memory that is not initialised. Returns what it wrote.
    ///
    /// # Errors
    ///
    /// If a live index is out of range. The error names the first, and nothing is written.
    ///
    /// # Panics
    ///
    /// If `out` has no room for a value of each index.
    ///
    /// ```
    /// let mut taken = Vec::with_capacity(3);
    /// opmask::Kernels::detect().gather_into(&mut taken, &[10, 20], &[1, 1, 0])?;
    /// assert_eq!(taken, [20, 20, 10]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn gather_into<'a, T: Pod, I: Index>(
        self,
        out: &'a mut (impl Spare<T> + ?Sized),
        values: &(impl AsRef<[T]> + ?Sized),
        indices: impl Values<I>,
    ) -> Result<&'a mut [T], Error> {
        let (values, indices) = (values.as_ref(), indices.column());
        let checked = self.check_indices(indices, values.len())?;
        Ok(initialise(out.slots(), indices.values.len(), |out| {
            self.gather_to(out, values, checked)
        }))
    }

    /// [`gather`](Self::gather) for a bitmap, such as the validity of the values that were gathered.
    /// Where the indices are masked off, bits are clear. It writes `out` as the other
    /// [bitmap kernels](#bitmaps) do.
    ///
    /// # Errors
    ///
    /// If a live index is out of range. The error names the first, and nothing is written.
    ///
    /// # Panics
    ///
    /// If `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let valid = Mask::new(&[0b10], 0, 2);
    /// assert_eq!(Kernels::detect().gather_bits(&mut [0], valid, &[1, 1, 0])?.bytes(), [0b011]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn gather_bits<'a, I: Index>(
        self,
        out: &'a mut (impl AsMut<[u8]> + ?Sized),
        bits: Mask<'_>,
        indices: impl Values<I>,
    ) -> Result<Mask<'a>, Error> {
        let indices = indices.column();
        let len = indices.values.len();
        let out = room(out.as_mut(), len.div_ceil(8), "bytes");
        let (in_range, _) = self.check_indices(indices, bits.len())?;
        if self.set.gather_bits(out, bits, in_range).is_none() {
            bit_moves::gather(out, bits, indices);
        }
        Ok(Mask::new(out, 0, len))
    }

    /// `out[indices[i]] += updates[i]`, first to last, where neither is masked off. Integers wrap.
    ///
    /// Each addition rounds, so a million `f32` of 0.1 make 100,958. For long totals, use `f64` or a
    /// pass's `sum_by`.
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

    /// `out` has room for exactly the indices.
    #[inline(always)]
    fn gather_to<'a, T: Pod, I: Index>(
        self,
        mut out: Writer<'a, T>,
        values: &[T],
        (indices, parts): (InRange<'_, I>, Parts),
    ) -> &'a mut [T] {
        let Parts::Live(finder) = parts else {
            self.gather_evenly(&mut out, values, indices);
            return out.finish();
        };
        out_of_line(move || {
            for (start, part) in indices.live_parts(finder) {
                out.zeros(start - out.written());
                self.gather_evenly(&mut out, values, part);
            }
            out.zeros(out.room());
            out.finish()
        })
    }

    #[inline(always)]
    fn gather_evenly<T: Pod, I: Index>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        indices: InRange<'_, I>,
    ) {
        let column = indices.column();
        if column.mask.is_none() {
            if self.set.gather(out, values, indices).is_none() {
                reference::gather(out.take(column.values.len()), values, column);
            }
            return;
        }
        out_of_line(move || {
            for (start, block) in column.blocks(GATHER_BLOCK) {
                if self.gather_densely(out, values, block).is_none() {
                    self.gather_by_visits(out, values, indices.slice(start, GATHER_BLOCK));
                }
            }
        });
    }

    #[inline(always)]
    fn gather_by_visits<T: Pod, I: Index>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        indices: InRange<'_, I>,
    ) {
        if self.set.gather(out, values, indices).is_none() {
            let column = indices.column();
            reference::gather(out.zeros(column.values.len()), values, column);
        }
    }

    /// Dead indices are usually in range too. If most are live, it is then quicker to read through
    /// them all and clear what the dead ones gave, than to visit the live.
    #[inline(always)]
    fn gather_densely<T: Pod, I: Index>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        Column { values: indices, mask }: Column<'_, I>,
    ) -> Option<()> {
        let mask = mask.filter(|mask| {
            size_of_val(values) <= CACHED_TABLE_BYTES
                && mask.len() >= SHORTEST
                && self.set.takes::<T>(mask.len())
                && mask.last_word().count_ones() >= DENSE_BITS
        })?;
        let all = Column { values: indices, mask: None };
        self.set.gather(out, values, InRange::new(self.set, all, Parts::Whole, values.len())?)?;
        self.set.note("dense");
        self.select_evenly(
            out.latest(indices.len()),
            mask,
            Source::InPlace,
            Source::Scalar(T::zeroed()),
        );
        Some(())
    }

    #[inline(always)]
    fn scatter_add_column<T: Number, I: Index>(
        self,
        out: &mut [T],
        indices: Column<'_, I>,
        updates: Source<'_, T>,
    ) -> Result<(), Error> {
        match self.check_indices(indices, out.len())? {
            (indices, Parts::Live(finder)) => out_of_line(move || {
                for (start, part) in indices.live_parts(finder) {
                    let updates = updates.slice(start, part.column().values.len());
                    self.scatter_add_evenly(out, part, updates);
                }
            }),
            (indices, _) => self.scatter_add_evenly(out, indices, updates),
        }
        Ok(())
    }

    #[inline(always)]
    fn scatter_add_evenly<T: Number, I: Index>(
        self,
        out: &mut [T],
        indices: InRange<'_, I>,
        updates: Source<'_, T>,
    ) {
        if self.set.scatter_add(out, indices, updates).is_none() {
            reference::scatter_add(out, indices.column(), updates);
        }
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
                } else if self.check_indices(block, out.len()).is_err() {
                    return Err(out_of_range(block, start, out.len()));
                }
            }
        }
        Ok(())
    }

    /// The proof, and how the indices were taken to get it.
    #[inline(always)]
    pub(crate) fn check_indices<I: Index>(
        self,
        indices: Column<'_, I>,
        len: usize,
    ) -> Result<(InRange<'_, I>, Parts), Error> {
        let parts = match self.layout(indices.mask, INDEX_COST) {
            Layout::Runs(finder) => Parts::Live(finder),
            _ => self.cut(indices.values).map_or(Parts::Whole, Parts::Cut),
        };
        let in_range = InRange::new(self.set, indices, parts, len);
        Ok((in_range.ok_or_else(|| out_of_range(indices, 0, len))?, parts))
    }
}

/// The error for `indices`, which start at position `start` and hold a bad one.
#[cold]
fn out_of_range<I: Index>(indices: Column<'_, I>, start: usize, len: usize) -> Error {
    let (position, index) =
        reference::first_out_of_range(indices, len).expect("the highest index is out of range");
    Error(Cause::Index { position: start + position, index, len })
}
