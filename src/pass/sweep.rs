//! [`Sweep`]: one program of a plan, and how a block of a batch is put through it.

use alloc::vec::Vec;

use super::contract::{Batch, Contract};
use super::graph::{Action, FALSE, Fault, Graph, Ref, When, cause};
use super::late::Lates;
use super::part::Part;
use super::planner::{Goal, Homes, schedule};
use super::sink::{Attached, Block, each};
use super::target::{Target, Values};
use super::view::View;
use crate::arch::pass::op::Context;
use crate::arch::pass::{Machine, PlaceId, Program, Role, Stop, Word};
use crate::error::{Cause, Failure};
use crate::reference::sum::FLOAT_BLOCK;
use crate::reference::tile::ROWS;
use crate::{Error, Kernels, Mask};

/// A block is as long as lets its buffers stay in the first cache, beside the columns passing through.
const BUFFER_BYTES: usize = 16 << 10;
const SHORTEST_BLOCK: usize = 256;

/// What all the sweeps of a runner work from.
#[derive(Clone)]
pub struct Common {
    pub kernels: Kernels,
    pub most_rows: usize,
    pub contract: Contract,
    pub graph: Graph,
    pub lates: Lates,
    pub views: Vec<View>,
}

#[derive(Clone)]
pub struct Sweep {
    pub when: When,
    pub machine: Machine,
    pub homes: Homes,
    has_totals: bool,
    /// One less than a power of two that no block crosses a multiple of. With totals, that divides
    /// the block of a float sum.
    block_mask: usize,
    failed: Ref,
    /// The port of the rows that earlier terms have kept.
    kept: Option<PlaceId>,
    waiting: Vec<Waiting>,
}

/// What each run must fill in.
#[derive(Clone, Copy)]
enum Waiting {
    /// From a late value.
    Constant(PlaceId, usize),
    /// Likewise, with the truth that it makes.
    Step(usize, Word, usize),
    /// From a source's mask.
    Set(PlaceId, usize),
}

impl Sweep {
    #[inline(never)]
    pub fn new(common: &Common, goal: &Goal<'_>, has_sinks: bool) -> Self {
        let Common { kernels: Kernels { set }, ref graph, ref lates, most_rows, .. } = *common;
        let (program, homes) = schedule(set, graph, goal, most_rows);
        let has_totals = program.places().iter().any(|place| place.role() == Role::Totals);
        let block_mask = block_mask(&program, has_sinks);
        let mut machine = Machine::new(set, program, most_rows.min(block_mask.saturating_add(1)));
        let mut waiting = Vec::new();
        if !lates.is_empty() {
            let steps = machine
                .program()
                .instructions()
                .iter()
                .enumerate()
                .filter(|(_, step)| step.tag != 0);
            waiting.extend(steps.map(|(at, step)| {
                Waiting::Step(at, step.result, lates.position(Ref::to(step.tag as usize)))
            }));
        }
        for (at, place) in homes.places() {
            let node = &graph.nodes[at];
            match (node.action, node.imm[0] as usize) {
                (Action::Constant(_), _) => machine.fill(place, node.constant()),
                (Action::Late(_), _) => {
                    waiting.push(Waiting::Constant(place, lates.position(Ref::to(at))))
                }
                (Action::Set { is_of_source: true }, source) => {
                    waiting.push(Waiting::Set(place, source))
                }
                (Action::Set { .. }, nth) => {
                    machine.copy(
                        place,
                        graph.prepared[nth].downcast_ref::<[u8; 32]>().expect("it is a set"),
                    );
                }
                _ => {}
            }
        }
        let (when, failed, kept) = (goal.when, goal.failed, homes.place_if_any(goal.kept));
        Self { when, machine, homes, has_totals, block_mask, failed, kept, waiting }
    }

    /// Gets ready for a batch.
    #[inline(always)]
    pub fn start(&mut self, common: &Common, batch: &Batch<'_>) {
        if !self.waiting.is_empty() {
            self.fill_in(&common.lates, batch);
        }
    }

    #[inline(never)]
    fn fill_in(&mut self, lates: &Lates, batch: &Batch<'_>) {
        for &waiting in &self.waiting {
            match waiting {
                Waiting::Constant(place, late) => self.machine.fill(place, lates.get(late).bits),
                Waiting::Step(at, result, late) => {
                    let (imm, is_negated) = lates.get(late).imm;
                    self.machine.set_immediates(at, imm, result.negated_if(is_negated));
                }
                Waiting::Set(place, source) => {
                    let mut set = [[!0; 8]; 4];
                    let words = batch.sources[source].mask.into_iter().flat_map(Mask::words);
                    set.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
                    self.machine.copy(place, set.as_flattened());
                }
            }
        }
    }

    /// Whether its steps or its sinks read a source's port.
    pub fn reads(&self, graph: &Graph, port: Ref) -> bool {
        self.homes.place_if_any(port).is_some() || graph.nodes[port.node()].when.meets(self.when)
    }

    /// The length of the block at `start`, among this many rows.
    #[inline(always)]
    pub fn block_len(&self, start: usize, rows: usize) -> usize {
        ((start | self.block_mask) - start).min(rows - start - 1) + 1
    }

    /// [`run`](Self::run), for the callers that a short batch never reaches.
    #[inline(never)]
    pub fn run_apart(
        &mut self,
        common: &Common,
        part: Part<'_>,
        kept: Option<Mask<'_>>,
        targets: &mut [Target<'_>],
    ) -> Result<(), Error> {
        self.run(common, part, kept, targets)
    }

    /// Runs a block, which is told which of its rows have been `kept` so far if it asks.
    #[inline(always)]
    pub fn run(
        &mut self,
        common: &Common,
        part: Part<'_>,
        kept: Option<Mask<'_>>,
        targets: &mut [Target<'_>],
    ) -> Result<(), Error> {
        let (set, Part { batch, start, .. }, homes) = (common.kernels.set, part, &self.homes);
        if self.has_totals && start % FLOAT_BLOCK == 0 {
            self.machine.clear_totals();
        }
        let mut run = self.machine.start(part.len);
        for (source, inlet) in common.contract.inlets.iter().enumerate() {
            let Some([values, mask]) = inlet.as_ref().map(|inlet| inlet.ports) else { continue };
            if let Some(port) = homes.place_if_any(values) {
                run.read(port, part.values(source));
            }
            if let Some(port) = homes.place_if_any(mask) {
                run.read_bits(port, part.mask(source));
            }
        }
        for view in &common.views {
            if let Some(port) = homes.place_if_any(view.port) {
                run.read(port, view.window(batch));
            }
        }
        if let Some(port) = self.kept {
            run.read_bits(port, kept);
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
        let (prepared, list) = (&*common.graph.prepared, part.listed.map(|listed| listed.rows()));
        let context = Context { set, sources: batch.sources, prepared, list, start };
        run.finish(&context)
            .map_err(|stop| failure(common, homes, self.failed, &stop, context.row(stop.row)))
    }

    /// Gives the sinks a block that has just run.
    pub fn deliver(
        &self,
        common: &Common,
        sinks: &mut [Attached],
        part: Part<'_>,
        ends_totals: bool,
        targets: &mut [Target<'_>],
    ) {
        let (Self { machine, homes, .. }, Common { graph, views, .. }) = (self, common);
        let (kernels, nodes) = (common.kernels, &graph.nodes);
        let block = Block { kernels, part, ends_totals, nodes, views, machine, homes };
        each(sinks, self.when).for_each(|a| a.sink.take(&block, &mut targets[a.target]));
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

#[cold]
fn failure(common: &Common, homes: &Homes, failed: Ref, stop: &Stop<'_>, position: usize) -> Error {
    let (fault, operation, node) =
        cause(&common.graph.nodes, failed, |truth| stop.holds(homes.word(truth)));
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
    Error(Cause::Row { position, operation, failure })
}
