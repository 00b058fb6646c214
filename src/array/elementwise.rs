//! One result for each position.

use core::ptr;

use bytemuck::Pod;

use super::layout::{Cost, Layout};
use crate::arch::ArrayRoutines;
use crate::hint::out_of_line;
use crate::operand::{Source, Target, Unselected, same_len};
use crate::reference::arithmetic::{Add, Binary, Div, FastMax, FastMin, Max, Min, Mul, Sub};
use crate::runs::{Bits, RunFinder, Stretch};
use crate::{Float, Kernels, Mask, Number, Operand, Output, reference};

/// # Elementwise
///
/// Each takes an [`Output`], plain or masked, and two [`Operand`]s: slices, scalars or
/// [`InPlace`](crate::InPlace).
impl Kernels {
    /// `out = a + b`. Integers wrap.
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// use opmask::{InPlace, Kernels};
    ///
    /// let mut out = [1u8, 255];
    /// Kernels::detect().add(&mut out, InPlace, 1);
    /// assert_eq!(out, [2, 0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn add<T: Number, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, Add, A, B>(out, a, b);
    }

    /// `out = a - b`. Integers wrap.
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// let mut out = [0; 2];
    /// opmask::Kernels::detect().sub(&mut out, &[5, 7], &[1, 9]);
    /// assert_eq!(out, [4, -2]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn sub<T: Number, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, Sub, A, B>(out, a, b);
    }

    /// `out = a * b`.
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// let mut out = [0.0; 2];
    /// opmask::Kernels::detect().mul(&mut out, &[1.5, -2.0], 2.0);
    /// assert_eq!(out, [3.0, -4.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn mul<T: Float, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, Mul, A, B>(out, a, b);
    }

    /// `out = a / b`, correctly rounded.
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [9.0; 2];
    /// Kernels::detect().div(Mask::new(&[0b01], 0, 2).zero(&mut out), 1.0, &[4.0, 0.0]);
    /// assert_eq!(out, [0.25, 0.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn div<T: Float, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, Div, A, B>(out, a, b);
    }

    /// The greater of `a` and `b`, by the handle's [`FloatOrder`](crate::FloatOrder).
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// let mut out = [0.0; 3];
    /// opmask::Kernels::detect().max(&mut out, &[1.0, 3.0, 5.0], &[2.0, 2.0, f64::NAN]);
    /// assert_eq!(out, [2.0, 3.0, 5.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn max<T: Number, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, Max, A, B>(out, a, b);
    }

    /// The lesser of `a` and `b`, by the handle's [`FloatOrder`](crate::FloatOrder).
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// let mut out = [0.0; 3];
    /// opmask::Kernels::detect().min(&mut out, &[1.0, 3.0, 5.0], &[2.0, 2.0, f64::NAN]);
    /// assert_eq!(out, [1.0, 2.0, 5.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn min<T: Number, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, Min, A, B>(out, a, b);
    }

    /// `if a > b { a } else { b }`, which is the instruction VMAXPD: with a NaN on either side, or
    /// two zeros, the result is exactly `b`.
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [9.0; 3];
    /// let live = Mask::new(&[0b011], 0, 3);
    /// Kernels::detect().fast_max(live.merge(&mut out), &[1.0, f64::NAN, 4.0], 0.0);
    /// assert_eq!(out, [1.0, 0.0, 9.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn fast_max<T: Float, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, FastMax, A, B>(out, a, b);
    }

    /// `if a < b { a } else { b }`, which is the instruction VMINPD: with a NaN on either side, or
    /// two zeros, the result is exactly `b`.
    ///
    /// # Panics
    ///
    /// If a slice operand and the output differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [9.0; 3];
    /// let live = Mask::new(&[0b011], 0, 3);
    /// Kernels::detect().fast_min(live.merge(&mut out), &[-1.0, f64::NAN, 4.0], 0.0);
    /// assert_eq!(out, [-1.0, 0.0, 9.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn fast_min<T: Float, A, B>(
        self,
        out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        self.elementwise::<T, FastMin, A, B>(out, a, b);
    }

    /// `a` where the mask is set, and `b` where it is clear.
    ///
    /// # Panics
    ///
    /// If the mask or a slice operand differs from the output in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [0; 3];
    /// Kernels::detect().select(&mut out, Mask::new(&[0b101], 0, 3), &[1, 2, 3], -1);
    /// assert_eq!(out, [1, -1, 3]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn select<T: Pod, A, B>(
        self,
        out: &mut (impl AsMut<[T]> + ?Sized),
        mask: Mask<'_>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        let (out, a, b) = (out.as_mut(), a.source(), b.source());
        same_len(("the mask", mask.len()), ("the output", out.len()));
        check_operands(a, b, out.len());
        self.select_sources(out, mask, a, b);
    }

    #[inline(always)]
    pub(crate) fn select_sources<T: Pod>(
        self,
        out: &mut [T],
        mask: Mask<'_>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) {
        let cost = match b {
            Source::InPlace => Cost::of::<T>().with_visits(),
            _ => Cost::of::<T>(),
        };
        match self.layout(mask.some(), cost) {
            Layout::Even => self.select_evenly(out, mask, a, b),
            Layout::Sparse => {
                out_of_line(move || self.for_each_set(mask, |at| out[at] = a.at(at, out[at])));
            }
            Layout::Runs(finder) => out_of_line(move || {
                for Stretch { start, len, bits } in finder.stretches(mask) {
                    let out = &mut out[start..][..len];
                    let (a, b) = (a.slice(start, len), b.slice(start, len));
                    match bits {
                        Bits::Clear => self.assign(out, b),
                        Bits::Set => self.assign(out, a),
                        Bits::Mixed => self.select_evenly(out, mask.slice(start, len), a, b),
                    }
                }
            }),
        }
    }

    #[inline]
    fn assign<T: Pod>(self, out: &mut [T], source: Source<'_, T>) {
        match source {
            Source::Slice(values) => out.copy_from_slice(values),
            Source::Scalar(value) => self.fill_slice(out, value),
            Source::InPlace => {}
        }
    }

    #[inline(always)]
    pub(super) fn select_evenly<T: Pod>(
        self,
        out: &mut [T],
        mask: Mask<'_>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) {
        let done = self.in_parts(
            ptr::from_ref(out),
            ((&mut *out, mask), (a, b)),
            #[inline(always)]
            move |((out, mask), (a, b))| self.set.select(out, mask, a, b),
            |(), ()| (),
        );
        if done.is_none() {
            reference::elementwise::select(out, mask, a, b);
        }
    }

    #[inline(always)]
    #[track_caller]
    fn elementwise<T: Number, O: Binary<T>, A, B>(
        self,
        mut out: impl Output<T>,
        a: impl Operand<T, A>,
        b: impl Operand<T, B>,
    ) {
        let (out, a, b) = (out.target(), a.source(), b.source());
        check_operands(a, b, out.values.len());
        let (mask, cost) = match out.mask {
            Some((mask, Unselected::Kept)) => (mask.some(), Cost::of::<T>().with_visits()),
            other => (other.map(|(mask, _)| mask), Cost::of::<T>()),
        };
        match self.layout(mask, cost) {
            Layout::Even => self.apply_evenly::<T, O>(out, a, b),
            Layout::Sparse => out_of_line(move || {
                let (out, order, mask) = (out.values, self.order(), mask.expect("it is sparse"));
                self.for_each_set(mask, |at| {
                    out[at] = O::of(a.at(at, out[at]), b.at(at, out[at]), order)
                });
            }),
            Layout::Runs(finder) => {
                out_of_line(move || self.apply_in_runs::<T, O>(out, a, b, finder))
            }
        }
    }

    #[inline(always)]
    fn apply_in_runs<T: Number, O: Binary<T>>(
        self,
        out: Target<'_, T>,
        a: Source<'_, T>,
        b: Source<'_, T>,
        finder: RunFinder,
    ) {
        let (mask, unselected) = out.mask.expect("only a mask has runs");
        for Stretch { start, len, bits } in finder.stretches(mask) {
            let values = &mut out.values[start..][..len];
            match (bits, unselected) {
                (Bits::Clear, Unselected::Kept) => {}
                (Bits::Clear, Unselected::Zeroed) => values.fill(T::zeroed()),
                _ => {
                    let mask = (bits == Bits::Mixed).then(|| (mask.slice(start, len), unselected));
                    let (a, b) = (a.slice(start, len), b.slice(start, len));
                    self.apply_evenly::<T, O>(Target { values, mask }, a, b);
                }
            }
        }
    }

    #[inline(always)]
    fn apply_evenly<T: Number, O: Binary<T>>(
        self,
        out: Target<'_, T>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) {
        // Aligning the output usually aligns the inputs too, since one allocator placed them all.
        let done = self.in_parts(
            ptr::from_ref(out.values),
            (Target { values: &mut *out.values, mask: out.mask }, (a, b)),
            #[inline(always)]
            move |(out, (a, b))| self.set.elementwise::<T, O>(out, a, b),
            |(), ()| (),
        );
        if done.is_none() {
            reference::elementwise::apply::<T, O>(out, a, b, self.order());
        }
    }
}

#[inline(always)]
#[track_caller]
fn check_operands<T: Copy>(a: Source<'_, T>, b: Source<'_, T>, len: usize) {
    a.check_len("the first operand", ("the output", len));
    b.check_len("the second operand", ("the output", len));
}
