//! One operand and the decorations in braces after it, which every syntax but Go's has.

use super::operand::Operand;
use super::register::register;
use super::scanner::{Scanner, ordinal};
use crate::evex::names::words::{after, look_up};
use crate::evex::registers::Register;
use crate::evex::rule::Rule;
use crate::evex::{Rounding, Syntax};

/// One syntax's way to read an operand, short of its decorations.
pub(super) type ReadOperand<'a> = &'a mut dyn FnMut(&mut Scanner) -> Result<Operand, Rule>;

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

impl Piece {
    pub fn parse(text: &str, syntax: Syntax, operand: ReadOperand) -> Result<Piece, Rule> {
        let scanner = &mut Scanner::new(text);
        let operand = if scanner.at('{') { None } else { Some(operand(scanner)?) };
        let mut piece = Piece { operand, ..Piece::default() };
        while scanner.eat("{") {
            piece.decorate(scanner, syntax)?;
            scanner.expect('}')?;
        }
        if operand.is_none() && (piece.mask.is_some() || piece.zeroing) {
            return Err(Rule::MaskPosition);
        }
        scanner.finish().map(|()| piece)
    }

    fn decorate(&mut self, scanner: &mut Scanner, syntax: Syntax) -> Result<(), Rule> {
        let has_percent = syntax == Syntax::Att && scanner.eat("%");
        let word = scanner.word();
        let is_repeated = if let Some(mask) = register(word) {
            if syntax == Syntax::Att && !has_percent {
                return Err(Rule::Expected('%'));
            }
            self.mask.replace(mask).is_some()
        } else if has_percent {
            return Err(Rule::MaskClass);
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
