//! Keys that were refused.

use core::fmt;

use super::{Cause, Error, ErrorKind};

/// None is of one row, so none has a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoColumns,
    NotAColumn { column: usize, sort: &'static str },
    Length { column: usize, len: usize, wanted: usize },
    Output { name: &'static str, len: usize, wanted: usize },
    Columns { given: usize, wanted: usize },
    Type { column: usize, given: &'static str, wanted: &'static str },
    TooMany { things: &'static str, limit: usize },
    Memory { bytes: usize },
}

impl Fault {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::NoColumns | Self::Length { .. } | Self::Output { .. } => ErrorKind::Shape,
            Self::NotAColumn { .. } | Self::Columns { .. } | Self::Type { .. } => ErrorKind::Type,
            Self::TooMany { .. } => ErrorKind::Limit,
            Self::Memory { .. } => ErrorKind::Memory,
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self(Cause::Keys(fault))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoColumns => f.write_str("a key needs at least one column"),
            Self::NotAColumn { column, sort } => {
                write!(f, "key column {column} is {sort}, but must be a column or strings")
            }
            Self::Length { column, len, wanted } => {
                write!(f, "key column {column} has {len} rows, but column 0 has {wanted}")
            }
            Self::Output { name, len, wanted } => {
                write!(f, "`{name}` has a length of {len}, but the keys need {wanted}")
            }
            Self::Columns { given, wanted } => {
                write!(f, "the number of key columns is {given}, but the first batch had {wanted}")
            }
            Self::Type { column, given, wanted } => {
                write!(
                    f,
                    "key column {column} is of {given}, but the first batch's was of {wanted}"
                )
            }
            Self::TooMany { things, limit } => write!(f, "there are more than {limit} {things}"),
            Self::Memory { bytes } => write!(f, "could not allocate {bytes} bytes for a table"),
        }
    }
}
