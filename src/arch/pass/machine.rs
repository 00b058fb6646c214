//! [`Machine`]: runs a program over windows on its ports. It alone knows of the last, partial tile.

use core::ptr;

use super::interpreter::interpret;
use super::ops::NEXT;
use super::port::{Lines, Memory, Port};
use super::program::{Instruction, Program};
use super::stages::fence;
use super::step::{EXISTING, PARKING_BYTES, Place, PlaceId, Role, Step};
use crate::arch::routine::Routine;
use crate::reference::tile::ROWS;

pub struct Machine {
    program: Program,
    arena: Lines,
}

impl Machine {
    /// A run stops at the first tile in which the word `failed` has a row.
    #[inline]
    pub fn new(mut program: Program, failed: u32) -> Self {
        let next = Instruction { truth: failed, ..Instruction::new(NEXT, PlaceId::default()) };
        program.push_any(next);
        if program.set.is_watched() && program.has_every_stage {
            let stages =
                program.steps.iter().filter_map(|step| step.op.stage?.on::<()>(program.set));
            stages.for_each(|stage| program.set.note(stage.name));
        }
        Self { arena: Lines::zeroed(program.arena_bytes), program }
    }

    /// Whether a run would do nothing.
    #[inline]
    pub fn is_idle(&self) -> bool {
        matches!(*self.program.steps, [Step { truth: 0, .. }])
    }

    #[inline]
    pub fn slot(&self, place: PlaceId) -> &[u8] {
        &self.arena.bytes()[self.program.places[place.index()].in_arena()]
    }

    /// The first `len` bytes, which for a cycle may be more than a tile's.
    #[inline]
    pub fn slot_mut(&mut self, place: PlaceId, len: usize) -> &mut [u8] {
        let start = self.program.places[place.index()].in_arena().start;
        &mut self.arena.bytes_mut()[start..][..len]
    }

    #[inline]
    pub fn has_totals(&self) -> bool {
        self.program.places.iter().any(|place| place.role == Role::Totals)
    }

    pub fn clear_totals(&mut self) {
        for place in self.program.places.iter().filter(|place| place.role == Role::Totals) {
            self.arena.bytes_mut()[place.in_arena()].fill(0);
        }
    }

    /// A truth of the last tile that ran.
    #[inline]
    pub fn word(&self, word: u32) -> u64 {
        bytemuck::cast_slice(&self.arena.bytes()[PARKING_BYTES..])[word as usize]
    }

    /// Runs `len` rows, from each port's offset.
    ///
    /// # Errors
    ///
    /// The first row that failed.
    ///
    /// # Panics
    ///
    /// If a port is too short, or of the wrong sort for its steps.
    pub fn run(&mut self, ports: &mut [Port<'_>], len: usize) -> Result<(), usize> {
        assert!(ports.len() == self.program.ports);
        if self.is_idle() {
            return Ok(());
        }
        let arena = self.arena.bytes_mut().as_mut_ptr();
        let (windows, slots) = self.program.places.split_at_mut(ports.len());
        for (place, port) in windows.iter_mut().zip(&mut *ports) {
            (place.base, place.row_mask) = (open(port, place, len), !0);
        }
        for slot in slots {
            slot.base = arena.wrapping_add(slot.offset as usize);
        }
        let whole = len / ROWS * ROWS;
        // SAFETY: each window has `len` rows, and each slot is in the arena.
        unsafe {
            if whole > 0 {
                self.program.run_tiles(arena, whole, !0)?;
            }
            if whole < len {
                self.program.run_partial_tile(arena, whole, len).map_err(|row| whole + row)?;
            }
        }
        for (place, port) in self.program.places.iter().zip(ports) {
            if let (Memory::Append(vec), true) = (&mut port.memory, place.is_written) {
                // SAFETY: every tile ran every step up to any `skip`, and one of those stores these elements.
                unsafe { vec.grow(len) };
            }
        }
        Ok(())
    }
}

/// How many bytes of a window hold its first `rows`. A shifted bitmap may lack the last.
#[inline]
fn extent(place: &Place, rows: usize) -> usize {
    rows.checked_mul(place.stride() / 8).expect("the rows fit in memory").div_ceil(8)
}

/// Checks that a port has `len` rows for the steps that use it, and returns their address.
#[inline]
fn open(port: &mut Port<'_>, place: &mut Place, len: usize) -> *mut u8 {
    let (start, bytes) = match &mut port.memory {
        _ if place.bytes == 0 => return ptr::null_mut(),
        Memory::Read(bytes) => {
            assert!(!place.is_written);
            (bytes[port.offset..].as_ptr().cast_mut(), bytes.len() - port.offset)
        }
        Memory::Write(bytes) => (bytes[port.offset..].as_mut_ptr(), bytes.len() - port.offset),
        Memory::Own(lines) => {
            let window = &mut lines.bytes_mut()[port.offset..];
            (window.as_mut_ptr(), window.len())
        }
        Memory::Append(vec) => {
            assert!(!place.is_read && place.bytes == ROWS * vec.element_size());
            vec.spare()
        }
    };
    let overhang = if len >= ROWS { place.bytes % 2 } else { 0 };
    assert!(bytes >= extent(place, len).max(extent(place, len / ROWS * ROWS) + overhang));
    place.has_spare_byte = bytes > extent(place, len);
    start
}

impl Program {
    /// Runs `len` rows, of which each tile has those that are `existing`.
    ///
    /// # Safety
    ///
    /// `len` must be a multiple of a tile, and not zero. Each place must be valid for its steps over
    /// those rows, and `arena` for the parking and the truths.
    unsafe fn run_tiles(&mut self, arena: *mut u8, len: usize, existing: u64) -> Result<(), usize> {
        /// `(steps, row, _, _, places, truths) -> row`
        type Args = (*const Step, usize, usize, usize, *mut Place, *mut u64);

        let (next, earlier) = self.steps.split_last_mut().expect("a machine ends its program");
        let failed = next.truth as usize;
        next.imm = [size_of_val(earlier) as u64, len as u64];
        if let ([before @ .., last], 0) = (earlier, failed) {
            if last.op.form.can_be_last() {
                last.imm = [size_of_val(before) as u64, len as u64];
            }
        }
        if let Some(at) = self.skip {
            self.steps[at].imm = [(at * size_of::<Step>()) as u64, len as u64];
        }
        let first = self.steps[0].op.stage.as_ref().filter(|_| self.has_every_stage);
        let first: Option<Routine<Args>> = first.and_then(|stage| stage.on(self.set));
        // SAFETY: the caller's promise. `push` has held each step to its places and to the truths,
        // and `cycle` each turn to its slot. Only the steps just given immediates go back, and to the
        // first. Either every step has a stage that the set runs, or none is used.
        unsafe {
            let truths = arena.add(PARKING_BYTES).cast::<u64>();
            truths.add(EXISTING).write(existing);
            let row = match first {
                Some(stage) => {
                    let args = (self.steps.as_ptr(), 0, 0, 0, self.places.as_mut_ptr(), truths);
                    let row = stage.call(self.set, args) as usize;
                    if self.streams {
                        fence();
                    }
                    row
                }
                None => interpret(&self.steps, &mut self.places, truths, len),
            };
            for slot in &mut self.places[self.ports..] {
                slot.offset = (slot.base.addr() - arena.addr()) as u32;
            }
            if row == len {
                return Ok(());
            }
            Err(row + (truths.add(failed).read() & existing).trailing_zeros() as usize)
        }
    }

    /// Runs the rows from `start` to `end` on padded copies, and then copies back what it wrote.
    ///
    /// # Safety
    ///
    /// As for `run_tiles`, with windows of `end` rows. Less than a tile must be left.
    #[inline(never)]
    unsafe fn run_partial_tile(
        &mut self,
        arena: *mut u8,
        start: usize,
        end: usize,
    ) -> Result<(), usize> {
        // Each copy is followed by the address of its original.
        let room = |place: &Place| place.bytes.next_multiple_of(Lines::BYTES) + Lines::BYTES;
        let mut copies = Lines::zeroed(self.places[..self.ports].iter().map(room).sum());
        let mut copy = copies.bytes_mut().as_mut_ptr();
        let original_of =
            |place: &Place| place.base.wrapping_add(room(place) - Lines::BYTES).cast::<*mut u8>();
        // SAFETY: a window has `extent` bytes for these rows, and a copy has room for a whole tile.
        unsafe {
            for place in self.places[..self.ports].iter_mut().filter(|place| place.bytes > 0) {
                let original = place.base.add(extent(place, start));
                if place.is_read {
                    let spare = usize::from(place.has_spare_byte) & place.bytes;
                    copy.copy_from_nonoverlapping(original, extent(place, end - start) + spare);
                }
                (place.base, place.row_mask) = (copy, 0);
                original_of(place).write(original);
                copy = copy.add(room(place));
            }
            let outcome = self.run_tiles(arena, ROWS, !(!0 << (end - start)));
            for place in self.places[..self.ports].iter().filter(|place| place.is_written) {
                place
                    .base
                    .copy_to_nonoverlapping(original_of(place).read(), extent(place, end - start));
            }
            outcome
        }
    }
}
