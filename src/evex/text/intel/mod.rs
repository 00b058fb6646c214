//! Intel syntax, as GNU as, objdump and NASM write it.

mod address;
mod operand;

use self::operand::{Piece, Round};
use super::operand::Operand;
use super::scanner::Scanner;
use super::source::{Line, Source, Sources};
use crate::evex::names::aliases;
use crate::evex::names::words::look_up;
use crate::evex::rule::Rule;
use crate::evex::shape::class;
use crate::evex::table::Form;
use crate::evex::{Error, Instruction, Mnemonic, Prefix, Syntax};

pub(super) fn resolve(text: &str) -> Result<(Instruction, &'static Form), Error> {
    let code = text.split_once(['#', ';']).map_or(text, |(code, _comment)| code);
    let (hints, code) = Hints::parse(code)?;
    let line = Line::split(code)?;
    let (mnemonic, implied) = match Mnemonic::named(line.mnemonic.text) {
        Some(mnemonic) => (mnemonic, None),
        None => aliases::expand(line.mnemonic.text)
            .map(|(mnemonic, immediate)| (mnemonic, Some(immediate)))
            .ok_or_else(|| line.mnemonic.breaks(Rule::UnknownMnemonic(Syntax::Intel)))?,
    };

    let mut sources = Sources::new(line.mnemonic);
    let mut instruction = Instruction::new(mnemonic);
    let mut round = None;
    for &source in line.pieces() {
        let refuse = |rule| Err(source.breaks(rule));
        let piece = Piece::parse(source.text).map_err(|rule| source.breaks(rule))?;
        if piece.round.is_some_and(|mode| round.replace(mode).is_some()) {
            return refuse(Rule::Repeated);
        }
        let Some(operand) = piece.operand else { continue };
        let position = sources.push(source);
        let takes_block = |form: &Form| form.offers.takes(class::BLOCK, position);
        if matches!(operand, Operand::Block(_)) && !mnemonic.forms().iter().any(takes_block) {
            return refuse(Rule::NoBlock);
        }
        operand.append_to(&mut instruction);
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
    if let Some(immediate) = implied {
        Operand::Immediate(immediate).append_to(&mut instruction);
    }
    if let Some(prefix) = hints.prefix {
        instruction = instruction.prefix(prefix);
    }
    instruction = match round {
        Some(Round::Mode(rounding)) => instruction.rounding(rounding),
        Some(Round::Sae) => instruction.sae(),
        None => instruction,
    };

    let form = hints.select(&instruction).ok_or_else(|| {
        let mut fault = instruction.diagnose(&|_| true);
        // The writer of an alias does not count its immediate.
        if let (Rule::OperandCount(counts), Some(_)) = (&mut fault.rule, implied) {
            *counts >>= 1;
        }
        sources.quote(fault)
    })?;
    Ok((instruction, form))
}

/// The pseudo-prefixes of GNU as, which choose among legal encodings.
#[derive(Default)]
struct Hints {
    prefix: Option<Prefix>,
    store: Option<bool>,
}

impl Hints {
    /// Also returns the text after them.
    fn parse(text: &str) -> Result<(Hints, &str), Error> {
        const PREFIXES: [(&str, Prefix); 4] = [
            ("vex", Prefix::Vex),
            ("vex2", Prefix::Vex),
            ("vex3", Prefix::Vex3),
            ("evex", Prefix::Evex),
        ];
        let (mut hints, mut scanner) = (Hints::default(), Scanner::new(text));
        while scanner.eat("{") {
            let word = scanner.word();
            let prefix = look_up(&PREFIXES, word);
            let store = look_up(&[("load", false), ("store", true)], word);
            if (prefix, store) == (None, None) {
                return Err(Source::word(word).breaks(Rule::UnknownPrefix));
            }
            scanner.expect('}').map_err(|rule| Source::word(word).breaks(rule))?;
            hints = Hints { prefix: prefix.or(hints.prefix), store: store.or(hints.store) };
        }
        Ok((hints, scanner.rest()))
    }

    /// A direction is only a wish: it is ignored where there is no choice.
    fn select(&self, instruction: &Instruction) -> Option<&'static Form> {
        let first = instruction.select(&|_| true)?;
        Some(match self.store {
            Some(store) => instruction.select(&|form| form.is_store() == store).unwrap_or(first),
            None => instruction.shorten(first),
        })
    }
}
