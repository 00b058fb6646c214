//! An address in Intel syntax: `fs:[rax+rbx*4-0x40]`, `16[rax][rbx]`, `ds:0x1000`.

use crate::evex::memory::{Base, ZERO_INDEX};
use crate::evex::registers::{RSP, Register};
use crate::evex::rule::Rule;
use crate::evex::shape::class;
use crate::evex::text::address::{instruction_pointer, segment, zero_index};
use crate::evex::text::expression::scale;
use crate::evex::text::register::register;
use crate::evex::text::scanner::Scanner;
use crate::evex::{Memory, Syntax};

pub(super) fn parse(scanner: &mut Scanner) -> Result<Memory, Rule> {
    let mut sum = Sum { memory: Memory::absolute(0), constant: 0 };
    sum.segment(scanner)?;
    if !scanner.at('[') {
        sum.constant = scanner.expression(Syntax::Intel)?;
    }
    while scanner.eat("[") {
        // NASM writes these two inside the bracket.
        scanner.keyword("abs");
        sum.segment(scanner)?;
        sum.add_term(scanner)?;
        while scanner.at('+') || scanner.at('-') {
            sum.add_signed_term(scanner)?;
        }
        scanner.expect(']')?;
    }
    sum.memory.without_default_segment().displaced_by(sum.constant)
}

/// The terms so far.
struct Sum {
    memory: Memory,
    constant: i64,
}

impl Sum {
    fn segment(&mut self, scanner: &mut Scanner) -> Result<(), Rule> {
        let Some(prefix) = scanner.word_as(segment) else { return Ok(()) };
        scanner.expect(':')?;
        self.memory.segment.replace(prefix).map_or(Ok(()), |_| Err(Rule::Repeated))
    }

    fn add_signed_term(&mut self, scanner: &mut Scanner) -> Result<(), Rule> {
        if scanner.eat("+") {
            return self.add_term(scanner);
        }
        scanner.expect('-')?;
        self.constant = self.constant.checked_sub(constant(scanner)?).ok_or(Rule::Arithmetic)?;
        Ok(())
    }

    fn add_term(&mut self, scanner: &mut Scanner) -> Result<(), Rule> {
        if let Some(base) = scanner.word_as(instruction_pointer) {
            let is_first = core::mem::replace(&mut self.memory.base, base) == Base::None;
            return if is_first { Ok(()) } else { Err(Rule::RipWithIndex) };
        }
        if let Some(register) = scanner.word_as(address_register) {
            return match scanner.eat("*") {
                true => self.add_index(register, scale(scanner.factor(Syntax::Intel)?)?),
                false => self.add_unscaled(register),
            };
        }
        let mut ahead = *scanner;
        let leading_scale = ahead.factor(Syntax::Intel).ok().filter(|_| ahead.eat("*"));
        if let Some((factor, index)) = leading_scale.zip(ahead.word_as(address_register)) {
            *scanner = ahead;
            return self.add_index(index, scale(factor)?);
        }
        self.constant = self.constant.checked_add(constant(scanner)?).ok_or(Rule::Arithmetic)?;
        Ok(())
    }

    fn add_unscaled(&mut self, register: Register) -> Result<(), Rule> {
        match self.memory.base {
            _ if register.class & class::VECTOR != 0 || register.number == ZERO_INDEX => {
                self.add_index(register, 1)
            }
            Base::None => {
                self.memory.base = Base::Register(register);
                Ok(())
            }
            // RSP cannot be the index, but in `[rax+rsp]` nothing says that it is.
            Base::Register(first) if register.number == RSP.number => {
                self.memory.base = Base::Register(register);
                self.add_index(first, 1)
            }
            _ => self.add_index(register, 1),
        }
    }

    fn add_index(&mut self, index: Register, scale: u8) -> Result<(), Rule> {
        self.memory.index.replace((index, scale)).map_or(Ok(()), |_| Err(Rule::AddressShape))
    }
}

fn address_register(word: &str) -> Option<Register> {
    register(word).or_else(|| zero_index(word))
}

fn constant(scanner: &mut Scanner) -> Result<i64, Rule> {
    let starts_with_register = address_register({ *scanner }.word()).is_some();
    if starts_with_register { Err(Rule::AddressShape) } else { scanner.summand() }
}
