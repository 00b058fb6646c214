//! [`Sweep`]: one program of a plan, and how a block of a batch is put through it.

use alloc::vec::Vec;
use core::ops::Range;

use super::contract::{Batch, Contract};
use super::graph::{Action, FALSE, Fault, Graph, Node, Ref, When, cause};
use super::late::Lates;
use super::planner::{Homes, schedule};
use super::target::{Target, Values};
use super::view::View;
use crate::arch::pass::op::{Context, Prepared};
use crate::arch::pass::{Machine, PlaceId, Program, Role, Stop, Word};
use crate::error::{Cause, Failure};
use crate::reference::sum::FLOAT_BLOCK;
use crate::reference::tile::ROWS;
use crate::{Error, Kernels};

/// A block is as long as lets its buffers stay in the first cache, beside the columns passing through.
const BUFFER_BYTES: usize = 16 << 10;
const SHORTEST_BLOCK: usize = 256;

/// What all the sweeps of a runner work from.
#[derive(Clone)]
pub struct Common {
    pub kernels: Kernels,
    pub contract: Contract,
    pub nodes: Vec<Node>,
    pub prepared: Vec<Prepared>,
    pub lates: Lates,
    pub views: Vec<View>,
}

#[derive(Clone)]
pub struct Sweep {
    pub when: When,
    pub machine: Machine,
    pub homes: Homes,
    pub has_totals: bool,
    /// One less than a power of two that no block crosses a multiple of. With totals, that divides
    /// the block of a float sum.
    block_mask: usize,
    failed: Ref,
    /// What waits for each of the late values.
    waiting: Vec<(usize, Waiting)>,
}

#[derive(Clone, Copy)]
enum Waiting {
    Constant(PlaceId),
    /// With the truth that it makes.
    Step(usize, Word),
}

impl Sweep {
    /// The sweep that does the outputs of `when`, on up to `most_rows`, and stops where a row has `failed`.
    pub fn new(
        k: Kernels,
        (graph, lates): (&Graph, &Lates),
        (when, failed): (When, Ref),
        has_sinks: bool,
        most_rows: usize,
    ) -> Self {
        let (program, homes) = schedule(k.set, graph, when, failed, most_rows);
        let has_totals = program.places().iter().any(|place| place.role() == Role::Totals);
        let block_mask = block_mask(&program, has_sinks);
        let mut waiting = Vec::new();
        for (at, step) in
            program.instructions().iter().enumerate().filter(|(_, step)| step.tag != 0)
        {
            waiting
                .push((lates.position(Ref::to(step.tag as usize)), Waiting::Step(at, step.result)));
        }
        let mut machine = Machine::new(k.set, program, most_rows.min(block_mask.saturating_add(1)));
        for (at, node) in graph.nodes.iter().enumerate() {
            match (node.action, homes.place_if_any(Ref::to(at))) {
                (Action::Constant(_), Some(place)) => machine.fill(place, node.constant()),
                (Action::Late(_), Some(place)) => {
                    waiting.push((lates.position(Ref::to(at)), Waiting::Constant(place)));
                }
                _ => {}
            }
        }
        Self { when, machine, homes, has_totals, block_mask, failed, waiting }
    }

    /// Gets ready for a batch.
    #[inline(always)]
    pub fn start(&mut self, common: &mut Common, batch: &Batch<'_>) {
        for &(late, waiting) in &self.waiting {
            let late = common.lates.get(late);
            match (waiting, late.imm) {
                (Waiting::Constant(place), _) => self.machine.fill(place, late.bits),
                (Waiting::Step(at, result), (imm, is_negated)) => {
                    self.machine.set_immediates(at, imm, result.negated_if(is_negated));
                }
            }
        }
        common.views.iter_mut().for_each(|view| view.start(common.kernels, batch));
    }

    /// Runs the block at `start`, and returns its end.
    #[inline(always)]
    pub fn run_block(
        &mut self,
        common: &mut Common,
        batch: &Batch<'_>,
        targets: &mut [Target<'_>],
        start: usize,
    ) -> Result<usize, Error> {
        let mut end = (start | self.block_mask).min(batch.rows - 1) + 1;
        if !common.views.is_empty() {
            end = show(common.kernels, &mut common.views, batch, start..end);
        }
        if self.has_totals && start % FLOAT_BLOCK == 0 {
            self.machine.clear_totals();
        }
        if !self.machine.is_idle() {
            self.run_rows(common, batch, targets, start..end)?;
        }
        Ok(end)
    }

    #[inline(always)]
    fn run_rows(
        &mut self,
        common: &Common,
        batch: &Batch<'_>,
        targets: &mut [Target<'_>],
        rows: Range<usize>,
    ) -> Result<(), Error> {
        let (set, start, homes) = (common.kernels.set, rows.start, &self.homes);
        let mut run = self.machine.start(rows.len());
        for (inlet, source) in common.contract.inlets.iter().zip(batch.sources) {
            let Some([values, mask]) = inlet.as_ref().map(|inlet| inlet.ports) else { continue };
            if let Some(port) = homes.place_if_any(values) {
                run.read(port, &source.bytes[start * source.kind.size()..]);
            }
            if let Some(port) = homes.place_if_any(mask) {
                run.read_bits(port, source.mask.map(|mask| mask.clipped(start, rows.len())));
            }
        }
        for view in &common.views {
            if let Some(port) = homes.place_if_any(view.port) {
                run.read(port, view.window(batch));
            }
        }
        for (outlet, target) in common.contract.declared(targets) {
            let Some(port) = homes.place_if_any(outlet.port) else { continue };
            match &mut target.values {
                Values::Slice(bytes) => {
                    let streams = bytes.len() >= set.tuning().streaming_bytes;
                    run.write(port, &mut bytes[start * outlet.kind.size()..], streams);
                }
                Values::Bits(bytes) => run.write(port, &mut bytes[start / 8..], false),
                Values::Vec(vec) => {
                    vec.reserve(batch.rows - start);
                    run.append(port, *vec);
                }
                Values::Total(_) => unreachable!("a total has no port"),
            }
        }
        let context = Context { set, sources: batch.sources, prepared: &common.prepared, start };
        run.finish(&context).map_err(|stop| failure(common, homes, self.failed, &stop, start))
    }
}

#[inline]
fn block_mask(program: &Program, has_sinks: bool) -> usize {
    let buffers = program.places().iter().filter(|place| place.role() == Role::Buffer);
    match buffers.map(|place| place.bytes()).sum::<usize>() {
        0 if !has_sinks || program.instructions().len() == 1 => usize::MAX,
        bytes => {
            (1 << (ROWS * BUFFER_BYTES / bytes.max(1)).clamp(SHORTEST_BLOCK, FLOAT_BLOCK).ilog2())
                - 1
        }
    }
}

/// Has the views show as many of these rows as they all can, and returns the end of those.
fn show(
    k: Kernels,
    views: &mut [View],
    batch: &Batch<'_>,
    Range { start, end }: Range<usize>,
) -> usize {
    let end = start + views.iter().map(|view| view.reach(start)).fold(end - start, usize::min);
    views.iter_mut().for_each(|view| view.show(k, batch, start..end));
    end
}

/// The error for a row of the block at `start`.
#[cold]
fn failure(common: &Common, homes: &Homes, failed: Ref, stop: &Stop<'_>, start: usize) -> Error {
    let (fault, operation, node) =
        cause(&common.nodes, failed, |truth| stop.holds(homes.word(truth)));
    let failure = match fault {
        Fault::Overflow(kind) => Failure::Overflow(kind),
        Fault::ZeroDivisor => Failure::ZeroDivisor,
        Fault::Cast(kind) => Failure::Cast(kind),
        Fault::Index(kind) => {
            let [_, indices, bound] = node.args;
            let len = match bound {
                FALSE => node.imm[0] as usize,
                late => common.lates.get(common.lates.position(late)).bits as usize,
            };
            Failure::Index { index: kind.integer_of(stop.bits(homes.place(indices))), len }
        }
    };
    Error(Cause::Row { position: start + stop.row, operation, failure })
}
