//! Keeping what lies under set bits.

use core::any::type_name;

use bytemuck::Pod;

use super::layout::{Cost, Layout, SHORTEST};
use super::room::{initialise, room};
use crate::arch::{ArrayRoutines, Counted, Writer};
use crate::hint::{cold_path, out_of_line};
use crate::operand::{Column, Source, Target, same_len};
use crate::reference::arithmetic::Add;
use crate::runs::{Bits, Stretch};
use crate::{Index, Kernels, Mask, Spare, reference};

/// `positions` counts up in a block of this many, and filters that.
const POSITIONS_BLOCK: usize = 512;

/// # Filters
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
        let keep = Counted::new(self.set, mask);
        self.filter_to(Writer::over(room(out.as_mut(), keep.kept(), "values")), values, keep);
        keep.kept()
    }

    /// [`filter`](Self::filter), into memory that is not initialised. Returns the kept values.
    ///
    /// # Panics
    ///
    /// If `values` and the mask differ in length, or `out` has no room for what is kept.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let (k, keep) = (Kernels::detect(), Mask::new(&[0b1001], 0, 4));
    /// let mut kept = Vec::with_capacity(k.count(keep));
    /// k.filter_into(&mut kept, &[5, 6, 7, 8], keep);
    /// assert_eq!(kept, [5, 8]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn filter_into<'a, T: Pod>(
        self,
        out: &'a mut (impl Spare<T> + ?Sized),
        values: &(impl AsRef<[T]> + ?Sized),
        mask: Mask<'_>,
    ) -> &'a mut [T] {
        let values = values.as_ref();
        same_len(("the mask", mask.len()), ("the values", values.len()));
        let keep = Counted::new(self.set, mask);
        initialise(out.slots(), keep.kept(), |out| self.filter_to(out, values, keep))
    }

    /// [`filter`](Self::filter) for a bitmap, such as the validity of the values that were filtered.
    /// It writes `out` as the other [bitmap kernels](#bitmaps) do.
    ///
    /// # Panics
    ///
    /// If `bits` and `mask` differ in length, or `out` is too short for the kept bits.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let (valid, keep) = (Mask::new(&[0b1010], 0, 4), Mask::new(&[0b1110], 0, 4));
    /// assert_eq!(Kernels::detect().filter_bits(&mut [0], valid, keep).bytes(), [0b101]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn filter_bits<'a>(
        self,
        out: &'a mut (impl AsMut<[u8]> + ?Sized),
        bits: Mask<'_>,
        mask: Mask<'_>,
    ) -> Mask<'a> {
        same_len(("the mask", mask.len()), ("the bits", bits.len()));
        let keep = Counted::new(self.set, mask);
        let out = room(out.as_mut(), keep.kept().div_ceil(8), "bytes");
        if keep.kept() == bits.len() {
            self.or(out, bits, bits);
        } else if keep.kept() > 0 {
            let (start, keep) = keep.without_clear_ends();
            let bits = bits.slice(start, keep.mask().len());
            if self.set.filter_bits(out, bits, keep).is_none() {
                reference::bit_moves::filter(out, bits, keep.mask());
            }
        }
        Mask::new(out, 0, keep.kept())
    }

    /// Writes the positions of the set bits to the start of `out`, in order, and returns how many.
    /// The rest of `out` is left alone.
    ///
    /// # Panics
    ///
    /// If `out` is too short, or `I` cannot hold the mask's last position, set or not.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut rows = [0u32; 2];
    /// assert_eq!(Kernels::detect().positions(&mut rows, Mask::new(&[0b1010], 0, 4)), 2);
    /// assert_eq!(rows, [1, 3]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn positions<I: Index>(
        self,
        out: &mut (impl AsMut<[I]> + ?Sized),
        mask: Mask<'_>,
    ) -> usize {
        let (len, name) = (mask.len(), type_name::<I>());
        let fits = len.saturating_sub(1) as u64 <= I::HIGHEST;
        assert!(fits, "{name} cannot hold every position of a mask of {len} bits");
        let keep = Counted::new(self.set, mask);
        self.list_positions(room(out.as_mut(), keep.kept(), "positions"), keep);
        keep.kept()
    }

    fn list_positions<I: Index>(self, out: &mut [I], keep: Counted<'_>) {
        let mask = keep.mask();
        if mask.len() < SHORTEST || keep.kept() / 2 <= mask.len() / self.set.filter_lanes::<I>() {
            let mut slots = out.iter_mut();
            return self.for_each_set(mask, |position| {
                *slots.next().expect("they were counted") = I::narrowed(position);
            });
        }
        let mut out = Writer::over(out);
        let mut block: [I; POSITIONS_BLOCK] = core::array::from_fn(I::narrowed);
        for start in (0..mask.len()).step_by(POSITIONS_BLOCK) {
            let part = Counted::new(self.set, mask.clipped(start, POSITIONS_BLOCK));
            self.filter_evenly(&mut out, &block[..part.mask().len()], part);
            self.advance(&mut block, POSITIONS_BLOCK);
        }
    }

    /// Adds to each position. `add` would bring all its methods for masks into the build.
    #[inline]
    pub(crate) fn advance<I: Index>(self, positions: &mut [I], by: usize) {
        let (out, by) = (Target { values: &mut *positions, mask: None }, I::narrowed(by));
        if self.set.elementwise::<I, Add>(out, Source::InPlace, Source::Scalar(by)).is_none() {
            positions.iter_mut().for_each(|position| *position = I::plus(*position, by));
        }
    }

    /// `out` has room for exactly what is kept.
    #[inline(always)]
    fn filter_to<'a, T: Pod>(
        self,
        mut out: Writer<'a, T>,
        values: &[T],
        keep: Counted<'_>,
    ) -> &'a mut [T] {
        let (mask, kept) = (keep.mask(), keep.kept());
        if mask.len() >= SHORTEST
            && (kept == mask.len() || self.may_be_uneven(mask, self.cost_of_filter::<T>(), kept))
        {
            cold_path();
            return out_of_line(move || self.filter_by_layout(out, values, keep));
        }
        self.filter_evenly(&mut out, values, keep);
        out.finish()
    }

    /// A step costs the same whatever it keeps, and a visit as much as two steps.
    #[inline(always)]
    fn cost_of_filter<T>(self) -> Cost {
        let lanes = self.set.filter_lanes::<T>();
        Cost { bytes: 64 >> lanes.trailing_zeros(), per_visit: Some(2 * lanes.max(2)) }
    }

    #[inline(always)]
    fn filter_by_layout<'a, T: Pod>(
        self,
        mut out: Writer<'a, T>,
        values: &[T],
        keep: Counted<'_>,
    ) -> &'a mut [T] {
        let (mask, kept) = (keep.mask(), keep.kept());
        if kept == 0 || kept == values.len() {
            out.copy(&values[..kept]);
            return out.finish();
        }
        match self.layout_given(mask, self.cost_of_filter::<T>(), kept) {
            Layout::Even => self.filter_evenly(&mut out, values, keep),
            Layout::Sparse => {
                let live = self.sparse(Column { values, mask: mask.some() });
                reference::moves::filter_by_visits(out.take(kept), live);
            }
            Layout::Runs(finder) => {
                for Stretch { start, len, bits } in finder.stretches(mask) {
                    let (values, mask) = (&values[start..][..len], mask.slice(start, len));
                    match bits {
                        Bits::Clear => {}
                        Bits::Set => out.copy(values),
                        Bits::Mixed => {
                            self.filter_evenly(&mut out, values, Counted::new(self.set, mask));
                        }
                    }
                }
            }
        }
        out.finish()
    }

    #[inline(always)]
    fn filter_evenly<T: Pod>(self, out: &mut Writer<'_, T>, values: &[T], keep: Counted<'_>) {
        if self.set.filter(out, values, keep).is_none() {
            let column = Column { values, mask: keep.mask().some() };
            reference::moves::filter(out.take(keep.kept()), column);
        }
    }
}
