//! Bad strings and patterns.

use core::fmt;

use super::ErrorKind;

/// What is wrong with a row of a column, or with a byte of a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub position: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Negative { start: i64 },
    Falls { start: i64, end: i64 },
    PastText { end: u64, len: usize },
    NoBuffer { buffer: u32, buffers: usize },
    PastBuffer { end: u64, len: usize },
    Padding,
    Prefix,
    Escape,
}

impl Fault {
    pub fn kind(&self) -> ErrorKind {
        if self.flaw == Flaw::Escape { ErrorKind::Pattern } else { ErrorKind::Strings }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.position;
        match self.flaw {
            Flaw::Negative { start } => write!(f, "row {at} starts at a negative offset, {start}"),
            Flaw::Falls { start, end } => {
                write!(f, "the offsets of row {at} fall from {start} to {end}")
            }
            Flaw::PastText { end, len } => {
                write!(f, "row {at} reaches offset {end} of a text of {len} bytes")
            }
            Flaw::NoBuffer { buffer, buffers } => {
                write!(f, "the view of row {at} names buffer {buffer}, but there are {buffers}")
            }
            Flaw::PastBuffer { end, len } => {
                write!(f, "the view of row {at} reaches offset {end} of a buffer of {len} bytes")
            }
            Flaw::Padding => write!(f, "the view of row {at} is not padded with zeros"),
            Flaw::Prefix => write!(f, "the view of row {at} has a prefix that its text lacks"),
            Flaw::Escape => write!(f, "the `\\` at byte {at} of the pattern has nothing to escape"),
        }
    }
}
