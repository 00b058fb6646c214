//! How sums that arrive in pieces are joined: floats in one order, and integers exactly.

use alloc::vec::Vec;

use crate::error::Cause;
use crate::mask::ones;
use crate::number::kind::Kind;
use crate::{Error, Float};

/// The type that a sum of `kind` reads.
#[inline]
pub const fn addend(kind: Kind) -> Kind {
    match kind.size() {
        _ if kind.is_float() => kind.working(),
        16 => kind,
        _ => Kind::integer(8, kind.is_signed()),
    }
}

/// The type that a sum of `kind` is.
#[inline]
pub const fn sum_kind(kind: Kind) -> Kind {
    if kind.is_float() { kind.working() } else { Kind::I128 }
}

/// A sum of integers that may leave the range of an `i128`, and come back.
#[derive(Clone, Copy)]
pub struct Exact {
    low: i128,
    /// In units of 2^64.
    high: i128,
}

impl Exact {
    #[inline]
    pub fn new(sum: i128) -> Self {
        Self { low: (sum as u64).into(), high: sum >> 64 }
    }

    #[inline]
    pub fn add(&mut self, low: i128, high: i128) {
        *self = Self { low: self.low + low, high: self.high + high };
    }

    #[inline]
    pub fn total(self) -> Result<i128, Error> {
        let high =
            i64::try_from(self.high + (self.low >> 64)).or(Err(Error(Cause::SumOverflow)))?;
        Ok(i128::from(high) << 64 | i128::from(self.low as u64))
    }
}

/// Joins the sums of blocks as [`sum`](crate::Kernels::sum) does. It counts in binary: each set bit
/// of `blocks` has the sum of that many.
#[derive(Clone)]
pub struct Pairwise<T> {
    sums: [T; usize::BITS as usize],
    blocks: usize,
}

impl<T: Float> Pairwise<T> {
    #[inline]
    pub fn new() -> Self {
        Self { sums: [T::zeroed(); usize::BITS as usize], blocks: 0 }
    }

    #[inline]
    pub fn push(&mut self, sum: T) {
        let carries = self.blocks.trailing_ones() as usize;
        self.sums[carries] =
            self.sums[..carries].iter().fold(sum, |right, &left| T::plus(left, right));
        self.blocks += 1;
    }

    /// The total, after which it starts again.
    #[inline]
    pub fn take(&mut self) -> T {
        let levels = ones(core::mem::take(&mut self.blocks) as u64);
        levels.fold(T::zeroed(), |total, level| T::plus(self.sums[level], total))
    }
}

/// How often each of some totals has wrapped, upwards less downwards. A total is exact if that is
/// zero in the end.
#[derive(Clone, Default)]
pub struct Wraps(Vec<i64>);

impl Wraps {
    #[inline(always)]
    pub fn add(&mut self, totals: &mut [i128], at: usize, addend: i128) {
        let (sum, has_wrapped) = totals[at].overflowing_add(addend);
        totals[at] = sum;
        if has_wrapped {
            self.note(totals.len(), at, addend.signum() as i64);
        }
    }

    #[cold]
    fn note(&mut self, totals: usize, at: usize, direction: i64) {
        self.0.resize(totals, 0);
        self.0[at] += direction;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.0.iter().all(|&wraps| wraps == 0) { Ok(()) } else { Err(Error(Cause::SumOverflow)) }
    }
}
