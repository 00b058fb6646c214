//! How sums that arrive in pieces are joined: floats in one order, and integers exactly.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::Cause;
use crate::reference::kind::Kind;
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

/// Joins the sums of blocks as [`sum`](crate::Kernels::sum) does. It counts in binary: each set bit
/// of `blocks` has the sum of that many.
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
        let mut total = T::zeroed();
        while self.blocks != 0 {
            total = T::plus(self.sums[self.blocks.trailing_zeros() as usize], total);
            self.blocks &= self.blocks - 1;
        }
        total
    }
}

/// How often each of some totals has wrapped, upwards less downwards. A total is exact if that is
/// zero in the end.
#[derive(Default)]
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
        if self.0.is_empty() {
            self.0 = vec![0; totals];
        }
        self.0[at] += direction;
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.0.iter().all(|&wraps| wraps == 0) { Ok(()) } else { Err(Error(Cause::SumOverflow)) }
    }
}
