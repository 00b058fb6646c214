//! Runs a program's steps in plain Rust, as its stages would.

use core::{mem, ptr, slice};

use super::op::Form;
use super::step::{EXISTING, Place, PlaceId, Step};
use crate::reference::tile::{Args, ROWS};

/// Returns the first row of the tile that failed, or else `len`.
///
/// # Safety
///
/// As for calling the first stage.
pub unsafe fn interpret(
    steps: &[Step],
    places: &mut [Place],
    truths: *mut u64,
    len: usize,
) -> usize {
    // An operation reads one and writes the other. A load copies nothing: the tile is its operand.
    let mut buffers = [[0u128; ROWS]; 2];
    let [mut idle, mut busy] =
        buffers.each_mut().map(|tile| ptr::from_mut(bytemuck::bytes_of_mut(tile)));
    let (mut tile, mut latest) = (busy.cast_const(), 0);
    // SAFETY: the caller's promise covers each word, and each operand's bytes. The only unique
    // references are to the idle buffer and to totals, which neither the tile nor an operand can be.
    unsafe {
        let word = |index: usize| truths.add(index).read();
        for row in (0..len).step_by(ROWS) {
            for step in steps {
                let operand = |id: PlaceId| {
                    let place = &places[id.index()];
                    let start = place.base.add((row & place.row_mask) / ROWS * place.stride());
                    ptr::slice_from_raw_parts_mut(start, place.bytes)
                };
                let (op, [first, second]) = (step.op, step.operands);
                let truth = (latest | step.stale) & word(step.truth as usize) & word(EXISTING);
                let args = |operands| Args { tile: &*tile, operands, imm: step.imm, truth };
                let made = match op.form {
                    Form::Next if truth != 0 => return row,
                    Form::Skip if truth == 0 => break,
                    Form::Next | Form::Skip | Form::Prefetch => continue,
                    Form::Turn => {
                        let (slot, [period, end]) = (&mut places[first.index()], step.imm);
                        slot.base = slot.base.add(slot.bytes);
                        if slot.base >= truths.cast::<u8>().add(end as usize) {
                            slot.base = slot.base.sub(period as usize);
                        }
                        continue;
                    }
                    Form::Load => {
                        tile = operand(first);
                        continue;
                    }
                    Form::Store | Form::Stream => {
                        assert!(tile.len() >= ROWS * op.size());
                        operand(first).cast::<u8>().copy_from(tile.cast(), ROWS * op.size());
                        continue;
                    }
                    Form::StoreBits => {
                        operand(first).cast::<[u8; 8]>().write(truth.to_le_bytes());
                        continue;
                    }
                    Form::Sum | Form::Count => op.evaluate(&args([&[]; 2]), &mut *operand(first)),
                    Form::SumBy => {
                        op.evaluate(&args([&*operand(second), &[]]), &mut *operand(first))
                    }
                    Form::And => word(step.imm[0] as usize),
                    Form::Any => {
                        let ([mut which, first], mut any) = (step.imm, 0);
                        while which != 0 {
                            any |= word(first as usize + which.trailing_zeros() as usize);
                            which &= which - 1;
                        }
                        any
                    }
                    Form::Unary => op.evaluate(&args([&[]; 2]), &mut *idle),
                    Form::Ternary => {
                        op.evaluate(&args([&*operand(first), &*operand(second)]), &mut *idle)
                    }
                    _ => op.evaluate(&args([&*operand(first), &[]]), &mut *idle),
                };
                if op.form.writes_tile() {
                    tile = idle;
                    mem::swap(&mut idle, &mut busy);
                } else if op.form.gives_truth() {
                    latest = (made ^ step.flip) & truth;
                    slice::from_raw_parts_mut(truths.add(step.result as usize), 2)
                        .copy_from_slice(&[latest, !latest]);
                }
            }
        }
    }
    len
}
