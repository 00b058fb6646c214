//! [`Runner`]: runs a plan on a batch, so that it changes everything or nothing.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::builder::{Parts, PlanBuilder};
use super::contract::{Batch, Nulls, Purpose};
use super::demand::Implied;
use super::direct::Direct;
use super::graph::{FALSE, When};
use super::late::Lates;
use super::part::Part;
use super::planner::Goal;
use super::selection::{CHUNK, Selection};
use super::selector::Selector;
use super::sink::{Attached, each};
use super::sweep::{Common, Sweep};
use super::target::{Target, Values};
use super::view::show;
use crate::error::Cause;
use crate::reference::sum::FLOAT_BLOCK;
use crate::reference::tile::GROUPS;
use crate::{Error, Kernels, Source};

/// A [`Plan`](crate::Plan) with the memory that it works in, for one thread at a time.
///
/// No result depends on its earlier batches. After its first run it allocates only to grow a
/// target, or for a longer batch or a longer target.
#[derive(Clone)]
pub struct Runner {
    common: Common,
    sinks: Vec<Attached>,
    /// The first, and then one for each further method for groups, if the plan leaves that open.
    sweep: Sweep,
    other_methods: Vec<Sweep>,
    selector: Option<Box<Selector>>,
    direct: Option<Direct>,
    /// If the plan can fail, the stores of `update` are a sweep of their own, after the rest has succeeded.
    updates: Option<Box<Sweep>>,
    can_fail: bool,
    inner_rows: usize,
}

impl Runner {
    #[inline(always)]
    pub(super) fn new(plan: PlanBuilder) -> Result<Self, Error> {
        let (kernels, most_rows, inner_rows) = (plan.kernels, plan.most_rows, plan.inner_rows());
        let (mut graph, Parts { contract, views, sinks, select }) =
            (plan.graph.into_inner(), plan.parts.into_inner());
        let select = select
            .filter(|_| views.is_empty() && Selection::may_repay(&graph, &contract, most_rows));
        let implied = (graph.refusal.is_none() && (select.is_some() || graph.has_calls))
            .then(|| Implied::narrowing_calls(&mut graph));
        let (lates, failed) = (Lates::of(&graph), graph.failed);
        let mut common = Common { kernels, most_rows, contract, graph, lates, views };
        let picks_method =
            common.contract.outlets.iter().flatten().any(|outlet| outlet.picks_method);
        let methods = if picks_method { When::METHODS.len() } else { 1 };
        // A pass plans only what it comes to need, and a plan must not allocate later.
        let prepared = (!plan.is_pass).then_some(methods);
        let selector = select
            .zip(implied)
            .and_then(|(select, implied)| select(&mut common, &implied, prepared));
        if let Some(error) = common.graph.refusal.take() {
            return Err(error);
        }

        let can_fail = failed != FALSE || sinks.iter().any(|attached| attached.sink.can_fail());
        let outlets = || common.contract.outlets.iter().flatten();
        let main = |method: When| {
            let when =
                method.or(When::DENSE).or(if can_fail { When::NEVER } else { When::UPDATING });
            Sweep::new(&common, &Goal::new(when, failed), !sinks.is_empty())
        };
        let (sweep, other_methods) =
            (main(When::METHODS[0]), When::METHODS[1..methods].iter().copied().map(main).collect());
        let updates = (can_fail && outlets().any(|outlet| outlet.purpose == Purpose::Update))
            .then(|| Sweep::new(&common, &Goal::new(When::UPDATING, FALSE), false).into());
        Ok(Self {
            common,
            sinks,
            sweep,
            other_methods,
            selector,
            direct: None,
            updates,
            can_fail,
            inner_rows,
        })
    }

    /// Runs the plan on `len` rows, or on a tensor whose first axis has that size.
    ///
    /// # Errors
    ///
    /// - The number of sources or targets is not the plan's, or one has the wrong type or length, has a
    ///   mask that is not declared, or lacks validity that it needs. The error says which, and nothing
    ///   is written.
    /// - A row that failed has reached a target, or a live key or index is out of range. The error has
    ///   the cause, the operation and the first such row. A sum of `i128` that does not fit has no row.
    ///
    /// After the second sort no total, group or updated column has changed, and each `Vec` has its old
    /// length. Targets that were to be overwritten hold unspecified values. The runner can go on.
    pub fn run(
        &mut self,
        len: usize,
        sources: &[Source<'_>],
        targets: &mut [Target<'_>],
    ) -> Result<(), Error> {
        let Some(rows) = len.checked_mul(self.inner_rows) else {
            return Err(Error(Cause::ShapeOverflows { slice: "plan" }));
        };
        let (batch, Self { direct, common, sweep, .. }) =
            (Batch { len, rows, sources }, &mut *self);
        match direct.as_ref().and_then(|direct| direct.run(common, sweep, &batch, targets)) {
            Some(()) => Ok(()),
            None => self.run_batch(batch, targets),
        }
    }

    #[inline(never)]
    pub(super) fn run_batch(
        &mut self,
        batch: Batch<'_>,
        targets: &mut [Target<'_>],
    ) -> Result<(), Error> {
        let Self { common, sinks, .. } = self;
        common.contract.check(&batch, targets)?;
        if !common.lates.is_empty() {
            common.lates.settle(&batch, &common.contract, targets);
        }
        common.views.iter_mut().for_each(|view| view.start(common.kernels, &batch));
        let method = if self.other_methods.is_empty() { 0 } else { method(common, targets) };
        let sweep = if method == 0 { &mut self.sweep } else { &mut self.other_methods[method - 1] };
        let (when, selector) =
            (sweep.when, self.selector.as_deref_mut().map(|selector| (selector, method)));

        each(sinks, when).for_each(|a| a.sink.start(&batch, self.can_fail, &mut targets[a.target]));
        let outcome = sweep_rows(sweep, selector, common, sinks, &batch, targets)
            .and_then(|()| each(sinks, when).try_for_each(|a| a.sink.check(&targets[a.target])));
        if outcome.is_err() {
            each(sinks, when).for_each(|a| a.sink.undo(&mut targets[a.target]));
            common.contract.declared(targets).for_each(|(_, target)| target.truncate());
            return outcome;
        }
        each(sinks, when).for_each(|a| a.sink.commit(&mut targets[a.target]));
        for (outlet, target) in common.contract.declared(&mut *targets) {
            if target.validity_bytes().is_some() && outlet.nulls == Nulls::None {
                let end =
                    if let Values::Vec(vec) = &target.values { vec.len() } else { target.len() };
                target.set_validity(target.first_row(), end - target.first_row(), None);
            }
        }
        match &mut self.updates {
            Some(updates) => sweep_rows(updates, None, common, &mut [], &batch, targets),
            None => Ok(()),
        }
    }

    /// Gives a plan that only maps columns its short cut, which one run would not repay.
    #[inline]
    pub(super) fn for_many_runs(mut self) -> Self {
        if !self.can_fail && self.sinks.is_empty() {
            self.direct = Direct::new(&self.common, &self.sweep);
        }
        self
    }

    pub(super) fn kernels(&self) -> Kernels {
        self.common.kernels
    }

    /// Prints the steps of each sweep.
    #[inline]
    pub(super) fn list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles = ["\nfor up to 4 groups:", "\nfor up to 8 groups:", "\nfor more groups:"];
        for (sweep, title) in [&self.sweep].into_iter().chain(&self.other_methods).zip(titles) {
            let title = if self.other_methods.is_empty() { "" } else { title };
            write!(f, "{title}{:?}", sweep.machine.program())?;
            let sinks = self.sinks.iter().filter(|attached| attached.when.meets(sweep.when));
            let names: Vec<_> = sinks.map(|attached| attached.sink.name()).collect();
            if !names.is_empty() {
                write!(f, "\n  for each block: {}", names.join(", "))?;
            }
        }
        self.selector.iter().try_for_each(|selector| selector.list(f))?;
        self.updates.iter().try_for_each(|updates| {
            write!(f, "\nonce nothing can fail:{:?}", updates.machine.program())
        })
    }
}

/// Which of the [`When::METHODS`] suits the targets that have the most groups.
fn method(common: &Common, targets: &[Target<'_>]) -> usize {
    let grouped = common.contract.declared(targets).filter(|(outlet, _)| outlet.picks_method);
    grouped
        .map(|(_, target)| target.len().div_ceil(GROUPS))
        .fold(1, usize::max)
        .min(When::METHODS.len())
        - 1
}

fn sweep_rows(
    sweep: &mut Sweep,
    mut selector: Option<(&mut Selector, usize)>,
    common: &mut Common,
    sinks: &mut [Attached],
    batch: &Batch<'_>,
    targets: &mut [Target<'_>],
) -> Result<(), Error> {
    sweep.start(common, batch);
    let mut start = 0;
    while start < batch.rows {
        if let (Some((selector, method)), 0) = (&mut selector, start % CHUNK) {
            let chunk = Part { batch, start, len: CHUNK.min(batch.rows - start), listed: None };
            if (selector.sweep_chunk)(selector, common, sinks, chunk, *method, targets)? {
                start += chunk.len;
                continue;
            }
        }
        let mut len = sweep.block_len(start, batch.rows);
        if !common.views.is_empty() {
            len = show(common.kernels, &mut common.views, batch, start, len);
        }
        let part = Part { batch, start, len, listed: None };
        start += len;
        sweep.run(common, part, None, targets)?;
        if !sinks.is_empty() {
            sweep.deliver(
                common,
                sinks,
                part,
                start % FLOAT_BLOCK == 0 || start == batch.rows,
                targets,
            );
        }
    }
    Ok(())
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Runner on {}", self.common.kernels)?;
        self.list(f)
    }
}
