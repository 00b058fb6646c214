//! Which words each part of an instruction came from, so that an error can quote them.

use crate::evex::rule::{Culprit, Fault, Rule};
use crate::evex::shape::MAX_OPERANDS;
use crate::evex::{Error, Syntax};

/// A mnemonic or an operand, as written.
#[derive(Clone, Copy, Default)]
pub(super) struct Source<'a> {
    /// An operand's place in the line, from one.
    pub place: Option<u8>,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    pub fn word(text: &'a str) -> Source<'a> {
        Source { place: None, text }
    }

    pub fn breaks(self, rule: Rule) -> Error {
        Error::new(self.place, &self.text, rule)
    }
}

/// A line, cut into its mnemonic and the pieces between its commas.
pub(super) struct Line<'a> {
    pub mnemonic: Source<'a>,
    /// A write mask or a rounding mode can be a piece of its own.
    pieces: [Source<'a>; MAX_OPERANDS + 1],
    count: usize,
}

impl<'a> Line<'a> {
    pub fn split(text: &'a str, syntax: Syntax) -> Result<Line<'a>, Error> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Source::default().breaks(Rule::Empty));
        }
        let (mnemonic, rest) = text.split_once(char::is_whitespace).unzip();
        let mnemonic = Source::word(mnemonic.unwrap_or(text));
        let mut line = Line { mnemonic, pieces: Default::default(), count: 0 };
        let pieces = rest.map(|rest| rest.split(separator(syntax)));
        for (piece, place) in pieces.into_iter().flatten().zip(1..) {
            let piece = Source { place: Some(place), text: piece.trim() };
            let room = line.pieces.get_mut(line.count);
            *room.ok_or_else(|| piece.breaks(Rule::TooManyOperands))? = piece;
            line.count += 1;
        }
        Ok(line)
    }

    pub fn reverse(&mut self) {
        self.pieces[..self.count].reverse();
    }

    pub fn pieces(&self) -> &[Source<'a>] {
        &self.pieces[..self.count]
    }
}

/// Finds the commas between operands, given each character in turn.
fn separator(syntax: Syntax) -> impl FnMut(char) -> bool {
    let mut is_in_address = false;
    move |next| {
        if syntax == Syntax::Att && matches!(next, '(' | ')') {
            is_in_address = next == '(';
        }
        next == ',' && !is_in_address
    }
}

/// The source of each part that a [`Fault`] can blame.
pub(super) struct Sources<'a> {
    mnemonic: Source<'a>,
    pub mask: Source<'a>,
    /// In Intel's order. There is room for every piece of a line, and for the first twice.
    operands: [Source<'a>; MAX_OPERANDS + 2],
    count: usize,
}

impl<'a> Sources<'a> {
    /// A part with no source of its own, such as the immediate of an alias, has the mnemonic's.
    pub fn new(mnemonic: Source<'a>) -> Sources<'a> {
        Sources { mnemonic, mask: mnemonic, operands: [mnemonic; MAX_OPERANDS + 2], count: 0 }
    }

    /// Records the next operand, and returns its position.
    pub fn push(&mut self, operand: Source<'a>) -> usize {
        self.operands[self.count] = operand;
        self.count += 1;
        self.count - 1
    }

    pub fn quote(&self, fault: Fault) -> Error {
        let source = match fault.culprit {
            Culprit::Mnemonic => self.mnemonic,
            Culprit::Mask => self.mask,
            Culprit::Operand(position) => self.operands[usize::from(position)],
        };
        source.breaks(fault.rule)
    }
}
