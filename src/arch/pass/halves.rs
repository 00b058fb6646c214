//! Where the registers hold only half a tile of 8-byte elements, each step loads and stores the other
//! half. A chain that starts and ends in memory need not: it can run on one half, and then on the other.

use core::ops::Range;

use super::op::Form;
use super::program::{Instruction, Program};

/// Whether its stage honours `_each_lane` in asm/x86_64/pass/stage.inc.
fn has_halves(Instruction { op, .. }: &Instruction) -> bool {
    use Form::*;
    matches!(op.form, Unary | Binary | Ternary | Load | Convert | Store) && op.result_size() == 8
}

fn replaces_tile(Instruction { op, .. }: &Instruction) -> bool {
    matches!(op.form, Form::Load | Form::Convert | Form::Call | Form::Next)
}

/// The last chain that ends before `end`, and whose value no later step takes from the tile.
fn last_chain(steps: &[Instruction], end: usize) -> Option<Range<usize>> {
    let (mut is_needed, mut chain_end) = (false, None);
    for (at, step) in steps[..end].iter().enumerate().rev() {
        if !has_halves(step) || step.ends_jump {
            chain_end = None;
        }
        if has_halves(step) && !is_needed && step.op.form == Form::Store {
            chain_end = Some(at + 1);
        }
        match chain_end {
            Some(end) if replaces_tile(step) => return Some(at..end),
            _ => is_needed = step.op.form.reads_tile() || is_needed && !replaces_tile(step),
        }
    }
    None
}

impl Program {
    /// Each row is still read and written by the same steps, in the same order.
    pub(super) fn split_chains(&mut self) {
        let (steps, mut added) = (&mut self.instructions, 0);
        let mut end = steps.len();
        while let Some(chain) = last_chain(steps, end) {
            steps[chain.clone()].iter_mut().for_each(|step| step.notes.half = Some(0));
            (added, end) = (added + chain.len(), chain.start);
        }
        // From the last step back, so that each moves once.
        let mut from = steps.len();
        steps.resize(from + added, steps[0]);
        while added > 0 {
            let end = from;
            from -= 1;
            if steps[from].notes.half.is_some() {
                from = steps[..end].iter().rposition(replaces_tile).expect("a chain has a start");
                steps.copy_within(from..end, from + added);
                steps[from + added..end + added]
                    .iter_mut()
                    .for_each(|step| step.notes.half = Some(1));
                steps[end - 1].ends_jump = false;
                added -= end - from;
            }
            steps.copy_within(from..end, from + added);
        }
    }
}
