//! The greatest or the least along an axis, and where it is.

use alloc::vec::Vec;
use core::marker::PhantomData;

use bytemuck::{Pod, cast_slice};

use super::extremes::which;
use super::folds::{Fold, Piece, SHORT_ROW};
use crate::Kernels;
use crate::arch::{AxisRoutines, Contest};
use crate::operand::Live;
use crate::pass::element::{Element, Named, Ranked};

/// The assembly is asked for this many winners at a time.
const BATCH: usize = 256;

/// What is kept of a winner: its value, or its index.
pub trait Prize<T: Element>: Clone + Send + Sync + 'static {
    type Out: Pod;
    const IS_INDEX: bool;

    fn of(index: usize, value: impl FnOnce() -> T::Working) -> Self::Out;
}

#[derive(Clone)]
pub enum ItsValue {}
#[derive(Clone)]
pub enum ItsIndex {}

impl<T: Element> Prize<T> for ItsValue {
    type Out = T;
    const IS_INDEX: bool = false;

    #[inline(always)]
    fn of(_: usize, value: impl FnOnce() -> T::Working) -> T {
        T::from_working(value())
    }
}

impl<T: Element> Prize<T> for ItsIndex {
    type Out = usize;
    const IS_INDEX: bool = true;

    #[inline(always)]
    fn of(index: usize, _: impl FnOnce() -> T::Working) -> usize {
        index
    }
}

/// The value that leads in each cell that is under way.
#[derive(Clone)]
pub struct Winners<T: Element, P, const IS_MAX: bool>(Vec<Option<T::Working>>, PhantomData<P>);

impl<T: Element, P: Prize<T>, const IS_MAX: bool> Winners<T, P, IS_MAX> {
    pub fn new() -> Self {
        Self(Vec::new(), PhantomData)
    }

    #[inline(always)]
    fn contest(k: Kernels) -> Contest {
        let which = which(IS_MAX);
        let order = if P::IS_INDEX { k.order() } else { which.for_values(k.order()) };
        Contest { kind: T::Working::KIND, which, order }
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
        k: Kernels,
        leader: &mut Option<T::Working>,
        out: &mut P::Out,
        index: usize,
        value: T::Working,
    ) {
        let Contest { which, order, .. } = Self::contest(k);
        if leader.is_none_or(|leader| Ranked::prefers(which, value, leader, order)) {
            (*leader, *out) = (Some(value), P::of(index, || value));
        }
    }

    /// Calls `visit` with each batch's first cell and the lines that win there, if the assembly can find them.
    #[inline(always)]
    fn line_winners(
        k: Kernels,
        piece: &Piece<'_, T::Working>,
        mut visit: impl FnMut(usize, &[usize]),
    ) -> Option<()> {
        let (values, width, mut batch) = (piece.column.values, piece.cells.len(), [0; BATCH]);
        for first in (0..width).step_by(BATCH) {
            let (winners, lines) = (&mut batch[..BATCH.min(width - first)], values.len() / width);
            k.set.line_winners(
                Self::contest(k),
                winners,
                cast_slice(&values[first..]),
                lines,
                width,
            )?;
            visit(first, winners);
        }
        Some(())
    }
}

impl<T: Element, P: Prize<T>, const IS_MAX: bool> Fold for Winners<T, P, IS_MAX> {
    type In = T::Working;
    type Out = P::Out;
    const NAME: &str = [["min_along", "max_along"], ["argmin_along", "argmax_along"]]
        [P::IS_INDEX as usize][IS_MAX as usize];

    #[inline]
    fn nothing() -> P::Out {
        P::of(usize::MAX, || Ranked::identity(which(IS_MAX)))
    }

    fn part(&mut self, k: Kernels, out: &mut [P::Out], piece: Piece<'_, T::Working>, _: usize) {
        let (leader, column) = (&mut self.leaders(&piece)[0], piece.column);
        let winner = match P::IS_INDEX {
            true => Ranked::position(k, which(IS_MAX), column).map(|at| (at, column.values[at])),
            false => Ranked::extreme(k, which(IS_MAX), column).map(|value| (0, value)),
        };
        if let Some((at, value)) = winner {
            Self::challenge(k, leader, &mut out[piece.cells.start], piece.index + at, value);
        }
    }

    fn rows(
        &mut self,
        k: Kernels,
        out: &mut [P::Out],
        mut piece: Piece<'_, T::Working>,
        size: usize,
    ) {
        let mut batch = [0; BATCH];
        while size <= SHORT_ROW && piece.column.mask.is_none() {
            let (winners, values) =
                (&mut batch[..BATCH.min(piece.cells.len())], piece.column.values);
            let Some(rows @ 1..) =
                k.set.row_winners(Self::contest(k), winners, cast_slice(values), size)
            else {
                break;
            };
            for (row, (out, &at)) in
                out[piece.cells.clone()].iter_mut().zip(&winners[..rows]).enumerate()
            {
                *out = P::of(at, || values[row * size + at]);
            }
            piece.column = piece.column.slice(rows * size, usize::MAX);
            piece.cells.start += rows;
        }
        self.row_by_row(k, out, piece, size);
    }

    fn lines(&mut self, k: Kernels, out: &mut [P::Out], piece: Piece<'_, T::Working>, size: usize) {
        let (out, values, width) =
            (&mut out[piece.cells.clone()], piece.column.values, piece.cells.len());
        let is_dense = piece.column.mask.is_none();
        let award = |first: usize, winners: &[usize]| {
            for (cell, (out, &line)) in (first..).zip(out[first..].iter_mut().zip(winners)) {
                *out = P::of(line, || values[line * width + cell]);
            }
        };
        if is_dense
            && values.len() == size * width
            && Self::line_winners(k, &piece, award).is_some()
        {
            return;
        }
        let leaders = self.leaders(&piece);
        let mut challenge = |cell: usize, line: usize| {
            Self::challenge(
                k,
                &mut leaders[cell],
                &mut out[cell],
                piece.index + line,
                values[line * width + cell],
            );
        };
        let enter = |first: usize, winners: &[usize]| {
            (first..).zip(winners).for_each(|(cell, &line)| challenge(cell, line))
        };
        if !is_dense || Self::line_winners(k, &piece, enter).is_none() {
            for (line, (_, column)) in piece.column.blocks(width).enumerate() {
                column.for_each_live(|cell, _| challenge(cell, line));
            }
        }
    }
}
