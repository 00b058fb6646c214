//! What addresses have in common, in every syntax but Go's.

use super::expression::displacement;
use crate::evex::Memory;
use crate::evex::memory::{Base, FS, GS, ZERO_INDEX};
use crate::evex::names::words::look_up;
use crate::evex::registers::{RBP, RSP, Register};
use crate::evex::rule::Rule;
use crate::evex::shape::class;

const SS: u8 = 0x36;
const DS: u8 = 0x3e;

/// A segment's prefix byte.
pub(super) fn segment(word: &str) -> Option<u8> {
    look_up(&[("es", 0x26), ("cs", 0x2e), ("ss", SS), ("ds", DS), ("fs", FS), ("gs", GS)], word)
}

pub(super) fn instruction_pointer(word: &str) -> Option<Base> {
    look_up(&[("rip", Base::Rip), ("eip", Base::Eip)], word)
}

/// What disassemblers print for a SIB byte that has no index.
pub(super) fn zero_index(word: &str) -> Option<Register> {
    let class = look_up(&[("riz", class::R64), ("eiz", class::R32)], word)?;
    Some(Register { class, number: ZERO_INDEX })
}

impl Memory {
    /// Sets the displacement, once the registers are known.
    pub(super) fn displaced_by(self, constant: i64) -> Result<Memory, Rule> {
        // A 32-bit address wraps, so its displacement may be written unsigned.
        let wrapped = u32::try_from(constant).ok().filter(|_| self.widths() == class::R32);
        Ok(self.displacement(wrapped.map_or(displacement(constant), |bits| Ok(bits as i32))?))
    }

    /// GNU as spends no prefix on the segment that the base implies.
    pub(super) fn without_default_segment(self) -> Memory {
        let is_on_stack = matches!(self.base, Base::Register(base) if [RSP.number, RBP.number].contains(&base.number));
        let default = if is_on_stack { SS } else { DS };
        Memory { segment: self.segment.filter(|&segment| segment != default), ..self }
    }
}
