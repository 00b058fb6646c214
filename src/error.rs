//! Bad data.

#[cfg(feature = "alloc")]
pub(crate) mod keys;
#[cfg(feature = "alloc")]
pub(crate) mod text;

use core::fmt;

use crate::number::kind::Kind;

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
    Rank {
        source: usize,
        out: usize,
    },
    Axis {
        axis: usize,
        source: usize,
        out: usize,
    },
    ShapeOverflows {
        slice: &'static str,
    },
    ShapeMisfits {
        slice: &'static str,
        elements: usize,
        len: usize,
    },
    PartBlock {
        format: &'static str,
        width: usize,
        block: usize,
    },
    PartRow {
        format: &'static str,
        width: usize,
        row_bytes: usize,
        bytes: usize,
    },
    Index {
        position: usize,
        index: i128,
        len: usize,
    },
    NoSuchAxis {
        axis: usize,
        rank: usize,
    },
    StrideCount {
        strides: usize,
        rank: usize,
    },
    StridesReach {
        last: u128,
        len: usize,
    },
    FixedFirstAxis {
        size: usize,
    },
    /// A row of a plan has failed.
    Row {
        position: usize,
        operation: &'static &'static str,
        failure: Failure,
    },
    #[cfg(feature = "alloc")]
    Text(text::Fault),
    #[cfg(feature = "alloc")]
    Keys(keys::Fault),
    SumOverflow,
    TooManyOperations {
        limit: usize,
    },
    Count {
        side: Side,
        given: usize,
        wanted: usize,
    },
    /// A plan's source or target, by its number.
    Misfit {
        side: Side,
        number: usize,
        misfit: Misfit,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Failure {
    Overflow(Kind),
    ZeroDivisor,
    Cast(Kind),
    Index { index: i128, len: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Side {
    Source,
    Target,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Misfit {
    /// What was given, and what is wanted.
    Type([&'static str; 2], [Kind; 2]),
    Length {
        len: usize,
        wanted: usize,
    },
    Short {
        len: usize,
        wanted: usize,
    },
    ValidityBytes {
        len: usize,
        wanted: usize,
    },
    HasNulls,
    HasValidity,
    LacksValidity,
    Positions {
        rows: usize,
    },
    DeclaredTwice,
    NumberTooHigh {
        limit: usize,
    },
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
    /// A shape, an axis or a stride does not fit its slice, or another shape; or a plan is given the
    /// wrong number of sources or targets, or one of the wrong length.
    Shape,
    /// An index or a key is out of range.
    Index,
    /// The result of a checked operation, or a sum of `i128`, does not fit its type.
    Overflow,
    /// A checked division or remainder is by zero.
    ZeroDivisor,
    /// A value does not fit the type of its `checked_cast`.
    Cast,
    /// A plan is larger than can be built, or there are more positions, rows or groups than their
    /// type can number.
    Limit,
    /// A source or a target is not of the type or the sort that its plan declares, has nulls that the
    /// plan does not expect, or lacks room for them; or keys are not of their table's types.
    Type,
    /// The offsets or the view of a string do not describe its text.
    Strings,
    /// A table of keys could not get the memory to grow.
    Memory,
    /// A `LIKE` pattern ends within an escape.
    Pattern,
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
            | Cause::PartBlock { .. }
            | Cause::PartRow { .. }
            | Cause::NoSuchAxis { .. }
            | Cause::StrideCount { .. }
            | Cause::StridesReach { .. }
            | Cause::FixedFirstAxis { .. }
            | Cause::Count { .. } => ErrorKind::Shape,
            Cause::Index { .. } => ErrorKind::Index,
            Cause::Row { ref failure, .. } => match failure {
                Failure::Overflow(_) => ErrorKind::Overflow,
                Failure::ZeroDivisor => ErrorKind::ZeroDivisor,
                Failure::Cast(_) => ErrorKind::Cast,
                Failure::Index { .. } => ErrorKind::Index,
            },
            #[cfg(feature = "alloc")]
            Cause::Text(ref fault) => fault.kind(),
            #[cfg(feature = "alloc")]
            Cause::Keys(ref fault) => fault.kind(),
            Cause::SumOverflow => ErrorKind::Overflow,
            Cause::TooManyOperations { .. } => ErrorKind::Limit,
            Cause::Misfit { ref misfit, .. } => match misfit {
                Misfit::Length { .. } | Misfit::Short { .. } | Misfit::ValidityBytes { .. } => {
                    ErrorKind::Shape
                }
                Misfit::Positions { .. } | Misfit::NumberTooHigh { .. } => ErrorKind::Limit,
                _ => ErrorKind::Type,
            },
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
            Cause::Index { position, .. } | Cause::Row { position, .. } => Some(position),
            #[cfg(feature = "alloc")]
            Cause::Text(ref fault) => Some(fault.position),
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
            Cause::PartBlock { format, width, block } => {
                write!(f, "a row of {width} weights is not one or more {format} blocks of {block}")
            }
            Cause::PartRow { format, width, row_bytes, bytes } => write!(
                f,
                "{bytes} bytes are not whole rows: {width} weights in {format} take {row_bytes}"
            ),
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
            Cause::FixedFirstAxis { size } => write!(
                f,
                "cannot broadcast size {size} to a plan's first axis, which takes 1 or `Plan::LEN`"
            ),
            Cause::Row { position, operation, ref failure } => {
                match *failure {
                    Failure::Overflow(kind) => {
                        write!(f, "the result at position {position} overflows {}", kind.name())
                    }
                    Failure::ZeroDivisor => write!(f, "the divisor at position {position} is zero"),
                    Failure::Cast(kind) => {
                        write!(f, "the value at position {position} does not fit {}", kind.name())
                    }
                    Failure::Index { index, len } => {
                        Self(Cause::Index { position, index, len }).fmt(f)
                    }
                }?;
                write!(f, ", in {operation}")
            }
            #[cfg(feature = "alloc")]
            Cause::Text(ref fault) => fault.fmt(f),
            #[cfg(feature = "alloc")]
            Cause::Keys(ref fault) => fault.fmt(f),
            Cause::SumOverflow => f.write_str("a sum overflows i128"),
            Cause::Count { side, given, wanted } => {
                write!(f, "the number of {side}s is {given}, but the plan has {wanted}")
            }
            Cause::Misfit { side, number, ref misfit } => write!(f, "{side} {number} {misfit}"),
            Cause::TooManyOperations { limit } => write!(
                f,
                "a pass may have at most {limit} operations, counting those on nulls and failures"
            ),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Source { "source" } else { "target" })
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Type([given, wanted], kinds) => {
                let [of, wanted_of] = kinds.map(Kind::name);
                write!(f, "is {given} of {of}, but must be {wanted} of {wanted_of}")
            }
            Self::Length { len, wanted } => {
                write!(f, "has a length of {len}, but must have {wanted}")
            }
            Self::Short { len, wanted } => {
                write!(f, "has a length of {len}, but needs at least {wanted}")
            }
            Self::ValidityBytes { len, wanted } => {
                write!(f, "has {len} bytes of validity, but its values take {wanted}")
            }
            Self::HasNulls => f.write_str("has a mask, but is not declared nullable"),
            Self::HasValidity => f.write_str("has validity, which `update` does not take"),
            Self::LacksValidity => f.write_str("lacks validity, but its values could be null"),
            Self::Positions { rows } => {
                write!(f, "cannot hold the positions of {rows} rows as u32")
            }
            Self::DeclaredTwice => f.write_str("is already declared for another use"),
            Self::NumberTooHigh { limit } => write!(f, "is past the limit of {limit}"),
        }
    }
}

impl core::error::Error for Error {}
