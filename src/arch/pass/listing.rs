//! Prints a program, a step to a line.

use core::fmt;

use super::op::Form;
use super::place::{PlaceId, Role};
use super::program::{Program, Word};

struct Truth(Word);

impl fmt::Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.index().checked_sub(Word::FIRST_FREE) {
            Some(nth) => write!(f, "{}t{nth}", if self.0.is_negated() { "!" } else { "" }),
            None => write!(f, "{}", self.0 == Word::TRUE),
        }
    }
}

impl Program {
    fn name(&self, f: &mut fmt::Formatter<'_>, place: PlaceId) -> fmt::Result {
        let role = match self.places[place.index()].role {
            Role::Port => "column",
            Role::Constant => "constant",
            Role::Slot => "slot",
            Role::Buffer => "buffer",
            Role::Totals => "totals",
        };
        write!(f, " {role}{}", place.0)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in &self.instructions {
            let (form, [truth, other]) = (step.op.form, step.truths);
            match form {
                Form::Next if truth == Word::FALSE => continue,
                Form::Next => f.write_str("\n  fail")?,
                Form::Jump => f.write_str("\n  jump unless")?,
                Form::Call => write!(f, "\n  call {}", step.op.name)?,
                _ => write!(f, "\n  {}", step.op.name)?,
            }
            f.write_str(step.notes.half.map_or("", |half| [".low", ".high"][usize::from(half)]))?;
            step.operands().iter().try_for_each(|&place| self.name(f, place))?;
            if step.imm != [0; 2] {
                write!(f, " {:#x} {:#x}", step.imm[0], step.imm[1])?;
            }
            if form == Form::And {
                write!(f, " {} {}", Truth(truth), Truth(other))?;
            } else if truth != Word::TRUE {
                write!(f, " where {}", Truth(truth))?;
            }
            if form.gives_truth() {
                write!(f, " {}> {}", if step.joins { '&' } else { '-' }, Truth(step.result))?;
            } else if form == Form::Call || form.totals_bytes().is_some() {
                f.write_str(" ->")?;
                self.name(f, step.out)?;
            }
            f.write_str(if step.ends_jump { "\n  (the jump ends)" } else { "" })?;
        }
        Ok(())
    }
}
