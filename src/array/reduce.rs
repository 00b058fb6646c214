//! The greatest and least values, and where they are.

use core::iter;

use super::layout::Layout;
use crate::arch::ArrayRoutines;
use crate::hint::out_of_line;
use crate::operand::Column;
use crate::reference::arithmetic::{Extreme, is_nan};
use crate::reference::blocks::BLOCK;
use crate::reference::reduce::{extreme, find, suits_lanes, winner};
use crate::{FloatOrder, Kernels, Mask, Number, Values};

/// A longer column has longer blocks, which stream better, and searching one costs little beside it.
const MOST_BLOCKS: usize = 64;

/// # Extremes
///
/// Each takes [`Values`], plain or masked, follows the handle's [`FloatOrder`], and returns `None`
/// if no value is live.
impl Kernels {
    /// The greatest live value.
    ///
    /// ```
    /// let k = opmask::Kernels::detect();
    /// assert_eq!(k.reduce_max(&[2.0, f64::NAN, 8.0]), Some(8.0));
    /// assert_eq!(k.reduce_max(&[0u8; 0]), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn reduce_max<T: Number>(self, values: impl Values<T>) -> Option<T> {
        self.extreme(values.column(), Extreme::Max)
    }

    /// The least live value.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let valid = Mask::new(&[0b110], 0, 3);
    /// assert_eq!(Kernels::detect().reduce_min(valid.over(&[1, 7, 5])), Some(5));
    /// ```
    #[inline]
    #[must_use]
    pub fn reduce_min<T: Number>(self, values: impl Values<T>) -> Option<T> {
        self.extreme(values.column(), Extreme::Min)
    }

    /// The first position of the greatest live value. NaNs tie, except under
    /// [`Total`](FloatOrder::Total), and so do the zeros under [`Sql`](FloatOrder::Sql).
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::detect().argmax(&[3, 9, 9]), Some(1));
    /// ```
    #[inline]
    #[must_use]
    pub fn argmax<T: Number>(self, values: impl Values<T>) -> Option<usize> {
        self.position_of_extreme(values.column(), Extreme::Max)
    }

    /// The first position of the least live value. NaNs tie, except under
    /// [`Total`](FloatOrder::Total), and so do the zeros under [`Sql`](FloatOrder::Sql).
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::detect().argmin(&[f32::NAN, 0.0, -0.0]), Some(2));
    /// ```
    #[inline]
    #[must_use]
    pub fn argmin<T: Number>(self, values: impl Values<T>) -> Option<usize> {
        self.position_of_extreme(values.column(), Extreme::Min)
    }

    #[inline(always)]
    fn extreme<T: Number>(self, column: Column<'_, T>, which: Extreme) -> Option<T> {
        match self.layout_of(column) {
            Layout::Even => self.extreme_evenly(column, which),
            Layout::Sparse => {
                out_of_line(move || extreme(self.sparse(column), which, self.order()))
            }
            Layout::Runs(finder) => out_of_line(move || {
                let parts = column.live_parts(finder);
                let extremes = parts.filter_map(|(_, part)| self.extreme_evenly(part, which));
                extremes.reduce(|a, b| which.of(a, b, self.order()))
            }),
        }
    }

    #[inline(always)]
    fn extreme_evenly<T: Number>(self, column: Column<'_, T>, which: Extreme) -> Option<T> {
        let value = self.in_parts(
            column.values,
            column,
            #[inline(always)]
            move |part| self.set.extreme(part, which),
            move |a, b| which.of(a, b, self.order()),
        );
        let Some(value) = value else {
            return extreme(column, which, self.order());
        };
        // No order of floats starts from a finite one.
        let is_finite = T::minus(value, value) == T::zeroed();
        let may_be_start =
            if T::IS_FLOAT { !is_finite } else { value == which.worst(self.order()) };
        if may_be_start || T::other_zero(value).is_some() {
            return self.settle(column.values, column.mask, which, value);
        }
        Some(value)
    }

    /// Takes a second look where the assembly's answer is open. A zero may hide the other zero. The
    /// value that it starts from may be in the column; or else nothing is live, or only NaNs.
    #[cold]
    fn settle<T: Number>(
        self,
        values: &[T],
        mask: Option<Mask<'_>>,
        which: Extreme,
        value: T,
    ) -> Option<T> {
        let column = Column { values, mask };
        let is_there = |wanted| self.find(column, wanted).is_some();
        if let Some(other) = T::other_zero(value) {
            let is_better = which.prefers(other, value, FloatOrder::Total);
            return Some(if is_better && is_there(other) { other } else { value });
        }
        if !same_bits(value, which.worst(self.order())) {
            return Some(value);
        }
        let (_, first) = column.first_live()?;
        Some(if is_there(value) { value } else { first })
    }

    #[inline(always)]
    fn position_of_extreme<T: Number>(
        self,
        column: Column<'_, T>,
        which: Extreme,
    ) -> Option<usize> {
        let (order, len) = (self.order(), column.values.len());
        let least = self.set.tuning().search_block_bytes / size_of::<T>();
        let block_len = least.max(len / MOST_BLOCKS / BLOCK * BLOCK);
        let (start, value) = match self.layout_of(column) {
            Layout::Sparse => {
                return out_of_line(move || Some(winner(self.sparse(column), which, order)?.0));
            }
            Layout::Runs(finder) => out_of_line(move || {
                self.winning_block(column.live_parts(finder), block_len, which)
            })?,
            _ if !self.set.takes::<T>(len) && !suits_lanes(column) => {
                return winner(column, which, order).map(|(position, _)| position);
            }
            _ if len <= block_len => (0, self.extreme_evenly(column, which)?),
            _ => self.winning_block(iter::once((0, column)), block_len, which)?,
        };
        let block = column.slice(start, usize::MAX);
        if is_nan(value) && order != FloatOrder::Total {
            // NaNs that tie need not share their bits.
            return Some(start + block.find_live(is_nan)?.0);
        }
        let mut position = self.find(block, value);
        if let Some(other) = T::other_zero(value).filter(|_| order == FloatOrder::Sql) {
            position = self.find(block.slice(0, position.unwrap_or(len)), other).or(position);
        }
        // Where the CPU is set to take denormals as zero, a maximum need not be one of the values.
        let position = position.or_else(|| out_of_line(|| Some(winner(block, which, order)?.0)));
        Some(start + position?)
    }

    /// The extreme value of these parts, and the start of the first block that has it.
    #[inline(always)]
    fn winning_block<'a, T: Number>(
        self,
        parts: impl Iterator<Item = (usize, Column<'a, T>)>,
        block_len: usize,
        which: Extreme,
    ) -> Option<(usize, T)> {
        self.set.note("several blocks");
        let mut best = None;
        for (part_start, part) in parts {
            // If the first block ends on a cache line, no other is peeled.
            let (mut start, mut len) = (0, self.cut(part.values).unwrap_or(block_len));
            while start < part.values.len() {
                if let Some(value) = self.extreme_evenly(part.slice(start, len), which) {
                    if best.is_none_or(|(_, best)| which.prefers(value, best, self.order())) {
                        best = Some((part_start + start, value));
                    }
                }
                (start, len) = (start + len, block_len);
            }
        }
        best
    }

    #[inline(always)]
    fn find<T: Number>(self, column: Column<'_, T>, wanted: T) -> Option<usize> {
        match self.set.find(column, wanted) {
            Some(position) => (position < column.values.len()).then_some(position),
            None => find(column, wanted),
        }
    }
}

#[inline(always)]
fn same_bits<T: Number>(a: T, b: T) -> bool {
    bytemuck::bytes_of(&a) == bytemuck::bytes_of(&b)
}
