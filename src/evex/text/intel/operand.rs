//! One operand in Intel syntax, and the decorations in braces after it.

use super::address::{self, SEGMENTS};
use crate::evex::names::words::{after, look_up};
use crate::evex::registers::Register;
use crate::evex::rule::Rule;
use crate::evex::text::expression::immediate;
use crate::evex::text::operand::Operand;
use crate::evex::text::register::register;
use crate::evex::text::scanner::{Scanner, ordinal};
use crate::evex::{Rounding, Syntax};

/// The text between two commas.
#[derive(Default)]
pub(super) struct Piece {
    /// Absent where a rounding mode stands alone.
    pub operand: Option<Operand>,
    pub mask: Option<Register>,
    pub zeroing: bool,
    pub round: Option<Round>,
}

#[derive(Clone, Copy)]
pub(super) enum Round {
    Sae,
    Mode(Rounding),
}

const ROUNDINGS: [(&str, Rounding); 4] = [
    ("rn", Rounding::Nearest),
    ("rd", Rounding::Down),
    ("ru", Rounding::Up),
    ("rz", Rounding::TowardZero),
];

const SIZES: [(&str, u8); 10] = [
    ("byte", 1),
    ("word", 2),
    ("dword", 4),
    ("qword", 8),
    ("xmmword", 16),
    ("ymmword", 32),
    ("zmmword", 64),
    ("oword", 16),
    ("yword", 32),
    ("zword", 64),
];

impl Piece {
    pub fn parse(text: &str) -> Result<Piece, Rule> {
        let scanner = &mut Scanner::new(text);
        let operand = if scanner.at('{') { None } else { Some(operand(scanner)?) };
        let mut piece = Piece { operand, ..Piece::default() };
        while scanner.eat("{") {
            piece.decorate(scanner)?;
            scanner.expect('}')?;
        }
        if operand.is_none() && (piece.mask.is_some() || piece.zeroing) {
            return Err(Rule::MaskPosition);
        }
        scanner.finish().map(|()| piece)
    }

    fn decorate(&mut self, scanner: &mut Scanner) -> Result<(), Rule> {
        let word = scanner.word();
        let is_repeated = if let Some(mask) = register(word) {
            self.mask.replace(mask).is_some()
        } else if word.eq_ignore_ascii_case("z") {
            core::mem::replace(&mut self.zeroing, true)
        } else if let Some(count @ 2..) = after("1to", word).and_then(ordinal) {
            let Some(Operand::Memory(memory)) = &mut self.operand else {
                return Err(Rule::BroadcastWithoutMemory);
            };
            // objdump writes a count after `BCST` where nothing else gives it.
            memory.broadcast.replace(count) > Some(0)
        } else if word.eq_ignore_ascii_case("sae") {
            self.round.replace(Round::Sae).is_some()
        } else {
            let mode =
                look_up(&ROUNDINGS, word).filter(|_| scanner.eat("-") && scanner.keyword("sae"));
            self.round.replace(Round::Mode(mode.ok_or(Rule::UnknownDecoration)?)).is_some()
        };
        if is_repeated { Err(Rule::Repeated) } else { Ok(()) }
    }
}

fn operand(scanner: &mut Scanner) -> Result<Operand, Rule> {
    let size = scanner.word_as(|word| look_up(&SIZES, word));
    let is_broadcast = size.is_some() && !scanner.keyword("ptr") && scanner.keyword("bcst");

    if let Some(register) = scanner.word_as(register) {
        return match scanner.eat("+") {
            _ if size.is_some() => Err(Rule::SizeWithoutMemory),
            false => Ok(Operand::Register(register)),
            true if scanner.keyword("3") => Ok(Operand::Block(register)),
            true => Err(Rule::BlockShape),
        };
    }
    let has_segment = look_up(&SEGMENTS, { *scanner }.word()).is_some();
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
