//! Go's assembler syntax.
//!
//! Operands come in the reverse of Intel's order, with the write mask just before the destination.
//! Modes are suffixes of the mnemonic. So is any width that the operands do not show.

use super::expression::{displacement, immediate, scale};
use super::operand::Operand;
use super::scanner::{Scanner, extended_number, legacy_number, numbered_register};
use super::source::{Line, Source, Sources};
use crate::evex::names::words::look_up;
use crate::evex::registers::Register;
use crate::evex::rule::Rule;
use crate::evex::shape::{class, need};
use crate::evex::table::Form;
use crate::evex::{Error, Instruction, Memory, Mnemonic, Rounding, Syntax};

pub(super) fn resolve(text: &str) -> Result<(Instruction, &'static Form), Error> {
    let line = Line::split(text, Syntax::Go)?;
    let mut words = line.mnemonic.text.split('.');
    let word = words.next().unwrap_or_default();
    let name = Name::parse(word)
        .ok_or_else(|| Source::word(word).breaks(Rule::UnknownMnemonic(Syntax::Go)))?;
    let (mut instruction, broadcast) = apply_suffixes(Instruction::new(name.mnemonic), words)
        .ok_or_else(|| line.mnemonic.breaks(Rule::UnknownSuffix))?;

    let mut sources = Sources::new(line.mnemonic);
    let has_mask_source = name.takes(class::K, 1);
    // Go has one name for a register's 32 and 64 bits.
    let is_32_bit = name.forms().any(|form| form.offers.find(class::R32).is_some());
    let width = if is_32_bit { class::R32 } else { class::R64 };
    for (from_end, &piece) in line.pieces().iter().rev().enumerate() {
        let operand = operand(piece.text, width).map_err(|rule| piece.breaks(rule))?;
        if let (Operand::Register(mask @ Register { class: class::K, .. }), 1, false) =
            (operand, from_end, has_mask_source)
        {
            sources.mask = piece;
            instruction = instruction.mask(mask);
            continue;
        }
        let takes_block = name.takes(class::BLOCK, sources.push(piece));
        match operand {
            Operand::Register(_) if takes_block => return Err(piece.breaks(Rule::BlockRequired)),
            Operand::Block(_) if !takes_block => return Err(piece.breaks(Rule::NoBlock)),
            Operand::Memory(memory) if broadcast => Operand::Memory(memory.broadcast(0)),
            _ => operand,
        }
        .append_to(&mut instruction);
    }
    if broadcast && instruction.shape.needs & need::BROADCAST == 0 {
        return Err(line.mnemonic.breaks(Rule::BroadcastWithoutMemory));
    }
    // Wherever the size of memory is in doubt, the name gives it.
    instruction.shape.needs &= !need::UNSIZED;

    let named = |form: &Form| name.covers(form);
    let form = instruction
        .select(&|form| named(form) && form.go_first)
        .or_else(|| instruction.select(&named))
        .ok_or_else(|| sources.quote(instruction.diagnose(&named)))?;
    Ok((instruction, form))
}

/// A mnemonic, and the letter that narrows it to some of its forms: `VCVTPD2PSY`, `BZHIQ`.
#[derive(Clone, Copy)]
struct Name {
    mnemonic: Mnemonic,
    suffix: Option<u8>,
}

impl Name {
    fn parse(word: &str) -> Option<Name> {
        let known = |mnemonic, suffix| {
            Some(Name { mnemonic, suffix }).filter(|name| name.forms().next().is_some())
        };
        let plain = Mnemonic::named(word).and_then(|mnemonic| known(mnemonic, None));
        plain.or_else(|| Mnemonic::suffixed(word).and_then(|(stem, last)| known(stem, Some(last))))
    }

    fn covers(self, form: &Form) -> bool {
        form.go_suffix == self.suffix
    }

    fn forms(self) -> impl Iterator<Item = &'static Form> {
        self.mnemonic.forms().iter().filter(move |form| self.covers(form))
    }

    fn takes(self, class: u16, position: usize) -> bool {
        self.forms().any(|form| form.offers.takes(class, position))
    }
}

#[derive(Clone, Copy)]
enum Mode {
    Broadcast,
    Sae,
    Round(Rounding),
}

const MODES: [(&str, Mode); 6] = [
    ("BCST", Mode::Broadcast),
    ("SAE", Mode::Sae),
    ("RN_SAE", Mode::Round(Rounding::Nearest)),
    ("RD_SAE", Mode::Round(Rounding::Down)),
    ("RU_SAE", Mode::Round(Rounding::Up)),
    ("RZ_SAE", Mode::Round(Rounding::TowardZero)),
];

/// Applies one optional mode and then an optional `Z`. Also returns whether to broadcast.
fn apply_suffixes<'a>(
    mut instruction: Instruction,
    mut suffixes: impl Iterator<Item = &'a str>,
) -> Option<(Instruction, bool)> {
    let first = suffixes.next();
    let mode = first.and_then(|suffix| look_up(&MODES, suffix));
    instruction = match mode {
        // The CPU ignores the vector length under SAE. GNU as clears it, and Go does not.
        Some(Mode::Sae) => instruction.sae().keeping_length(),
        Some(Mode::Round(rounding)) => instruction.rounding(rounding),
        Some(Mode::Broadcast) | None => instruction,
    };
    if let Some(last) = if mode.is_some() { suffixes.next() } else { first } {
        instruction = last.eq_ignore_ascii_case("Z").then(|| instruction.zeroing())?;
    }
    suffixes.next().is_none().then_some((instruction, matches!(mode, Some(Mode::Broadcast))))
}

/// `width` is the class to give a general-purpose register that is not part of an address.
fn operand(text: &str, width: u16) -> Result<Operand, Rule> {
    let mut scanner = Scanner::new(text);
    let operand = if scanner.eat("$") {
        Operand::Immediate(immediate(scanner.expression(Syntax::Go)?)?)
    } else if scanner.eat("[") {
        Operand::Block(block(&mut scanner).ok_or(Rule::BlockShape)?)
    } else if let Some(register) = scanner.word_as(|word| register(word, width)) {
        Operand::Register(register)
    } else {
        Operand::Memory(memory(&mut scanner)?)
    };
    scanner.finish().map(|()| operand)
}

fn register(word: &str, width: u16) -> Option<Register> {
    const FAMILIES: [(&str, u16); 4] =
        [("X", class::XMM), ("Y", class::YMM), ("Z", class::ZMM), ("K", class::K)];
    // Go keeps the running goroutine in R14.
    let general = || {
        legacy_number(word)
            .or_else(|| extended_number(word))
            .or_else(|| look_up(&[("g", 14)], word))
    };
    numbered_register(&FAMILIES, word).or_else(|| Register::new(width, general()?))
}

fn address_register(word: &str) -> Option<Register> {
    register(word, class::R64)
}

/// `Z0-Z3]`
fn block(scanner: &mut Scanner) -> Option<Register> {
    let first = scanner.word_as(address_register)?;
    scanner.expect('-').ok()?;
    let last = scanner.word_as(address_register)?;
    scanner.expect(']').ok()?;
    (Register::new(first.class, first.number + 3) == Some(last)).then_some(first)
}

/// `displacement(base)(index*scale)`, with any of the three left out.
fn memory(scanner: &mut Scanner) -> Result<Memory, Rule> {
    if is_in_frame(scanner.rest()) {
        return Err(Rule::FrameOffset);
    }
    // A parenthesis opens either a register or the displacement's arithmetic.
    let mut ahead = *scanner;
    let starts_with_register = ahead.eat("(") && ahead.word().starts_with(char::is_alphabetic);
    let offset = if starts_with_register { 0 } else { scanner.expression(Syntax::Go)? };

    let mut memory = Memory::absolute(0);
    let mut is_first = true;
    while scanner.eat("(") {
        // `IP` is how Go's disassembler writes it. Go's assembler reaches RIP only by a symbol.
        if is_first && (scanner.keyword("IP") || scanner.keyword("RIP")) {
            memory = Memory::rip(0);
        } else {
            let register = scanner.word_as(address_register).ok_or(Rule::UnknownName)?;
            memory = match scanner.eat("*") {
                _ if memory.index.is_some() => return Err(Rule::AddressShape),
                true => memory.index(register, scale(scanner.factor(Syntax::Go)?)?),
                false if is_first => Memory::base(register),
                false => memory.index(register, 1),
            };
        }
        scanner.expect(')')?;
        is_first = false;
    }
    Ok(memory.displacement(displacement(offset)?))
}

/// `x+8(FP)` is an argument, and `x-8(SP)` a local. Without a name, `SP` is the hardware's.
fn is_in_frame(address: &str) -> bool {
    let has_name = address.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let mut insides = address.split('(').skip(1).map(Scanner::new);
    insides.any(|mut inside| inside.keyword("FP") || has_name && inside.keyword("SP"))
}
