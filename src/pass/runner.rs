//! [`Runner`]: runs a plan on a batch, so that it changes everything or nothing.

use alloc::vec::Vec;
use core::fmt;

use super::builder::{Parts, PlanBuilder};
use super::contract::{Batch, Nulls, Purpose};
use super::graph::{FALSE, When};
use super::late::Lates;
use super::sink::{Attached, Block};
use super::sweep::{Common, Sweep};
use super::target::{Target, Values};
use crate::error::Cause;
use crate::reference::sum::FLOAT_BLOCK;
use crate::reference::tile::GROUPS;
use crate::{Error, Kernels, Source};

/// A [`Plan`](crate::Plan) with the memory that it works in, for one thread at a time.
///
/// It remembers nothing of one batch in the next. After its first run it allocates only to grow a
/// target, or for a longer batch or a longer target.
#[derive(Clone)]
pub struct Runner {
    common: Common,
    sinks: Vec<Attached>,
    /// The first, and then one for each further method for groups, if the plan leaves that open.
    sweep: Sweep,
    other_methods: Vec<Sweep>,
    /// If the plan can fail, the stores of `update` are a sweep of their own, after the rest has succeeded.
    updates: Option<alloc::boxed::Box<Sweep>>,
    can_fail: bool,
    inner_rows: usize,
}

impl Runner {
    pub(super) fn new(plan: PlanBuilder) -> Result<Self, Error> {
        let (kernels, most_rows, inner_rows) = (plan.kernels, plan.most_rows, plan.inner_rows());
        let (mut graph, Parts { contract, views, sinks }) =
            (plan.graph.into_inner(), plan.parts.into_inner());
        if let Some(error) = graph.refusal.take() {
            return Err(error);
        }
        let lates = Lates::of(&graph);
        let can_fail =
            graph.failed != FALSE || sinks.iter().any(|attached| attached.sink.can_fail());
        let outlets = || contract.outlets.iter().flatten();
        let main = |method: When| {
            let when = if can_fail { method } else { method.or(When::UPDATING) };
            Sweep::new(
                kernels,
                (&graph, &lates),
                (when, graph.failed),
                !sinks.is_empty(),
                most_rows,
            )
        };
        let [first, others @ ..] = When::METHODS;
        let leaves_method = outlets().any(|outlet| outlet.picks_method);
        let (sweep, other_methods) =
            (main(first), if leaves_method { others.map(main).into() } else { Vec::new() });
        let updates =
            (can_fail && outlets().any(|outlet| outlet.purpose == Purpose::Update)).then(|| {
                Sweep::new(kernels, (&graph, &lates), (When::UPDATING, FALSE), false, most_rows)
                    .into()
            });
        let common = Common {
            kernels,
            contract,
            nodes: graph.nodes,
            prepared: graph.prepared,
            lates,
            views,
        };
        Ok(Self { common, sinks, sweep, other_methods, updates, can_fail, inner_rows })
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
    #[inline]
    pub fn run(
        &mut self,
        len: usize,
        sources: &[Source<'_>],
        targets: &mut [Target<'_>],
    ) -> Result<(), Error> {
        let Some(rows) = len.checked_mul(self.inner_rows) else {
            return Err(Error(Cause::ShapeOverflows { slice: "plan" }));
        };
        self.run_batch(Batch { len, rows, sources }, targets)
    }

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
        let mut sweep = &mut self.sweep;
        if let [some, many] = &mut *self.other_methods {
            let grouped =
                common.contract.declared(&*targets).filter(|(outlet, _)| outlet.picks_method);
            match grouped.map(|(_, target)| target.len().div_ceil(GROUPS)).max() {
                Some(2) => sweep = some,
                Some(3..) => sweep = many,
                _ => {}
            }
        }
        let when = sweep.when;
        each(sinks, when).for_each(|a| a.sink.start(&batch, self.can_fail, &mut targets[a.target]));
        let outcome = sweep_rows(sweep, common, sinks, &batch, targets)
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
        self.updates
            .as_mut()
            .map_or(Ok(()), |updates| sweep_rows(updates, common, &mut [], &batch, targets))
    }

    pub(super) fn kernels(&self) -> Kernels {
        self.common.kernels
    }

    /// Prints the steps of each sweep.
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
        self.updates.iter().try_for_each(|updates| {
            write!(f, "\nonce nothing can fail:{:?}", updates.machine.program())
        })
    }
}

/// The sinks of a sweep.
#[inline(always)]
fn each(sinks: &mut [Attached], when: When) -> impl Iterator<Item = &mut Attached> {
    sinks.iter_mut().filter(move |attached| attached.when.meets(when))
}

fn sweep_rows(
    sweep: &mut Sweep,
    common: &mut Common,
    sinks: &mut [Attached],
    batch: &Batch<'_>,
    targets: &mut [Target<'_>],
) -> Result<(), Error> {
    sweep.start(common, batch);
    let mut start = 0;
    while start < batch.rows {
        let end = sweep.run_block(common, batch, targets, start)?;
        for Attached { sink, target, .. } in each(sinks, sweep.when) {
            let block = Block {
                kernels: common.kernels,
                batch,
                start,
                len: end - start,
                ends_totals: end % FLOAT_BLOCK == 0 || end == batch.rows,
                nodes: &common.nodes,
                views: &common.views,
                machine: &sweep.machine,
                homes: &sweep.homes,
            };
            sink.take(&block, &mut targets[*target]);
        }
        start = end;
    }
    Ok(())
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Runner on {}", self.common.kernels)?;
        self.list(f)
    }
}
