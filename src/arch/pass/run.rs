//! [`Run`]: a machine with the memory of its ports. It alone knows of the last, partial tile.

use core::ops::Range;
use core::slice;

use super::machine::Machine;
use super::memory::Growing;
use super::op::Context;
use super::place::{Place, PlaceId, Role};
use super::program::Word;
use super::{interpreter, stages, threaded};
use crate::Mask;
use crate::number::kind::bits_of;
use crate::reference::tile::ROWS;

/// Each method that takes a port panics unless the memory suits its steps, and has the rows.
pub struct Run<'a> {
    machine: &'a mut Machine,
    rows: usize,
    /// How many ports have yet to be given memory.
    waiting: usize,
    is_unusual: bool,
    streams: bool,
    appends: bool,
}

/// The first row that failed, while its tile can still be looked at.
pub struct Stop<'a> {
    machine: &'a Machine,
    pub row: usize,
    /// Which of the tiles that the last step covered it is in.
    nth: usize,
}

impl Machine {
    /// # Panics
    ///
    /// If that is more rows than it was made for.
    #[inline(always)]
    pub fn start(&mut self, rows: usize) -> Run<'_> {
        assert!(rows <= self.most_rows);
        self.runs += 1;
        Run {
            rows,
            waiting: self.ports,
            is_unusual: false,
            streams: false,
            appends: false,
            machine: self,
        }
    }
}

impl<'a> Run<'a> {
    #[inline(always)]
    pub fn read(&mut self, port: PlaceId, bytes: &'a [u8]) {
        let place = self.bind(port, bytes.as_ptr().cast_mut(), bytes.len(), 0);
        assert!(!place.is_written);
    }

    /// Without a mask, every bit is set.
    #[inline(always)]
    pub fn read_bits(&mut self, port: PlaceId, mask: Option<Mask<'a>>) {
        let (bytes, shift) = mask.map_or((&[!0; 8][..], 0), Mask::trimmed);
        let len = if mask.is_some() { bytes.len() } else { usize::MAX };
        let place = self.bind(port, bytes.as_ptr().cast_mut(), len, shift as u8);
        assert!(!place.is_written && place.bytes == 8);
        (place.stride, place.is_unusual) = (if mask.is_some() { 8 } else { 0 }, shift > 0);
        self.is_unusual |= shift > 0;
    }

    /// If it `streams`, its stores go past the caches.
    #[inline(always)]
    pub fn write(&mut self, port: PlaceId, bytes: &'a mut [u8], streams: bool) {
        let place = self.bind(port, bytes.as_mut_ptr(), bytes.len(), 0);
        place.is_unusual = streams && !place.is_read;
        (self.streams, self.is_unusual) = (self.streams || streams, self.is_unusual || streams);
    }

    /// Unless the run fails, its rows are added to `vec`, which has room for them.
    #[inline(always)]
    pub fn append(&mut self, port: PlaceId, vec: &'a mut (dyn Growing + 'static)) {
        let (size, (start, bytes)) = (vec.element_size(), vec.spare());
        let place = self.bind(port, start, bytes, 0);
        assert!(place.is_written && !place.is_read && place.bytes == ROWS * size);
        place.owner = Some(vec.into());
        self.appends = true;
    }

    #[inline(always)]
    fn bind(&mut self, port: PlaceId, start: *mut u8, len: usize, shift: u8) -> &mut Place {
        let place = &mut self.machine.program.places[port.index()];
        assert!(place.role == Role::Port && place.run != self.machine.runs);
        (place.base, place.stride, place.shift) = (start, place.bytes, shift);
        (place.is_unusual, place.owner) = (false, None);
        assert!(len >= place.extent(self.rows));
        (place.run, self.waiting) = (self.machine.runs, self.waiting - 1);
        place
    }

    /// Runs the rows.
    ///
    /// # Panics
    ///
    /// If a port has no memory.
    #[inline(always)]
    pub fn finish(self, context: &Context<'_>) -> Result<(), Stop<'a>> {
        let Self { machine, rows, .. } = self;
        assert!(self.waiting == 0);
        if rows == 0 || machine.is_idle() {
            return Ok(());
        }
        machine.is_unusual |= self.is_unusual;
        let (whole, mut outcome) = (rows / ROWS, Ok(()));
        // SAFETY: each port has `rows`, and is borrowed as its steps use it.
        unsafe {
            if whole > 0 {
                outcome = machine.run_tiles(context, 0..whole, !0);
            }
            if outcome.is_ok() && rows % ROWS > 0 {
                outcome = machine.run_partial_tile(context, whole, rows % ROWS);
            }
        }
        machine.is_unusual = self.is_unusual;
        if self.streams {
            stages::fence();
        }
        if let Err([tile, nth]) = outcome {
            let mut stop = Stop { machine, row: 0, nth };
            stop.row = tile * ROWS + stop.word(machine.program.failed()).trailing_zeros() as usize;
            return Err(stop);
        }
        if self.appends {
            for mut vec in machine.program.places.iter().filter_map(|place| place.owner) {
                // SAFETY: this run borrows it. Every tile ran every store, and one is to its spare room.
                unsafe { vec.as_mut().grow(rows) };
            }
        }
        Ok(())
    }
}

impl Machine {
    /// Runs some tiles, each of which has the rows that are `existing`. An error has the tile that
    /// failed, and which of its span that is.
    ///
    /// # Safety
    ///
    /// There must be a tile, and each port must be valid for its steps over them all.
    #[inline(always)]
    unsafe fn run_tiles(
        &mut self,
        context: &Context<'_>,
        tiles: Range<usize>,
        existing: u64,
    ) -> Result<(), [usize; 2]> {
        let Self { set, ref program, base, span, .. } = *self;
        // SAFETY: the caller's promise, and `new` laid the arena out for whichever of these runs.
        unsafe {
            if stages::exist_for(set) {
                threaded::point(set, program, base, self.is_unusual);
                threaded::run(set, program, base, context, tiles, existing)
                    .map_err(|tile| [tile, 0])
            } else {
                interpreter::run(program, base, span, context, tiles, existing)
            }
        }
    }

    /// Runs the first `rows` of a tile on copies, and then copies back what it wrote.
    ///
    /// # Safety
    ///
    /// Each port must be valid for its steps up to there. Its pointer is lost.
    #[inline(never)]
    unsafe fn run_partial_tile(
        &mut self,
        context: &Context<'_>,
        tile: usize,
        rows: usize,
    ) -> Result<(), [usize; 2]> {
        let is_port = |place: &&mut Place| place.role == Role::Port;
        // SAFETY: a port has `extent` bytes for these rows, and its copy has room for a whole tile.
        unsafe {
            for place in self.program.places.iter_mut().filter(is_port) {
                place.original = place.base.add(tile * place.stride);
                (place.base, place.stride) = (self.base.add(place.offset), 0);
                if place.is_read || !place.is_written {
                    place.base.copy_from_nonoverlapping(place.original, place.extent(rows));
                }
            }
            self.run_tiles(context, tile..tile + 1, !(!0 << rows))?;
            for place in self.program.places.iter_mut().filter(is_port) {
                if place.is_written {
                    place.base.copy_to_nonoverlapping(place.original, place.extent(rows));
                }
            }
        }
        Ok(())
    }
}

impl Stop<'_> {
    fn word(&self, word: Word) -> u64 {
        let Machine { set, ref program, base, span, .. } = *self.machine;
        assert!(word.index() < program.words);
        // SAFETY: the arena has that word, for each tile of a span.
        let bits = unsafe {
            if stages::exist_for(set) {
                threaded::truths(program, base).add(word.index()).read()
            } else {
                interpreter::truths(base, span).add(word.index() * span + self.nth).read()
            }
        };
        bits ^ word.flip()
    }

    pub fn holds(&self, truth: Word) -> bool {
        self.word(truth) >> (self.row % ROWS) & 1 == 1
    }

    /// The row's bits in an operand.
    pub fn bits(&self, place: PlaceId) -> u128 {
        let place = &self.machine.program.places[place.index()];
        assert!(place.role != Role::Totals && place.owner.is_none());
        let (tile, size) = (self.row / ROWS, place.bytes / ROWS);
        let start =
            if place.role == Role::Slot { self.nth * place.bytes } else { tile * place.stride };
        // SAFETY: the place has that tile, which is initialised, and the run's borrows last as long as this does.
        let tile = unsafe { slice::from_raw_parts(place.base.add(start), place.bytes) };
        bits_of(&tile[self.row % ROWS * size..][..size])
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::vec;
    use std::vec::Vec;

    use super::super::{Instruction, Program, ops};
    use super::*;
    use crate::arch::detection;

    const IN: PlaceId = PlaceId(0);
    const OUT: PlaceId = PlaceId(1);

    /// Whether a program that copies 100 bytes takes the memory that `bind` gives it.
    fn accepts(bind: impl for<'a> Fn(&mut Run<'a>, &'a mut [u8], &'a mut Vec<u8>)) -> bool {
        let (set, (load, store)) = (detection::best(), ops::moves(1));
        let instructions = vec![Instruction::new(load, IN), Instruction::new(store, OUT)];
        let places = vec![Place::new(Role::Port, ROWS); 2];
        let program = Program::new(instructions, places, Word::FIRST_FREE, Word::FALSE);
        let (mut machine, mut out, mut vec) = (Machine::new(set, program, 100), [0; 100], vec![]);
        let run = || {
            let mut run = machine.start(100);
            bind(&mut run, &mut out, &mut vec);
            run.finish(&Context::NONE).is_ok()
        };
        catch_unwind(AssertUnwindSafe(run)).is_ok()
    }

    #[test]
    fn a_run_refuses_memory_that_does_not_suit_its_ports() {
        const BYTES: &[u8] = &[7; 100];
        assert!(accepts(|run, out, _| _ = (run.read(IN, BYTES), run.write(OUT, out, false))));
        assert!(
            !accepts(|run, out, _| _ = (run.read(IN, &BYTES[1..]), run.write(OUT, out, false)))
        );
        assert!(!accepts(
            |run, out, _| _ = (run.read(IN, BYTES), run.write(OUT, &mut out[1..], false))
        ));
        assert!(!accepts(|run, out, _| _ = (run.read_bits(IN, None), run.write(OUT, out, false))));
        assert!(!accepts(|run, _, vec| _ = (run.read(IN, BYTES), run.append(OUT, vec))));
        assert!(!accepts(|run, _, _| _ = (run.read(IN, BYTES), run.read(OUT, BYTES))));
        assert!(!accepts(|run, _, _| _ = (run.read(IN, BYTES), run.read(IN, BYTES))));
        assert!(!accepts(|run, _, _| run.read(IN, BYTES)));
    }
}
