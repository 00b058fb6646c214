//! The value of an expression: a number, plus multiples of registers.

use crate::evex::registers::Register;
use crate::evex::rule::Rule;

/// A register, and its factor.
pub(super) type Term = (Register, i64);

#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    /// Absent is not quite zero: see [`Sum::add`].
    pub constant: Option<i64>,
    /// An address has two at most, but a third may yet cancel.
    terms: [Option<Term>; 3],
}

impl Sum {
    pub fn of_number(value: i64) -> Sum {
        Sum { constant: Some(value), ..Sum::default() }
    }

    pub fn of_register(register: Register) -> Sum {
        Sum { constant: None, terms: [Some((register, 1)), None, None] }
    }

    pub fn terms(self) -> impl Iterator<Item = Term> {
        self.terms.into_iter().flatten().filter(|&(_, factor)| factor != 0)
    }

    pub fn number(self) -> Result<i64, Rule> {
        self.terms().next().map_or(Ok(self.constant.unwrap_or(0)), |_| Err(Rule::AddressShape))
    }

    pub fn times(mut self, by: i64) -> Sum {
        let factors = self.terms.iter_mut().flatten().map(|(_, factor)| factor);
        factors.chain(&mut self.constant).for_each(|value| *value = value.wrapping_mul(by));
        self
    }

    /// Returns whether like terms merged into one, which sways NASM's choice of base.
    pub fn add(&mut self, other: Sum) -> Result<bool, Rule> {
        let mut has_merged = false;
        let mut merge = |ours: Option<i64>, theirs: i64| {
            let Some(ours) = ours else { return Some(theirs) };
            let total = Some(ours.wrapping_add(theirs)).filter(|&total| total != 0);
            has_merged |= total.is_some();
            total
        };
        if let Some(constant) = other.constant {
            self.constant = merge(self.constant, constant);
        }
        for (register, factor) in other.terms() {
            let place_of =
                |wanted| self.terms.iter().position(|term| term.map(|(it, _)| it) == wanted);
            let place = place_of(Some(register)).or(place_of(None)).ok_or(Rule::AddressShape)?;
            let total = merge(self.terms[place].map(|(_, ours)| ours), factor);
            self.terms[place] = total.map(|total| (register, total));
        }
        Ok(has_merged)
    }
}
