//! Runs a program as stages that jump from one to the next: asm/x86_64/pass/stage.inc.
//!
//! The arena starts with the steps, then room to park a tile, and then the truths. Each function here
//! needs such an arena, and a set that has stages.

use core::marker::PhantomData;
use core::ops::Range;

use super::memory::Lines;
use super::op::{Context, Form};
use super::program::{Instruction, Program, Word};
use crate::arch::routine::{Entry, Routine};
use crate::arch::set::Set;
use crate::reference::tile::{Args, ROWS};

/// A pointer or a number, as its stage has it.
type Field = *mut u8;

#[repr(C, align(64))]
struct Step {
    stage: Entry,
    imm: [Field; 2],
    /// The first operand's pointer and stride.
    operand: [Field; 2],
    word: usize,
    flip: u64,
    fresh: u64,
}

/// `(step, tile, _, _, first, truths) -> tile`
type StageArgs = (*const Step, usize, usize, usize, *const Step, *mut u64);

const PARKING_BYTES: usize = 1024;

// The machine's words, after the one that is clear.
const EXISTING: usize = 1;
const END_TILE: usize = 2;
const STOPPED: usize = 3;

#[inline]
pub fn arena_bytes(program: &Program) -> usize {
    let truths = (8 * program.words).next_multiple_of(Lines::BYTES);
    program.instructions.len() * size_of::<Step>() + PARKING_BYTES + truths
}

#[inline(always)]
pub fn truths(program: &Program, arena: *mut u8) -> *mut u64 {
    arena.wrapping_add(program.instructions.len() * size_of::<Step>() + PARKING_BYTES).cast()
}

#[inline(always)]
fn number(bits: u64) -> Field {
    core::ptr::without_provenance_mut(bits as usize)
}

#[inline(always)]
fn operand(program: &Program, instruction: &Instruction, nth: usize) -> [Field; 2] {
    let place = &program.places[instruction.operands[nth].index()];
    let skipped = if instruction.notes.half == Some(1) { place.bytes / 2 } else { 0 };
    [place.base.wrapping_add(skipped), number(place.stride as u64)]
}

#[inline]
fn routine(set: Set, program: &Program, instruction: &Instruction) -> Routine<StageArgs> {
    let is_unusual = |_: &_| program.places[instruction.operands[0].index()].is_unusual;
    instruction.op.unusual_stage.filter(is_unusual).unwrap_or(&instruction.op.stage).on(set)
}

/// Writes every step. A run then gives them its ports.
///
/// # Safety
///
/// As the module says.
pub unsafe fn link(set: Set, program: &Program, arena: *mut u8) {
    // SAFETY: the caller's promise.
    (0..program.instructions.len()).for_each(|at| unsafe { relink(set, program, arena, at) });
}

/// Writes one step.
///
/// # Safety
///
/// As the module says.
#[inline(always)]
pub unsafe fn relink(set: Set, program: &Program, arena: *mut u8, at: usize) {
    let instruction @ &Instruction { op, truths: [a, b], result, .. } = &program.instructions[at];
    let word = if op.form.gives_truth() { result } else { a };
    let has_truth = op.form.gives_truth() || op.form.takes_truth();
    let mut step = Step {
        stage: op.stage.on::<()>(set).entry,
        imm: instruction.imm.map(number),
        operand: if op.operands > 0 { operand(program, instruction, 0) } else { [number(0); 2] },
        word: if has_truth { word.index() } else { instruction.notes.half.is_some().into() },
        flip: word.flip(),
        fresh: if instruction.joins { 0 } else { !0 },
    };
    if op.operands == 2 {
        step.imm = operand(program, instruction, 1);
    }
    if let Some(derive) = op.derive {
        let [a, b, c, d, e] = derive(instruction.imm[0]);
        (step.imm, step.operand, step.flip) = ([a, b].map(number), [c, d].map(number), e);
    }
    if op.form == Form::And {
        step.imm = [a, b].map(|word| number(word.index() as u64));
        (step.flip, step.operand[1]) = (a.flip(), number(b.flip()));
    }
    if op.form == Form::Jump {
        step.imm[0] = arena.wrapping_add(program.landing(at) * size_of::<Step>());
    }
    if op.form.can_be_last() {
        let is_last = at + 2 == program.instructions.len() && program.failed() == Word::FALSE;
        step.imm[0] = number(is_last.into());
    }
    if op.form.totals_bytes().is_some() {
        step.imm[1] = program.places[instruction.out.index()].base;
    }
    // SAFETY: the arena has a step for each instruction, and starts a cache line.
    unsafe { arena.cast::<Step>().add(at).write(step) };
}

/// Gives the steps the pointers of their ports, and if any `is_unusual` or was, their stages.
///
/// # Safety
///
/// They must be linked.
#[inline(always)]
pub unsafe fn point(set: Set, program: &Program, arena: *mut u8, is_unusual: bool) {
    let mut at = program.last_port as usize;
    while let Some(instruction) = program.instructions.get(at) {
        // SAFETY: the caller's promise.
        let (step, op) = (unsafe { &mut *arena.cast::<Step>().add(at) }, instruction.op);
        step.operand = operand(program, instruction, 0);
        if op.operands == 2 {
            step.imm = operand(program, instruction, 1);
        } else if is_unusual {
            step.stage = routine(set, program, instruction).entry;
            if op.form == Form::LoadBits {
                step.imm[0] = number(program.places[instruction.operands[0].index()].shift.into());
            }
        }
        at = instruction.notes.earlier_port as usize;
    }
}

/// An error is the tile in which a row failed.
///
/// # Safety
///
/// The steps must be linked, and point to their ports. There must be a tile, and each port must be valid for its steps over them all.
#[inline(always)]
pub unsafe fn run(
    set: Set,
    program: &Program,
    arena: *mut u8,
    context: &Context<'_>,
    Range { start: mut tile, end }: Range<usize>,
    existing: u64,
) -> Result<(), usize> {
    let (first, truths, mut at) = (arena.cast::<Step>(), truths(program, arena), 0);
    // SAFETY: the caller's promise. `Program` has held each step to its places and to the truths,
    // and ends with one that goes back to the first. Only a call stops before that, in a tile that exists.
    unsafe {
        truths.add(EXISTING).write(existing);
        truths.add(END_TILE).write(end as u64);
        loop {
            let args = (first.add(at).cast_const(), tile, 0, 0, first.cast_const(), truths);
            let name = if set.is_watched() {
                routine(set, program, &program.instructions[at]).name
            } else {
                ""
            };
            let stage =
                Routine::<StageArgs> { entry: (*first.add(at)).stage, name, args: PhantomData };
            tile = stage.call(set, args) as usize;
            at = (truths.add(STOPPED).read() as usize - first.addr()) / size_of::<Step>();
            if set.is_watched() {
                note_stages(set, program, at);
            }
            if tile == end {
                return Ok(());
            }
            if program.instructions[at].op.form != Form::Call {
                return Err(tile);
            }
            call(program, &program.instructions[at], context, tile, truths);
            at += 1;
        }
    }
}

/// # Safety
///
/// The instruction must be a call, whose places have this tile.
#[inline(never)]
unsafe fn call(
    program: &Program,
    instruction: &Instruction,
    context: &Context<'_>,
    tile: usize,
    truths: *mut u64,
) {
    let (truth, mut operands) = (instruction.truths[0], [&[][..]; 2]);
    // SAFETY: the caller's promise, and `Program` has seen that its result is not one of its operands.
    unsafe {
        let truth = (truths.add(truth.index()).read() ^ truth.flip()) & truths.add(EXISTING).read();
        for (operand, place) in operands.iter_mut().zip(instruction.operands()) {
            *operand = &*program.places[place.index()].tiles(tile, 1);
        }
        let args = Args { tile: &[], operands, imm: instruction.imm, truths: &[truth] };
        let out = &mut *program.places[instruction.out.index()].tiles(tile, 1);
        let context = Context { start: context.start + tile * ROWS, ..*context };
        instruction.op.evaluate(&context, &args, out);
    }
}

/// A tile goes through its steps in order, so those up to the one that stopped have run, but for any
/// that it may have jumped over.
#[cold]
fn note_stages(set: Set, program: &Program, stopped: usize) {
    let mut at = 0;
    while at <= stopped {
        let instruction = &program.instructions[at];
        set.note(routine(set, program, instruction).name);
        let landing = (instruction.op.form == Form::Jump).then(|| program.landing(at));
        at = landing.filter(|&landing| landing <= stopped).unwrap_or(at + 1);
    }
}
