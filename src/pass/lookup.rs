//! Tables that a plan reads by index.

use bytemuck::Pod;

use super::builder::PlanBuilder;
use super::contract::{Inlet, Length};
use super::element::{Element, Integer};
use super::expr::Expr;
use super::graph::{Action, FALSE, Late, Operation, Ref};
use super::lower::cast::Route;
use super::lower::compare::{Bound, Comparisons};
use super::lower::nulls::Rows;
use crate::arch::pass::op::{BIT, Context, Op};
use crate::arch::pass::ops;
use crate::number::kind::Kind;
use crate::reference::tile::{self, Args};
use crate::source::Sort;

/// The call to `$callee`, for indices of the type `$index`, which are in range and so not negative.
macro_rules! call {
    ($name:literal, $index:ty, $size:expr, $callee:ident $(, $t:ty)?) => {
        const {
            &match size_of::<$index>() {
                1 => Op::call($name, 1, [1, $size], $callee::<u8, $($t)?>),
                2 => Op::call($name, 1, [2, $size], $callee::<u16, $($t)?>),
                4 => Op::call($name, 1, [4, $size], $callee::<u32, $($t)?>),
                _ => Op::call($name, 1, [8, $size], $callee::<u64, $($t)?>),
            }
        }
    };
}

/// Indices that have been held to a table.
struct Indices {
    rows: Rows,
    /// The rows in which they may be followed.
    live: Ref,
    source: usize,
}

/// # Lookups
///
/// A table is a source of any length: a dictionary's entries, or a column of which an earlier plan kept
/// some [`positions`](Self::positions). A row whose index is null is null, and reads nothing. Any other
/// fails if its index is out of range.
impl PlanBuilder {
    /// `table[index]`, of a [column](crate::Source::column) that has no nulls.
    ///
    /// ```
    /// use opmask::{Kernels, Source, Target};
    ///
    /// let plan = Kernels::detect().plan();
    /// plan.write(0, plan.lookup::<f32>(1, plan.column::<u8>(0)));
    /// let (sources, mut rates) = ([Source::column(&[1u8, 0]), Source::column(&[0.5f32, 2.0])], [0.0f32; 2]);
    /// plan.build()?.runner().run(2, &sources, &mut [Target::slice(&mut rates)])?;
    /// assert_eq!(rates, [2.0, 0.5]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn lookup<T: Element>(&self, table: usize, index: Expr<'_, impl Integer>) -> Expr<'_, T> {
        self.lookup_of(table, false, index)
    }

    /// The same, of a column that may have a mask.
    #[inline]
    #[track_caller]
    pub fn nullable_lookup<T: Element>(
        &self,
        table: usize,
        index: Expr<'_, impl Integer>,
    ) -> Expr<'_, T> {
        self.lookup_of(table, true, index)
    }

    /// Whether the bit at `index` of a [bitmap](crate::Source::bits) is set.
    #[inline]
    #[track_caller]
    pub fn lookup_bits<K: Integer>(&self, table: usize, index: Expr<'_, K>) -> Expr<'_, bool> {
        self.declare_source(table, Inlet::new(Sort::Bits, Kind::Bool, true, Length::Any));
        let indices = self.indices(table, &"lookup_bits", index);
        Expr::of_rows(&self.graph, Rows { value: self.bits_at::<K>(&indices), ..indices.rows })
    }

    #[inline]
    #[track_caller]
    pub(super) fn lookup_of<T: Element, K: Integer>(
        &self,
        table: usize,
        is_nullable: bool,
        index: Expr<'_, K>,
    ) -> Expr<'_, T> {
        self.declare_source(table, Inlet::new(Sort::Column, T::KIND, is_nullable, Length::Any));
        let indices = self.indices(table, &"lookup", index);
        let mut rows = indices.rows;
        if is_nullable {
            let has_entry = self.bits_at::<K>(&indices);
            let graph = &mut self.graph.borrow_mut();
            let has_entry = graph.and(has_entry, indices.live);
            rows.valid = graph.or(rows.failed, has_entry);
        }
        let value = self.follow(call!("lookup", K, size_of::<T>(), elements, T), &indices);
        Expr::of_rows(&self.graph, Rows { value, ..rows })
    }

    #[inline]
    #[track_caller]
    fn indices<K: Integer>(
        &self,
        source: usize,
        operation: Operation,
        index: Expr<'_, K>,
    ) -> Indices {
        let graph = &mut self.graph.borrow_mut();
        let index = index.within(&self.graph).rows(graph);
        let bound = Bound::Late(graph.late(Late::Indices(K::KIND), FALSE, [source as u64, 0]));
        let rows = graph.bounded(
            const { &Comparisons::of(K::KIND) },
            operation,
            index,
            index.value,
            bound,
        );
        let route =
            const { &Route::new(K::KIND, if K::KIND.size() > 8 { Kind::U64 } else { K::KIND }) };
        let value = graph.cast(route, index.value);
        Indices { rows: Rows { value, ..rows }, live: graph.and(rows.valid, !rows.failed), source }
    }

    #[inline]
    fn bits_at<K: Integer>(&self, indices: &Indices) -> Ref {
        if const { K::KIND.size() == 1 } {
            // Bytes reach no further than fits in registers.
            let graph = &mut self.graph.borrow_mut();
            let set = graph.node(
                Action::Set { is_of_source: true },
                [FALSE; 3],
                [indices.source as u64, 0],
            );
            return graph.run(ops::IN_SET, [indices.rows.value, set, FALSE]);
        }
        let bitmap = self.follow(call!("lookup_bits", K, BIT, bits), indices);
        self.graph.borrow_mut().bits(bitmap)
    }

    fn follow(&self, op: &'static Op, Indices { rows, live, source }: &Indices) -> Ref {
        self.graph.borrow_mut().node(
            Action::Run(op),
            [rows.value, FALSE, *live],
            [*source as u64, 0],
        )
    }
}

fn elements<I: Pod + Into<u64>, T: Pod>(context: &Context<'_>, args: &Args<'_>, out: &mut [u8]) {
    let table: &[T] = context.sources[args.imm[0] as usize].values();
    tile::wanted(args, out, |index: I| table[index.into() as usize]);
}

/// Without a mask, every bit is set.
fn bits<I: Pod + Into<u64>>(context: &Context<'_>, args: &Args<'_>, out: &mut [u8]) {
    let Some(mask) = context.sources[args.imm[0] as usize].mask else { return out.fill(!0) };
    let (bytes, offset) = (mask.bytes(), mask.offset());
    tile::wanted_bits(args, out, |index: I| {
        let bit = offset + index.into() as usize;
        bytes[bit / 8] >> (bit % 8) & 1 == 1
    });
}
