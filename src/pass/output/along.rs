//! Reductions along an axis, and how a block is cut up for them.

use bytemuck::Zeroable;

use super::folds::{Counts, FloatSums, Fold, IntegerSums, Piece};
use super::sums::addend;
use super::winners::{ItsIndex, ItsValue, Winners};
use crate::Error;
use crate::array::elements;
use crate::error::Cause;
use crate::operand::same_len;
use crate::pass::builder::Pass;
use crate::pass::element::{Element, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::TRUE;
use crate::pass::sink::{Block, Out, Sink, Staged};
use crate::reference::kind::Kind;

macro_rules! winners {
    ($($(#[$doc:meta])* $name:ident: $out:ty = $prize:ident $is_max:literal;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub fn $name<T: Element>(&self, out: &'data mut (impl AsMut<[$out]> + ?Sized), axis: usize, x: Expr<'_, T>) {
            self.along(out.as_mut(), axis, self.stage_ranked(x), Winners::<T, $prize, $is_max>::new());
        }
    )*};
}

/// # Along an axis
///
/// Each overwrites an output that has the pass's shape without `axis`, and panics if its length is not
/// that. Nulls are skipped, and where nothing is left the result is zero. An axis that the pass lacks
/// is an error.
///
/// ```
/// let (mut column_sums, mut best) = ([0.0; 3], [0; 2]);
/// let pass = opmask::Kernels::detect().pass_over(&[2, 3]);
/// let x = pass.read(&[1.0, 9.0, 3.0, 4.0, 5.0, 6.0]);
/// pass.sum_along(&mut column_sums, 0, x);
/// pass.argmax_along(&mut best, 1, x);
/// pass.run()?;
/// assert_eq!((column_sums, best), ([5.0, 14.0, 9.0], [1, 2]));
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'data> Pass<'data> {
    /// The sums. Floats are added in the order of [`Kernels::sum`](crate::Kernels::sum) along the last
    /// axis, and first to last along any other.
    #[inline]
    #[track_caller]
    pub fn sum_along<T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T::Sum]> + ?Sized),
        axis: usize,
        x: Expr<'_, T>,
    ) {
        use bytemuck::cast_slice_mut as sums;
        let (out, value) = (out.as_mut(), self.addends::<T>(self.zeroed(x)));
        let staged = self.stage(addend(T::KIND).size(), value, TRUE);
        match const { addend(T::KIND) } {
            Kind::F32 => self.along(sums(out), axis, staged, FloatSums::<f32>::new()),
            Kind::F64 => self.along(sums(out), axis, staged, FloatSums::<f64>::new()),
            Kind::I64 => self.along(sums(out), axis, staged, IntegerSums::<i64>::new()),
            Kind::U64 => self.along(sums(out), axis, staged, IntegerSums::<u64>::new()),
            _ => self.along(sums(out), axis, staged, IntegerSums::<i128>::new()),
        }
    }

    /// The numbers of rows that are not null.
    #[inline]
    #[track_caller]
    pub fn count_along<T: Value>(
        &self,
        out: &'data mut (impl AsMut<[usize]> + ?Sized),
        axis: usize,
        x: Expr<'_, T>,
    ) {
        let ones = self.consume(x.is_valid().select(1u8, 0u8)).value;
        self.along(out.as_mut(), axis, self.stage(1, ones, TRUE), Counts);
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

    #[track_caller]
    fn along<F: Fold + 'static>(
        &self,
        out: &'data mut [F::Out],
        axis: usize,
        staged: Staged,
        fold: F,
    ) {
        match self.cut_at(axis, out.len()) {
            Ok((size, inner)) => self.add_sink(Along { fold, staged, size, inner }, Out::of(out)),
            Err(error) => self.refuse(error),
        }
    }

    /// The size of `axis`, and the elements in those after it, if there are any.
    #[track_caller]
    fn cut_at(&self, axis: usize, cells: usize) -> Result<(usize, Option<usize>), Error> {
        let shape = self.shape();
        let Some((outer, [size, inner @ ..])) = shape.split_at_checked(axis) else {
            return Err(Error(Cause::NoSuchAxis { axis, rank: shape.len() }));
        };
        let parts = [outer, inner].map(elements);
        let wanted = if parts.contains(&Some(0)) {
            Some(0)
        } else {
            parts[0].zip(parts[1]).and_then(|(a, b)| a.checked_mul(b))
        };
        let wanted = wanted.ok_or(Error(Cause::ShapeOverflows { slice: "output" }))?;
        same_len(("an output", cells), ("the pass without its axis", wanted));
        Ok((*size, parts[1].filter(|_| !inner.is_empty())))
    }
}

struct Along<F> {
    fold: F,
    staged: Staged,
    size: usize,
    inner: Option<usize>,
}

impl<F: Fold> Sink for Along<F> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn start(&mut self, out: &mut Out<'_>) {
        out.elements().fill(F::Out::zeroed());
    }

    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let (k, out, size) = (block.kernels, out.elements(), self.size);
        let (all, line) = (block.column(self.staged), self.inner.unwrap_or(size));
        let mut done = 0;
        while done < block.len {
            let (nth, at) = ((block.start + done) / line, (block.start + done) % line);
            let whole = if at == 0 { (block.len - done) / line } else { 0 };
            let part = (line - at).min(block.len - done);
            let piece = |len, cells, index, lane| Piece {
                column: all.slice(done, len),
                cells,
                index,
                lane,
            };
            done += if self.inner.is_some() {
                let (first, index) = (nth / size * line + at, nth % size);
                let len = part * whole.clamp(1, size - index);
                self.fold.lines(k, out, piece(len, first..first + part, index, at), size);
                len
            } else if whole > 0 {
                self.fold.rows(k, out, piece(whole * size, nth..nth + whole, 0, 0), size);
                whole * size
            } else {
                self.fold.part(k, out, piece(part, nth..nth + 1, at, 0), size);
                part
            };
        }
    }

    fn finish(&mut self, _: &mut Out<'_>) -> Result<(), Error> {
        self.fold.finish()
    }
}
