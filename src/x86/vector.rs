//! What the array routines have in common: two levels, and the contract in asm/array/loops.inc.

use core::ptr;

use super::routine::{Arguments, Routine};
use crate::cpu::Level;
use crate::hint::{cold_path, out_of_line};
use crate::operand::Source;
use crate::{Kernels, Mask};

pub const CACHE_LINE: usize = 64;

/// Vectors that straddle cache lines go at half the speed. From here on, that costs more than a
/// second call.
const ALIGNING_BYTES: usize = 4096;

/// Proof that the CPU runs AVX2 or better, and that an input is long enough for its routines.
#[derive(Clone, Copy)]
pub struct Vectors(Kernels);

impl Vectors {
    /// For routines that take `len` elements of `T`.
    #[inline(always)]
    pub fn over<T>(kernels: Kernels, len: usize) -> Option<Self> {
        let fills_a_vector = len * size_of::<T>() >= 32;
        if fills_a_vector && kernels.runs(Level::Avx2) {
            return Some(Self(kernels));
        }
        cold_path();
        (len > 0 && kernels.runs(Level::Avx512)).then_some(Self(kernels))
    }

    /// The width of a vector.
    #[inline(always)]
    pub fn bytes(self) -> usize {
        if self.0.runs(Level::Avx512) { 64 } else { 32 }
    }

    /// If `values` are worth aligning, how many lie before the first cache line.
    #[inline(always)]
    pub fn before_line<T>(self, values: *const [T]) -> Option<usize> {
        if values.len() * size_of::<T>() < self.0.threshold(ALIGNING_BYTES, 384) {
            return None;
        }
        cold_path();
        let gap = values.addr().wrapping_neg() % CACHE_LINE;
        Some(gap / size_of::<T>()).filter(|&count| count > 0)
    }

    /// Covers `values` with `part(start, len, mask)`: at once, or if they are worth aligning, in two
    /// parts of which the second starts a cache line. Each part is long enough for `self`.
    ///
    /// `part` should own its routine. A reference would link the whole table that holds it.
    #[inline(always)]
    pub fn in_parts<T, R>(
        self,
        values: *const [T],
        mask: Option<Mask<'_>>,
        part: impl Fn(usize, usize, *const RawMask) -> R,
        join: impl FnOnce(R, R) -> R,
    ) -> R {
        let len = values.len();
        let Some(before) = self.before_line(values) else {
            return RawMask::with(mask, len, |mask| part(0, len, mask));
        };
        out_of_line(move || {
            let cut = before + CACHE_LINE / size_of::<T>();
            let [first, second] = [(0, cut), (cut, len - cut)].map(|(start, len)| {
                let mask = mask.map(|mask| mask.slice(start, len));
                RawMask::with(mask, len, |mask| part(start, len, mask))
            });
            join(first, second)
        })
    }
}

/// A routine at both levels.
#[derive(Clone, Copy)]
pub struct Tiered<Args> {
    pub avx2: Routine<Args>,
    pub avx512: Routine<Args>,
}

/// Declares a routine at both levels. The pieces of its name are joined as they are.
macro_rules! tiered {
    ($($piece:expr),+) => {
        $crate::x86::vector::Tiered {
            avx2: $crate::x86::routine::routine!($($piece),+, "_avx2"),
            avx512: $crate::x86::routine::routine!($($piece),+, "_avx512"),
        }
    };
}
pub(super) use tiered;

impl<Args: Arguments> Tiered<Args> {
    /// # Safety
    ///
    /// `args` must meet the routine's contract, with the length that `vectors` was made for.
    #[inline(always)]
    pub unsafe fn call(&self, vectors: Vectors, args: Args) -> u64 {
        let routine = if vectors.0.runs(Level::Avx512) { &self.avx512 } else { &self.avx2 };
        // SAFETY: `vectors` proves the level, and the caller the rest.
        unsafe { routine.call(vectors.0, args) }
    }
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
        let bytes = mask.bytes().as_ptr().wrapping_add(mask.offset() / 8);
        Self { bytes, shift: mask.offset() as u64 % 8, last: mask.last_word() }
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

    /// Its address for a call that starts at this element.
    #[inline(always)]
    pub fn at<T>(self, start: usize) -> *const u8 {
        self.address.wrapping_add(if self.is_scalar { 0 } else { start * size_of::<T>() })
    }
}

/// Declares a table of `$declare!(pieces.., type)`, for elements of 1, 2, 4 and 8 bytes.
macro_rules! by_size {
    ($declare:ident!($($piece:expr),*)) => {
        [
            $declare!($($piece,)* "u8"),
            $declare!($($piece,)* "u16"),
            $declare!($($piece,)* "u32"),
            $declare!($($piece,)* "u64"),
        ]
    };
}
pub(super) use by_size;

/// The entry for `T` in a table made by `by_size!`.
#[inline(always)]
pub fn for_size_of<T, Entry>(table: &[Entry; 4]) -> Option<&Entry> {
    let size = size_of::<T>();
    size.is_power_of_two().then(|| table.get(size.ilog2() as usize)).flatten()
}
