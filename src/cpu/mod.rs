//! [`Kernels`]: the proof of what this CPU runs, and the choice of a set from its features.

pub(crate) mod features;

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::FloatOrder;
use features::Features;

/// A set of kernels that this CPU can run. Every kernel is a method of it.
///
/// It is one byte, and `Copy`. Every set gives the same results, so the choice affects only
/// speed. It displays as `portable`, `avx2` or `avx512`, followed by `+sha` if it uses SHA-NI.
///
/// ```
/// use opmask::Kernels;
///
/// let k = Kernels::detect();
/// println!("running on {k}");
/// assert_eq!(k.sum(&[1u8, 2, 255]), 258);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kernels {
    // Private to this module, because the assembly's wrappers trust it. One byte of flags stays in
    // a register, where a struct of fields would be packed and unpacked on every call.
    flags: u8,
}

const SHA: u8 = 1 << 0;
const AVX2: u8 = 1 << 1;
/// Never without `AVX2`.
const AVX512: u8 = 1 << 2;
const SET: u8 = SHA | AVX2 | AVX512;
#[cfg(feature = "cli")]
const WATCHED: u8 = 1 << 3;
/// The `FloatOrder` is in the top two bits.
const ORDER_SHIFT: u32 = 6;

/// What a routine needs: the suffix of its symbol.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Level {
    ShaNi = SHA,
    Avx2 = AVX2,
    Avx512 = AVX512,
}

impl Kernels {
    /// Plain Rust: the definition of every result, and the set for any other CPU.
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::REFERENCE.to_string(), "portable");
    /// ```
    pub const REFERENCE: Self = Self { flags: 0 };

    /// The fastest set that this CPU runs. The first call asks the CPU; later ones are a load.
    ///
    /// With the `std` feature, the first call also reads `OPMASK_DISABLE`: a list of `avx2` (which
    /// takes `avx512` with it), `avx512` and `sha`, in any letter case, separated by commas or
    /// spaces. Other names are ignored.
    ///
    /// ```
    /// use opmask::Kernels;
    ///
    /// assert_eq!(Kernels::available().last(), Some(Kernels::detect()));
    /// ```
    #[inline]
    #[must_use]
    pub fn detect() -> Self {
        const UNKNOWN: u8 = u8::MAX;
        // Threads that race here each store a set that the CPU runs, so no lock is needed.
        static BEST: AtomicU8 = AtomicU8::new(UNKNOWN);

        #[cold]
        fn first_use() -> Kernels {
            let best = Kernels::best_for(Features::of_this_cpu().less_disabled());
            BEST.store(best.flags, Relaxed);
            best
        }

        match BEST.load(Relaxed) {
            UNKNOWN => first_use(),
            flags => Self { flags },
        }
    }

    /// Every set that this CPU runs and `OPMASK_DISABLE` allows: each level without SHA-NI and
    /// with it, from [`REFERENCE`](Self::REFERENCE) up to [`detect`](Self::detect).
    ///
    /// ```
    /// for k in opmask::Kernels::available() {
    ///     assert_eq!(k.reduce_max(&[3, 9, 4]), Some(9), "{k}");
    /// }
    /// ```
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Self::detect().and_below()
    }

    /// The same set, with another rule for NaNs in `max`, `min`, their reductions and `compare`.
    ///
    /// ```
    /// use opmask::{FloatOrder, Kernels};
    ///
    /// let k = Kernels::detect().with_order(FloatOrder::PropagateNan);
    /// assert_eq!(k.argmax(&[1.0, f32::NAN, 2.0]), Some(1));
    /// ```
    #[inline]
    #[must_use]
    pub const fn with_order(self, order: FloatOrder) -> Self {
        Self { flags: self.flags & !(!0 << ORDER_SHIFT) | (order as u8) << ORDER_SHIFT }
    }

    #[inline]
    pub(crate) fn order(self) -> FloatOrder {
        match self.flags >> ORDER_SHIFT {
            0 => FloatOrder::SkipNan,
            1 => FloatOrder::PropagateNan,
            _ => FloatOrder::Total,
        }
    }

    /// Whether the set includes `level`.
    #[inline]
    pub(crate) fn runs(self, level: Level) -> bool {
        cfg!(asm_kernels) && self.flags & level as u8 != 0
    }

    fn best_for(features: Features) -> Self {
        let flag = |flag, needs| if features.contains(needs) { flag } else { 0 };
        let flags = flag(SHA, Features::FOR_SHA_NI)
            | flag(AVX2, Features::FOR_AVX2)
            | flag(AVX512, Features::FOR_AVX512);
        Self { flags }
    }

    /// `real`, or for the checker `scaled_down`: under an emulator it cannot afford long inputs.
    #[inline(always)]
    #[cfg_attr(not(feature = "cli"), expect(unused_variables))]
    pub(crate) fn threshold(self, real: usize, scaled_down: usize) -> usize {
        #[cfg(feature = "cli")]
        if self.is_watched() {
            return scaled_down;
        }
        real
    }

    /// Every set that exists. Not all of them run here, so they must not leave this module.
    fn all() -> impl Iterator<Item = Self> + Clone {
        [0, SHA, AVX2, AVX2 | SHA, AVX2 | AVX512, SET].into_iter().map(|flags| Self { flags })
    }

    fn and_below(self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |set| set.flags & !self.flags == 0)
    }

    fn name(self) -> &'static str {
        const NAMES: [[&str; 2]; 3] =
            [["portable", "portable+sha"], ["avx2", "avx2+sha"], ["avx512", "avx512+sha"]];
        let level = (self.flags & (AVX2 | AVX512)).count_ones();
        NAMES[level as usize][usize::from(self.flags & SHA)]
    }
}

/// For the checker.
#[cfg(feature = "cli")]
impl Kernels {
    /// The same set, with every call into assembly made through the checker's trampoline.
    pub(crate) fn watched(self) -> Self {
        Self { flags: self.flags | WATCHED }
    }

    #[inline]
    pub(crate) fn is_watched(self) -> bool {
        self.flags & WATCHED != 0
    }

    pub(crate) fn unavailable() -> impl Iterator<Item = &'static str> {
        Self::all().filter(|&set| Self::available().all(|k| k != set)).map(Self::name)
    }
}

/// The same as [`Kernels::detect`].
impl Default for Kernels {
    fn default() -> Self {
        Self::detect()
    }
}

impl fmt::Display for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernels").field("set", &self.name()).field("order", &self.order()).finish()
    }
}

#[cfg(test)]
mod tests;
