//! Choosing the form of an instruction.

use super::Instruction;
use super::instruction::IN_MEMORY;
use super::rule::{Fault, Rule};
use super::shape::{MAX_OPERANDS, class, need};
use super::table::{Distinct, Form};

impl Instruction {
    /// The first `allowed` form that encodes this instruction so that it runs.
    #[inline]
    pub(super) fn select(&self, allowed: impl Fn(&Form) -> bool) -> Option<&'static Form> {
        let mut forms = self.mnemonic.forms().iter();
        let form = forms.find(|form| self.shape.fits(form.offers) && allowed(form))?;
        let runs = self.conflict().is_none()
            && (form.distinct == Distinct::unconstrained || self.overlap(form).is_none());
        runs.then_some(form)
    }

    /// Trades a move for its reverse where that saves a byte, as GNU as does. Two-byte VEX reaches
    /// registers 8 to 15 through `ModRM.reg`, but not through `ModRM.rm`.
    #[inline]
    pub(super) fn shorten(&self, form: &'static Form) -> &'static Form {
        let saves_a_byte = form.reversible
            && !self.three_byte_vex
            && self.value(form.reg) < 8
            && (8..IN_MEMORY).contains(&self.value(form.rm));
        if saves_a_byte { self.reverse().unwrap_or(form) } else { form }
    }

    #[cold]
    fn reverse(&self) -> Option<&'static Form> {
        self.select(Form::is_store)
    }

    /// A mode that is wrong beside another part of the instruction, whatever the form.
    #[inline]
    pub(super) fn conflict(&self) -> Option<Fault> {
        let shape = self.shape;
        if shape.needs & need::ZEROING != 0 {
            if shape.needs & need::NO_MASK != 0 {
                return Some(Rule::ZeroingWithoutMask.by_operand(0));
            }
            if shape.class(0) & class::ANY_MEMORY != 0 {
                return Some(Rule::ZeroingMemory.by_operand(0));
            }
        }
        if shape.needs & (need::SAE | need::ROUNDING) != 0 {
            return shape.find(class::ANY_MEMORY).map(|at| Rule::RoundingWithMemory.by_operand(at));
        }
        None
    }

    /// A register that `form` needs to differ from an earlier one, and that does not.
    #[inline(never)]
    pub(super) fn overlap(&self, form: &Form) -> Option<Fault> {
        let (rule, guarded) = match form.distinct {
            Distinct::unconstrained => return None,
            Distinct::destination => (Rule::DestinationOverlap, 1),
            Distinct::all => (Rule::GatherOverlap, MAX_OPERANDS),
        };
        let repeats = |&later: &usize| {
            let vector = self.vector(later);
            vector.is_some()
                && (0..later.min(guarded)).any(|earlier| self.vector(earlier) == vector)
        };
        (1..MAX_OPERANDS).find(repeats).map(|position| rule.by_operand(position))
    }

    /// The number of the vector register that an operand is, or is indexed by.
    pub(super) fn vector(&self, position: usize) -> Option<u8> {
        let has_vector = self.shape.class(position) & (class::VECTOR | class::INDEXED) != 0;
        has_vector.then(|| self.values[position] % IN_MEMORY)
    }
}
