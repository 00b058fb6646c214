//! An operand, as any parser finds it.

use super::scanner::Scanner;
use crate::evex::names::words::is_same;
use crate::evex::registers::Register;
use crate::evex::rule::Rule;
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

/// `zmm4`, or `zmm4+3` as Intel's manual writes a block.
pub(super) fn alone_or_block(first: Register, scanner: &mut Scanner) -> Result<Operand, Rule> {
    match scanner.eat("+") {
        false => Ok(Operand::Register(first)),
        true if scanner.keyword("3") => Ok(Operand::Block(first)),
        true => Err(Rule::BlockShape),
    }
}

/// The bytes that one of NASM's size keywords stands for.
pub(super) fn size(word: &str) -> Option<u8> {
    const SIZES: [&str; 7] = ["byte", "word", "dword", "qword", "oword", "yword", "zword"];
    SIZES.iter().position(|size| is_same(size, word)).map(|power| 1 << power)
}
