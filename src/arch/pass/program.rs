//! [`Program`]: steps that have been checked against the memory that they will have.
//!
//! A wrong plan can give wrong results or panic, but cannot make a stage leave its operands.

use alloc::vec::Vec;
use core::{fmt, mem, ptr};

use super::op::{Form, Op};
use super::ops::{PREFETCH, TURN};
use super::port::Lines;
use super::step::{EXISTING, PARKING_BYTES, Place, PlaceId, Role, Step};
use crate::arch::routine::Routine;
use crate::arch::set::Set;
use crate::reference::tile::ROWS;

/// A step, as a planner asks for it. Word 0 of the truths is clear, and word 1 has the rows that exist.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: &'static Op,
    pub operands: [PlaceId; 2],
    pub imm: [u64; 2],
    /// The word that it reads, or that it joins its own to.
    pub truth: u32,
    /// The word that it writes, which is even; or the next, if its truth is to be negated first.
    pub result: u32,
}

impl Instruction {
    #[inline]
    pub fn new(op: &'static Op, operand: PlaceId) -> Self {
        Self { op, operands: [operand; 2], imm: [0; 2], truth: EXISTING as u32, result: 0 }
    }
}

pub struct Program {
    pub(super) set: Set,
    pub(super) steps: Vec<Step>,
    pub(super) places: Vec<Place>,
    pub(super) ports: usize,
    pub(super) words: usize,
    pub(super) arena_bytes: usize,
    pub(super) has_every_stage: bool,
    pub(super) streams: bool,
    /// Which step may skip the rest of a tile.
    pub(super) skip: Option<usize>,
    /// The word that the last truth went to.
    latest: Option<u32>,
}

impl Program {
    /// A program with this many ports and words of truths, and room for about this many steps.
    #[inline]
    pub fn new(set: Set, ports: usize, words: usize, steps: usize) -> Self {
        let words = words.max(2).next_multiple_of(Lines::BYTES / 8);
        let mut places = Vec::with_capacity(ports + steps / 2);
        places.resize_with(ports, || place(Role::Port, 0, 0));
        let (steps, arena_bytes) = (Vec::with_capacity(steps), PARKING_BYTES + 8 * words);
        Self {
            set,
            steps,
            places,
            ports,
            words,
            arena_bytes,
            has_every_stage: true,
            streams: false,
            skip: None,
            latest: None,
        }
    }

    #[inline]
    pub fn slot(&mut self, bytes: usize) -> PlaceId {
        self.add(Role::Slot, bytes)
    }

    #[inline]
    pub fn totals(&mut self, bytes: usize) -> PlaceId {
        self.add(Role::Totals, bytes)
    }

    /// A slot that has room for `period` bytes and a tile more. It moves on by a tile before the steps
    /// that follow, and goes back by the period when it reaches that.
    pub fn cycle(&mut self, tile_bytes: usize, period: usize) -> PlaceId {
        assert!(tile_bytes <= period && period % (tile_bytes / ROWS) == 0);
        let (start, slot) = (self.arena_bytes, self.slot(period.saturating_add(tile_bytes)));
        self.places[slot.index()].bytes = tile_bytes;
        if period > tile_bytes {
            let imm = [period, start + period - PARKING_BYTES].map(|bytes| bytes as u64);
            self.push_any(Instruction { imm, ..Instruction::new(TURN, slot) });
        }
        slot
    }

    fn add(&mut self, role: Role, bytes: usize) -> PlaceId {
        self.places.push(place(role, self.arena_bytes, bytes));
        self.arena_bytes = (self.arena_bytes.checked_add(bytes))
            .and_then(|end| end.checked_next_multiple_of(Lines::BYTES))
            .expect("the slots fit in memory");
        PlaceId::nth(self.places.len() - 1)
    }

    /// # Panics
    ///
    /// If the step could touch anything outside its places and the truths.
    pub fn push(&mut self, instruction: Instruction) {
        let Instruction { op: &Op { form, .. }, imm, .. } = instruction;
        assert!(!matches!(form, Form::Next | Form::Prefetch | Form::Turn));
        assert!(self.skip.is_none() || form == Form::And, "every tile must reach every output");
        if form == Form::Skip {
            self.skip = Some(self.steps.len());
        }
        assert!(!form.can_be_last() || imm == [0; 2]);
        self.push_any(instruction);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Asks for the next tile of each wide column, at even intervals among the steps.
    pub fn prefetch(&mut self) {
        assert!(self.skip.is_none());
        let stage: Option<Routine<()>> = PREFETCH.stage.and_then(|stage| stage.on(self.set));
        let Some(stage) = stage.filter(|_| self.has_every_stage) else { return };
        let is_wide = |&port: &usize| {
            self.places[port].is_read && self.places[port].bytes >= 4 * Lines::BYTES
        };
        let columns: Vec<_> = (0..self.ports).filter(is_wide).map(PlaceId::nth).collect();
        let (old, mut columns) = (mem::take(&mut self.steps), columns.iter());
        self.steps.reserve(old.len() + columns.len());
        let interval = old.len().div_ceil(columns.len().max(1));
        for (nth, step) in old.into_iter().enumerate() {
            if let Some(&column) = (nth % interval == 0).then(|| columns.next()).flatten() {
                let (stage, imm, operands) = (Some(stage.entry), [0; 2], [column; 2]);
                let truth = EXISTING as u32;
                self.steps.push(Step {
                    stage,
                    imm,
                    flip: 0,
                    stale: !0,
                    operands,
                    truth,
                    result: 0,
                    op: PREFETCH,
                });
            }
            self.steps.push(step);
        }
    }

    #[inline(always)]
    pub(super) fn push_any(
        &mut self,
        Instruction { op, operands, imm, truth, result }: Instruction,
    ) {
        let form = op.form;
        assert!((truth.max(result) as usize) < self.words);
        assert!(!form.gives_truth() || result as usize > EXISTING);
        assert!(form != Form::And || imm[0] < self.words as u64);
        // Its words are those of the set bits of the first immediate, counted from the second.
        assert!(
            form != Form::Any || imm[1].saturating_add(imm[0].ilog2().into()) < self.words as u64
        );
        for (nth, operand) in operands[..form.operands()].iter().enumerate() {
            let place = &mut self.places[operand.index()];
            if let (0, Some(bytes)) = (nth, form.totals_bytes()) {
                assert!(place.role == Role::Totals && place.bytes == bytes);
                continue;
            }
            let bytes = match form {
                Form::SumBy => ROWS,
                Form::LoadBits | Form::StoreBits => op.size(),
                Form::Turn => place.bytes,
                Form::Search => (imm[0] as usize).saturating_mul(op.size()),
                _ => ROWS * op.size(),
            };
            let fits = match (place.role, form) {
                (Role::Slot, _) => (1..=place.bytes).contains(&bytes),
                (Role::Totals, _) | (_, Form::Search) => false,
                (Role::Port, _) => [0, bytes].contains(&mem::replace(&mut place.bytes, bytes)),
            };
            assert!(fits, "a step does not fit its operand");
            place.is_written |= form.stores();
            place.is_read |= !form.stores();
        }
        self.streams |= form == Form::Stream;
        let stage: Option<Routine<()>> = op.stage.as_ref().and_then(|stage| stage.on(self.set));
        self.has_every_stage &= stage.is_some();
        let (stage, flip) = (stage.map(|stage| stage.entry), u64::from(result & 1).wrapping_neg());
        let is_latest = self.latest == Some(truth) && !matches!(form, Form::Next | Form::Skip);
        let (stale, truth) = if is_latest { (0, EXISTING as u32) } else { (!0, truth) };
        let result = result & !1;
        if form.gives_truth() {
            self.latest = Some(result);
        }
        self.steps.push(Step { stage, imm, flip, stale, operands, truth, result, op });
    }
}

#[inline]
fn place(role: Role, offset: usize, bytes: usize) -> Place {
    let offset = offset.try_into().expect("the slots take less than 4 GiB");
    Place {
        base: ptr::null_mut(),
        row_mask: 0,
        bytes,
        offset,
        role,
        is_read: false,
        is_written: false,
        has_spare_byte: false,
    }
}

/// A step to a line.
impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |f: &mut fmt::Formatter<'_>, before, word: u32| {
            write!(f, "{before}{}t{}", if word & 1 == 1 { "!" } else { "" }, word / 2)
        };
        let mut latest = 0;
        self.steps.iter().try_for_each(|step| {
            let (form, truth) = (step.op.form, if step.stale == 0 { latest } else { step.truth });
            latest = if form.gives_truth() { step.result } else { latest };
            write!(f, "\n  {}", step.op.name)?;
            for index in step.operands[..form.operands()].iter().map(|place| place.index()) {
                match index.checked_sub(self.ports) {
                    Some(slot) => write!(f, " slot{slot}")?,
                    None => write!(f, " column{index}")?,
                }
            }
            if form == Form::And {
                word(f, " ", step.imm[0] as u32)?;
            } else if step.imm != [0; 2] {
                write!(f, " {:#x} {:#x}", step.imm[0], step.imm[1])?;
            }
            if step.flip != 0 {
                f.write_str(" negated")?;
            }
            if truth as usize != EXISTING {
                word(f, if form.gives_truth() { " & " } else { " where " }, truth)?;
            }
            if form.gives_truth() { word(f, " -> ", step.result) } else { Ok(()) }
        })
    }
}
