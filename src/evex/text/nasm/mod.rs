//! NASM's syntax. It looks like Intel's, but has its own arithmetic, shorthand and choice of bytes.

mod address;
mod expression;
mod sum;

use self::expression::Evaluator;
use super::address::segment;
use super::expression::immediate;
use super::operand::{Operand, alone_or_block, size};
use super::register::{narrow_register, register};
use super::scanner::Scanner;
use super::statement::{Draft, Statement};
use crate::evex::Mnemonic::{self, *};
use crate::evex::memory::Width;
use crate::evex::rule::Rule;
use crate::evex::select::Filter;
use crate::evex::shape::{class, need};
use crate::evex::table::Form;
use crate::evex::{Error, Instruction, Syntax, head};

pub(super) fn resolve(text: &str) -> Result<(Instruction, &'static Form), Error> {
    let mut statement = Statement::parse(text, Syntax::Nasm)?;
    let as_written = draft(&statement)?;
    let count = as_written.instruction.shape.operand_count();
    let refusal = match choose(&as_written, &|_| true) {
        Ok(chosen) => return Ok(chosen),
        Err(refusal) => refusal,
    };

    let mnemonic = statement.mnemonic;
    let is_short =
        |form: &Form| has_shorthand(mnemonic, form) && form.offers.operand_count() == count + 1;
    if !mnemonic.forms().iter().any(is_short) {
        return Err(refusal);
    }
    statement.repeats_destination = true;
    let could_be_whole = mnemonic.forms().iter().any(|form| form.offers.operand_count() == count);
    choose(&draft(&statement)?, &is_short)
        .map_err(|error| if could_be_whole { refusal } else { error })
}

fn draft<'a>(statement: &'a Statement) -> Result<Draft<'a>, Error> {
    let mut reader = Reader {
        mnemonic: statement.mnemonic,
        is_first: true,
        has_narrow_register: false,
        displacement: Width::Omitted,
    };
    let mut draft = statement.build(&mut |scanner| reader.operand(scanner))?;
    let instruction = &mut draft.instruction;
    instruction.widen_displacement(reader.displacement);
    // NASM has these under EVEX alone.
    let is_evex = match statement.mnemonic {
        Vpextrb | Vpextrw => reader.has_narrow_register,
        Vextractps => instruction.shape.class(0) == class::R64,
        _ => false,
    };
    if is_evex {
        instruction.shape.needs |= need::EVEX;
    }
    // Under VEX alone, memory of no stated size has the smallest that fits.
    let mut any_size = *instruction;
    any_size.shape.needs &= !need::UNSIZED;
    if any_size.first_fit(&|form| !form.is_evex()).is_some() {
        *instruction = any_size;
    }
    Ok(draft)
}

fn choose(draft: &Draft, allowed: Filter) -> Result<(Instruction, &'static Form), Error> {
    // Under EVEX, NASM has `vpextrw` in its store form first.
    let is_passed_over =
        |form: &Form| draft.instruction.mnemonic == Vpextrw && form.is_evex() && !form.is_store();
    draft.choose(&|form| allowed(form) && !is_passed_over(form))
}

/// Whether the destination may stand for the first source too.
fn has_shorthand(mnemonic: Mnemonic, form: &Form) -> bool {
    const EXCEPTIONS: [&str; 9] = [
        "Vblendm",
        "Vfmadd",
        "Vfmsub",
        "Vfnm",
        "Vpblendm",
        "Vpermi2",
        "Vpermt2",
        "Vpmadd52",
        "Vpternlog",
    ];
    let name = mnemonic.name();
    // NASM spares the half-precision ones.
    let is_exception =
        EXCEPTIONS.iter().any(|start| name.starts_with(start)) && !name.ends_with('h');
    let is_vector = |position| form.offers.takes(class::VECTOR, position);
    let is_plain = !is_exception && !form.offers.takes(class::BLOCK, 1);
    is_plain && is_vector(0) && is_vector(1) && form.slots[..2].contains(&head::VVVV)
}

/// Reads the operands of one instruction, in order.
struct Reader {
    mnemonic: Mnemonic,
    is_first: bool,
    has_narrow_register: bool,
    /// What `[byte rax]` or `[dword rax]` asked for.
    displacement: Width,
}

impl Reader {
    fn operand(&mut self, scanner: &mut Scanner) -> Result<Operand, Rule> {
        let other_sizes = self.other_register_sizes();
        self.is_first = false;
        scanner.keyword("strict");
        let size = scanner.word_as(size);

        let whole = |word| register(word).map(|register| (register, register.bytes()));
        if let Some((mut register, bytes)) =
            scanner.word_as(|word| whole(word).or_else(|| narrow_register(word)))
        {
            let is_renamed = register.class != class::K && other_sizes & bytes != 0;
            if size.is_some_and(|size| size != bytes) || bytes < 4 && !is_renamed {
                return Err(Rule::RegisterSize);
            }
            if is_renamed {
                register.class = class::R32;
                self.has_narrow_register = bytes < 4;
            }
            return alone_or_block(register, scanner);
        }
        if segment({ *scanner }.word()).is_some() || scanner.rest().contains('[') {
            let (memory, displacement) = address::parse(scanner)?;
            self.displacement = displacement;
            return Ok(Operand::Memory(memory.size(size.unwrap_or(0))));
        }
        let value = Evaluator::new(scanner).expression()?.number()?;
        if size > Some(1) {
            Err(Rule::SizeWithoutMemory)
        } else {
            immediate(value).map(Operand::Immediate)
        }
    }

    /// The set of sizes, in bytes, by which the next operand may name a 32-bit register.
    fn other_register_sizes(&self) -> u8 {
        match self.mnemonic {
            Vpbroadcastb | Vpextrb => 1 | 2 | 8,
            Vpbroadcastw | Vpextrw => 2 | 8,
            Vpextrd => 8,
            Vmovw => 2,
            Kmovb | Vpinsrb if !self.is_first => 1,
            Kmovw | Vpinsrw if !self.is_first => 2,
            _ => 0,
        }
    }
}
