//! What a reduction along an axis does with the pieces of a block.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::Pod;

use super::extremes::which;
use super::sums::{Pairwise, Wraps};
use crate::operand::{Column, Live};
use crate::pass::element::{Element, Ranked};
use crate::reference::sum::FLOAT_BLOCK;
use crate::{Error, Float, FloatOrder, Kernels};

/// Values that belong to some cells of the output, which start as zeros.
pub struct Piece<'a, T> {
    pub column: Column<'a, T>,
    pub cells: Range<usize>,
    /// Where its first value is along the axis.
    pub index: usize,
    /// Where its first cell is among those that are under way together.
    pub lane: usize,
}

pub trait Fold {
    type In: Pod;
    type Out: Pod;
    const NAME: &str;

    /// Takes a part of one row, along a last axis of `size`.
    fn part(&mut self, k: Kernels, out: &mut [Self::Out], piece: Piece<'_, Self::In>, size: usize);

    /// Takes a whole row for each cell.
    #[inline]
    fn rows(&mut self, k: Kernels, out: &mut [Self::Out], piece: Piece<'_, Self::In>, size: usize) {
        for (cell, (_, column)) in piece.cells.zip(piece.column.blocks(size)) {
            self.part(k, out, Piece { column, cells: cell..cell + 1, index: 0, lane: 0 }, size);
        }
    }

    /// Takes lines across another axis. Each has a value for each cell.
    fn lines(&mut self, k: Kernels, out: &mut [Self::Out], piece: Piece<'_, Self::In>);

    fn finish(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// Of values whose nulls are zeros.
pub struct FloatSums<T> {
    /// The start of a sum's block, whose end is yet to come.
    carried: Vec<T>,
    blocks: Pairwise<T>,
}

impl<T: Float> FloatSums<T> {
    pub fn new() -> Self {
        Self { carried: Vec::new(), blocks: Pairwise::new() }
    }
}

impl<T: Float<Sum = T>> Fold for FloatSums<T> {
    type In = T;
    type Out = T;
    const NAME: &str = "sum_along";

    fn part(&mut self, k: Kernels, out: &mut [T], piece: Piece<'_, T>, size: usize) {
        let (mut values, mut index) = (piece.column.values, piece.index);
        while let Some((last, rest)) =
            values.split_at_checked((FLOAT_BLOCK - index % FLOAT_BLOCK).min(size - index))
        {
            if self.carried.is_empty() {
                self.blocks.push(k.sum::<T>(last));
            } else {
                self.carried.extend_from_slice(last);
                self.blocks.push(k.sum::<T>(&self.carried));
                self.carried.clear();
            }
            (values, index) = (rest, index + last.len());
            if index == size {
                out[piece.cells.start] = self.blocks.take();
                return;
            }
        }
        self.carried.extend_from_slice(values);
    }

    fn rows(&mut self, k: Kernels, out: &mut [T], piece: Piece<'_, T>, size: usize) {
        let rows = piece.column.values.chunks_exact(size);
        out[piece.cells].iter_mut().zip(rows).for_each(|(out, row)| *out = k.sum::<T>(row));
    }

    fn lines(&mut self, k: Kernels, out: &mut [T], piece: Piece<'_, T>) {
        let out = &mut out[piece.cells];
        for line in piece.column.values.chunks_exact(out.len()) {
            k.add(&mut *out, crate::InPlace, line);
        }
    }
}

/// Of values whose nulls are zeros.
pub struct IntegerSums<T>(Wraps, PhantomData<T>);

impl<T> IntegerSums<T> {
    pub fn new() -> Self {
        Self(Wraps::default(), PhantomData)
    }
}

impl<T: Pod + Into<i128>> Fold for IntegerSums<T> {
    type In = T;
    type Out = i128;
    const NAME: &str = "sum_along";

    fn part(&mut self, _: Kernels, out: &mut [i128], piece: Piece<'_, T>, _: usize) {
        let values = piece.column.values.iter().map(|&value| value.into());
        if size_of::<T>() < 16 {
            out[piece.cells.start] += values.sum::<i128>();
        } else {
            values.for_each(|value| self.0.add(out, piece.cells.start, value));
        }
    }

    fn lines(&mut self, _: Kernels, out: &mut [i128], piece: Piece<'_, T>) {
        for line in piece.column.values.chunks_exact(piece.cells.len()) {
            piece
                .cells
                .clone()
                .zip(line)
                .for_each(|(cell, &value)| self.0.add(out, cell, value.into()));
        }
    }

    fn finish(&self) -> Result<(), Error> {
        self.0.check()
    }
}

/// Of bytes that are 1 where a row counts.
pub struct Counts;

impl Fold for Counts {
    type In = u8;
    type Out = usize;
    const NAME: &str = "count_along";

    fn part(&mut self, k: Kernels, out: &mut [usize], piece: Piece<'_, u8>, _: usize) {
        out[piece.cells.start] += k.sum(piece.column.values) as usize;
    }

    fn lines(&mut self, _: Kernels, out: &mut [usize], piece: Piece<'_, u8>) {
        let out = &mut out[piece.cells];
        for line in piece.column.values.chunks_exact(out.len()) {
            out.iter_mut().zip(line).for_each(|(count, &one)| *count += usize::from(one));
        }
    }
}

/// What is kept of a winner: its value, or its index.
pub trait Prize<T: Element> {
    type Out: Pod;
    const IS_INDEX: bool;

    fn of(index: usize, value: T::Working) -> Self::Out;
}

pub enum ItsValue {}
pub enum ItsIndex {}

impl<T: Element> Prize<T> for ItsValue {
    type Out = T;
    const IS_INDEX: bool = false;

    #[inline]
    fn of(_: usize, value: T::Working) -> T {
        T::from_working(value)
    }
}

impl<T: Element> Prize<T> for ItsIndex {
    type Out = usize;
    const IS_INDEX: bool = true;

    #[inline]
    fn of(index: usize, _: T::Working) -> usize {
        index
    }
}

/// The value that leads in each cell that is under way.
pub struct Winners<T: Element, P, const IS_MAX: bool>(Vec<Option<T::Working>>, PhantomData<P>);

impl<T: Element, P: Prize<T>, const IS_MAX: bool> Winners<T, P, IS_MAX> {
    pub fn new() -> Self {
        Self(Vec::new(), PhantomData)
    }

    /// The leaders of the piece's cells. Those that it starts have none.
    fn leaders(&mut self, piece: &Piece<'_, T::Working>) -> &mut [Option<T::Working>] {
        let lanes = piece.lane..piece.lane + piece.cells.len();
        self.0.resize(self.0.len().max(lanes.end), None);
        let leaders = &mut self.0[lanes];
        if piece.index == 0 {
            leaders.fill(None);
        }
        leaders
    }

    #[inline(always)]
    fn challenge(
        leader: &mut Option<T::Working>,
        out: &mut P::Out,
        index: usize,
        value: T::Working,
        order: FloatOrder,
    ) {
        let order = if P::IS_INDEX { order } else { which(IS_MAX).for_values(order) };
        if leader.is_none_or(|leader| Ranked::prefers(which(IS_MAX), value, leader, order)) {
            (*leader, *out) = (Some(value), P::of(index, value));
        }
    }
}

impl<T: Element, P: Prize<T>, const IS_MAX: bool> Fold for Winners<T, P, IS_MAX> {
    type In = T::Working;
    type Out = P::Out;
    const NAME: &str = [["min_along", "max_along"], ["argmin_along", "argmax_along"]]
        [P::IS_INDEX as usize][IS_MAX as usize];

    fn part(&mut self, k: Kernels, out: &mut [P::Out], piece: Piece<'_, T::Working>, _: usize) {
        let (leader, column) = (&mut self.leaders(&piece)[0], piece.column);
        let winner = match P::IS_INDEX {
            true => Ranked::position(k, which(IS_MAX), column).map(|at| (at, column.values[at])),
            false => Ranked::extreme(k, which(IS_MAX), column).map(|value| (0, value)),
        };
        if let Some((at, value)) = winner {
            Self::challenge(
                leader,
                &mut out[piece.cells.start],
                piece.index + at,
                value,
                k.order(),
            );
        }
    }

    fn lines(&mut self, k: Kernels, out: &mut [P::Out], piece: Piece<'_, T::Working>) {
        let (leaders, out) = (self.leaders(&piece), &mut out[piece.cells]);
        for (index, (_, line)) in (piece.index..).zip(piece.column.blocks(out.len())) {
            line.for_each_live(|at, value| {
                Self::challenge(&mut leaders[at], &mut out[at], index, value, k.order())
            });
        }
    }
}
