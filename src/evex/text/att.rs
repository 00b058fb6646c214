//! AT&T's syntax, as GCC and objdump write it.
//!
//! Operands come in the reverse of Intel's order. A size that they do not show is a letter at the
//! end of the mnemonic.

use super::address::{instruction_pointer, segment, zero_index};
use super::expression::{immediate, scale};
use super::operand::Operand;
use super::register::register;
use super::scanner::Scanner;
use super::statement::Statement;
use crate::evex::memory::Base;
use crate::evex::rule::Rule;
use crate::evex::shape::{class, need};
use crate::evex::table::Form;
use crate::evex::{Error, Instruction, Memory, Syntax};

pub(super) fn resolve(text: &str) -> Result<(Instruction, &'static Form), Error> {
    let statement = Statement::parse(text, Syntax::Att)?;
    let mut draft = statement.build(&mut operand)?;
    // An integer in memory has 32 bits, unless the suffix says otherwise.
    let takes_integer = |form: &Form| form.offers.find(class::R32).is_some();
    if statement.suffix.is_some() || statement.mnemonic.forms().iter().any(takes_integer) {
        draft.instruction.shape.needs &= !need::UNSIZED;
    }
    draft.choose_as_gnu(&|form| statement.suffix.is_none_or(|letter| form.has_att_suffix(letter)))
}

fn operand(scanner: &mut Scanner) -> Result<Operand, Rule> {
    if scanner.eat("$") {
        return immediate(scanner.expression(Syntax::Att)?).map(Operand::Immediate);
    }
    let mut memory = Memory::absolute(0);
    if scanner.eat("%") {
        let name = scanner.word();
        if let Some(register) = register(name) {
            return Ok(Operand::Register(register));
        }
        memory.segment = Some(segment(name).ok_or(Rule::UnknownName)?);
        scanner.expect(':')?;
    }

    // A parenthesis opens either the registers or the displacement's arithmetic.
    let mut ahead = *scanner;
    let starts_with_registers = ahead.eat("(") && (ahead.at('%') || ahead.at(','));
    let offset = if starts_with_registers { 0 } else { scanner.expression(Syntax::Att)? };
    if scanner.eat("(") {
        read_registers(&mut memory, scanner)?;
        scanner.expect(')')?;
    }
    memory.without_default_segment().displaced_by(offset).map(Operand::Memory)
}

/// `%base, %index, scale`, with the base or the later parts left out.
fn read_registers(memory: &mut Memory, scanner: &mut Scanner) -> Result<(), Rule> {
    if !scanner.at(',') {
        scanner.expect('%')?;
        let name = scanner.word();
        let base = register(name).map(Base::Register).or_else(|| instruction_pointer(name));
        memory.base = base.ok_or(Rule::UnknownName)?;
    }
    if scanner.eat(",") {
        scanner.expect('%')?;
        let name = scanner.word();
        let index = register(name).or_else(|| zero_index(name)).ok_or(Rule::UnknownName)?;
        let has_scale = scanner.eat(",") && !scanner.at(')');
        let factor = if has_scale { scanner.expression(Syntax::Att)? } else { 1 };
        memory.index = Some((index, scale(factor)?));
    }
    Ok(())
}
