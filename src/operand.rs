//! What kernels accept as inputs and outputs, and the plain forms that those resolve to.
//!
//! Each argument is resolved once, so an `AsRef` that changes its answer cannot undo a check.

use bytemuck::Pod;

use crate::Mask;
pub(crate) use resolved::{Column, Live, Source, Target, Unselected};

/// As an operand, the output's own values before the call.
///
/// ```
/// use opmask::{InPlace, Kernels};
///
/// let mut values = [1, 2, 3];
/// Kernels::detect().sub(&mut values, 10, InPlace);
/// assert_eq!(values, [9, 8, 7]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct InPlace;

/// An input under a mask, made by [`Mask::over`] or [`Masked::optional`].
#[derive(Clone, Copy, Debug)]
pub struct Masked<'a, T> {
    values: &'a [T],
    mask: Option<Mask<'a>>,
}

impl<'a, T> Masked<'a, T> {
    /// An input under a mask if there is one, and all live if not: Arrow leaves the bitmap out when
    /// a column has no nulls.
    ///
    /// # Panics
    ///
    /// If `values` and the mask differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask, Masked};
    ///
    /// let sum = |valid| Kernels::detect().sum(Masked::optional(&[1, 20], valid));
    /// assert_eq!((sum(None), sum(Some(Mask::new(&[0b10], 0, 2)))), (21, 20));
    /// ```
    #[inline]
    #[track_caller]
    pub fn optional<S: AsRef<[T]> + ?Sized>(values: &'a S, mask: Option<Mask<'a>>) -> Self {
        let values = values.as_ref();
        mask.map_or(Self { values, mask: None }, |mask| Self::new(values, mask))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn new(values: &'a [T], mask: Mask<'a>) -> Self {
        same_len(("the mask", mask.len()), ("the values", values.len()));
        Self { values, mask: mask.some() }
    }

    #[inline(always)]
    #[allow(dead_code)]
    pub(crate) fn into_column(self) -> Column<'a, T> {
        Column { values: self.values, mask: self.mask }
    }
}

/// An output under a mask, made by [`Mask::merge`] or [`Mask::zero`].
#[derive(Debug)]
pub struct MaskedMut<'a, T> {
    values: &'a mut [T],
    mask: Mask<'a>,
    unselected: Unselected,
}

impl<'a, T> MaskedMut<'a, T> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(values: &'a mut [T], mask: Mask<'a>, unselected: Unselected) -> Self {
        same_len(("the mask", mask.len()), ("the output", values.len()));
        Self { values, mask, unselected }
    }
}

impl<'a> Mask<'a> {
    /// An input of which only the live values count.
    ///
    /// # Panics
    ///
    /// If `values` and the mask differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let valid = Mask::new(&[0b011], 0, 3);
    /// assert_eq!(Kernels::detect().reduce_max(valid.over(&[1, 2, 3])), Some(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn over<T, S: AsRef<[T]> + ?Sized>(self, values: &'a S) -> Masked<'a, T> {
        Masked::new(values.as_ref(), self)
    }

    /// An output that keeps its old values where the mask is clear.
    ///
    /// # Panics
    ///
    /// If `out` and the mask differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [9, 9, 9];
    /// Kernels::detect().add(Mask::new(&[0b101], 0, 3).merge(&mut out), &[1, 2, 3], 1);
    /// assert_eq!(out, [2, 9, 4]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn merge<T, S: AsMut<[T]> + ?Sized>(self, out: &'a mut S) -> MaskedMut<'a, T> {
        MaskedMut::new(out.as_mut(), self, Unselected::Kept)
    }

    /// An output that gets zeros where the mask is clear.
    ///
    /// # Panics
    ///
    /// If `out` and the mask differ in length.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let mut out = [9, 9, 9];
    /// Kernels::detect().add(Mask::new(&[0b101], 0, 3).zero(&mut out), &[1, 2, 3], 1);
    /// assert_eq!(out, [2, 0, 4]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn zero<T, S: AsMut<[T]> + ?Sized>(self, out: &'a mut S) -> MaskedMut<'a, T> {
        MaskedMut::new(out.as_mut(), self, Unselected::Zeroed)
    }
}

/// Where an elementwise kernel writes: `&mut S` for any `S: AsMut<[T]>`, or a [`MaskedMut`].
///
/// ```
/// use opmask::{Kernels, Output};
///
/// fn clear(out: impl Output<f32>) {
///     Kernels::detect().fill(out, 0.0);
/// }
/// clear(&mut vec![1.0; 4]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an output of `{T}`",
    note = "an output is `&mut` of a slice, array or `Vec`, or `mask.merge(..)` or `mask.zero(..)`"
)]
pub trait Output<T>: resolved::ToTarget<T> {}

/// An input column: `&S` for any `S: AsRef<[T]>`, or a [`Masked`].
///
/// ```
/// use opmask::{Kernels, Values};
///
/// fn range(values: impl Values<i32> + Copy) -> Option<i32> {
///     let k = Kernels::detect();
///     Some(k.reduce_max(values)? - k.reduce_min(values)?)
/// }
/// assert_eq!(range(&[3, 8, 5]), Some(5));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a column of `{T}`",
    note = "a column is `&` of a slice, array or `Vec`, or `mask.over(..)`"
)]
pub trait Values<T>: resolved::ToColumn<T> {}

/// An input of an elementwise kernel: `&S` for any `S: AsRef<[T]>`, a scalar `T`, or [`InPlace`].
///
/// `Kind` only keeps those three apart, and is always inferred.
///
/// ```
/// use opmask::{InPlace, Kernels, Operand};
///
/// fn scale<Kind>(values: &mut [f32], by: impl Operand<f32, Kind>) {
///     Kernels::detect().mul(values, InPlace, by);
/// }
/// scale(&mut [1.0, 2.0], 0.5);
/// scale(&mut [1.0, 2.0], &[3.0, 4.0]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an operand of `{T}`",
    note = "an operand is `&` of a slice, array or `Vec`, a scalar, or `InPlace`; a mask goes on the output"
)]
pub trait Operand<T, Kind>: resolved::ToSource<T, Kind> {}

/// Any [`Values`], or a scalar `T` that stands for every position.
///
/// `Kind` only keeps the two apart, and is always inferred.
///
/// ```
/// use opmask::{Cmp, Kernels, ValuesOrScalar};
///
/// fn count_above<Kind>(values: &[u8; 3], limit: impl ValuesOrScalar<u8, Kind>) -> usize {
///     let k = Kernels::detect();
///     k.count(k.compare(&mut [0], values, Cmp::Gt, limit))
/// }
/// assert_eq!(count_above(&[1, 5, 9], 4), 2);
/// assert_eq!(count_above(&[1, 5, 9], &[0, 0, 0]), 3);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a column of `{T}` nor one `{T}`",
    note = "a column is `&` of a slice, array or `Vec`, or `mask.over(..)`"
)]
pub trait ValuesOrScalar<T, Kind>: resolved::ToMaskedSource<T, Kind> {}

#[diagnostic::do_not_recommend]
impl<T, A: resolved::ToTarget<T>> Output<T> for A {}
#[diagnostic::do_not_recommend]
impl<T, A: resolved::ToColumn<T>> Values<T> for A {}
#[diagnostic::do_not_recommend]
impl<T, Kind, A: resolved::ToSource<T, Kind>> Operand<T, Kind> for A {}
#[diagnostic::do_not_recommend]
impl<T, Kind, A: resolved::ToMaskedSource<T, Kind>> ValuesOrScalar<T, Kind> for A {}

/// Panics, with both names and both lengths, unless the lengths are equal.
#[inline]
#[track_caller]
pub(crate) fn same_len(a: (&str, usize), b: (&str, usize)) {
    #[cold]
    #[track_caller]
    fn differ(a: &str, a_len: usize, b: &str, b_len: usize) -> ! {
        panic!("the length of {a} ({a_len}) does not match the length of {b} ({b_len})")
    }

    if a.1 != b.1 {
        differ(a.0, a.1, b.0, b.1);
    }
}

/// Other crates cannot name these, which seals the traits above.
mod resolved {
    use super::{InPlace, Mask, Masked, MaskedMut, Pod, same_len};
    use crate::mask::ones;
    use crate::runs::{Bits, RunFinder, Stretch};

    /// What a masked output holds where its mask is clear.
    #[derive(Clone, Copy, Debug)]
    pub enum Unselected {
        Kept,
        Zeroed,
    }

    /// An output.
    pub struct Target<'a, T> {
        pub(crate) values: &'a mut [T],
        pub(crate) mask: Option<(Mask<'a>, Unselected)>,
    }

    /// An input column.
    #[derive(Clone, Copy)]
    pub struct Column<'a, T> {
        pub(crate) values: &'a [T],
        pub(crate) mask: Option<Mask<'a>>,
    }

    /// A column, and a way to visit it.
    pub trait Live<T>: Copy {
        fn as_column(&self) -> Column<'_, T>;

        /// Calls `visit` with each live value and its position, first to last.
        fn for_each_live(self, visit: impl FnMut(usize, T));
    }

    impl<T: Copy> Live<T> for Column<'_, T> {
        #[inline(always)]
        fn as_column(&self) -> Column<'_, T> {
            *self
        }

        #[inline(always)]
        fn for_each_live(self, mut visit: impl FnMut(usize, T)) {
            let Some(mask) = self.mask else {
                return self.values.iter().enumerate().for_each(|(i, &value)| visit(i, value));
            };
            for index in 0..mask.len().div_ceil(64) {
                let is_whole = index < mask.len() / 64;
                let word = if is_whole { mask.whole_word(index) } else { mask.word(index) };
                ones(word).map(|bit| 64 * index + bit).for_each(|i| visit(i, self.values[i]));
            }
        }
    }

    impl<'a, T: Copy> Column<'a, T> {
        /// Up to `len` positions from `start`.
        #[inline(always)]
        pub(crate) fn slice(self, start: usize, len: usize) -> Self {
            let values = &self.values[start..];
            let values = &values[..len.min(values.len())];
            Self { values, mask: self.mask.map(|mask| mask.clipped(start, len)) }
        }

        /// The same bits as another type of the same size and alignment.
        #[inline(always)]
        pub(crate) fn cast<U: Pod>(self) -> Column<'a, U>
        where
            T: Pod,
        {
            assert!(size_of::<T>() == size_of::<U>());
            Column { values: bytemuck::cast_slice(self.values), mask: self.mask }
        }

        /// Consecutive pieces of `len` positions, each with its start.
        #[inline]
        pub(crate) fn blocks(self, len: usize) -> impl Iterator<Item = (usize, Self)> {
            (0..self.values.len().div_ceil(len)).map(move |i| (i * len, self.slice(i * len, len)))
        }

        /// The parts that hold every live value, each with its start. A run of them has no mask.
        #[inline]
        pub(crate) fn live_parts(self, finder: RunFinder) -> impl Iterator<Item = (usize, Self)> {
            let mut stretches = finder.stretches(self.mask.expect("only a mask has runs"));
            core::iter::from_fn(move || {
                let Stretch { start, len, bits } = stretches.find(|s| s.bits != Bits::Clear)?;
                let Self { values, mask } = self.slice(start, len);
                Some((start, Self { values, mask: mask.filter(|_| bits == Bits::Mixed) }))
            })
        }

        #[inline(always)]
        pub(crate) fn first_live(self) -> Option<(usize, T)> {
            let position = self.mask.map_or(Some(0), Mask::first_set)?;
            Some((position, *self.values.get(position)?))
        }

        /// The first live value that `is_wanted`, and its position.
        pub(crate) fn find_live(self, is_wanted: impl Fn(T) -> bool) -> Option<(usize, T)> {
            self.blocks(64).find_map(|(start, block)| {
                let word = block.mask.map_or(!0, |mask| mask.word(0));
                let mut values = block.values.iter().copied().enumerate();
                let found = values.find(|&(i, value)| word >> i & 1 == 1 && is_wanted(value));
                found.map(|(i, value)| (start + i, value))
            })
        }
    }

    /// An operand.
    #[derive(Clone, Copy)]
    pub enum Source<'a, T> {
        Slice(&'a [T]),
        Scalar(T),
        InPlace,
    }

    impl<T: Copy> Source<'_, T> {
        /// The value at `position`, where the output holds `old`.
        #[inline(always)]
        pub(crate) fn at(self, position: usize, old: T) -> T {
            match self {
                Self::Slice(values) => values[position],
                Self::Scalar(value) => value,
                Self::InPlace => old,
            }
        }

        /// Each form is built anew. A copy of its bytes would wait for the narrower stores that made them.
        #[inline(always)]
        pub(crate) fn slice(self, start: usize, len: usize) -> Self {
            match self {
                Self::Slice(values) => Self::Slice(&values[start..][..len]),
                Self::Scalar(value) => Self::Scalar(value),
                Self::InPlace => Self::InPlace,
            }
        }

        #[inline(always)]
        #[track_caller]
        pub(crate) fn check_len(self, name: &str, other: (&str, usize)) {
            if let Self::Slice(values) = self {
                same_len((name, values.len()), other);
            }
        }
    }

    pub enum SliceKind {}
    pub enum ScalarKind {}

    pub trait ToTarget<T> {
        fn target(&mut self) -> Target<'_, T>;
    }

    impl<T, S: AsMut<[T]> + ?Sized> ToTarget<T> for &mut S {
        #[inline(always)]
        fn target(&mut self) -> Target<'_, T> {
            Target { values: (**self).as_mut(), mask: None }
        }
    }

    impl<T> ToTarget<T> for MaskedMut<'_, T> {
        #[inline(always)]
        fn target(&mut self) -> Target<'_, T> {
            Target { values: self.values, mask: self.mask.some().zip(Some(self.unselected)) }
        }
    }

    pub trait ToColumn<T> {
        fn column(&self) -> Column<'_, T>;
    }

    impl<T, S: AsRef<[T]> + ?Sized> ToColumn<T> for &S {
        #[inline(always)]
        fn column(&self) -> Column<'_, T> {
            Column { values: (**self).as_ref(), mask: None }
        }
    }

    impl<T> ToColumn<T> for Masked<'_, T> {
        #[inline(always)]
        fn column(&self) -> Column<'_, T> {
            Column { values: self.values, mask: self.mask }
        }
    }

    pub trait ToSource<T, Kind> {
        fn source(&self) -> Source<'_, T>;
    }

    impl<T, S: AsRef<[T]> + ?Sized> ToSource<T, SliceKind> for &S {
        #[inline(always)]
        fn source(&self) -> Source<'_, T> {
            Source::Slice((**self).as_ref())
        }
    }

    impl<T: Pod> ToSource<T, ScalarKind> for T {
        #[inline(always)]
        fn source(&self) -> Source<'_, T> {
            Source::Scalar(*self)
        }
    }

    impl<T> ToSource<T, InPlace> for InPlace {
        #[inline(always)]
        fn source(&self) -> Source<'_, T> {
            Source::InPlace
        }
    }

    /// The source is never `InPlace`.
    pub trait ToMaskedSource<T, Kind> {
        fn masked_source(&self) -> (Source<'_, T>, Option<Mask<'_>>);
    }

    impl<T, A: ToColumn<T>> ToMaskedSource<T, SliceKind> for A {
        #[inline(always)]
        fn masked_source(&self) -> (Source<'_, T>, Option<Mask<'_>>) {
            let Column { values, mask } = self.column();
            (Source::Slice(values), mask)
        }
    }

    impl<T: Pod> ToMaskedSource<T, ScalarKind> for T {
        #[inline(always)]
        fn masked_source(&self) -> (Source<'_, T>, Option<Mask<'_>>) {
            (Source::Scalar(*self), None)
        }
    }

    /// The checker picks its arguments' forms at run time, so that each kernel is compiled once.
    #[cfg(feature = "cli")]
    mod chosen_at_run_time {
        use super::*;

        pub enum AnyKind {}

        impl<T> ToTarget<T> for Target<'_, T> {
            fn target(&mut self) -> Target<'_, T> {
                Target { values: self.values, mask: self.mask }
            }
        }

        impl<T: Copy> ToColumn<T> for Column<'_, T> {
            fn column(&self) -> Column<'_, T> {
                *self
            }
        }

        impl<T: Copy> ToSource<T, AnyKind> for Source<'_, T> {
            fn source(&self) -> Source<'_, T> {
                *self
            }
        }

        impl<T: Copy> ToMaskedSource<T, AnyKind> for (Source<'_, T>, Option<Mask<'_>>) {
            fn masked_source(&self) -> (Source<'_, T>, Option<Mask<'_>>) {
                *self
            }
        }
    }
}
