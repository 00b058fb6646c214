//! [`Source`]: a batch's column, whose type is known only at run time.

use bytemuck::Pod;

use crate::number::kind::Kind;
use crate::operand::Column;
use crate::{Mask, Strings};

/// One of the things that a [`Runner`](crate::Runner) reads: a column, strings, a bitmap or a scalar.
/// It borrows its data, and is `Copy`.
///
/// ```
/// use opmask::{Mask, Source};
///
/// let known = Mask::new(&[0b01], 0, 2);
/// let sources = [Source::column(&[1, 2]), Source::column(known.over(&[0.5, 0.0])), Source::scalar(7u8)];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub(crate) sort: Sort,
    pub(crate) kind: Kind,
    pub(crate) len: usize,
    /// A column's elements.
    pub(crate) bytes: &'a [u8],
    /// A column's validity, or the bitmap itself.
    pub(crate) mask: Option<Mask<'a>>,
    rest: Rest<'a>,
}

/// It has no alignment, so that it shares a word with the sort and the kind.
#[derive(Clone, Copy, Debug)]
enum Rest<'a> {
    Nothing,
    Scalar([u8; 16]),
    Strings(Unaligned<'a>),
}

#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
struct Unaligned<'a>(&'a Strings<'a>);

const _: () = assert!(size_of::<Source<'_>>() <= 80);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Column,
    Bits,
    Scalar,
    Strings,
}

impl Sort {
    pub fn name(self) -> &'static str {
        match self {
            Self::Column => "a column",
            Self::Bits => "a bitmap",
            Self::Scalar => "a scalar",
            Self::Strings => "strings",
        }
    }
}

impl<'a> Source<'a> {
    /// A bitmap, for [`bits`](crate::PlanBuilder::bits) or [`lookup_bits`](crate::PlanBuilder::lookup_bits).
    #[inline]
    pub fn bits(mask: Mask<'a>) -> Self {
        let (sort, len) = (Sort::Bits, mask.len());
        Self { sort, kind: Kind::Bool, len, bytes: &[], mask: Some(mask), rest: Rest::Nothing }
    }

    /// A column of strings, with its nulls.
    #[inline]
    pub fn strings(strings: &'a Strings<'a>) -> Self {
        let (len, mask, rest) =
            (strings.len(), strings.validity(), Rest::Strings(Unaligned(strings)));
        Self { sort: Sort::Strings, kind: Kind::U8, len, bytes: &[], mask, rest }
    }

    /// Its strings, if it is of that sort.
    #[inline]
    pub(crate) fn as_strings(&self) -> Option<&'a Strings<'a>> {
        if let Rest::Strings(Unaligned(strings)) = self.rest { Some(strings) } else { None }
    }

    #[inline]
    pub(crate) fn of_column<T: Pod>(kind: Kind, Column { values, mask }: Column<'a, T>) -> Self {
        let (bytes, len) = (bytemuck::cast_slice(values), values.len());
        Self { sort: Sort::Column, kind, len, bytes, mask, rest: Rest::Nothing }
    }

    #[inline]
    pub(crate) fn of_scalar(kind: Kind, bits: u128) -> Self {
        let rest = Rest::Scalar(bits.to_ne_bytes());
        Self { sort: Sort::Scalar, kind, len: 1, bytes: &[], mask: None, rest }
    }

    /// The bits of a scalar, or of a column's first element.
    #[inline]
    pub(crate) fn first(&self) -> u128 {
        match self.rest {
            Rest::Scalar(bits) => u128::from_ne_bytes(bits),
            _ => self.bytes.get(..self.kind.size()).map_or(0, crate::number::kind::bits_of),
        }
    }

    #[inline]
    pub(crate) fn values<T: Pod>(&self) -> &'a [T] {
        bytemuck::cast_slice(self.bytes)
    }
}
