//! Reductions along an axis, and how a block is cut up for them.

use super::folds::{Counts, FloatSums, Fold, IntegerSums, Piece};
use super::sums::{addend, sum_kind};
use super::winners::{ItsIndex, ItsValue, Winners};
use crate::Error;
use crate::array::elements;
use crate::error::Cause;
use crate::number::kind::Kind;
use crate::operand::Live;
use crate::pass::builder::PlanBuilder;
use crate::pass::contract::{Batch, Length, Nulls, Outlet, Purpose};
use crate::pass::element::{Element, Named, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::When;
use crate::pass::sink::{Block, Sink, Staged};
use crate::pass::target::Target;

macro_rules! winners {
    ($($(#[$doc:meta])* $name:ident: $out:ty = $prize:ident $is_max:literal;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub fn $name<T: Element>(&self, target: usize, axis: usize, x: Expr<'_, T>) {
            self.along(target, <$out>::KIND, axis, self.stage_ranked(x), Winners::<T, $prize, $is_max>::new());
        }
    )*};
}

/// # Along an axis
///
/// Each overwrites a slice that has the run's shape without `axis`. Nulls are skipped. Where nothing is
/// left, a sum or a count is zero, a maximum is the type's least value or minus infinity, a minimum is the
/// opposite, an index is `usize::MAX`, and any validity is clear.
impl PlanBuilder {
    /// The sums, as [`Element::Sum`]s. Floats are added in the order of [`Kernels::sum`](crate::Kernels::sum)
    /// along the last axis, and first to last along any other, where `f32` is carried into `f64` after every 64.
    #[inline]
    #[track_caller]
    pub fn sum_along<T: Element>(&self, target: usize, axis: usize, x: Expr<'_, T>) {
        let (x, kind) = (self.consume(x), const { sum_kind(T::KIND) });
        let value = self.addends::<T>(self.zeroed::<T>(x));
        let staged = self.stage(addend(T::KIND).size(), value, x.valid, When::ALWAYS);
        match const { addend(T::KIND) } {
            Kind::F32 => self.along(target, kind, axis, staged, FloatSums::<f32>::new()),
            Kind::F64 => self.along(target, kind, axis, staged, FloatSums::<f64>::new()),
            Kind::I64 => self.along(target, kind, axis, staged, IntegerSums::<i64>::new()),
            Kind::U64 => self.along(target, kind, axis, staged, IntegerSums::<u64>::new()),
            _ => self.along(target, kind, axis, staged, IntegerSums::<i128>::new()),
        }
    }

    /// The numbers of rows that are not null, as `usize`.
    #[inline]
    #[track_caller]
    pub fn count_along<T: Value>(&self, target: usize, axis: usize, x: Expr<'_, T>) {
        let (valid, ones) =
            (self.consume(x).valid, self.consume(x.is_valid().select(1u8, 0u8)).value);
        self.along(target, usize::KIND, axis, self.stage(1, ones, valid, When::ALWAYS), Counts);
    }

    winners! {
        /// The greatest values, by the handle's [`FloatOrder`](crate::FloatOrder).
        max_along: T = ItsValue true;
        /// The least values, by the handle's [`FloatOrder`](crate::FloatOrder).
        min_along: T = ItsValue false;
        /// The first index of each greatest value, as [`Kernels::argmax`](crate::Kernels::argmax) finds it.
        argmax_along: usize = ItsIndex true;
        /// The first index of each least value, as [`Kernels::argmin`](crate::Kernels::argmin) finds it.
        argmin_along: usize = ItsIndex false;
    }

    fn along<F: Fold>(&self, target: usize, kind: Kind, axis: usize, staged: Staged, fold: F) {
        if let Err(error) = self.cells_without(axis) {
            return self.refuse(error);
        }
        let product =
            |sizes: &[usize]| sizes.iter().fold(1, |all: usize, &size| all.saturating_mul(size));
        let (shape, after) = (self.shape(), &self.shape()[axis + 1..]);
        let length = match axis {
            0 => Length::Fixed(product(after)),
            _ => Length::Each(product(&shape[1..axis]).saturating_mul(product(after))),
        };
        self.declare_target(target, Outlet::new(Purpose::Cells, kind, Nulls::Noted, length));
        let inner = (!after.is_empty()).then(|| product(after));
        self.attach(
            target,
            When::ALWAYS,
            Along { fold, staged, is_first: axis == 0, size: shape[axis], inner },
        );
    }

    /// The elements of the shape without `axis`.
    pub(in crate::pass) fn cells_without(&self, axis: usize) -> Result<usize, Error> {
        let shape = self.shape();
        let Some((outer, [_, inner @ ..])) = shape.split_at_checked(axis) else {
            return Err(Error(Cause::NoSuchAxis { axis, rank: shape.len() }));
        };
        match [outer, inner].map(elements) {
            [Some(0), _] | [_, Some(0)] => Some(0),
            // A plan's first axis may be too long only for a run that no memory could hold.
            _ if !self.is_pass => Some(usize::MAX),
            [outer, inner] => outer.zip(inner).and_then(|(a, b)| a.checked_mul(b)),
        }
        .ok_or(Error(Cause::ShapeOverflows { slice: "output" }))
    }
}

#[derive(Clone)]
struct Along<F> {
    fold: F,
    staged: Staged,
    /// Whether the axis is the one whose size each run gives.
    is_first: bool,
    size: usize,
    /// The elements in the axes after it, if there are any.
    inner: Option<usize>,
}

impl<F: Fold> Sink for Along<F> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn can_fail(&self) -> bool {
        F::CAN_FAIL
    }

    fn start(&mut self, batch: &Batch<'_>, _: bool, target: &mut Target<'_>) {
        if self.is_first {
            self.size = batch.len;
        }
        let (out, validity) = target.cells();
        out.fill(F::nothing());
        validity.into_iter().for_each(|bytes| bytes[..out.len().div_ceil(8)].fill(0));
        self.fold.start(self.size, self.inner);
    }

    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>) {
        let (k, (out, mut validity), size) = (block.kernels, target.cells(), self.size);
        let (all, line) = (block.column(self.staged), self.inner.unwrap_or(size));
        let mut done = 0;
        while done < block.part.len {
            let (nth, at) = ((block.part.start + done) / line, (block.part.start + done) % line);
            let whole = if at == 0 { (block.part.len - done) / line } else { 0 };
            let part = (line - at).min(block.part.len - done);
            let (len, cells, index, lane) = if self.inner.is_some() {
                let (first, index) = (nth / size * line + at, nth % size);
                (part * whole.clamp(1, size - index), first..first + part, index, at)
            } else if whole > 0 {
                (whole * size, nth..nth + whole, 0, 0)
            } else {
                (part, nth..nth + 1, at, 0)
            };
            let piece = Piece { column: all.slice(done, len), cells, index, lane };
            if let Some(validity) = &mut validity {
                note_live(validity, &piece, self.inner.is_some());
            }
            match self.inner {
                Some(_) => self.fold.lines(k, out, piece, size),
                None if whole > 0 => self.fold.rows(k, out, piece, size),
                None => self.fold.part(k, out, piece, size),
            }
            done += len;
        }
    }

    fn check(&self, _: &Target<'_>) -> Result<(), Error> {
        self.fold.check()
    }
}

/// Sets the bit of each cell that has a live value in the piece, which is of lines or else of rows.
fn note_live<T: Copy>(
    validity: &mut [u8],
    Piece { column, cells, .. }: &Piece<'_, T>,
    is_of_lines: bool,
) {
    let mut set = |nth: usize| validity[(cells.start + nth) / 8] |= 1 << ((cells.start + nth) % 8);
    if column.mask.is_none() {
        (0..cells.len()).for_each(set);
    } else if is_of_lines {
        column.blocks(cells.len()).for_each(|(_, line)| line.for_each_live(|nth, _| set(nth)));
    } else {
        let rows = column.blocks(column.values.len() / cells.len()).enumerate();
        rows.filter(|(_, (_, row))| row.first_live().is_some()).for_each(|(nth, _)| set(nth));
    }
}
