//! Outputs that have an element for each row, or for each row that is kept.

use core::marker::PhantomData;

use bytemuck::Pod;

use crate::arch::Writer;
use crate::arch::pass::op::BIT;
use crate::arch::pass::{append_to, ops};
use crate::number::kind::Kind;
use crate::operand::Column;
use crate::pass::builder::PlanBuilder;
use crate::pass::contract::{Length, Nulls, Outlet, Purpose};
use crate::pass::element::Element;
use crate::pass::expr::Expr;
use crate::pass::graph::{FALSE, Origin, Ref, TRUE, When};
use crate::pass::lower::nulls::Rows;
use crate::pass::sink::{Block, Sink, Staged};
use crate::pass::target::Target;
use crate::reference::sum::FLOAT_BLOCK;
use crate::{Index, Mask};

/// # Columns out
///
/// A [`Target`] must have validity if the values that go to it could be null. A null is written as zero.
impl PlanBuilder {
    /// Writes each row to a slice, or adds it to a `Vec`.
    #[inline]
    #[track_caller]
    pub fn write<T: Element>(&self, target: usize, x: Expr<'_, T>) {
        let x = self.consume(x);
        let nulls = self.note_validity(target, x.valid, Nulls::Possible);
        let outlet = Outlet::new(Purpose::Rows, T::KIND, nulls, Length::Rows);
        self.store_rows(target, outlet, self.zeroed::<T>(x), When::ALWAYS);
    }

    /// Writes what `change` makes of a slice's own values. Where that is null, the old value stays.
    #[inline]
    #[track_caller]
    pub fn update<'p, T: Element>(
        &'p self,
        target: usize,
        change: impl FnOnce(Expr<'p, T>) -> Expr<'p, T>,
    ) {
        let port = self.graph.borrow_mut().port(size_of::<T>(), Origin::Target, target);
        let outlet = Outlet::new(Purpose::Update, T::KIND, Nulls::None, Length::Rows);
        self.declare_target(target, Outlet { port, ..outlet });
        // A load of its own keeps the old values for any output that is named later.
        let old = self.graph.borrow_mut().run(const { ops::load(T::KIND) }, [port, FALSE, FALSE]);
        let new = self.consume(change(Expr::of_rows(&self.graph, Rows::plain(old))));
        let value = self.graph.borrow_mut().select(
            const { ops::select(T::KIND) },
            new.valid,
            new.value,
            old,
        );
        self.store(port, size_of::<T>(), value, When::UPDATING);
    }

    /// Adds to a `Vec` the rows where `condition` is true. It looks at no others of `x`.
    #[inline]
    #[track_caller]
    pub fn filter<T: Element>(&self, target: usize, x: Expr<'_, T>, condition: Expr<'_, bool>) {
        let kept = self.where_true(condition);
        let mut graph = self.graph.borrow_mut();
        let x = x.within(&self.graph).rows(&mut graph);
        let failed = graph.and(x.failed, kept);
        graph.fail(failed);
        drop(graph);
        let nulls = if x.valid == TRUE { Nulls::None } else { Nulls::Possible };
        self.declare_selective(
            target,
            Outlet::new(Purpose::Kept, T::KIND, nulls, Length::Any),
            kept,
        );
        let staged = self.stage(size_of::<T>(), self.zeroed::<T>(x), kept, When::ALWAYS);
        let valid = self.stage_mask(x.valid, When::ALWAYS);
        self.attach(target, When::ALWAYS, Filter::<T> { staged, valid, of: PhantomData });
    }

    /// Adds to a `Vec` of `u32` or `u64` the number of each row of the batch where `condition` is true.
    #[track_caller]
    #[inline]
    pub fn positions(&self, target: usize, condition: Expr<'_, bool>) {
        let kept = self.where_true(condition);
        self.declare_selective(
            target,
            Outlet::new(Purpose::Positions, Kind::U32, Nulls::None, Length::Any),
            kept,
        );
        self.attach(target, When::ALWAYS, Positions(self.stage_mask(kept, When::ALWAYS)));
    }

    /// Sets a bit where `condition` is true, and clears it where that is false or null. Validity is optional.
    #[track_caller]
    #[inline]
    pub fn write_bits(&self, target: usize, condition: Expr<'_, bool>) {
        let truth = self.where_true(condition);
        // A pass's bitmap has no validity, so nothing need work that out.
        let valid = if self.is_pass { TRUE } else { self.consume(condition).valid };
        let nulls = self.note_validity(target, valid, Nulls::Noted);
        self.store_rows(
            target,
            Outlet::new(Purpose::Bits, Kind::Bool, nulls, Length::Rows),
            truth,
            When::ALWAYS,
        );
    }

    fn store_rows(&self, target: usize, outlet: Outlet, value: Ref, when: When) {
        let size = if outlet.kind == Kind::Bool { BIT } else { outlet.kind.size() };
        let port = self.graph.borrow_mut().port(size, Origin::Target, target);
        self.declare_target(target, Outlet { port, ..outlet });
        self.store(port, size, value, when);
    }

    /// Has any nulls go to the target's validity, and returns `nulls` if there can be some.
    fn note_validity(&self, target: usize, valid: Ref, nulls: Nulls) -> Nulls {
        let Some(mask) = self.stage_mask(valid, When::ALWAYS) else { return Nulls::None };
        self.attach(target, When::ALWAYS, Validity(mask));
        nulls
    }

    #[inline]
    pub(super) fn zeroed<T: Element>(&self, x: Rows) -> Ref {
        match x.valid {
            TRUE => x.value,
            _ => self.graph.borrow_mut().or_zero(const { ops::select(T::KIND) }, x),
        }
    }

    #[track_caller]
    #[inline]
    fn where_true(&self, condition: Expr<'_, bool>) -> Ref {
        let truths = condition.within(&self.graph).truths();
        self.graph.borrow_mut().fail(truths.failed);
        truths.yes
    }
}

#[derive(Clone)]
struct Validity(Ref);

impl Sink for Validity {
    fn name(&self) -> &'static str {
        "validity"
    }

    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>) {
        target.set_validity(
            target.first_row() + block.part.start,
            block.part.len,
            block.mask(Some(self.0)),
        );
    }
}

#[derive(Clone)]
struct Filter<T> {
    staged: Staged,
    valid: Option<Ref>,
    of: PhantomData<T>,
}

impl<T: Pod + Send + Sync> Sink for Filter<T> {
    fn name(&self) -> &'static str {
        "filter"
    }

    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>) {
        let (k, Column { values, mask }) = (block.kernels, block.column::<T>(self.staged));
        let (old_len, count) =
            (target.growing().len(), mask.map_or(block.part.len, |mask| k.count(mask)));
        append_to(target.growing(), count, |spare| match mask {
            Some(mask) => k.filter_into(spare, values, mask),
            None => {
                let mut writer = Writer::new(spare);
                writer.copy(values);
                writer.finish()
            }
        });
        if let Some(valid) = block.mask(self.valid) {
            // A block that has a buffer is no longer than this.
            let mut bytes = [0; FLOAT_BLOCK / 8];
            let valid = mask.map_or(valid, |mask| k.filter_bits(&mut bytes, valid, mask));
            target.set_validity(old_len, count, Some(valid));
        }
    }
}

#[derive(Clone)]
struct Positions(Option<Ref>);

impl Sink for Positions {
    fn name(&self) -> &'static str {
        "positions"
    }

    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>) {
        let list = if target.kind() == Kind::U32 { list::<u32> } else { list::<u64> };
        list(block, block.mask(self.0), target);
    }
}

fn list<I: Index>(block: &Block<'_>, kept: Option<Mask<'_>>, target: &mut Target<'_>) {
    let count = kept.map_or(block.part.len, |mask| block.kernels.count(mask));
    append_to(target.growing(), count, |spare| {
        let mut writer = Writer::new(spare);
        let rows: &mut [I] = writer.zeros(count);
        match kept {
            Some(mask) => _ = block.kernels.positions(rows, mask),
            None => (0..).zip(&mut *rows).for_each(|(nth, row)| *row = I::narrowed(nth)),
        }
        match block.part.list() {
            Some(list) => rows
                .iter_mut()
                .for_each(|row| *row = I::narrowed(list[I::widened(*row) as usize] as usize)),
            None if block.part.start > 0 => block.kernels.advance(rows, block.part.start),
            None => {}
        }
        writer.finish()
    });
}
