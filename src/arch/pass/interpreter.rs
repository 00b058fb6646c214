//! Runs a program in plain Rust, as its stages would, but each step on a span of several tiles.
//!
//! The arena starts with two buffers for a span of the widest type, and then the truths, each of which
//! has a word for every tile of a span.

use core::ops::Range;
use core::{mem, ptr};

use super::memory::Lines;
use super::op::{Context, Form, tile_bytes};
use super::place::{Place, Role};
use super::program::{Instruction, Program, Word};
use crate::reference::tile::{Args, ROWS};

/// That repays a step's dispatch, and leaves its operands in the first cache.
const LONGEST_SPAN: usize = 16;

const WIDEST_TILE: usize = tile_bytes(16);

/// The slots and truths of a span should fit the second cache, even for a huge program.
const MOST_BYTES: usize = 256 << 10;

#[inline]
pub fn span(program: &Program) -> usize {
    let slots = program.places.iter().filter(|place| place.role == Role::Slot);
    let bytes = slots.fold(8 * program.words, |bytes, place| bytes.saturating_add(place.bytes));
    (MOST_BYTES / bytes).clamp(1, LONGEST_SPAN)
}

#[inline]
pub fn arena_bytes(program: &Program, span: usize) -> usize {
    (span * (2 * WIDEST_TILE + 8 * program.words)).next_multiple_of(Lines::BYTES)
}

#[inline]
pub fn truths(arena: *mut u8, span: usize) -> *mut u64 {
    arena.wrapping_add(2 * span * WIDEST_TILE).cast()
}

/// An error has the tile in which a row failed, and which of its span that is.
///
/// # Safety
///
/// The arena must be laid out for this span, and each port must be valid for its steps over the tiles.
#[inline(never)]
pub unsafe fn run(
    program: &Program,
    arena: *mut u8,
    span: usize,
    context: &Context<'_>,
    tiles: Range<usize>,
    existing: u64,
) -> Result<(), [usize; 2]> {
    for first in tiles.clone().step_by(span) {
        let context = Context { start: context.start + first * ROWS, ..*context };
        let (count, truths) = (span.min(tiles.end - first), truths(arena, span));
        let part = Span { program, context, first, count, span, truths, existing };
        // SAFETY: the caller's promise.
        unsafe { part.run([arena, arena.add(span * WIDEST_TILE)]) }
            .map_err(|nth| [first + nth, nth])?;
    }
    Ok(())
}

/// The `count` tiles from `first`.
struct Span<'a> {
    program: &'a Program,
    context: Context<'a>,
    first: usize,
    count: usize,
    span: usize,
    truths: *mut u64,
    existing: u64,
}

impl Span<'_> {
    /// An operation reads one buffer and writes the other. A load copies nothing: the tile is its operand.
    ///
    /// # Safety
    ///
    /// As for [`run`].
    #[inline(always)]
    unsafe fn run(&self, [mut idle, mut busy]: [*mut u8; 2]) -> Result<(), usize> {
        let (count, nothing) = (self.count, ptr::from_ref::<[u8]>(&[]));
        let (mut tile, mut latest, mut landing) = (nothing, Word::FALSE, 0);
        let (mut taken, mut made) = ([0; LONGEST_SPAN], [[0; 8]; LONGEST_SPAN]);
        let (taken, made) = (&mut taken[..count], &mut made[..count]);
        // SAFETY: the caller's promise covers each word, and each operand's bytes. The only unique
        // references are to the idle buffer, a destination and totals, which neither the tile nor an operand can
        // be; and to the slot of a call, which is not its operand, and which sees no tile.
        unsafe {
            for (at, step) in self.program.instructions.iter().enumerate() {
                if at < landing {
                    continue;
                }
                let Instruction { op, imm, truths: [a, b], result, .. } = *step;
                if op.form.takes_truth() {
                    (0..count).for_each(|nth| taken[nth] = self.word(a, nth) & self.existing);
                }
                let place = || &self.program.places[step.operands[0].index()];
                let evaluate = |tile: *const [u8], out: *mut [u8]| {
                    let mut operands = [&[][..]; 2];
                    for (operand, place) in operands.iter_mut().zip(step.operands()) {
                        *operand = &*self.program.places[place.index()].tiles(self.first, count);
                    }
                    let args = Args { tile: &*tile, operands, imm, truths: taken };
                    op.evaluate(&self.context, &args, &mut *out);
                };
                let out = || self.program.places[step.out.index()].tiles(self.first, count);
                match op.form {
                    Form::Next => {
                        return taken.iter().position(|&word| word != 0).map_or(Ok(()), Err);
                    }
                    Form::Skip if taken.iter().all(|&word| word == 0) => break,
                    Form::Jump if taken.iter().all(|&word| word == 0) => {
                        landing = self.program.landing(at)
                    }
                    Form::Skip | Form::Jump | Form::Prefetch => {}
                    Form::Load => tile = place().tiles(self.first, count),
                    Form::Store => self.store(place(), tile),
                    Form::StoreBits => {
                        (0..count).for_each(|nth| made[nth] = taken[nth].to_le_bytes());
                        self.store(place(), made.as_flattened());
                    }
                    Form::Sum | Form::SumBy | Form::Count | Form::CountBy => evaluate(tile, out()),
                    Form::Call => {
                        tile = nothing;
                        evaluate(tile, out());
                    }
                    Form::Unary | Form::Binary | Form::Ternary | Form::Select | Form::Convert => {
                        let bytes = count * tile_bytes(op.result_size());
                        let out = self
                            .destination(at, tile)
                            .unwrap_or(ptr::slice_from_raw_parts_mut(idle, bytes));
                        evaluate(tile, out);
                        tile = out;
                        mem::swap(&mut idle, &mut busy);
                    }
                    Form::Compare | Form::Test | Form::LoadBits | Form::And => {
                        if matches!(op.form, Form::Compare | Form::Test) {
                            evaluate(tile, made.as_flattened_mut());
                        }
                        for (nth, &made) in made.iter().enumerate() {
                            let word = match op.form {
                                Form::And => self.word(a, nth) & self.word(b, nth),
                                Form::LoadBits => self.bits(place(), nth) ^ result.flip(),
                                _ => u64::from_le_bytes(made) ^ result.flip(),
                            };
                            let kept = if step.joins { self.word(latest, nth) } else { !0 };
                            self.truths.add(result.index() * self.span + nth).write(word & kept);
                        }
                        latest = Word::nth(result.index());
                    }
                }
            }
        }
        Ok(())
    }

    /// Where the next step would copy this one's result, if that is initialised and this one reads nothing there.
    #[inline(always)]
    fn destination(&self, at: usize, tile: *const [u8]) -> Option<*mut [u8]> {
        let (step, next) = (&self.program.instructions[at], &self.program.instructions[at + 1]);
        let place = (next.op.form == Form::Store)
            .then(|| &self.program.places[next.operands[0].index()])?;
        let out = place.tiles(self.first, self.count);
        let is_read = step.operands().contains(&next.operands[0]) || ptr::addr_eq(tile, out);
        (place.owner.is_none() && !is_read).then_some(out)
    }

    /// # Safety
    ///
    /// The word and the tile must exist.
    #[inline(always)]
    unsafe fn word(&self, word: Word, nth: usize) -> u64 {
        // SAFETY: the caller's promise.
        word.flip() ^ unsafe { self.truths.add(word.index() * self.span + nth).read() }
    }

    /// # Safety
    ///
    /// The place must be a bitmap that has the tile.
    #[inline(always)]
    unsafe fn bits(&self, place: &Place, nth: usize) -> u64 {
        let tiles = place.tiles(self.first, self.count);
        // SAFETY: the caller's promise. A tile that starts within a byte ends within its ninth.
        unsafe {
            let start = tiles.cast::<u8>().add((8 * nth).min(tiles.len() - 8));
            let low = u64::from_le_bytes(start.cast::<[u8; 8]>().read());
            match place.shift {
                0 => low,
                shift => low >> shift | u64::from(start.add(8).read()) << (64 - shift),
            }
        }
    }

    /// # Safety
    ///
    /// `values` must be readable, and the place writable over the span.
    #[inline(always)]
    unsafe fn store(&self, place: &Place, values: *const [u8]) {
        let out = place.tiles(self.first, self.count);
        if ptr::addr_eq(values, out) {
            return;
        }
        // A constant has one tile, which repeats.
        assert!(values.len() == out.len() || values.len() == place.bytes);
        for start in (0..out.len()).step_by(values.len()) {
            // SAFETY: the caller's promise.
            unsafe { out.cast::<u8>().add(start).copy_from(values.cast(), values.len()) };
        }
    }
}
