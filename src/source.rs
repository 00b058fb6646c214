//! [`Source`]: a batch's column, whose type is known only at run time.

use bytemuck::Pod;

use crate::Mask;
use crate::number::kind::Kind;
use crate::operand::Column;

/// One of the things that a [`Runner`](crate::Runner) reads: a column, a bitmap or a scalar. It borrows
/// its data, and is `Copy`.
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
    scalar: [u64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Column,
    Bits,
    Scalar,
}

impl Sort {
    pub fn name(self) -> &'static str {
        match self {
            Self::Column => "a column",
            Self::Bits => "a bitmap",
            Self::Scalar => "a scalar",
        }
    }
}

impl<'a> Source<'a> {
    /// A bitmap, for [`bits`](crate::PlanBuilder::bits) or [`lookup_bits`](crate::PlanBuilder::lookup_bits).
    #[inline]
    pub fn bits(mask: Mask<'a>) -> Self {
        let (sort, len) = (Sort::Bits, mask.len());
        Self { sort, kind: Kind::Bool, len, bytes: &[], mask: Some(mask), scalar: [0; 2] }
    }

    #[inline]
    pub(crate) fn of_column<T: Pod>(kind: Kind, Column { values, mask }: Column<'a, T>) -> Self {
        let (bytes, len) = (bytemuck::cast_slice(values), values.len());
        Self { sort: Sort::Column, kind, len, bytes, mask, scalar: [0; 2] }
    }

    #[inline]
    pub(crate) fn of_scalar(kind: Kind, bits: u128) -> Self {
        let scalar = [bits as u64, (bits >> 64) as u64];
        Self { sort: Sort::Scalar, kind, len: 1, bytes: &[], mask: None, scalar }
    }

    /// The bits of a scalar, or of a column's first element.
    #[inline]
    pub(crate) fn first(&self) -> u128 {
        match self.bytes.get(..self.kind.size()) {
            Some(element) => crate::number::kind::bits_of(element),
            None => u128::from(self.scalar[0]) | u128::from(self.scalar[1]) << 64,
        }
    }

    #[inline]
    pub(crate) fn values<T: Pod>(&self) -> &'a [T] {
        bytemuck::cast_slice(self.bytes)
    }
}
