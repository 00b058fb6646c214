//! Outputs that are not initialised.

use core::mem::MaybeUninit;

pub(crate) use resolved::Slots;

/// Memory for [`filter_into`](crate::Kernels::filter_into) and
/// [`gather_into`](crate::Kernels::gather_into) to initialise: a slice or an array of
/// [`MaybeUninit`], or the spare capacity of a `Vec`, which then grows by what was written.
///
/// Kernels never allocate, so reserve that capacity first.
///
/// ```
/// use opmask::{Kernels, Spare};
///
/// fn reversed(out: &mut impl Spare<i32>) -> &mut [i32] {
///     Kernels::detect().gather_into(out, &[5, 6], &[1u8, 0]).unwrap()
/// }
/// assert_eq!(reversed(&mut [std::mem::MaybeUninit::uninit(); 2]), [6, 5]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not spare memory for `{T}`",
    note = "spare memory is a `Vec`, or a slice or array of `MaybeUninit`"
)]
pub trait Spare<T>: resolved::ToSlots<T> {}

#[diagnostic::do_not_recommend]
impl<T, S: resolved::ToSlots<T> + ?Sized> Spare<T> for S {}

/// Other crates cannot name these, which seals the trait above.
mod resolved {
    use super::MaybeUninit;

    pub enum Slots<'a, T> {
        Slice(&'a mut [MaybeUninit<T>]),
        #[cfg(feature = "alloc")]
        Vec(&'a mut alloc::vec::Vec<T>),
    }

    pub trait ToSlots<T> {
        fn slots(&mut self) -> Slots<'_, T>;
    }

    impl<T> ToSlots<T> for [MaybeUninit<T>] {
        #[inline(always)]
        fn slots(&mut self) -> Slots<'_, T> {
            Slots::Slice(self)
        }
    }

    impl<T, const N: usize> ToSlots<T> for [MaybeUninit<T>; N] {
        #[inline(always)]
        fn slots(&mut self) -> Slots<'_, T> {
            Slots::Slice(self)
        }
    }

    #[cfg(feature = "alloc")]
    impl<T> ToSlots<T> for alloc::vec::Vec<T> {
        #[inline(always)]
        fn slots(&mut self) -> Slots<'_, T> {
            Slots::Vec(self)
        }
    }
}
