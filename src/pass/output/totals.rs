//! Sums and counts, which stages add up.

use core::slice;

use bytemuck::Pod;

use super::sums::{Pairwise, addend};
use crate::arch::pass::op::Op;
use crate::arch::pass::{casts, ops};
use crate::error::Cause;
use crate::pass::builder::Pass;
use crate::pass::element::{Element, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::{Action, FALSE, Graph, Ref};
use crate::pass::lower::cast::Route;
use crate::pass::sink::{Block, Out, Sink};
use crate::reference::kind::Kind;
use crate::reference::tile::{GROUPS, INTEGER_TOTALS_BYTES, integer_total};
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
            _ => {
                let adders = const { [ops::sum_integers(Kind::U64), ops::sum_integers(Kind::I64)] };
                self.sum_integers::<T>(out, Start::Zero, adders, [value, FALSE, x.valid], 0);
            }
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

    /// Of the [`addends`](Self::addends) of `T`. Those of `i128` are summed in halves. `out` has
    /// one sum, or one for each of a step's groups.
    #[inline]
    pub(super) fn sum_integers<T: Element>(
        &self,
        out: Out<'data>,
        start: Start,
        [unsigned, signed]: [&'static Op; 2],
        [value, keys, live]: [Ref; 3],
        first_key: u64,
    ) {
        let graph = &mut self.graph.borrow_mut();
        let add = |graph: &mut Graph, op, value| {
            Some(graph.node(Action::Run(op), [value, keys, live], [first_key, 0]))
        };
        let halves = if const { T::KIND.is(Kind::I128) } {
            let low = graph.cast(const { &Route::new(Kind::I128, Kind::U64) }, value);
            let low = add(graph, unsigned, low);
            let high = graph.unary(casts::HIGH_HALF, value, [0; 2]);
            [low, add(graph, signed, high)]
        } else {
            [add(graph, if T::KIND.is_signed() { signed } else { unsigned }, value), None]
        };
        self.add_sink(IntegerSum { halves, sums: [[0; 2]; GROUPS], start }, out);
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
    /// For each element of the output.
    sums: [[i128; 2]; GROUPS],
    start: Start,
}

impl Sink for IntegerSum {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let groups = &mut self.sums[..out.elements::<i128>().len()];
        for (half, node) in self.halves.into_iter().enumerate() {
            let totals = node.and_then(|node| block.totals(node)).unwrap_or_default();
            for (sums, totals) in groups.iter_mut().zip(totals.chunks(INTEGER_TOTALS_BYTES)) {
                sums[half] += integer_total(totals);
            }
        }
    }

    fn finish(&mut self, out: &mut Out<'_>) -> Result<(), Error> {
        for (out, [low, high]) in out.elements::<i128>().iter_mut().zip(self.sums) {
            let old = if self.start == Start::Output { *out } else { 0 };
            let low = low + i128::from(old as u64);
            let high = i64::try_from(high + (old >> 64) + (low >> 64));
            let high = high.or(Err(Error(Cause::SumOverflow)))?;
            *out = i128::from(high) << 64 | i128::from(low as u64);
        }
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
