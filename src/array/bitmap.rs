//! Making bitmaps, and working on them.

use super::room;
use crate::operand::same_len;
use crate::reference::bitmap::{self as reference, Logic};
use crate::x86::bitmap as x86;
use crate::{Cmp, Kernels, Mask, Number, Values, ValuesOrScalar};

/// # Bitmaps
///
/// Those that write a bitmap of `len` bits fill the first `len.div_ceil(8)` bytes of `out` from bit
/// 0, clear the spare bits, leave later bytes alone, and return the result as a [`Mask`].
impl Kernels {
    /// Sets a bit wherever `a cmp b` holds and the masks of both, if they have any, are set.
    ///
    /// Floats compare as in IEEE 754, where only [`Cmp::Ne`] holds for a NaN and the zeros are
    /// equal; or under [`Total`](crate::FloatOrder::Total), by `total_cmp`.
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

        if x86::compare(self, out, a.values, cmp, b).is_none() {
            reference::compare(out, a.values, cmp, b, self.order());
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
        match x86::count(self, mask) {
            Some(count) => count,
            None => reference::count(mask),
        }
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

    #[inline(always)]
    #[track_caller]
    fn combine<'a>(self, out: &'a mut [u8], a: Mask<'_>, logic: Logic, b: Mask<'_>) -> Mask<'a> {
        same_len(("the first mask", a.len()), ("the second mask", b.len()));
        let out = room(out, a.len().div_ceil(8), "bytes");
        if x86::combine(self, out, Some(a), logic, b).is_none() {
            reference::combine(out, a, logic, b);
        }
        Mask::new(out, 0, a.len())
    }

    #[inline(always)]
    fn and_assign(self, out: &mut [u8], mask: Mask<'_>) {
        if x86::combine(self, out, None, Logic::And, mask).is_none() {
            reference::and_assign(out, mask);
        }
    }
}
