//! Bad data.

use core::fmt;

/// Data that was refused. Its message names the cause. A kernel that returns one has written nothing.
///
/// ```
/// let error = opmask::Kernels::detect().gather(&mut [0; 2], &[10, 20], &[1u32, 7]).unwrap_err();
/// assert_eq!(error.to_string(), "index 7 at position 1 is out of range for a length of 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "some are a pass's"))]
pub(crate) enum Cause {
    Rank { source: usize, out: usize },
    Axis { axis: usize, source: usize, out: usize },
    ShapeOverflows { slice: &'static str },
    ShapeMisfits { slice: &'static str, elements: usize, len: usize },
    Index { position: usize, index: i128, len: usize },
    NoSuchAxis { axis: usize, rank: usize },
    StrideCount { strides: usize, rank: usize },
    StridesReach { last: u128, len: usize },
    Overflow { position: usize, of: &'static str },
    SumOverflow,
    ZeroDivisor { position: usize },
    Cast { position: usize, to: &'static str },
    TooManyOperations { limit: usize },
}

/// Why data was refused.
///
/// ```
/// use opmask::{ErrorKind, Kernels};
///
/// let error = Kernels::detect().broadcast(&mut [0; 3], &[3], &[1, 2], &[2]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Shape);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A shape, an axis or a stride does not fit its slice, or another shape.
    Shape,
    /// An index or a key is out of range.
    Index,
    /// The result of a checked operation, or a sum of `i128`, does not fit its type.
    Overflow,
    /// A checked division or remainder is by zero.
    ZeroDivisor,
    /// A value does not fit the type of its `checked_cast`.
    Cast,
    /// A pass has more operations than can be planned.
    Limit,
}

impl Error {
    /// The cause, for a program to act on.
    ///
    /// ```
    /// let error = opmask::Kernels::detect().gather(&mut [0], &[10], &[7u32]).unwrap_err();
    /// assert_eq!(error.kind(), opmask::ErrorKind::Index);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::Rank { .. }
            | Cause::Axis { .. }
            | Cause::ShapeOverflows { .. }
            | Cause::ShapeMisfits { .. }
            | Cause::NoSuchAxis { .. }
            | Cause::StrideCount { .. }
            | Cause::StridesReach { .. } => ErrorKind::Shape,
            Cause::Index { .. } => ErrorKind::Index,
            Cause::Overflow { .. } | Cause::SumOverflow => ErrorKind::Overflow,
            Cause::ZeroDivisor { .. } => ErrorKind::ZeroDivisor,
            Cause::Cast { .. } => ErrorKind::Cast,
            Cause::TooManyOperations { .. } => ErrorKind::Limit,
        }
    }

    /// The first position that is at fault, if the cause has one.
    ///
    /// ```
    /// let error = opmask::Kernels::detect().gather(&mut [0; 2], &[10], &[0u32, 7]).unwrap_err();
    /// assert_eq!(error.position(), Some(1));
    /// ```
    pub fn position(&self) -> Option<usize> {
        match self.0 {
            Cause::Index { position, .. }
            | Cause::Overflow { position, .. }
            | Cause::ZeroDivisor { position }
            | Cause::Cast { position, .. } => Some(position),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Rank { source, out } => {
                write!(f, "cannot broadcast a source of {source} axes to an output of {out}")
            }
            Cause::Axis { axis, source, out } => {
                write!(
                    f,
                    "cannot broadcast size {source} to size {out} on the output's axis {axis}"
                )
            }
            Cause::ShapeOverflows { slice } => {
                write!(f, "the {slice}'s shape has more elements than a usize can count")
            }
            Cause::ShapeMisfits { slice, elements, len } => {
                write!(f, "the {slice}'s shape has {elements} elements, but its slice has {len}")
            }
            Cause::Index { position, index, len } => {
                write!(
                    f,
                    "index {index} at position {position} is out of range for a length of {len}"
                )
            }
            Cause::NoSuchAxis { axis, rank } => {
                write!(f, "there is no axis {axis} in a pass of {rank} axes")
            }
            Cause::StrideCount { strides, rank } => {
                write!(f, "there are {strides} strides for a pass of {rank} axes")
            }
            Cause::StridesReach { last, len } => {
                write!(f, "the strides reach index {last} of a slice whose length is {len}")
            }
            Cause::Overflow { position, of } => {
                write!(f, "the result at position {position} overflows {of}")
            }
            Cause::SumOverflow => f.write_str("a sum overflows i128"),
            Cause::ZeroDivisor { position } => {
                write!(f, "the divisor at position {position} is zero")
            }
            Cause::Cast { position, to } => {
                write!(f, "the value at position {position} does not fit {to}")
            }
            Cause::TooManyOperations { limit } => write!(
                f,
                "a pass may have at most {limit} operations, counting those on nulls and failures"
            ),
        }
    }
}

impl core::error::Error for Error {}
