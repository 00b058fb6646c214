//! An operand, as any parser finds it.

use crate::evex::registers::Register;
use crate::evex::{Instruction, Memory};

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(Register),
    /// The first of four registers.
    Block(Register),
    Memory(Memory),
    Immediate(u8),
}

impl Operand {
    pub fn append_to(self, instruction: &mut Instruction) {
        *instruction = match self {
            Operand::Register(register) | Operand::Block(register) => instruction.operand(register),
            Operand::Memory(memory) => instruction.operand(memory),
            Operand::Immediate(value) => instruction.operand(value),
        };
    }
}
