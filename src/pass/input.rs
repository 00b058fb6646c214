//! What a plan reads row by row.

use super::builder::PlanBuilder;
use super::contract::{Inlet, Length};
use super::element::{Element, Value};
use super::expr::{Expr, Resolve};
use super::graph::{FALSE, Late, Origin, Ref, TRUE};
use super::lower::nulls::{Rows, Truths};
use crate::arch::pass::op::BIT;
use crate::arch::pass::ops;
use crate::number::kind::Kind;
use crate::source::Sort;

/// # Sources
impl PlanBuilder {
    /// A [column](crate::Source::column) that has no nulls.
    #[inline]
    pub fn column<T: Element>(&self, source: usize) -> Expr<'_, T> {
        Expr::of_rows(&self.graph, self.rows_of(source, T::KIND, false, Length::Rows))
    }

    /// A column that is null where its mask is clear. A batch that has no nulls may come without one.
    #[inline]
    pub fn nullable<T: Element>(&self, source: usize) -> Expr<'_, T> {
        Expr::of_rows(&self.graph, self.rows_of(source, T::KIND, true, Length::Rows))
    }

    /// A condition that is true where a [bitmap](crate::Source::bits) is set, and never null. For
    /// Arrow's nullable booleans, take `plan.bits(0).only(plan.bits(1))`.
    #[inline]
    pub fn bits(&self, source: usize) -> Expr<'_, bool> {
        let (port, yes) = self.mask_of(source);
        let inlet = Inlet::new(Sort::Bits, Kind::Bool, true, Length::Rows);
        self.declare_source(source, Inlet { ports: [FALSE, port], ..inlet });
        Expr::of_truths(&self.graph, Truths::plain(yes))
    }

    /// The same value in every row, which each run [supplies](crate::Source::scalar): SQL's `?`.
    #[inline]
    pub fn scalar<T: Value>(&self, source: usize) -> Expr<'_, T> {
        self.declare_source(source, Inlet::new(Sort::Scalar, T::KIND, false, Length::Any));
        let mut value = self.first_of(source, T::KIND);
        if const { T::KIND.is(Kind::Bool) } {
            value = self.is_set(value);
        }
        Expr::of_rows(&self.graph, Rows::plain(value))
    }

    /// The same value in every row of every run. Most methods take such a value as it is.
    #[inline]
    pub fn constant<T: Value>(&self, value: T) -> Expr<'_, T> {
        Resolve::resolve(value, &self.graph)
    }

    /// Of a source whose first elements are the rows.
    pub(super) fn rows_of(
        &self,
        source: usize,
        kind: Kind,
        is_nullable: bool,
        length: Length,
    ) -> Rows {
        let value = self.graph.borrow_mut().port(kind.size(), Origin::Values, source);
        let (mask, valid) = if is_nullable { self.mask_of(source) } else { (FALSE, TRUE) };
        let inlet = Inlet::new(Sort::Column, kind, is_nullable, length);
        self.declare_source(source, Inlet { ports: [value, mask], ..inlet });
        Rows { value, valid, failed: FALSE }
    }

    pub(super) fn reads_by_row(&self, source: usize) -> bool {
        let inlets = &self.parts.borrow().contract.inlets;
        matches!(inlets.get(source), Some(Some(Inlet { length: Length::Rows, .. })))
    }

    /// A scalar, or the first element of a column.
    pub(super) fn first_of(&self, source: usize, kind: Kind) -> Ref {
        self.graph.borrow_mut().late(Late::Scalar(kind.size() as u8), FALSE, [source as u64, 0])
    }

    /// Where bytes that are 0 or 1 are 1.
    #[inline]
    pub(super) fn is_set(&self, bytes: Ref) -> Ref {
        self.graph.borrow_mut().unary(const { ops::outside(Kind::U8) }, bytes, [0; 2])
    }

    /// The port of a source's mask, and its truth.
    pub(super) fn mask_of(&self, source: usize) -> (Ref, Ref) {
        let graph = &mut self.graph.borrow_mut();
        let port = graph.port(BIT, Origin::Mask, source);
        (port, graph.bits(port))
    }
}
