//! What a reduction along an axis does with the pieces of a block.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::sums::{Pairwise, Wraps};
use crate::arch::AxisRoutines;
use crate::number::kind::Kind;
use crate::operand::Column;
use crate::pass::element::Value;
use crate::reference::sum::FLOAT_BLOCK;
use crate::{Dot, Error, Float, Kernels};

/// A longer row repays a call of its own.
pub const SHORT_ROW: usize = 256;

/// An `f32` takes this many additions in a row, as a lane of `sum` does.
const BAND: usize = 64;

/// Values that belong to some cells of the output, which start as [`Fold::nothing`].
pub struct Piece<'a, T> {
    pub column: Column<'a, T>,
    pub cells: Range<usize>,
    /// Where its first value is along the axis.
    pub index: usize,
    /// Where its first cell is among those that are under way together.
    pub lane: usize,
}

pub trait Fold: Clone + Send + Sync + 'static {
    type In: Pod;
    type Out: Pod;
    const NAME: &str;
    const CAN_FAIL: bool = false;

    /// The result for a cell that has no value.
    #[inline]
    fn nothing() -> Self::Out {
        Zeroable::zeroed()
    }

    /// Gets ready for an axis of this size, and the elements of any axes after it.
    fn start(&mut self, _size: usize, _inner: Option<usize>) {}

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

    fn check(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// Of values whose nulls are zeros.
#[derive(Clone)]
pub struct FloatSums<T> {
    /// The start of a sum's block, whose end is yet to come.
    carried: Vec<T>,
    blocks: Pairwise<T>,
    ones: Vec<T>,
    /// For `f32`, what the earlier bands of lines add up to, in each cell that is under way.
    bands: Vec<f64>,
}

impl<T: Float> FloatSums<T> {
    pub fn new() -> Self {
        Self { carried: Vec::new(), blocks: Pairwise::new(), ones: Vec::new(), bands: Vec::new() }
    }
}

impl<T: Float<Sum = T> + Dot<Product = T> + Value + From<u8>> Fold for FloatSums<T> {
    type In = T;
    type Out = T;
    const NAME: &str = "sum_along";

    fn start(&mut self, size: usize, inner: Option<usize>) {
        self.carried.clear();
        self.blocks.take();
        self.bands.clear();
        match inner {
            // A product with ones has the same bits, and shares the last additions among rows.
            None => self.ones.resize(size.min(SHORT_ROW), 1.into()),
            Some(cells) if T::KIND.is(Kind::F32) && size > BAND => self.bands.resize(cells, 0.0),
            Some(_) => {}
        }
    }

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
            return k.dot_rows::<T>(&mut out[piece.cells], piece.column.values, &self.ones);
        }
        let rows = piece.column.values.chunks_exact(size);
        out[piece.cells].iter_mut().zip(rows).for_each(|(out, row)| *out = k.sum::<T>(row));
    }

    fn lines(&mut self, k: Kernels, out: &mut [T], piece: Piece<'_, T>, size: usize) {
        let (out, mut lines, mut index) = (&mut out[piece.cells], piece.column.values, piece.index);
        if self.bands.is_empty() {
            return add_lines(k, out, lines);
        }
        let bands = &mut self.bands[piece.lane..][..out.len()];
        while !lines.is_empty() {
            let (band, rest) = lines.split_at(lines.len().min((BAND - index % BAND) * out.len()));
            add_lines(k, out, band);
            (lines, index) = (rest, index + band.len() / out.len());
            let cells = cast_slice_mut::<T, f32>(out).iter_mut().zip(&mut *bands);
            if index == size {
                cells.for_each(|(sum, earlier)| {
                    (*sum, *earlier) = ((*earlier + f64::from(*sum)) as f32, 0.0)
                });
            } else if index % BAND == 0 {
                cells.for_each(|(sum, earlier)| {
                    (*sum, *earlier) = (0.0, *earlier + f64::from(*sum))
                });
            }
        }
    }
}

#[inline]
fn add_lines<T: Float + Value>(k: Kernels, sums: &mut [T], lines: &[T]) {
    if k.set.add_lines(T::KIND, cast_slice_mut(sums), cast_slice(lines)).is_none() {
        for line in lines.chunks_exact(sums.len()) {
            sums.iter_mut().zip(line).for_each(|(sum, &value)| *sum = T::plus(*sum, value));
        }
    }
}

/// Of values whose nulls are zeros.
#[derive(Clone)]
pub struct IntegerSums<T>(Wraps, PhantomData<T>);

impl<T> IntegerSums<T> {
    pub fn new() -> Self {
        Self(Wraps::default(), PhantomData)
    }
}

impl<T: Pod + Into<i128> + Send + Sync> Fold for IntegerSums<T> {
    type In = T;
    type Out = i128;
    const NAME: &str = "sum_along";
    const CAN_FAIL: bool = size_of::<T>() == 16;

    fn start(&mut self, _: usize, _: Option<usize>) {
        self.0.clear();
    }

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

    fn check(&self) -> Result<(), Error> {
        self.0.check()
    }
}

/// Of bytes that are 1 where a row counts.
#[derive(Clone)]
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
