//! Numbers, and arithmetic on them, as Go and GNU as have it.

use super::scanner::Scanner;
use crate::evex::names::words::after;
use crate::evex::rule::Rule;
use crate::evex::syntax::{MAX_NESTING, Syntax};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Sum,
    Bitwise,
    Product,
    Factor,
}

struct Operator {
    mark: &'static str,
    go: Level,
    gnu: Level,
    apply: fn(i64, i64) -> Option<i64>,
}

const OPERATORS: [Operator; 10] = {
    use Level::{Bitwise, Product, Sum};
    [
        Operator { mark: "+", go: Sum, gnu: Sum, apply: i64::checked_add },
        Operator { mark: "-", go: Sum, gnu: Sum, apply: i64::checked_sub },
        Operator { mark: "|", go: Sum, gnu: Bitwise, apply: |a, b| Some(a | b) },
        Operator { mark: "^", go: Sum, gnu: Bitwise, apply: |a, b| Some(a ^ b) },
        Operator { mark: "&", go: Product, gnu: Bitwise, apply: |a, b| Some(a & b) },
        Operator { mark: "*", go: Product, gnu: Product, apply: i64::checked_mul },
        Operator { mark: "/", go: Product, gnu: Product, apply: i64::checked_div },
        Operator { mark: "%", go: Product, gnu: Product, apply: i64::checked_rem },
        Operator { mark: "<<", go: Product, gnu: Product, apply: shift_left },
        Operator { mark: ">>", go: Product, gnu: Product, apply: shift_right },
    ]
};

fn shift_left(value: i64, count: i64) -> Option<i64> {
    value.checked_mul(2i64.checked_pow(count.try_into().ok()?)?)
}

/// Shifts in zeros, as GNU as does.
fn shift_right(value: i64, count: i64) -> Option<i64> {
    (value as u64).checked_shr(count.try_into().ok()?).map(|shifted| shifted as i64)
}

impl Scanner<'_> {
    pub fn expression(&mut self, syntax: Syntax) -> Result<i64, Rule> {
        self.binary(syntax, Level::Sum, 0)
    }

    /// An expression that stops at a `+` or `-`, because a register may come after one.
    pub fn summand(&mut self) -> Result<i64, Rule> {
        self.binary(Syntax::Intel, Level::Bitwise, 0)
    }

    pub fn factor(&mut self, syntax: Syntax) -> Result<i64, Rule> {
        self.unary(syntax, 0)
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn binary(&mut self, syntax: Syntax, loosest: Level, depth: usize) -> Result<i64, Rule> {
        let level = |operator: &Operator| match syntax {
            Syntax::Go => operator.go,
            _ => operator.gnu,
        };
        let mut value = self.unary(syntax, depth)?;
        while let Some(operator) =
            OPERATORS.iter().find(|o| level(o) >= loosest && self.eat(o.mark))
        {
            let tighter = match level(operator) {
                Level::Sum => Level::Bitwise,
                Level::Bitwise => Level::Product,
                Level::Product | Level::Factor => Level::Factor,
            };
            let right = match (syntax, operator.mark) {
                // Unlike the Go language, Go's assembler reads `a>>b*c` as `a>>(b*c)`.
                (Syntax::Go, ">>") => self.binary(syntax, Level::Product, depth + 1)?,
                _ => self.binary(syntax, tighter, depth)?,
            };
            value = (operator.apply)(value, right).ok_or(Rule::Arithmetic)?;
        }
        Ok(value)
    }

    fn unary(&mut self, syntax: Syntax, depth: usize) -> Result<i64, Rule> {
        if depth > MAX_NESTING {
            Err(Rule::TooDeep)
        } else if self.eat("-") {
            self.unary(syntax, depth + 1)?.checked_neg().ok_or(Rule::Arithmetic)
        } else if self.eat("+") {
            self.unary(syntax, depth + 1)
        } else if self.eat("~") {
            Ok(!self.unary(syntax, depth + 1)?)
        } else if self.eat("(") {
            let value = self.binary(syntax, Level::Sum, depth + 1)?;
            self.expect(')').map(|()| value)
        } else if self.at('.') {
            // As in `.LC0`, which is how GCC names a constant.
            Err(Rule::UnknownName)
        } else {
            number(self.word(), syntax)
        }
    }
}

/// A number with its top bit set is negative: objdump prints `[rip-16]` as a 64-bit sum.
fn number(word: &str, syntax: Syntax) -> Result<i64, Rule> {
    match word.bytes().next() {
        None => return Err(Rule::ExpectedValue),
        Some(first) if !first.is_ascii_digit() => return Err(Rule::UnknownName),
        Some(_) => {}
    }
    let nasm_hex = word.strip_suffix(['h', 'H']).filter(|_| syntax == Syntax::Intel);
    let (digits, radix) = nasm_hex.map(|digits| (digits, 16)).unwrap_or_else(|| {
        [("0x", 16), ("0b", 2), ("0o", 8)]
            .into_iter()
            .find_map(|(prefix, radix)| Some((after(prefix, word)?, radix)))
            .unwrap_or((word, if word.starts_with('0') { 8 } else { 10 }))
    });
    let is_well_spaced = syntax == Syntax::Go && !digits.ends_with('_') && !digits.contains("__");
    if digits.contains('_') && !is_well_spaced {
        Err(Rule::Number)
    } else {
        value_of(digits, radix)
    }
}

/// The 64 bits that `digits` stand for. Underscores among them mean nothing.
pub(super) fn value_of(digits: &str, radix: u32) -> Result<i64, Rule> {
    let mut digits = digits.chars().filter(|&digit| digit != '_').peekable();
    digits.peek().ok_or(Rule::Number)?;
    let value = digits.try_fold(0u64, |value, digit| {
        value.checked_mul(radix.into())?.checked_add(digit.to_digit(radix)?.into())
    });
    value.map(|value| value as i64).ok_or(Rule::Number)
}

pub(super) fn immediate(value: i64) -> Result<u8, Rule> {
    if (-128..=255).contains(&value) { Ok(value as u8) } else { Err(Rule::ImmediateRange) }
}

pub(super) fn displacement(value: i64) -> Result<i32, Rule> {
    value.try_into().map_err(|_| Rule::DisplacementRange)
}

pub(super) fn scale(value: i64) -> Result<u8, Rule> {
    value.try_into().map_err(|_| Rule::Scale)
}
