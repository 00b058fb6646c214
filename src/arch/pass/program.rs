//! [`Program`]: instructions that have been checked against the memory that they will have.
//!
//! A wrong plan can give wrong results or panic, but cannot make a stage leave its operands.

use alloc::vec::Vec;
use core::ops::Not;

use super::op::{Form, Op, tile_bytes};
use super::ops::NEXT;
use super::place::{Place, PlaceId, Role};
use crate::reference::tile::ROWS;

/// A word of the truths, or its complement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word(u32);

impl Word {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    /// The words below this are the machine's.
    pub const FIRST_FREE: usize = 4;

    #[inline]
    pub fn nth(index: usize) -> Self {
        Self(2 * index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }

    /// All ones, if it is the complement.
    #[inline]
    pub(super) fn flip(self) -> u64 {
        u64::from(self.is_negated()).wrapping_neg()
    }
}

impl Not for Word {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// A step, as a planner asks for it.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: &'static Op,
    pub imm: [u64; 2],
    pub operands: [PlaceId; 2],
    /// Its totals, or the slot of a call.
    pub out: PlaceId,
    /// The truth that it takes, or the two that an `and` does.
    pub truths: [Word; 2],
    /// The truth that it makes.
    pub result: Word,
    /// Whether only the rows of the latest truth to be made are kept in that.
    pub joins: bool,
    /// Whether it is the last of the steps that a jump may pass over.
    pub ends_jump: bool,
    /// The planner's own note, by which it finds the step again.
    pub tag: u32,
    pub notes: Notes,
}

/// What the program works out for itself about a step.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    pub(super) has_port: bool,
    /// The step before it that has one, if any.
    pub(super) earlier_port: u32,
    /// Which half of the tile's rows it does, unless that is both.
    pub(super) half: Option<u8>,
}

impl Instruction {
    #[inline]
    pub fn new(op: &'static Op, operand: PlaceId) -> Self {
        Self {
            op,
            imm: [0; 2],
            operands: [operand; 2],
            out: PlaceId::default(),
            truths: [Word::TRUE; 2],
            result: Word::FALSE,
            joins: false,
            ends_jump: false,
            tag: 0,
            notes: Notes::default(),
        }
    }

    #[inline]
    pub fn operands(&self) -> &[PlaceId] {
        &self.operands[..self.op.operands()]
    }
}

#[derive(Clone)]
pub struct Program {
    /// The last is `next`.
    pub(super) instructions: Vec<Instruction>,
    pub(super) places: Vec<Place>,
    pub(super) words: usize,
    /// The last step that has a port, once the steps are [chained](Self::chain_ports).
    pub(super) last_port: u32,
}

impl Program {
    /// A program with this many words of truths, which stops at the first tile in which a row has `failed`.
    ///
    /// # Panics
    ///
    /// If a step could touch anything outside its places and the truths, write what another may be
    /// reading, or leave a row of an output unwritten.
    pub fn new(
        mut instructions: Vec<Instruction>,
        mut places: Vec<Place>,
        words: usize,
        failed: Word,
    ) -> Self {
        assert!(words >= Word::FIRST_FREE && failed.index() < words, "a truth has no word");
        places.iter_mut().for_each(|place| *place = Place::new(place.role, place.bytes));
        let (mut may_be_skipped, mut may_be_jumped) = (false, false);
        for instruction in &mut instructions {
            let form = instruction.op.form;
            assert!(form != Form::Next, "only a program's end is `next`");
            assert!(!may_be_skipped || form == Form::And, "every tile must reach every output");
            may_be_skipped |= form == Form::Skip;
            check_truths(instruction, words);
            check_places(instruction, &mut places);
            let has_port =
                instruction.operands().iter().any(|place| places[place.index()].role == Role::Port);
            instruction.notes = Notes { has_port, ..Notes::default() };
            assert!(
                !(may_be_jumped && has_port && form.stores()),
                "every tile must reach every output"
            );
            may_be_jumped = (may_be_jumped || form == Form::Jump) && !instruction.ends_jump;
        }
        assert!(!may_be_jumped, "a jump has no end");
        let next = Instruction::new(NEXT, PlaceId::default());
        instructions.push(Instruction { truths: [failed, Word::TRUE], ..next });
        Self { instructions, places, words, last_port: u32::MAX }
    }

    #[inline]
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    #[inline]
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Lets a run find the steps that have ports without looking at the rest.
    #[inline]
    pub(super) fn chain_ports(&mut self) {
        for (at, step) in (0..).zip(&mut self.instructions).filter(|(_, step)| step.notes.has_port)
        {
            step.notes.earlier_port = core::mem::replace(&mut self.last_port, at);
        }
    }

    /// The step that the jump at `at` goes to.
    pub(super) fn landing(&self, at: usize) -> usize {
        let last = self.instructions[at..].iter().position(|instruction| instruction.ends_jump);
        at + last.expect("a jump has an end") + 1
    }

    #[inline]
    pub(super) fn failed(&self) -> Word {
        self.instructions[self.instructions.len() - 1].truths[0]
    }
}

#[inline(always)]
fn check_truths(&Instruction { op, truths: [a, b], result, .. }: &Instruction, words: usize) {
    assert!(a.index().max(b.index()).max(result.index()) < words, "a truth has no word");
    assert!(
        !op.form.gives_truth() || result.index() >= Word::FIRST_FREE,
        "a step writes one of the machine's words"
    );
}

/// Also notes which places are read, and which are written.
#[inline(always)]
fn check_places(instruction: &Instruction, places: &mut [Place]) {
    let (op, form) = (instruction.op, instruction.op.form);
    for operand in instruction.operands() {
        let place = &mut places[operand.index()];
        let bytes = match form {
            Form::SumBy => ROWS,
            Form::Prefetch => place.bytes,
            _ => tile_bytes(op.size()),
        };
        assert!(place.bytes == bytes, "a step does not fit its operand");
        assert!(place.role != Role::Totals, "totals are no operand");
        assert!(!form.stores() || place.role != Role::Constant, "a step writes a constant");
        place.is_written |= form.stores();
        place.is_read |= !form.stores();
    }
    let out = match form.totals_bytes() {
        Some(bytes) => (Role::Totals, bytes),
        None if form == Form::Call => (Role::Slot, tile_bytes(op.result_size())),
        None => return,
    };
    let place = &places[instruction.out.index()];
    assert!((place.role, place.bytes) == out, "a step does not fit its result");
    assert!(!instruction.operands().contains(&instruction.out), "a call writes its own operand");
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::string::String;
    use std::vec;

    use super::super::{calls, ops};
    use super::*;
    use crate::number::kind::Kind;

    const WORDS: usize = 8;
    const PORT: PlaceId = PlaceId(0);
    const SLOT: PlaceId = PlaceId(1);
    const CONSTANT: PlaceId = PlaceId(2);
    const TOTALS: PlaceId = PlaceId(3);

    /// Why a program of these, on places of `i64`, is refused.
    fn refusal(instructions: &[Instruction], failed: Word) -> Option<String> {
        let roles = [Role::Port, Role::Slot, Role::Constant, Role::Totals];
        let places = roles.map(|role| Place::new(role, 8 * ROWS)).to_vec();
        let build = || Program::new(instructions.to_vec(), places, WORDS, failed);
        let payload = catch_unwind(AssertUnwindSafe(build)).err()?;
        let text = payload.downcast_ref::<&str>().map(|&text| text.into());
        text.or_else(|| payload.downcast_ref().cloned())
    }

    #[test]
    fn each_way_to_leave_its_memory_is_refused() {
        let (new, (load, store)) = (Instruction::new, ops::moves(8));
        let test = Instruction { result: Word::nth(4), ..new(ops::outside(Kind::I64), PORT) };
        let divide = Instruction { out: SLOT, ..new(calls::DIV_I64, PORT) };
        let (skip, jump, beyond) = (new(ops::SKIP, PORT), new(ops::JUMP, PORT), Word::nth(WORDS));
        let good = [new(load, CONSTANT), test, divide, new(store, PORT), skip];
        assert_eq!(refusal(&good, Word::nth(4)), None);
        assert_eq!(refusal(&good, beyond).as_deref(), Some("a truth has no word"));

        let mul_add =
            Instruction { operands: [PORT, TOTALS], ..new(ops::mul_add(Kind::F64), PORT) };
        for (bad, reason) in [
            (vec![new(ops::moves(16).0, PORT)], "does not fit its operand"),
            (vec![new(ops::moves(16).1, SLOT)], "does not fit its operand"),
            (vec![new(ops::STORE_BITS, PORT)], "does not fit its operand"),
            (vec![new(ops::sum_by(Kind::I64), PORT)], "does not fit its operand"),
            (vec![new(load, PlaceId(4))], "out of bounds"),
            (vec![mul_add], "totals are no operand"),
            (vec![new(store, CONSTANT)], "writes a constant"),
            (vec![Instruction { out: TOTALS, ..new(ops::COUNT, PORT) }], "does not fit its result"),
            (vec![Instruction { out: CONSTANT, ..divide }], "does not fit its result"),
            (vec![Instruction { operands: [PORT, SLOT], ..divide }], "writes its own operand"),
            (vec![Instruction { result: beyond, ..test }], "has no word"),
            (vec![Instruction { truths: [Word::TRUE, beyond], ..test }], "has no word"),
            (vec![Instruction { result: Word::nth(2), ..test }], "the machine's words"),
            (vec![skip, new(store, PORT)], "must reach every output"),
            (
                vec![jump, Instruction { ends_jump: true, ..new(store, PORT) }],
                "must reach every output",
            ),
            (vec![jump, test], "a jump has no end"),
            (vec![new(NEXT, PORT)], "only a program's end"),
        ] {
            let refusal = refusal(&bad, Word::FALSE);
            assert!(
                refusal.as_ref().is_some_and(|text| text.contains(reason)),
                "{reason}: {refusal:?}"
            );
        }
    }
}
