//! NASM's numbers and operators. Arithmetic wraps at 64 bits, and registers take part in it.

use super::sum::Sum;
use crate::evex::registers::Register;
use crate::evex::rule::Rule;
use crate::evex::syntax::MAX_NESTING;
use crate::evex::text::expression::value_of;
use crate::evex::text::register::register;
use crate::evex::text::scanner::Scanner;

/// Each operator and how tightly it binds. A mark comes before any that starts it.
#[rustfmt::skip]
const OPERATORS: [(&str, u8); 25] = [
    ("||", 1), ("^^", 2), ("&&", 3),
    ("<<<", 8), (">>>", 8), ("<<", 8), (">>", 8),
    ("==", 4), ("=", 4), ("!=", 4), ("<>", 4), ("<=", 4), (">=", 4), ("<", 4), (">", 4),
    ("|", 5), ("^", 6), ("&", 7),
    ("+", 9), ("-", 9),
    ("*", 10), ("//", 10), ("/", 10), ("%%", 10), ("%", 10),
];

/// What the way an address was written says about which register is its base.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hint {
    NoRegisterYet,
    /// It came first.
    Base(Register),
    /// It came first, but with a factor.
    Index(Register),
    /// Like terms were added, and NASM forgets the order.
    Merged,
}

pub(super) struct Evaluator<'a, 'text> {
    pub scanner: &'a mut Scanner<'text>,
    pub hint: Hint,
    depth: usize,
}

impl<'a, 'text> Evaluator<'a, 'text> {
    pub fn new(scanner: &'a mut Scanner<'text>) -> Self {
        Evaluator { scanner, hint: Hint::NoRegisterYet, depth: 0 }
    }

    pub fn expression(&mut self) -> Result<Sum, Rule> {
        let condition = self.binary(0)?;
        if !self.scanner.eat("?") {
            return Ok(condition);
        }
        let if_true = self.nested(Self::expression)?;
        self.scanner.expect(':')?;
        let if_false = self.nested(Self::expression)?;
        Ok(if condition.number()? != 0 { if_true } else { if_false })
    }

    /// An expression whose operators bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Result<Sum, Rule> {
        let mut left = self.unary()?;
        loop {
            let next = OPERATORS.iter().find(|(mark, _)| self.scanner.rest().starts_with(mark));
            let Some(&(mark, level)) = next.filter(|(_, level)| *level > outer) else {
                return Ok(left);
            };
            self.scanner.eat(mark);
            let right = self.binary(level)?;
            match mark {
                "+" | "-" => {
                    if left.add(if mark == "-" { right.times(-1) } else { right })? {
                        self.hint = Hint::Merged;
                    }
                }
                "*" => left = self.multiply(left, right)?,
                _ => {
                    let value = apply(mark, left.number()?, right.number()?);
                    left = Sum::of_number(value.ok_or(Rule::Arithmetic)?);
                }
            }
        }
    }

    fn multiply(&mut self, left: Sum, right: Sum) -> Result<Sum, Rule> {
        let (sum, factor) = match left.number() {
            Ok(factor) => (right, factor),
            Err(_) => (left, right.number()?),
        };
        if let Some((first, _)) = sum.terms().find(|&(it, _)| self.hint == Hint::Base(it)) {
            self.hint = Hint::Index(first);
        }
        Ok(sum.times(factor))
    }

    fn unary(&mut self) -> Result<Sum, Rule> {
        if self.scanner.eat("-") {
            Ok(self.nested(Self::unary)?.times(-1))
        } else if self.scanner.eat("+") {
            self.nested(Self::unary)
        } else if self.scanner.eat("~") {
            Ok(Sum::of_number(!self.nested(Self::unary)?.number()?))
        } else if self.scanner.eat("!") {
            Ok(Sum::of_number((self.nested(Self::unary)?.number()? == 0).into()))
        } else if self.scanner.eat("(") {
            let value = self.nested(Self::expression)?;
            self.scanner.expect(')').map(|()| value)
        } else if let Some(register) = self.scanner.word_as(register) {
            if self.hint == Hint::NoRegisterYet {
                self.hint = Hint::Base(register);
            }
            Ok(Sum::of_register(register))
        } else {
            number(self.scanner).map(Sum::of_number)
        }
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Result<Sum, Rule>) -> Result<Sum, Rule> {
        if self.depth == MAX_NESTING {
            return Err(Rule::TooDeep);
        }
        self.depth += 1;
        inner(self).inspect(|_| self.depth -= 1)
    }
}

/// `/`, `%` and `>>` are unsigned. One more of the mark makes them signed.
fn apply(mark: &str, a: i64, b: i64) -> Option<i64> {
    let count = u32::try_from(b).ok();
    Some(match mark {
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "<<" | "<<<" => a.checked_shl(count?)?,
        ">>" => (a as u64).checked_shr(count?)? as i64,
        ">>>" => a.checked_shr(count?)?,
        "/" => (a as u64).checked_div(b as u64)? as i64,
        "//" => a.checked_div(b)?,
        "%" => (a as u64).checked_rem(b as u64)? as i64,
        "%%" => a.checked_rem(b)?,
        "||" => (a != 0 || b != 0).into(),
        "^^" => ((a != 0) != (b != 0)).into(),
        "&&" => (a != 0 && b != 0).into(),
        "=" | "==" => (a == b).into(),
        "!=" | "<>" => (a != b).into(),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        _ => (a >= b).into(),
    })
}

/// The radix is a letter after a leading zero or at the end. Given both, the greater wins, and the
/// other letter is a digit: `0b1h` is hexadecimal. A leading zero alone means nothing.
fn number(scanner: &mut Scanner) -> Result<i64, Rule> {
    let radix = |letter: u8| match letter.to_ascii_lowercase() {
        b'b' | b'y' => 2,
        b'o' | b'q' => 8,
        b'd' | b't' => 10,
        b'h' | b'x' => 16,
        _ => 0,
    };
    let has_dollar = scanner.eat("$");
    let word = scanner.word();
    let (by_prefix, prefix_len) = match word.as_bytes() {
        [b'0'..=b'9', ..] if has_dollar => (16, 0),
        [b'0', letter, _, ..] => (radix(*letter), 2),
        [b'0'..=b'9', ..] => (0, 0),
        [] if !has_dollar => return Err(Rule::ExpectedValue),
        _ => return Err(Rule::UnknownName),
    };
    let last = word.len() - 1;
    match radix(word.as_bytes()[last]) {
        by_suffix if by_suffix > by_prefix => value_of(&word[..last], by_suffix),
        by_suffix if by_suffix < by_prefix => value_of(&word[prefix_len..], by_prefix),
        _ => value_of(word, 10),
    }
}
