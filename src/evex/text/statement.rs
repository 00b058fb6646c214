//! From a line to an instruction and its form, in every syntax but Go's.

use super::hints::Hints;
use super::operand::Operand;
use super::piece::{Piece, ReadOperand, Round};
use super::source::{Line, Sources};
use crate::evex::names::aliases;
use crate::evex::rule::Rule;
use crate::evex::select::Filter;
use crate::evex::shape::class;
use crate::evex::table::Form;
use crate::evex::{Error, Instruction, Mnemonic, Syntax};

/// A line whose hints and mnemonic are understood.
pub(super) struct Statement<'a> {
    syntax: Syntax,
    hints: Hints,
    line: Line<'a>,
    pub mnemonic: Mnemonic,
    /// The last operand, where the name stands for it.
    implied: Option<u8>,
    /// In upper case, the letter that AT&T's syntax adds to a mnemonic to give a size.
    pub suffix: Option<u8>,
    /// NASM's shorthand: the destination is the first source too.
    pub repeats_destination: bool,
}

impl<'a> Statement<'a> {
    pub fn parse(text: &'a str, syntax: Syntax) -> Result<Statement<'a>, Error> {
        let (hints, text) = Hints::parse(text)?;
        let mut line = Line::split(text, syntax)?;
        let name = line.mnemonic.text;
        let plain = || Some((Mnemonic::named(name)?, None, None));
        let alias = || aliases::expand(name).map(|(mnemonic, last)| (mnemonic, Some(last), None));
        let suffixed = || {
            let (mnemonic, letter) = Mnemonic::suffixed(name).filter(|_| syntax == Syntax::Att)?;
            let is_known = mnemonic.forms().iter().any(|form| form.has_att_suffix(letter));
            is_known.then_some((mnemonic, None, Some(letter)))
        };
        let (mnemonic, implied, suffix) = (plain().or_else(alias).or_else(suffixed))
            .ok_or_else(|| line.mnemonic.breaks(Rule::UnknownMnemonic(syntax)))?;
        if syntax == Syntax::Att {
            line.reverse();
        }
        Ok(Statement { syntax, hints, line, mnemonic, implied, suffix, repeats_destination: false })
    }

    /// Reads the operands, the destination first.
    pub fn build(&self, read: ReadOperand) -> Result<Draft<'_>, Error> {
        let mut sources = Sources::new(self.line.mnemonic);
        let mut instruction = Instruction::new(self.mnemonic);
        let mut round = None;
        for &source in self.line.pieces() {
            let refuse = |rule| Err(source.breaks(rule));
            let piece =
                Piece::parse(source.text, self.syntax, read).map_err(|rule| source.breaks(rule))?;
            if piece.round.is_some_and(|mode| round.replace(mode).is_some()) {
                return refuse(Rule::Repeated);
            }
            let Some(operand) = piece.operand else { continue };
            let position = sources.push(source);
            let takes_block = |form: &Form| form.offers.takes(class::BLOCK, position);
            if matches!(operand, Operand::Block(_))
                && !self.mnemonic.forms().iter().any(takes_block)
            {
                return refuse(Rule::NoBlock);
            }
            operand.append_to(&mut instruction);
            if position == 0 && self.repeats_destination {
                sources.push(source);
                operand.append_to(&mut instruction);
            }
            if position != 0 && (piece.mask.is_some() || piece.zeroing) {
                return refuse(Rule::MaskPosition);
            }
            if let Some(mask) = piece.mask {
                sources.mask = source;
                instruction = instruction.mask(mask);
            }
            if piece.zeroing {
                instruction = instruction.zeroing();
            }
        }
        if let Some(immediate) = self.implied {
            Operand::Immediate(immediate).append_to(&mut instruction);
        }
        instruction = match round {
            Some(Round::Mode(rounding)) => instruction.rounding(rounding),
            Some(Round::Sae) => instruction.sae(),
            None => instruction,
        };

        if let Some(prefix) = self.hints.prefix {
            instruction = instruction.prefix(prefix);
        }
        if self.hints.segment.is_some_and(|it| instruction.address.segment.replace(it).is_some()) {
            return Err(self.line.mnemonic.breaks(Rule::Repeated));
        }
        instruction.widen_displacement(self.hints.displacement);
        Ok(Draft { statement: self, instruction, sources })
    }
}

/// An instruction that has yet to find its form.
pub(super) struct Draft<'a> {
    statement: &'a Statement<'a>,
    pub instruction: Instruction,
    sources: Sources<'a>,
}

impl Draft<'_> {
    /// The first `allowed` form that fits, or the first that goes in the direction of a hint.
    pub fn choose(&self, allowed: Filter) -> Result<(Instruction, &'static Form), Error> {
        let first = self.instruction.select(allowed).ok_or_else(|| self.refusal(allowed))?;
        let hinted = self.statement.hints.store.and_then(|store| {
            self.instruction.select(&|form| allowed(form) && form.is_store() == store)
        });
        Ok((self.instruction, hinted.unwrap_or(first)))
    }

    /// The `allowed` form that GNU as would choose.
    pub fn choose_as_gnu(mut self, allowed: Filter) -> Result<(Instruction, &'static Form), Error> {
        // Under VEX alone, `vmovd` with a 64-bit register is an old spelling of `vmovq`.
        let Instruction { mnemonic, shape, .. } = self.instruction;
        if mnemonic == Mnemonic::Vmovd && shape.find(class::R64).is_some() {
            self.instruction.mnemonic = Mnemonic::Vmovq;
            return self.choose(&|form| !form.is_evex());
        }
        let (instruction, form) = self.choose(allowed)?;
        let is_hinted = self.statement.hints.store.is_some();
        Ok((instruction, if is_hinted { form } else { instruction.shorten(form) }))
    }

    fn refusal(&self, allowed: Filter) -> Error {
        let mut fault = self.instruction.diagnose(allowed);
        // The writer of an alias does not count its immediate.
        if let (Rule::OperandCount(counts), Some(_)) = (&mut fault.rule, self.statement.implied) {
            *counts >>= 1;
        }
        self.sources.quote(fault)
    }
}
