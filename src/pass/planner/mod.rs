//! From a graph to steps: two sweeps, and no recursion.
//!
//! Steps keep the order in which the nodes were made, which for an expression is innermost first.
//! So a chain stays in the tile, and a value goes to a slot only if it is needed after the next.
//! Only the steps that work out which faults reach an output are put off, since most tiles have none.

mod prefetch;
mod survey;
mod truths;

use alloc::vec::Vec;

pub use survey::Homes;

use super::graph::{Action, FALSE, Graph, Late, Node, Ref, TRUE, When};
use crate::arch::Set;
use crate::arch::pass::op::{BIT, Form, Op, tile_bytes};
use crate::arch::pass::{Instruction, Place, PlaceId, Program, Role, Word, ops};
use crate::reference::tile::ROWS;

/// Looking for any fault costs about as much as two of the steps that it may spare.
const WORTH_SKIPPING: usize = 3;

/// What a program is to do.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// Its outputs are those of these sweeps, and any `root`.
    pub when: When,
    pub root: Ref,
    /// It stops where a row has this.
    pub failed: Ref,
    /// Truths that it need not work out. They hold where the bitmap `kept` does, or without one, everywhere.
    pub assumed: &'a [Ref],
    pub kept: Ref,
}

impl Goal<'_> {
    #[inline]
    pub fn new(when: When, failed: Ref) -> Self {
        Self { when, root: FALSE, failed, assumed: &[], kept: FALSE }
    }
}

/// A step whose immediates are late has their node as its tag.
pub fn schedule(set: Set, graph: &Graph, goal: &Goal<'_>, most_rows: usize) -> (Program, Homes) {
    let (homes, mut words, steps) = survey::survey(graph, goal);
    let mut planner = Planner {
        graph,
        steps: Vec::with_capacity(2 * steps + 4),
        places: Vec::with_capacity(steps / 2 + 4),
        homes,
        tile: FALSE,
        latest: None,
        guard: TRUE,
        free: Default::default(),
    };
    if !goal.assumed.is_empty() {
        planner.assume(goal, Word::nth(words));
        words += 1;
    }
    let mut put_off = Vec::new();
    for (at, node) in graph.in_order() {
        let state = planner.homes.0[at];
        match node.action {
            _ if state.uses == 0 || state.is_assumed => {}
            Action::Fault(..) => {
                planner.homes.0[at].word = planner.homes.word(node.args[0]);
                if node.args[1] != FALSE {
                    // This use never ends, so the value stays where an error can quote it.
                    planner.in_memory(node.args[1]);
                }
            }
            Action::Run(op) if state.is_put_off(node, op.form()) => put_off.push(at),
            Action::Run(op) => {
                if node.guard != planner.guard {
                    planner.change_guard(if op.form() == Form::Call { node.guard } else { TRUE });
                }
                planner.step(at, node, op);
            }
            _ => {}
        }
    }
    planner.change_guard(TRUE);
    if planner.steps.len() >= prefetch::LONG_PLAN && most_rows > 4 * ROWS && set.vector_bytes() > 0
    {
        prefetch::interleave(&mut planner.steps, &planner.places);
    }
    if put_off.len() >= WORTH_SKIPPING {
        planner.skip_without_faults(Word::nth(words));
    }
    for at in put_off {
        let [a, b, _] = graph.nodes[at].args;
        planner.conjunction(at, [a, b]);
    }
    let Planner { steps, places, homes, .. } = planner;
    (Program::new(steps, places, words + 1, homes.word(goal.failed)), homes)
}

struct Planner<'a> {
    graph: &'a Graph,
    steps: Vec<Instruction>,
    places: Vec<Place>,
    homes: Homes,
    /// The value in the tile.
    tile: Ref,
    /// The word of the last truth to be made, while that is in its register.
    latest: Option<Word>,
    /// What the steps so far are jumped over without.
    guard: Ref,
    /// Slots that can be used again, by their [`class`].
    free: [Vec<PlaceId>; 6],
}

/// Bits, and then elements by the logarithm of their size.
#[inline]
fn class(size: usize) -> usize {
    if size == BIT { 0 } else { size.ilog2() as usize + 1 }
}

impl Planner<'_> {
    #[inline]
    fn step(&mut self, at: usize, node: &Node, mut op: &'static Op) {
        let (form, [mut a, mut b, mut c]) = (op.form(), node.args);
        if form == Form::And {
            return self.conjunction(at, [a, b]);
        }
        if let (true, Some(swapped)) = (self.tile == b, op.swapped()) {
            (op, a, b, c) = (swapped, b, a, if form == Form::Select { !c } else { c });
        }
        let mut step = Instruction { imm: node.imm, ..Instruction::new(op, PlaceId::default()) };
        if matches!(form, Form::Unary | Form::Test) && op.operands() < 2 {
            step.tag = b.node() as u32;
        }
        let operands = if form.reads_tile() || form == Form::StoreBits { [b, c] } else { [a, b] };
        let operands = &operands[..op.operands()];
        for (place, &value) in step.operands.iter_mut().zip(operands) {
            *place = self.in_memory(value);
        }
        if form.reads_tile() {
            self.bring_to_tile(a, op.size());
            self.homes.0[a.node()].uses -= 1;
        }
        operands.iter().for_each(|value| self.homes.0[value.node()].uses -= 1);
        if form.writes_tile() {
            self.save_tile();
            self.tile = Ref::to(at);
        } else if form == Form::Call {
            self.save_tile();
            (self.tile, self.latest) = (FALSE, None);
            step.out = self.give_slot(Ref::to(at));
        } else if let Some(bytes) = form.totals_bytes() {
            step.out = self.add_place(Role::Totals, bytes);
            self.homes.0[at].place = Some(step.out);
        }
        if form.gives_truth() {
            self.give_truth(step, self.homes.0[at].word);
        } else {
            if form.takes_truth() {
                step.truths[0] = self.homes.word(c);
            }
            self.steps.push(step);
        }
        [a, b, c].into_iter().for_each(|value| self.release(value));
    }

    /// Ends any jump, and starts one for a new guard. Nothing stays in the registers across either end.
    #[inline]
    fn change_guard(&mut self, guard: Ref) {
        if guard == self.guard {
            return;
        }
        self.save_tile();
        (self.tile, self.latest) = (FALSE, None);
        if core::mem::replace(&mut self.guard, guard) != TRUE {
            self.steps.last_mut().expect("it has its call").ends_jump = true;
        }
        if guard != TRUE {
            let jump = Instruction::new(ops::JUMP, PlaceId::default());
            self.steps.push(Instruction { truths: [self.homes.word(guard), Word::TRUE], ..jump });
        }
    }

    #[inline]
    fn add_place(&mut self, role: Role, bytes: usize) -> PlaceId {
        self.places.push(Place::new(role, bytes));
        PlaceId(self.places.len() as u32 - 1)
    }

    /// A computed value that is not yet there is in the tile. Any other gets its place when it is first needed.
    #[inline]
    fn in_memory(&mut self, value: Ref) -> PlaceId {
        if let Some(place) = self.homes.place_if_any(value) {
            return place;
        }
        let role = match self.graph.nodes[value.node()].action {
            Action::Port(..) => Role::Port,
            Action::Buffer(_) => Role::Buffer,
            Action::Constant(_) | Action::Set { .. } | Action::Late(_) => Role::Constant,
            Action::Run(_) | Action::Fault(..) => return self.spill(),
        };
        let place = self.add_place(role, tile_bytes(self.size_of(value)));
        *self.homes.0[value.node()].place.insert(place)
    }

    #[inline]
    fn bring_to_tile(&mut self, value: Ref, size: usize) {
        if self.tile != value {
            self.save_tile();
            let place = self.in_memory(value);
            self.steps.push(Instruction::new(ops::moves(size).0, place));
            self.tile = value;
        }
    }

    /// Before the tile changes, keeps its value if that is needed again and is nowhere else.
    #[inline]
    fn save_tile(&mut self) {
        let state = self.homes.0[self.tile.node()];
        if self.tile != FALSE && state.uses > 0 && state.place.is_none() {
            self.spill();
        }
    }

    fn spill(&mut self) -> PlaceId {
        let slot = self.give_slot(self.tile);
        self.steps.push(Instruction::new(ops::moves(self.size_of(self.tile)).1, slot));
        slot
    }

    fn give_slot(&mut self, value: Ref) -> PlaceId {
        let size = self.size_of(value);
        let slot = self.free[class(size)].pop();
        let slot = slot.unwrap_or_else(|| self.add_place(Role::Slot, tile_bytes(size)));
        let state = &mut self.homes.0[value.node()];
        (state.place, state.is_spilled) = (Some(slot), true);
        slot
    }

    #[inline]
    fn release(&mut self, value: Ref) {
        let state = &mut self.homes.0[value.node()];
        if state.is_spilled && state.uses == 0 {
            state.is_spilled = false;
            let (slot, size) = (self.homes.place(value), self.size_of(value));
            self.free[class(size)].push(slot);
        }
    }

    #[inline]
    fn size_of(&self, value: Ref) -> usize {
        match self.graph.nodes[value.node()].action {
            Action::Run(op) | Action::Late(Late::Of(op)) => op.result_size(),
            Action::Port(size, _)
            | Action::Buffer(size)
            | Action::Constant(size)
            | Action::Late(Late::Scalar(size)) => size.into(),
            Action::Set { .. } => 1,
            _ => unreachable!("that is no value"),
        }
    }
}
