//! Bad data.

use core::fmt;

/// Data that a kernel refused. Its message names the cause, and nothing was written.
///
/// ```
/// let error = opmask::Kernels::detect().gather(&mut [0; 2], &[10, 20], &[1u32, 7]).unwrap_err();
/// assert_eq!(error.to_string(), "index 7 at position 1 is out of range for a length of 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Rank { source: usize, out: usize },
    Axis { axis: usize, source: usize, out: usize },
    ShapeOverflows { slice: &'static str },
    ShapeMisfits { slice: &'static str, elements: usize, len: usize },
    Index { position: usize, index: i128, len: usize },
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
    /// A shape does not fit its slice, or another shape.
    Shape,
    /// An index or a key is out of range.
    Index,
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
            | Cause::ShapeMisfits { .. } => ErrorKind::Shape,
            Cause::Index { .. } => ErrorKind::Index,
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
            Cause::Index { position, .. } => Some(position),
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
        }
    }
}

impl core::error::Error for Error {}
