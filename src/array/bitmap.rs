//! Making bitmaps, and working on them.

use core::mem;

use super::layout::{Cost, Layout};
use super::peel::Split;
use super::room::room;
use crate::arch::{ArrayRoutines, Counted};
use crate::hint::out_of_line;
use crate::operand::{Column, Source, same_len};
use crate::reference::bitmap::{self as reference, Logic};
use crate::runs::RunFinder;
use crate::{Cmp, Kernels, Mask, Number, Values, ValuesOrScalar};

/// # Bitmaps
///
/// Those that write a bitmap of `len` bits fill the first `len.div_ceil(8)` bytes of `out` from bit
/// 0, clear the spare bits, leave later bytes alone, and return the result as a [`Mask`].
impl Kernels {
    /// Sets a bit wherever `a cmp b` holds and the masks of both, if they have any, are set.
    ///
    /// Floats compare as in IEEE 754, where only [`Cmp::Ne`] holds for a NaN and the zeros are
    /// equal; or else by the order [`Total`](crate::FloatOrder::Total) or [`Sql`](crate::FloatOrder::Sql).
    ///
    /// # Panics
    ///
    /// If `a` and `b` differ in length, or `out` is too short.
    ///
    /// ```
    /// use opmask::{Cmp, Kernels};
    ///
    /// let (k, mut bits) = (Kernels::detect(), [0]);
    /// let positive = k.compare(&mut bits, &[5, -1, 7, 0], Cmp::Gt, 0);
    /// assert_eq!(k.count(positive), 2);
    /// assert_eq!(bits, [0b0101]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn compare<T: Number, B>(
        self,
        out: &mut (impl AsMut<[u8]> + ?Sized),
        a: impl Values<T>,
        cmp: Cmp,
        b: impl ValuesOrScalar<T, B>,
    ) -> Mask<'_> {
        let (a, (b, b_mask)) = (a.column(), b.masked_source());
        let len = a.values.len();
        b.check_len("the second operand", ("the first operand", len));
        let out = room(out.as_mut(), len.div_ceil(8), "bytes");

        let live = Column { mask: a.mask.or(b_mask), ..a };
        match self.layout(live.mask, Cost::of::<T>()) {
            Layout::Runs(finder) => {
                // With its own `b`, the closure leaves a short call's in registers.
                let (out, b) = (&mut *out, b.slice(0, len));
                out_of_line(move || self.compare_in_runs(out, live, cmp, b, finder));
            }
            _ => self.compare_evenly(out, a.values, cmp, b),
        }
        if let Some(mask) = a.mask {
            self.and_assign(out, mask);
        }
        if let Some(mask) = b_mask {
            self.and_assign(out, mask);
        }
        Mask::new(out, 0, len)
    }

    /// How many bits are set.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// assert_eq!(Kernels::detect().count(Mask::new(&[0xff, 0b01], 6, 4)), 3);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn count(self, mask: Mask<'_>) -> usize {
        Counted::new(self.set, mask).kept()
    }

    /// `a & b`.
    ///
    /// # Panics
    ///
    /// If `a` and `b` differ in length, or `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let (a, b) = (Mask::new(&[0b1100], 0, 4), Mask::new(&[0b1010_0], 1, 4));
    /// assert_eq!(Kernels::detect().and(&mut [0], a, b).bytes(), [0b1000]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn and<'a>(
        self,
        out: &'a mut (impl AsMut<[u8]> + ?Sized),
        a: Mask<'_>,
        b: Mask<'_>,
    ) -> Mask<'a> {
        self.combine(out.as_mut(), a, Logic::And, b)
    }

    /// `a | b`.
    ///
    /// # Panics
    ///
    /// If `a` and `b` differ in length, or `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let (a, b) = (Mask::new(&[0b1100], 0, 4), Mask::new(&[0b1010_0], 1, 4));
    /// assert_eq!(Kernels::detect().or(&mut [0], a, b).bytes(), [0b1110]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn or<'a>(
        self,
        out: &'a mut (impl AsMut<[u8]> + ?Sized),
        a: Mask<'_>,
        b: Mask<'_>,
    ) -> Mask<'a> {
        self.combine(out.as_mut(), a, Logic::Or, b)
    }

    /// `a & !b`.
    ///
    /// # Panics
    ///
    /// If `a` and `b` differ in length, or `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let (a, b) = (Mask::new(&[0b1100], 0, 4), Mask::new(&[0b1010_0], 1, 4));
    /// assert_eq!(Kernels::detect().and_not(&mut [0], a, b).bytes(), [0b0100]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn and_not<'a>(
        self,
        out: &'a mut (impl AsMut<[u8]> + ?Sized),
        a: Mask<'_>,
        b: Mask<'_>,
    ) -> Mask<'a> {
        self.combine(out.as_mut(), a, Logic::AndNot, b)
    }

    /// `!a`.
    ///
    /// This is not SQL's `NOT`. A null row is clear in what [`compare`](Self::compare) gives, and so
    /// is set here. Use [`and_not`](Self::and_not) with the validity as its first mask, or a pass,
    /// whose `!` keeps a null null.
    ///
    /// # Panics
    ///
    /// If `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// assert_eq!(Kernels::detect().not(&mut [0], Mask::new(&[0b1100], 0, 4)).bytes(), [0b0011]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn not<'a>(self, out: &'a mut (impl AsMut<[u8]> + ?Sized), a: Mask<'_>) -> Mask<'a> {
        self.combine(out.as_mut(), a, Logic::Not, a)
    }

    /// Makes a bitmap of `bools`.
    ///
    /// # Panics
    ///
    /// If `out` is too short.
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::detect().pack_bools(&mut [0], &[true, false, true]).bytes(), [0b101]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn pack_bools<'a>(
        self,
        out: &'a mut (impl AsMut<[u8]> + ?Sized),
        bools: &(impl AsRef<[bool]> + ?Sized),
    ) -> Mask<'a> {
        self.compare(out, bytemuck::cast_slice::<bool, u8>(bools.as_ref()), Cmp::Ne, 0)
    }

    /// Writes each bit as a `bool`.
    ///
    /// # Panics
    ///
    /// If `out` and the mask differ in length.
    ///
    /// ```
    /// let mut bools = [false; 3];
    /// opmask::Kernels::detect().unpack_bools(&mut bools, opmask::Mask::new(&[0b101], 0, 3));
    /// assert_eq!(bools, [true, false, true]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn unpack_bools(self, out: &mut (impl AsMut<[bool]> + ?Sized), mask: Mask<'_>) {
        let out = out.as_mut();
        same_len(("the mask", mask.len()), ("the output", out.len()));
        if self.set.unpack_bools(out, mask).is_none() {
            for (out, word) in out.chunks_mut(64).zip(mask.words()) {
                out.iter_mut().enumerate().for_each(|(i, slot)| *slot = word >> i & 1 == 1);
            }
        }
    }

    /// Compares the bytes' worth that hold a live part. The mask will clear the others.
    #[inline(always)]
    fn compare_in_runs<T: Number>(
        self,
        out: &mut [u8],
        a: Column<'_, T>,
        cmp: Cmp,
        b: Source<'_, T>,
        finder: RunFinder,
    ) {
        // The mask clears what is skipped, but not the bits past its end.
        if let Some(last) = out.last_mut() {
            *last = 0;
        }
        for (start, part) in a.live_parts(finder) {
            let bytes = start / 8..(start + part.values.len()).div_ceil(8);
            let (start, values) =
                (8 * bytes.start, a.slice(8 * bytes.start, 8 * bytes.len()).values);
            self.compare_evenly(&mut out[bytes], values, cmp, b.slice(start, values.len()));
        }
    }

    #[inline(always)]
    fn compare_evenly<T: Number>(self, out: &mut [u8], a: &[T], cmp: Cmp, b: Source<'_, T>) {
        if self.compare_aligned(out, a, cmp, b).is_none() {
            reference::compare(out, a, cmp, b, self.order());
        }
    }

    /// A peeled head's bits do not fill a byte, so the body's are shifted to make room for them.
    #[inline(always)]
    fn compare_aligned<T: Number>(
        self,
        out: &mut [u8],
        a: &[T],
        cmp: Cmp,
        b: Source<'_, T>,
    ) -> Option<()> {
        // Narrow elements make too many bits for that to repay.
        let Some(head) = (size_of::<T>() >= 4).then(|| self.peel(a)).flatten() else {
            return self.set.compare(out, a, cmp, b);
        };
        let b = b.slice(0, a.len()); // its own, as in `compare`
        out_of_line(move || {
            let (mut first, body_len) = ([0; 2], a.len() - head);
            self.set.compare(&mut first, &a[..16], cmp, b.slice(0, 16))?;
            out[body_len / 8..].fill(0);
            self.set.compare(
                &mut out[..body_len.div_ceil(8)],
                &a[head..],
                cmp,
                b.split(head)[1],
            )?;
            push_front(out, u16::from_le_bytes(first).into(), head);
            Some(())
        })
    }

    #[inline(always)]
    #[track_caller]
    fn combine<'a>(self, out: &'a mut [u8], a: Mask<'_>, logic: Logic, b: Mask<'_>) -> Mask<'a> {
        same_len(("the first mask", a.len()), ("the second mask", b.len()));
        let out = room(out, a.len().div_ceil(8), "bytes");
        if self.set.combine(out, a.some(), logic, b).is_none() {
            reference::combine(out, a, logic, b);
        }
        Mask::new(out, 0, a.len())
    }

    #[inline(always)]
    fn and_assign(self, out: &mut [u8], mask: Mask<'_>) {
        if self.set.combine(out, None, Logic::And, mask).is_none() {
            reference::and_assign(out, mask);
        }
    }
}

/// Moves a bitmap up by 1 to 63 places, and starts it with that many of the low bits of `first`.
fn push_front(bitmap: &mut [u8], first: u64, places: usize) {
    let (low, mut carry) = (!(!0 << places), first);
    let mut shift = |word: u64| {
        let rotated = word.rotate_left(places as u32);
        rotated & !low | mem::replace(&mut carry, rotated) & low
    };
    let mut words = bitmap.chunks_exact_mut(8);
    for bytes in &mut words {
        let word = u64::from_le_bytes(bytemuck::pod_read_unaligned(bytes));
        bytes.copy_from_slice(&shift(word).to_le_bytes());
    }
    let (rest, mut last) = (words.into_remainder(), [0; 8]);
    last[..rest.len()].copy_from_slice(rest);
    rest.copy_from_slice(&shift(u64::from_le_bytes(last)).to_le_bytes()[..rest.len()]);
}
