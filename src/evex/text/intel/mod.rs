//! Intel syntax, as GNU as, objdump and LLVM write it, with those of NASM's words that are no trap.

mod address;

use super::address::segment;
use super::expression::immediate;
use super::operand::{Operand, alone_or_block, size};
use super::register::register;
use super::scanner::Scanner;
use super::statement::Statement;
use crate::evex::names::words::look_up;
use crate::evex::rule::Rule;
use crate::evex::shape::{class, need};
use crate::evex::table::Form;
use crate::evex::{Error, Instruction, Syntax};

const GNU_SIZES: [(&str, u8); 3] = [("xmmword", 16), ("ymmword", 32), ("zmmword", 64)];

pub(super) fn resolve(text: &str) -> Result<(Instruction, &'static Form), Error> {
    let statement = Statement::parse(text, Syntax::Intel)?;
    let mut draft = statement.build(&mut operand)?;
    if has_size_of_all_elements(draft.instruction) {
        draft.instruction.shape.needs &= !need::SIZE;
    }
    draft.choose_as_gnu(&|_| true)
}

/// GNU as gives a gather or scatter the size of one element, and LLVM the size of them all.
fn has_size_of_all_elements(mut instruction: Instruction) -> bool {
    let size = (instruction.shape.needs >> need::SIZE_SHIFT) as u8;
    instruction.shape.needs &= !need::SIZE;
    instruction.shape.find(class::INDEXED).is_some()
        && instruction.first_fit(&|_| true).is_some_and(|form| form.gathered_bytes() == size)
}

fn operand(scanner: &mut Scanner) -> Result<Operand, Rule> {
    let size = scanner.word_as(|word| size(word).or_else(|| look_up(&GNU_SIZES, word)));
    let is_broadcast = size.is_some() && !scanner.keyword("ptr") && scanner.keyword("bcst");

    if let Some(register) = scanner.word_as(register) {
        return if size.is_some() {
            Err(Rule::SizeWithoutMemory)
        } else {
            alone_or_block(register, scanner)
        };
    }
    let has_segment = segment({ *scanner }.word()).is_some();
    if has_segment || scanner.rest().contains('[') {
        let memory = address::parse(scanner)?.size(size.unwrap_or(0));
        return Ok(Operand::Memory(if is_broadcast { memory.broadcast(0) } else { memory }));
    }
    let value = scanner.expression(Syntax::Intel)?;
    // NASM may call an immediate a `byte`.
    if size > Some(1) || is_broadcast {
        return Err(Rule::SizeWithoutMemory);
    }
    immediate(value).map(Operand::Immediate)
}
