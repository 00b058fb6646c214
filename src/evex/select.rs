//! Choosing the form of an instruction.

use super::rule::{Fault, Rule};
use super::shape::class;
use super::table::{Distinct, Form};
use super::{Instruction, head};

/// Narrows the forms to choose among.
pub(super) type Filter<'a> = &'a dyn Fn(&Form) -> bool;

impl Instruction {
    /// The first `allowed` form that encodes this instruction so that it runs.
    pub(super) fn select(&self, allowed: Filter) -> Option<&'static Form> {
        self.first_fit(allowed).filter(|form| self.overlap(form).is_none())
    }

    pub(super) fn first_fit(&self, allowed: Filter) -> Option<&'static Form> {
        self.mnemonic.forms().iter().find(|form| self.shape.fits(form.offers) && allowed(form))
    }

    /// What [`select`](Self::select) and [`shorten`](Self::shorten) give, where that is quick to
    /// tell. It nearly always is.
    #[inline(always)]
    pub(super) fn select_quickly(&self) -> Option<&'static Form> {
        let key = self.shape.key();
        let form = self.mnemonic.forms().iter().find(|form| key & form.lacks == 0)?;
        if self.shape.needs & !form.offers.needs != 0 {
            return None;
        }
        let is_in_doubt = || self.overlap(form).is_some() || self.is_shorter_reversed(form);
        if form.cares_for_numbers && is_in_doubt() { None } else { Some(form) }
    }

    /// Trades a move for its reverse where that saves a byte, as GNU as does.
    pub(super) fn shorten(&self, form: &'static Form) -> &'static Form {
        let is_wanted = self.is_shorter_reversed(form) && !self.three_byte_vex;
        is_wanted.then(|| self.select(&Form::is_store)).flatten().unwrap_or(form)
    }

    /// Two-byte VEX reaches registers 8 to 15 through `ModRM.reg`, but not through `ModRM.rm`.
    #[inline(always)]
    fn is_shorter_reversed(&self, form: &Form) -> bool {
        let source = if form.slots[1] == head::RM { 1 } else { 2 };
        form.reversible && self.numbers[0] < 8 && self.numbers[source] >= 8
    }

    /// A register that `form` needs to differ from an earlier one, and that does not.
    #[inline(always)]
    pub(super) fn overlap(&self, form: &Form) -> Option<Fault> {
        let [first, second, third, _] = self.numbers;
        let has_third = self.shape.class(2) & class::VECTOR != 0;
        match form.distinct {
            Distinct::unconstrained => None,
            Distinct::destination if second == first => {
                Some(Rule::DestinationOverlap.by_operand(1))
            }
            Distinct::destination => {
                (has_third && third == first).then(|| Rule::DestinationOverlap.by_operand(2))
            }
            Distinct::all if second == first => Some(Rule::GatherOverlap.by_operand(1)),
            Distinct::all => (has_third && (third == first || third == second))
                .then(|| Rule::GatherOverlap.by_operand(2)),
        }
    }
}
