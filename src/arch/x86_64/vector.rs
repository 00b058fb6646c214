//! The contract that array routines share, which is in asm/x86_64/array/context.inc.

use core::ptr;

use crate::Mask;
use crate::arch::levels::Level;
use crate::arch::set::Set;
use crate::hint::cold_path;
use crate::operand::Source;

/// `Some` if the set runs `avx2` or better, and its routines take `len` elements of `T`.
#[inline(always)]
pub fn long_enough<T>(set: Set, len: usize) -> Option<()> {
    let fills_a_vector = len * size_of::<T>() >= 32;
    if fills_a_vector && set.runs(Level::Avx2) {
        return Some(());
    }
    cold_path();
    (len > 0 && set.runs(Level::Avx512)).then_some(())
}

/// The byte that holds a mask's first bit, and that bit's number.
#[inline(always)]
pub fn first_bit(mask: Mask<'_>) -> (*const u8, u32) {
    (mask.bytes().as_ptr().wrapping_add(mask.offset() / 8), mask.offset() as u32 % 8)
}

/// A mask as the assembly reads it. With the last bits at hand, a loop never has to load a partial
/// word, and so never reads past the mask's bytes.
#[repr(C)]
pub struct RawMask {
    bytes: *const u8,
    shift: u64,
    last: u64,
}

impl RawMask {
    /// # Panics
    ///
    /// Unless the mask has `len` bits.
    #[inline(always)]
    pub fn new(mask: Mask<'_>, len: usize) -> Self {
        assert!(mask.len() == len);
        let (bytes, shift) = first_bit(mask);
        Self { bytes, shift: shift.into(), last: mask.last_word() }
    }

    /// Calls `f` with the mask's address, which is null if there is no mask.
    #[inline(always)]
    pub fn with<R>(mask: Option<Mask<'_>>, len: usize, f: impl FnOnce(*const Self) -> R) -> R {
        let raw = mask.map(|mask| Self::new(mask, len));
        f(raw.as_ref().map_or(ptr::null(), ptr::from_ref))
    }
}

/// An operand as the assembly reads it: `len` elements, or one scalar.
#[derive(Clone, Copy)]
pub struct RawOperand {
    pub address: *const u8,
    pub is_scalar: bool,
}

impl RawOperand {
    /// Valid while `source` is. `own` is what `InPlace` stands for.
    ///
    /// # Panics
    ///
    /// If `source` is a slice of another length than `own`.
    #[inline(always)]
    pub fn new<T>(source: &Source<'_, T>, own: *const [T]) -> Self {
        let (address, is_scalar) = match source {
            Source::Slice(values) => {
                assert!(values.len() == own.len());
                (values.as_ptr(), false)
            }
            Source::Scalar(value) => (ptr::from_ref(value), true),
            Source::InPlace => (own.cast(), false),
        };
        Self { address: address.cast(), is_scalar }
    }
}
