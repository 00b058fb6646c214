//! [`Kernels`]: the handle that every kernel is a method of.

use core::fmt;

use crate::FloatOrder;
use crate::arch::{Set, detection};

/// A set of kernels that this CPU can run. Every kernel is a method of it.
///
/// It is one byte, and `Copy`. Every set gives the same results, so the choice affects only
/// speed. It displays as its level (`portable`, `avx2`, `avx512` or `avx512icl`), followed by `+sha`
/// if it uses the CPU's SHA-1 instructions.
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
    pub(crate) set: Set,
}

impl Kernels {
    /// Plain Rust: the definition of every result, and the set for any other CPU.
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::REFERENCE.to_string(), "portable");
    /// ```
    pub const REFERENCE: Self = Self { set: Set::PORTABLE };

    /// The fastest set that this CPU runs. The first call asks the CPU; later ones are a load.
    ///
    /// With the `std` feature, the first call also reads `OPMASK_DISABLE`: a list of `sha` and of
    /// levels, each of which takes those above it too, in any letter case, separated by commas or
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
        Self { set: detection::best() }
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
        detection::best().and_below().map(|set| Self { set })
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
        Self { set: self.set.with_order(order) }
    }

    #[inline(always)]
    pub(crate) fn order(self) -> FloatOrder {
        self.set.order()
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
        f.pad(self.set.name())
    }
}

impl fmt::Debug for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (set, order) = (self.set.name(), self.order());
        f.debug_struct("Kernels").field("set", &set).field("order", &order).finish()
    }
}
