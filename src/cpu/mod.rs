//! [`Kernels`]: the proof of what this CPU runs, and the choice of a set from its features.

pub(crate) mod features;

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::FloatOrder;
use features::Features;

/// A set of kernels that this CPU can run. Every kernel is a method of it.
///
/// It is a few bytes, and `Copy`. Every set gives the same results, so the choice affects only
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
    // Private to this module: the assembly's wrappers trust `level` and `sha`.
    level: Level,
    sha: bool,
    order: FloatOrder,
    #[cfg(feature = "cli")]
    watched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Level {
    Portable,
    Avx2,
    Avx512,
}

impl Level {
    const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];
}

impl Kernels {
    /// Plain Rust: the definition of every result, and the set for any other CPU.
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::REFERENCE.to_string(), "portable");
    /// ```
    pub const REFERENCE: Self = Self {
        level: Level::Portable,
        sha: false,
        order: FloatOrder::SkipNan,
        #[cfg(feature = "cli")]
        watched: false,
    };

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
            BEST.store(best.level as u8 * 2 + u8::from(best.sha), Relaxed);
            best
        }

        match BEST.load(Relaxed) {
            UNKNOWN => first_use(),
            number => Self::numbered(number),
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
        Self { order, ..self }
    }

    #[inline]
    pub(crate) fn order(self) -> FloatOrder {
        self.order
    }

    #[inline]
    pub(crate) fn level(self) -> Level {
        if cfg!(asm_kernels) { self.level } else { Level::Portable }
    }

    #[inline]
    pub(crate) fn has_sha_ni(self) -> bool {
        cfg!(asm_kernels) && self.sha
    }

    fn best_for(features: Features) -> Self {
        let level = if features.contains(Features::FOR_AVX512) {
            Level::Avx512
        } else if features.contains(Features::FOR_AVX2) {
            Level::Avx2
        } else {
            Level::Portable
        };
        Self { level, sha: features.contains(Features::FOR_SHA_NI), ..Self::REFERENCE }
    }

    #[inline]
    fn numbered(number: u8) -> Self {
        Self { level: Level::ALL[usize::from(number / 2)], sha: number % 2 == 1, ..Self::REFERENCE }
    }

    /// Every set that exists. Not all of them run here, so they must not leave this module.
    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Level::ALL.len() as u8 * 2).map(Self::numbered)
    }

    fn and_below(self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |set| set.level <= self.level && set.sha <= self.sha)
    }

    fn name(self) -> &'static str {
        const NAMES: [[&str; 2]; 3] =
            [["portable", "portable+sha"], ["avx2", "avx2+sha"], ["avx512", "avx512+sha"]];
        NAMES[self.level as usize][usize::from(self.sha)]
    }
}

/// For the checker.
#[cfg(feature = "cli")]
impl Kernels {
    /// The same set, with every call into assembly made through the checker's trampoline.
    pub(crate) fn watched(self) -> Self {
        Self { watched: true, ..self }
    }

    #[inline]
    pub(crate) fn is_watched(self) -> bool {
        self.watched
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
        f.debug_struct("Kernels").field("set", &self.name()).field("order", &self.order).finish()
    }
}

#[cfg(test)]
mod tests;
