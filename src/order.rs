//! How values are ranked and compared.

/// What a NaN does in `max`, `min`, `reduce_max`, `reduce_min`, `argmax` and `argmin`.
///
/// In all three orders -0 is below +0. Integers ignore the order.
///
/// ```
/// use opmask::{FloatOrder, Kernels};
///
/// let values = [1.0, -f64::NAN, 2.0];
/// let argmax = |order| Kernels::detect().with_order(order).argmax(&values);
/// assert_eq!(argmax(FloatOrder::SkipNan), Some(2));
/// assert_eq!(argmax(FloatOrder::PropagateNan), Some(1));
/// assert_eq!(argmax(FloatOrder::Total), Some(2)); // a negative NaN is below everything
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatOrder {
    /// A NaN loses, so the result is NaN only if every value is. As in [`f64::max`], Polars and
    /// NumPy's `fmax`.
    #[default]
    SkipNan,
    /// A NaN wins, as in NumPy's `maximum`.
    PropagateNan,
    /// The order of [`f64::total_cmp`], as in Arrow. It also governs
    /// [`compare`](crate::Kernels::compare), which otherwise follows IEEE 754.
    Total,
}

/// A predicate for [`compare`](crate::Kernels::compare).
///
/// ```
/// use opmask::{Cmp, Kernels};
///
/// let mut bits = [0];
/// Kernels::detect().compare(&mut bits, &[1, 2, 3], Cmp::Ge, 2);
/// assert_eq!(bits, [0b110]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cmp {
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `<`
    Lt,
    /// `<=`
    Le,
    /// `>`
    Gt,
    /// `>=`
    Ge,
}
