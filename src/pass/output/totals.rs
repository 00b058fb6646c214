//! Sums and counts, which stages add up.

use core::slice;

use bytemuck::Pod;

use super::sums::{Pairwise, addend};
use crate::arch::pass::{casts, ops};
use crate::error::Cause;
use crate::pass::builder::Pass;
use crate::pass::element::{Element, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::{FALSE, Ref};
use crate::pass::lower::cast::Route;
use crate::pass::sink::{Block, Out, Sink};
use crate::reference::kind::Kind;
use crate::reference::tile::integer_total;
use crate::{Error, Float};

/// What a total starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Zero,
    Output,
}

/// # Totals
///
/// Each skips nulls, and overwrites its output.
impl<'data> Pass<'data> {
    /// The sum, with the bits of [`Kernels::sum`](crate::Kernels::sum). That of integers is exact; one
    /// of `i128` is an error if the total does not fit.
    ///
    /// ```
    /// let mut total = 0;
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.sum(&mut total, pass.read(&[u64::MAX, 1]));
    /// pass.run()?;
    /// assert_eq!(total, 1 << 64);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn sum<T: Element>(&self, out: &'data mut T::Sum, x: Expr<'_, T>) {
        let (x, out) = (self.consume(x), Out::of(slice::from_mut(out)));
        let value = self.addends::<T>(x.value);
        match const { addend(T::KIND) } {
            Kind::F32 => self.sum_floats::<f32>(out, value, x.valid),
            Kind::F64 => self.sum_floats::<f64>(out, value, x.valid),
            _ => self.sum_integers::<T>(out, Start::Zero, value, x.valid),
        }
    }

    /// The number of rows that are not null. To count where a condition holds, use [`only`](Expr::only).
    ///
    /// ```
    /// let mut positive = 0;
    /// let pass = opmask::Kernels::detect().pass(3);
    /// let x = pass.read(&[1, -2, 3]);
    /// pass.count(&mut positive, x.only(x.gt(0)));
    /// pass.run()?;
    /// assert_eq!(positive, 2);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn count<T: Value>(&self, out: &'data mut usize, x: Expr<'_, T>) {
        self.count_rows(out, self.consume(x).valid, |_, rows| rows as usize);
    }

    #[inline]
    pub(super) fn addends<T: Element>(&self, value: Ref) -> Ref {
        self.graph.borrow_mut().cast(const { &Route::new(T::KIND, addend(T::KIND)) }, value)
    }

    #[inline]
    fn sum_floats<T: Float<Sum = T> + Value>(&self, out: Out<'data>, value: Ref, live: Ref) {
        let lanes =
            self.graph.borrow_mut().run(const { ops::sum_floats(T::KIND) }, [value, FALSE, live]);
        self.add_sink(FloatSum::<T> { lanes, blocks: Pairwise::new() }, out);
    }

    /// Of the [`addends`](Self::addends) of `T`. Those of `i128` are summed in halves.
    #[inline]
    pub(super) fn sum_integers<T: Element>(
        &self,
        out: Out<'data>,
        start: Start,
        value: Ref,
        live: Ref,
    ) {
        let graph = &mut self.graph.borrow_mut();
        let halves = if const { T::KIND.is(Kind::I128) } {
            let low = graph.cast(const { &Route::new(Kind::I128, Kind::U64) }, value);
            let low = graph.run(const { ops::sum_integers(Kind::U64) }, [low, FALSE, live]);
            let high = graph.unary(casts::HIGH_HALF, value, [0; 2]);
            [
                Some(low),
                Some(graph.run(const { ops::sum_integers(Kind::I64) }, [high, FALSE, live])),
            ]
        } else {
            [
                Some(graph.run(const { ops::sum_integers(addend(T::KIND)) }, [value, FALSE, live])),
                None,
            ]
        };
        self.add_sink(IntegerSum { halves, sums: [0; 2], start }, out);
    }

    /// Sets `out` to what `join` makes of it and the count.
    #[inline]
    pub(super) fn count_rows<T: Pod>(&self, out: &'data mut T, live: Ref, join: fn(T, u64) -> T) {
        let totals = self.graph.borrow_mut().run(ops::COUNT, [FALSE, FALSE, live]);
        self.add_sink(Count { totals, rows: 0, join }, Out::of(slice::from_mut(out)));
    }
}

struct FloatSum<T> {
    lanes: Ref,
    blocks: Pairwise<T>,
}

impl<T: Float<Sum = T>> Sink for FloatSum<T> {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn take(&mut self, block: &Block<'_, '_>, _: &mut Out<'_>) {
        if let Some(lanes) = block.totals(self.lanes) {
            self.blocks.push(block.kernels.sum::<T>(bytemuck::cast_slice::<u8, T>(lanes)));
        }
    }

    fn finish(&mut self, out: &mut Out<'_>) -> Result<(), Error> {
        out.elements()[0] = self.blocks.take();
        Ok(())
    }
}

struct IntegerSum {
    /// The totals of the low 64 bits, and of any high ones.
    halves: [Option<Ref>; 2],
    sums: [i128; 2],
    start: Start,
}

impl Sink for IntegerSum {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn take(&mut self, block: &Block<'_, '_>, _: &mut Out<'_>) {
        for (sum, half) in self.sums.iter_mut().zip(self.halves) {
            *sum += half.and_then(|node| block.totals(node)).map_or(0, integer_total);
        }
    }

    fn finish(&mut self, out: &mut Out<'_>) -> Result<(), Error> {
        let out: &mut i128 = &mut out.elements()[0];
        let old = if self.start == Start::Output { *out } else { 0 };
        let low = self.sums[0] + i128::from(old as u64);
        let high = i64::try_from(self.sums[1] + (old >> 64) + (low >> 64));
        *out = i128::from(high.or(Err(Error(Cause::SumOverflow)))?) << 64 | i128::from(low as u64);
        Ok(())
    }
}

struct Count<T> {
    totals: Ref,
    rows: u64,
    join: fn(T, u64) -> T,
}

impl<T: Pod> Sink for Count<T> {
    fn name(&self) -> &'static str {
        "count"
    }

    fn take(&mut self, block: &Block<'_, '_>, _: &mut Out<'_>) {
        self.rows += block.totals(self.totals).map_or(0, |totals| bytemuck::cast_slice(totals)[0]);
    }

    fn finish(&mut self, out: &mut Out<'_>) -> Result<(), Error> {
        let out = &mut out.elements()[0];
        *out = (self.join)(*out, self.rows);
        Ok(())
    }
}
