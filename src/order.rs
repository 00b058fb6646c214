//! How values are ranked and compared.

/// What a NaN does in `max`, `min`, `reduce_max`, `reduce_min`, `argmax` and `argmin`.
///
/// In every order, `max` prefers +0 to -0, and `min` -0 to +0. Integers ignore the order.
///
/// ```
/// use opmask::{FloatOrder, Kernels};
///
/// let values = [1.0, -f64::NAN, 2.0];
/// let argmax = |order| Kernels::detect().with_order(order).argmax(&values);
/// assert_eq!(argmax(FloatOrder::SkipNan), Some(2));
/// assert_eq!(argmax(FloatOrder::PropagateNan), Some(1));
/// assert_eq!(argmax(FloatOrder::Total), Some(2)); // a negative NaN is below everything
/// assert_eq!(argmax(FloatOrder::Sql), Some(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatOrder {
    /// A NaN loses, so the result is NaN only if every value is. [`f64::max`], Polars and NumPy's
    /// `fmax` treat NaNs so, but may return either zero.
    #[default]
    SkipNan,
    /// A NaN wins, as in NumPy's `maximum`.
    PropagateNan,
    /// The order of [`f64::total_cmp`], as in Arrow. It also governs
    /// [`compare`](crate::Kernels::compare), where the two above follow IEEE 754.
    Total,
    /// As in PostgreSQL, Spark and DuckDB: NaNs are equal to each other and greater than all else.
    /// The zeros are equal in [`compare`](crate::Kernels::compare), and tie in `argmax` and `argmin`.
    Sql,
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
