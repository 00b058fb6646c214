//! From a graph to steps: two sweeps, and no recursion.
//!
//! Steps keep the order in which the nodes were made, which for an expression is innermost first.
//! So a chain stays in the tile, and a value goes to a slot only if it is needed after the next.
//! Only the steps that work out which faults reach an output are put off, since most tiles have none.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::{Action, FALSE, Graph, Node, Ref};
use crate::arch::Set;
use crate::arch::pass::op::{Form, Op};
use crate::arch::pass::{Instruction, Machine, PlaceId, Program, ops};
use crate::reference::kind::fill_with_bits;
use crate::reference::tile::ROWS;

/// Memory sits idle while this many steps compute, unless it is asked for the next tile meanwhile. On
/// Zen 3 and 4 that gains up to a quarter on TPC-H's Q1. A shorter plan gains nothing, and asking
/// further ahead loses.
const LONG_PLAN: usize = 16;

/// Looking for any fault costs about as much as two of the steps that it may spare.
const WORTH_SKIPPING: usize = 3;

/// Where each node's result is.
pub struct Layout(Vec<State>);

#[derive(Clone, Copy, Default)]
struct State {
    /// How many steps have yet to read it.
    uses: u32,
    place: Option<PlaceId>,
    /// The word of a truth. An odd one is the complement of the word before.
    word: u32,
    /// Whether that word is not its own, but that of a conjunction which it alone is needed for.
    is_joined: bool,
    /// Whether the word of twice this index has any of its terms yet. No word has a greater one.
    is_begun: bool,
    /// Whether its slot goes to another value after its last use.
    is_spilled: bool,
    /// Whether anything reads it but the conjunctions that lead to the pass's failure.
    is_urgent: bool,
}

impl State {
    #[inline]
    fn is_put_off(self, node: &Node, form: Form) -> bool {
        form == Form::And && node.has_fault && !self.is_urgent
    }
}

impl Layout {
    #[inline]
    pub fn place(&self, value: Ref) -> PlaceId {
        self.place_if_any(value).expect("it is in memory")
    }

    #[inline]
    pub fn place_if_any(&self, value: Ref) -> Option<PlaceId> {
        self.0[value.node()].place
    }

    #[inline]
    pub fn word(&self, truth: Ref) -> u32 {
        self.0[truth.node()].word ^ u32::from(truth.is_negated())
    }
}

pub struct Plan {
    pub program: Program,
    layout: Layout,
    /// The constants and tables that have a slot.
    known: Vec<Ref>,
}

impl Plan {
    pub fn new(set: Set, graph: &Graph, ports: usize, len: usize) -> Self {
        let (layout, words, steps) = survey(graph);
        let program = Program::new(set, ports, words + 2, steps + 4);
        let mut planner = Planner { graph, program, layout, tile: FALSE, free: Default::default() };
        let (mut ports, mut known) = ((0..ports).map(PlaceId::nth), Vec::new());
        let mut put_off = Vec::new();
        for (at, node) in graph.nodes.iter().enumerate().skip(1) {
            let state = planner.layout.0[at];
            planner.layout.0[at].place = match node.action {
                Action::Port => ports.next(),
                _ if state.uses == 0 => continue,
                Action::Constant(size) => {
                    known.push(Ref::to(at));
                    Some(planner.program.slot(ROWS * usize::from(size)))
                }
                Action::Table => {
                    known.push(Ref::to(at));
                    Some(planner.program.slot(table(graph, node).len()))
                }
                Action::Cycle(size) => {
                    let (size, period) = (usize::from(size), node.imm[0] as usize);
                    Some(planner.program.cycle(ROWS * size, period * size))
                }
                Action::Fault(_) => {
                    planner.layout.0[at].word = planner.layout.word(node.args[0]);
                    if node.args[1] != FALSE {
                        // This use never ends, so the value stays where an error can quote it.
                        planner.in_memory(node.args[1]);
                    }
                    continue;
                }
                Action::Run(op) if state.is_put_off(node, op.form()) => {
                    put_off.push(at);
                    continue;
                }
                Action::Run(op) => planner.step(at, node, op),
            };
        }
        if planner.program.len() >= LONG_PLAN && len > 4 * ROWS {
            planner.program.prefetch();
        }
        if put_off.len() >= WORTH_SKIPPING {
            planner.skip_without_faults(words as u32);
        }
        for at in put_off {
            let [a, b, _] = graph.nodes[at].args;
            planner.conjunction(at, [a, b]);
        }
        Self { program: planner.program, layout: planner.layout, known }
    }

    /// A machine that has the constants in its slots.
    #[inline]
    pub fn load(self, graph: &Graph) -> (Machine, Layout) {
        let mut machine = Machine::new(self.program, self.layout.word(graph.failed));
        for known in self.known {
            let (node, slot) = (&graph.nodes[known.node()], self.layout.place(known));
            if let Action::Constant(size) = node.action {
                let size = usize::from(size);
                fill_with_bits(machine.slot_mut(slot, ROWS * size), size, node.constant());
            } else {
                let table = table(graph, node);
                machine.slot_mut(slot, table.len()).copy_from_slice(table);
            }
        }
        (machine, self.layout)
    }
}

fn table<'a>(graph: &'a Graph, node: &Node) -> &'a [u8] {
    graph.tables[node.imm[0] as usize].bytes()
}

/// Counts the uses of each node that an output needs, and gives each truth a word. Returns how many
/// words that takes, and about how many steps.
fn survey(graph: &Graph) -> (Layout, usize, usize) {
    let mut states = vec![State::default(); graph.nodes.len()];
    let (mut words, mut steps) = (2, 0);
    states[graph.failed.node()].uses = 1;
    for (at, node) in graph.nodes.iter().enumerate().skip(1).rev() {
        let state = &mut states[at];
        let form = match node.action {
            Action::Run(op) => op.form(),
            Action::Fault(_) => Form::Unary,
            _ => continue,
        };
        state.uses += u32::from(form.stores() || form.totals_bytes().is_some());
        if state.uses == 0 {
            continue;
        }
        // A negated conjunction is no term of another. A failure is kept, to find its cause by.
        state.is_joined &= state.uses == 1
            && form.gives_truth()
            && !node.has_fault
            && !(form == Form::And && state.word & 1 == 1);
        if form.gives_truth() && !state.is_joined {
            (state.word, words) = (words, words + 2);
        }
        let (word, is_urgent) = (state.word, !state.is_put_off(node, form));
        for arg in node.args.into_iter().filter(|arg| arg.node() != 0) {
            let term = &mut states[arg.node()];
            let (is_joined, word) = (form == Form::And, word | u32::from(arg.is_negated()));
            // A term that is twice in one conjunction is needed once.
            term.uses += u32::from(!(is_joined && term.is_joined && term.word == word));
            (term.is_joined, term.word) = (is_joined, word);
            term.is_urgent |= is_urgent;
        }
        steps += 1;
    }
    (Layout(states), words as usize, steps)
}

struct Planner<'a> {
    graph: &'a Graph,
    program: Program,
    layout: Layout,
    /// The value in the tile.
    tile: Ref,
    /// Slots that can be used again, by the logarithm of their elements' size.
    free: [Vec<PlaceId>; 5],
}

impl Planner<'_> {
    /// Adds the steps of a node, and returns the place of its totals, if it has any.
    #[inline]
    fn step(&mut self, at: usize, node: &Node, mut op: &'static Op) -> Option<PlaceId> {
        let (form, [mut a, mut b, mut c]) = (op.form(), node.args);
        if form == Form::And {
            self.conjunction(at, [a, b]);
            return None;
        }
        if let (true, Some(swapped)) = (self.tile == b, op.swapped()) {
            (op, a, b, c) = (swapped, b, a, if form == Form::Select { !c } else { c });
        }
        let mut step = Instruction { imm: node.imm, ..Instruction::new(op, PlaceId::default()) };
        let totals = form.totals_bytes().map(|bytes| self.program.totals(bytes));
        let (operand, second) = match form {
            Form::Unary | Form::Sum | Form::Count => (None, None),
            Form::SumBy => (None, Some(b)),
            Form::Load | Form::Convert | Form::Test | Form::LoadBits => (Some(a), None),
            _ => (Some(b), (form == Form::Ternary).then_some(c)),
        };
        step.operands[0] = totals.or_else(|| Some(self.in_memory(operand?))).unwrap_or_default();
        step.operands[1] = second.map(|value| self.in_memory(value)).unwrap_or_default();
        if form.reads_tile() {
            self.bring_to_tile(a, op.size());
            self.layout.0[a.node()].uses -= 1;
        }
        for value in [operand, second].into_iter().flatten() {
            self.layout.0[value.node()].uses -= 1;
        }
        if form.writes_tile() {
            self.save_tile();
            self.tile = Ref::to(at);
        }
        if form.gives_truth() {
            self.give_truth(step, self.layout.0[at].word);
        } else {
            if matches!(form, Form::Select | Form::StoreBits) || totals.is_some() {
                step.truth = self.layout.word(c);
            }
            self.program.push(step);
        }
        [a, b, c].into_iter().for_each(|value| self.release(value));
        totals
    }

    /// The terms that are joined have put themselves into the word. This adds the others.
    fn conjunction(&mut self, at: usize, terms: [Ref; 2]) {
        let result = self.layout.0[at].word;
        let [first, mut second] = terms
            .map(|term| (!self.layout.0[term.node()].is_joined).then(|| self.layout.word(term)));
        let and = |word: u32| Instruction {
            imm: [word.into(), 0],
            ..Instruction::new(ops::AND, PlaceId::default())
        };
        if let Some(mut step) = first.map(and) {
            if !self.layout.0[result as usize / 2].is_begun {
                step.truth = second.take().unwrap_or(step.truth);
            }
            self.give_truth(step, result);
        }
        if let Some(step) = second.map(and) {
            self.give_truth(step, result);
        }
    }

    /// Ends each tile in which no row has a fault. It takes the word `clear`, which no node has.
    fn skip_without_faults(&mut self, clear: u32) {
        let mut faults = vec![0u64; clear.div_ceil(64) as usize];
        for (node, state) in self.graph.nodes.iter().zip(&self.layout.0) {
            if matches!(node.action, Action::Fault(_)) && state.uses > 0 {
                faults[state.word as usize / 64] |= 1 << (state.word % 64);
            }
        }
        for (first, which) in (0..).step_by(64).zip(faults).filter(|&(_, which)| which != 0) {
            let any = Instruction::new(ops::ANY, PlaceId::default());
            self.give_truth(Instruction { imm: [which, first], ..any }, clear ^ 1);
        }
        let skip = Instruction::new(ops::SKIP, PlaceId::default());
        self.program.push(Instruction { truth: clear ^ 1, ..skip });
    }

    #[inline]
    fn give_truth(&mut self, mut step: Instruction, result: u32) {
        step.result = result;
        if core::mem::replace(&mut self.layout.0[result as usize / 2].is_begun, true) {
            step.truth = result & !1;
        }
        self.program.push(step);
    }

    #[inline]
    fn in_memory(&mut self, value: Ref) -> PlaceId {
        self.layout.0[value.node()].place.unwrap_or_else(|| self.spill())
    }

    #[inline]
    fn bring_to_tile(&mut self, value: Ref, size: usize) {
        if self.tile != value {
            self.save_tile();
            self.program.push(Instruction::new(ops::moves(size).0, self.layout.place(value)));
            self.tile = value;
        }
    }

    /// Before the tile changes, keeps its value if that is needed again and is nowhere else.
    #[inline]
    fn save_tile(&mut self) {
        let state = self.layout.0[self.tile.node()];
        if self.tile != FALSE && state.uses > 0 && state.place.is_none() {
            self.spill();
        }
    }

    fn spill(&mut self) -> PlaceId {
        let size = self.size_of(self.tile);
        let slot = self.free[size.ilog2() as usize].pop();
        let slot = slot.unwrap_or_else(|| self.program.slot(ROWS * size));
        self.program.push(Instruction::new(ops::moves(size).1, slot));
        let state = &mut self.layout.0[self.tile.node()];
        (state.place, state.is_spilled) = (Some(slot), true);
        slot
    }

    #[inline]
    fn release(&mut self, value: Ref) {
        let state = &mut self.layout.0[value.node()];
        if state.is_spilled && state.uses == 0 {
            state.is_spilled = false;
            let (slot, size) = (self.layout.place(value), self.size_of(value));
            self.free[size.ilog2() as usize].push(slot);
        }
    }

    fn size_of(&self, computed: Ref) -> usize {
        match self.graph.nodes[computed.node()].action {
            Action::Run(op) => op.result_size(),
            _ => unreachable!("any other value is in memory"),
        }
    }
}
