//! Finding the rule to blame when no form fits. Only a refusal pays for this.

use core::cmp::Reverse;

use super::Instruction;
use super::rule::{Culprit, Fault, Rule};
use super::select::Filter;
use super::shape::{class, need};
use super::table::Form;

/// Needs in the order of blame: what was asked for outright, before what follows from it.
const NEEDS: [u64; 12] = [
    need::NO_MASK,
    need::MASK,
    need::ZEROING,
    need::BROADCAST,
    need::SAE | need::ROUNDING,
    need::HIGH_REGISTER,
    need::VEX,
    need::EVEX,
    need::SIZE,
    need::ELEMENT,
    need::COUNT,
    need::UNSIZED,
];

impl Instruction {
    /// Why [`select`](Self::select) finds nothing among the `allowed` forms.
    #[cold]
    pub(super) fn diagnose(&self, allowed: Filter) -> Fault {
        self.fault
            .or_else(|| self.wrong_count(allowed))
            .or_else(|| self.wrong_class(allowed))
            .or_else(|| self.conflict())
            .or_else(|| self.unmet_need(allowed))
            .or_else(|| self.overlap(self.first_fit(allowed)?))
            .expect("an instruction that breaks no rule has a form")
    }

    fn forms<'a>(&self, allowed: Filter<'a>) -> impl Iterator<Item = &'static Form> + 'a {
        self.mnemonic.forms().iter().filter(move |form| allowed(form))
    }

    fn wrong_count(&self, allowed: Filter) -> Option<Fault> {
        let counts =
            self.forms(allowed).fold(0, |set, form| set | 1 << form.offers.operand_count());
        let is_wrong = counts >> self.shape.operand_count() & 1 == 0;
        is_wrong.then(|| Rule::OperandCount(counts).by(Culprit::Mnemonic))
    }

    /// Blames the form that misses the fewest operands, and of those the latest: the destination
    /// is the likeliest to be what was meant.
    fn wrong_class(&self, allowed: Filter) -> Option<Fault> {
        let misses = |form: &Form| self.shape.operands & !form.offers.operands;
        let distance = |form: &Form| {
            (
                misses(form).count_ones(),
                Reverse(misses(form).trailing_zeros() as usize / class::BITS),
            )
        };
        let forms = || {
            let count = self.shape.operand_count();
            self.forms(allowed).filter(move |form| form.offers.operand_count() == count)
        };
        let least @ (1.., Reverse(position)) = forms().map(distance).min()? else { return None };

        let nearest = forms().filter(|form| distance(form) == least);
        let expected = nearest.fold(0, |set, form| set | form.offers.class(position));
        let found = self.shape.class(position);
        let is_width = [class::VECTOR, class::INDEXED]
            .iter()
            .any(|family| found & family != 0 && expected & family != 0);
        let rule =
            if is_width { Rule::MixedWidths(expected) } else { Rule::OperandClass(expected) };
        Some(rule.by_operand(position))
    }

    /// Adds the needs one at a time, and blames the one that leaves no form.
    fn unmet_need(&self, allowed: Filter) -> Option<Fault> {
        let mut shape = self.shape;
        shape.needs = 0;
        for need in NEEDS {
            let survivors = self.forms(allowed).filter(|form| shape.fits(form.offers));
            let offered = survivors.fold(0, |set, form| set | form.offers.needs);
            shape.needs |= self.shape.needs & need;
            if !self.forms(allowed).any(|form| shape.fits(form.offers)) {
                return Some(self.blame(need, offered));
            }
        }
        None
    }

    fn blame(&self, need: u64, offered: u64) -> Fault {
        let memory = self.shape.find(class::ANY_MEMORY).unwrap_or(0);
        let choices = |shift: u32| (offered >> shift) as u8;
        match need {
            need::NO_MASK => Rule::MaskRequired.by_operand(memory),
            need::MASK => Rule::NoMasking.by(Culprit::Mask),
            need::ZEROING if self.shape.class(0) == class::K => {
                Rule::ZeroingMaskRegister.by_operand(0)
            }
            need::ZEROING => Rule::NoZeroing.by_operand(0),
            need::BROADCAST => Rule::NoBroadcast.by_operand(memory),
            need::HIGH_REGISTER => {
                let high = self.numbers.iter().position(|&number| number >= 16);
                Rule::HighRegister.by_operand(high.unwrap_or(0))
            }
            need::VEX => Rule::NoVexForm.by(Culprit::Mnemonic),
            need::EVEX => Rule::NoEvexForm.by(Culprit::Mnemonic),
            need::SIZE => Rule::MemorySize(choices(need::SIZE_SHIFT)).by_operand(memory),
            need::ELEMENT => Rule::ElementSize(choices(need::ELEMENT_SHIFT)).by_operand(memory),
            need::COUNT => Rule::BroadcastCount(choices(need::COUNT_SHIFT)).by_operand(memory),
            need::UNSIZED => Rule::AmbiguousSize.by_operand(memory),
            _ => self.blame_rounding(offered),
        }
    }

    fn blame_rounding(&self, offered: u64) -> Fault {
        let rounds_at_512_bits = |form: &Form| {
            form.is_512_bit() && form.offers.needs & (need::SAE | need::ROUNDING) != 0
        };
        if offered & need::ROUNDING != 0 {
            Rule::RoundingNeedsMode.by(Culprit::Mnemonic)
        } else if offered & need::SAE != 0 {
            Rule::OnlySae.by(Culprit::Mnemonic)
        } else if self.mnemonic.forms().iter().any(rounds_at_512_bits) {
            let widest = self.shape.find(class::YMM).or(self.shape.find(class::XMM));
            Rule::RoundingShortVector.by_operand(widest.unwrap_or(0))
        } else {
            Rule::NoRounding.by(Culprit::Mnemonic)
        }
    }
}
