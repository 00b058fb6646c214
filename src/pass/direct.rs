//! A short way through a run, for a plan that only maps columns without nulls to slices and cannot fail.
//!
//! Such a plan may take less time on a small batch than the general way takes to start. Anything that
//! does not fit goes the general way, which also has the errors.

use alloc::vec::Vec;

use super::contract::{Batch, Length, Purpose};
use super::graph::Ref;
use super::sweep::{Common, Sweep};
use super::target::Target;
use crate::arch::pass::PlaceId;
use crate::arch::pass::op::Context;
use crate::number::kind::Kind;
use crate::source::Sort;

/// A longer batch does not notice its start, and may be stored past the caches.
const MOST_ROWS: usize = 1 << 14;

#[derive(Clone)]
pub struct Direct {
    sources: Vec<(Sort, Kind, Option<PlaceId>)>,
    targets: Vec<(Kind, PlaceId)>,
}

impl Direct {
    /// For a plan that has no sinks and no failures.
    pub fn new(Common { contract, views, .. }: &Common, sweep: &Sweep) -> Option<Self> {
        let port = |port: Ref| sweep.homes.place_if_any(port);
        let sources = contract.inlets.iter().map(|inlet| {
            let inlet =
                inlet.filter(|inlet| inlet.length == Length::Rows || inlet.sort == Sort::Scalar)?;
            (!inlet.takes_mask).then(|| (inlet.sort, inlet.kind, port(inlet.ports[0])))
        });
        let targets = contract.outlets.iter().map(|outlet| {
            let outlet = outlet
                .filter(|outlet| matches!(outlet.purpose, Purpose::Rows | Purpose::Update))?;
            Some((outlet.kind, port(outlet.port)?))
        });
        let (sources, targets) = (sources.collect::<Option<_>>()?, targets.collect::<Option<_>>()?);
        views.is_empty().then_some(Self { sources, targets })
    }

    /// Returns `None`, having written nothing, unless the batch fits.
    #[inline(always)]
    pub fn run(
        &self,
        common: &mut Common,
        sweep: &mut Sweep,
        batch: &Batch<'_>,
        targets: &mut [Target<'_>],
    ) -> Option<()> {
        let Batch { rows, sources, .. } = *batch;
        if rows > MOST_ROWS
            || sources.len() != self.sources.len()
            || targets.len() != self.targets.len()
        {
            return None;
        }
        if !common.lates.is_empty() {
            common.lates.settle(batch, &common.contract, targets);
            sweep.start(common, batch);
        }
        let mut run = sweep.machine.start(rows);
        for (source, &(sort, kind, port)) in sources.iter().zip(&self.sources) {
            let has_rows = source.len == rows || sort == Sort::Scalar;
            ((source.sort, source.kind) == (sort, kind) && source.mask.is_none() && has_rows)
                .then_some(())?;
            port.into_iter().for_each(|port| run.read(port, source.bytes));
        }
        for (target, &(kind, port)) in targets.iter_mut().zip(&self.targets) {
            run.write(port, target.plain_slice(kind, rows)?, false);
        }
        run.finish(&Context {
            set: common.kernels.set,
            prepared: &common.graph.prepared,
            ..Context::NONE
        })
        .ok()
    }
}
