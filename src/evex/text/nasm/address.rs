//! An address in NASM's syntax: any expression that comes to a base, a scaled index and a number.

use super::expression::{Evaluator, Hint};
use super::sum::{Sum, Term};
use crate::evex::Memory;
use crate::evex::memory::{Base, Width};
use crate::evex::names::words::look_up;
use crate::evex::registers::{RSP, Register};
use crate::evex::rule::Rule;
use crate::evex::shape::class;
use crate::evex::text::address::segment;
use crate::evex::text::expression::scale;
use crate::evex::text::scanner::Scanner;

const WIDTHS: [(&str, Width); 2] = [("byte", Width::ByteIfExact), ("dword", Width::Full)];

/// Also returns the narrowest displacement that the text allows.
pub(super) fn parse(scanner: &mut Scanner) -> Result<(Memory, Width), Rule> {
    let mut memory = Memory::absolute(0);
    read_segment(&mut memory, scanner)?;
    let outside =
        if scanner.at('[') { 0 } else { Evaluator::new(scanner).expression()?.number()? };
    scanner.expect('[')?;

    let (mut width, mut may_split) = (Width::Omitted, true);
    loop {
        if let Some(stated) = scanner.word_as(|word| look_up(&WIDTHS, word)) {
            width = stated;
        } else if scanner.keyword("nosplit") {
            may_split = false;
        } else if !scanner.keyword("abs") && !read_segment(&mut memory, scanner)? {
            break;
        }
    }
    let mut evaluator = Evaluator::new(scanner);
    let (sum, hint) = (evaluator.expression()?, evaluator.hint);
    scanner.expect(']')?;

    let (base, index) = arrange(sum, hint, may_split)?;
    memory.base = base.map_or(Base::None, Base::Register);
    if let Some((index, factor)) = index {
        memory = memory.index(index, scale(factor)?);
    }
    Ok((memory.displaced_by(sum.constant.unwrap_or(0).wrapping_add(outside))?, width))
}

/// Returns whether there was one.
fn read_segment(memory: &mut Memory, scanner: &mut Scanner) -> Result<bool, Rule> {
    let Some(prefix) = scanner.word_as(segment) else { return Ok(false) };
    scanner.expect(':')?;
    memory.segment.replace(prefix).map_or(Ok(true), |_| Err(Rule::Repeated))
}

/// The base and the index.
fn arrange(
    sum: Sum,
    hint: Hint,
    may_split: bool,
) -> Result<(Option<Register>, Option<Term>), Rule> {
    let is_general = |register: Register| register.class & class::VECTOR == 0;
    let can_be_base = |(register, factor): Term| factor == 1 && is_general(register);
    let mut terms = sum.terms();
    Ok(match [terms.next(), terms.next(), terms.next()] {
        [None, ..] => (None, None),
        [Some(only @ (register, factor)), None, _] => match factor {
            _ if !is_general(register) => (None, Some(only)),
            1 if may_split
                || hint != Hint::Index(register)
                || register.number & 7 == RSP.number =>
            {
                (Some(register), None)
            }
            // With a base, the displacement need not have four bytes.
            2 if may_split || hint == Hint::Merged => (Some(register), Some((register, 1))),
            3 | 5 | 9 => (Some(register), Some((register, factor - 1))),
            _ => (None, Some(only)),
        },
        [Some(a), Some(b), None] => match (can_be_base(a), can_be_base(b)) {
            (true, true) if base_rank(b.0, hint) < base_rank(a.0, hint) => (Some(b.0), Some(a)),
            (true, _) => (Some(a.0), Some(b)),
            (false, true) => (Some(b.0), Some(a)),
            (false, false) => return Err(Rule::AddressShape),
        },
        _ => return Err(Rule::AddressShape),
    })
}

/// Of two unscaled registers, the base is RSP, or else as the hint says, or else the one whose name
/// comes first in the alphabet.
fn base_rank(register: Register, hint: Hint) -> impl Ord {
    // By number: r10 to r15, r8 and r9 come before the `r` names, and after the `e` names.
    const ALPHABETICAL: [u8; 16] = [8, 11, 13, 10, 15, 9, 14, 12, 6, 7, 0, 1, 2, 3, 4, 5];
    let Register { class, number } = register;
    (
        number != RSP.number,
        hint != Hint::Base(register),
        hint == Hint::Index(register),
        class == class::R32 && number >= 8,
        ALPHABETICAL[usize::from(number)],
    )
}
