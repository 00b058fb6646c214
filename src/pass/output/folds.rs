//! What a reduction along an axis does with the pieces of a block.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::Pod;

use super::sums::{Pairwise, Wraps};
use crate::arch::AxisRoutines;
use crate::operand::Column;
use crate::pass::element::Value;
use crate::reference::sum::FLOAT_BLOCK;
use crate::{Dot, Error, Float, Kernels};

/// A longer row repays a call of its own.
pub const SHORT_ROW: usize = 256;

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
        self.row_by_row(k, out, piece, size);
    }

    #[inline]
    fn row_by_row(
        &mut self,
        k: Kernels,
        out: &mut [Self::Out],
        piece: Piece<'_, Self::In>,
        size: usize,
    ) {
        for (cell, (_, column)) in piece.cells.zip(piece.column.blocks(size)) {
            self.part(k, out, Piece { column, cells: cell..cell + 1, index: 0, lane: 0 }, size);
        }
    }

    /// Takes lines across another axis, of `size`. Each has a value for each cell.
    fn lines(&mut self, k: Kernels, out: &mut [Self::Out], piece: Piece<'_, Self::In>, size: usize);

    fn finish(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// Of values whose nulls are zeros.
pub struct FloatSums<T> {
    /// The start of a sum's block, whose end is yet to come.
    carried: Vec<T>,
    blocks: Pairwise<T>,
    ones: Vec<T>,
}

impl<T: Float> FloatSums<T> {
    pub fn new() -> Self {
        Self { carried: Vec::new(), blocks: Pairwise::new(), ones: Vec::new() }
    }
}

impl<T: Float<Sum = T> + Dot<Product = T> + Value + From<u8>> Fold for FloatSums<T> {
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
        if size <= SHORT_ROW {
            // A product with ones has the same bits, and shares the last additions among rows.
            self.ones.resize(size, 1.into());
            return k.dot_rows::<T>(&mut out[piece.cells], piece.column.values, &self.ones);
        }
        let rows = piece.column.values.chunks_exact(size);
        out[piece.cells].iter_mut().zip(rows).for_each(|(out, row)| *out = k.sum::<T>(row));
    }

    fn lines(&mut self, k: Kernels, out: &mut [T], piece: Piece<'_, T>, _: usize) {
        let out = &mut out[piece.cells];
        let lines = piece.column.values;
        if k.set
            .add_lines(T::KIND, bytemuck::cast_slice_mut(out), bytemuck::cast_slice(lines))
            .is_none()
        {
            for line in lines.chunks_exact(out.len()) {
                out.iter_mut().zip(line).for_each(|(sum, &value)| *sum = T::plus(*sum, value));
            }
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

    fn lines(&mut self, _: Kernels, out: &mut [i128], piece: Piece<'_, T>, _: usize) {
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

    #[inline]
    fn part(&mut self, k: Kernels, out: &mut [usize], piece: Piece<'_, u8>, _: usize) {
        out[piece.cells.start] += k.sum(piece.column.values) as usize;
    }

    #[inline]
    fn lines(&mut self, _: Kernels, out: &mut [usize], piece: Piece<'_, u8>, _: usize) {
        let out = &mut out[piece.cells];
        for line in piece.column.values.chunks_exact(out.len()) {
            out.iter_mut().zip(line).for_each(|(count, &one)| *count += usize::from(one));
        }
    }
}
