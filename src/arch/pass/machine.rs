//! [`Machine`]: a program, and all the memory that it needs beside its ports.

use core::ops::Range;

use super::memory::Lines;
use super::op::Form;
use super::place::{Place, PlaceId, Role};
use super::program::{Program, Word};
use super::{interpreter, stages, threaded};
use crate::arch::set::Set;
use crate::number::kind::fill_with_bits;
use crate::reference::tile::ROWS;

/// Its arena starts with what the stages or the interpreter need, and the places follow.
pub struct Machine {
    pub(super) set: Set,
    pub(super) program: Program,
    arena: Lines,
    /// The arena's start, from which every pointer into it is made.
    pub(super) base: *mut u8,
    /// The tiles that a step covers: one for the stages, and more for the interpreter.
    pub(super) span: usize,
    /// The most rows that the buffers hold.
    pub(super) most_rows: usize,
    pub(super) ports: usize,
    pub(super) runs: u64,
    /// Whether a step may have its unusual stage, or needs it.
    pub(super) is_unusual: bool,
}

// SAFETY: `base` points into the machine's own arena, which only `&mut self` changes.
unsafe impl Send for Machine {}
// SAFETY: likewise.
unsafe impl Sync for Machine {}

impl Machine {
    /// A machine whose runs have up to `most_rows`.
    pub fn new(set: Set, mut program: Program, most_rows: usize) -> Self {
        if stages::parks_half(set)
            && set.tuning().splits_chains
            && program.places.iter().any(|place| place.bytes == 8 * ROWS)
        {
            program.split_chains();
        }
        program.chain_ports();
        let tiles = most_rows.div_ceil(ROWS).max(1);
        let (span, mut bytes) = if stages::exist_for(set) {
            (1, threaded::arena_bytes(&program))
        } else {
            let span = interpreter::span(&program).min(tiles);
            (span, interpreter::arena_bytes(&program, span))
        };
        let mut ports = 0;
        for place in &mut program.places {
            let room = match place.role {
                Role::Slot => place.bytes.saturating_mul(span),
                Role::Buffer => place.bytes.saturating_mul(tiles),
                // A shifted bitmap has a ninth byte.
                _ => place.bytes.max(Lines::BYTES),
            };
            ports += usize::from(place.role == Role::Port);
            place.offset = bytes;
            bytes = (bytes.checked_add(room))
                .and_then(|end| end.checked_next_multiple_of(Lines::BYTES))
                .expect("the places fit in memory");
        }
        let (arena, base) = (Lines::zeroed(bytes), core::ptr::null_mut());
        Self { set, program, arena, base, span, most_rows, ports, runs: 0, is_unusual: false }
            .linked()
    }

    /// Points the places and the steps into the arena.
    #[inline]
    fn linked(mut self) -> Self {
        self.base = self.arena.bytes_mut().as_mut_ptr();
        for place in &mut self.program.places {
            place.base = self.base.wrapping_add(place.offset);
            place.stride = if place.role == Role::Buffer { place.bytes } else { 0 };
        }
        if stages::exist_for(self.set) {
            // SAFETY: the arena starts with the bytes that the stages asked for.
            unsafe { threaded::link(self.set, &self.program, self.base) };
        }
        self
    }

    #[inline]
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Whether a run would do nothing.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.program.instructions.len() == 1 && self.program.failed() == Word::FALSE
    }

    /// What some totals or a buffer hold.
    #[inline]
    pub fn bytes(&self, place: PlaceId) -> &[u8] {
        &self.arena.bytes()[self.extent(&self.program.places[place.index()])]
    }

    /// Makes each row of a constant these bits.
    #[inline]
    pub fn fill(&mut self, place: PlaceId, bits: u128) {
        let bytes = self.bytes_mut(place.index());
        fill_with_bits(bytes, bytes.len() / ROWS, bits);
    }

    /// Starts a constant with these bytes.
    #[inline]
    pub fn copy(&mut self, place: PlaceId, bytes: &[u8]) {
        self.bytes_mut(place.index())[..bytes.len()].copy_from_slice(bytes);
    }

    #[inline]
    pub fn clear_totals(&mut self) {
        for index in 0..self.program.places.len() {
            if self.program.places[index].role == Role::Totals {
                self.bytes_mut(index).fill(0);
            }
        }
    }

    /// Changes the constants of a step, and the truth that it makes.
    ///
    /// # Panics
    ///
    /// If its immediates are anything else, or the truth is in another word.
    #[inline]
    pub fn set_immediates(&mut self, step: usize, imm: [u64; 2], result: Word) {
        let instruction = &mut self.program.instructions[step];
        assert!(matches!(instruction.op.form, Form::Unary | Form::Test));
        assert!(instruction.result.index() == result.index());
        (instruction.imm, instruction.result) = (imm, result);
        if stages::exist_for(self.set) {
            // SAFETY: the steps were linked there.
            unsafe { threaded::relink(self.set, &self.program, self.base, step) };
        }
    }

    #[inline]
    fn extent(&self, place: &Place) -> Range<usize> {
        let tiles = if place.role == Role::Buffer { self.most_rows.div_ceil(ROWS) } else { 1 };
        place.offset..place.offset + tiles * place.bytes
    }

    #[inline]
    fn bytes_mut(&mut self, index: usize) -> &mut [u8] {
        let Range { start, end } = self.extent(&self.program.places[index]);
        // SAFETY: `new` gave the place that room. Borrowing the arena anew would void the pointers.
        unsafe { core::slice::from_raw_parts_mut(self.base.add(start), end - start) }
    }
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self { program: self.program.clone(), arena: self.arena.clone(), ..*self }.linked()
    }
}
