//! Words and marks, taken from the front of an operand.

use crate::evex::names::words::{after, is_same};
use crate::evex::registers::{LEGACY_NAMES, Register};
use crate::evex::rule::Rule;

/// The unread text, which never starts with white space. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner(text.trim_start())
    }

    pub fn rest(self) -> &'a str {
        self.0
    }

    pub fn at(self, mark: char) -> bool {
        self.0.starts_with(mark)
    }

    /// Takes `marks`, if they come next.
    pub fn eat(&mut self, marks: &str) -> bool {
        self.0.strip_prefix(marks).map(|rest| *self = Scanner::new(rest)).is_some()
    }

    pub fn expect(&mut self, mark: char) -> Result<(), Rule> {
        *self = Scanner::new(self.0.strip_prefix(mark).ok_or(Rule::Expected(mark))?);
        Ok(())
    }

    /// Takes a name or a number, which is empty if neither comes next.
    pub fn word(&mut self) -> &'a str {
        let len = self.0.bytes().take_while(|&b| b.is_ascii_alphanumeric() || b == b'_').count();
        let (word, rest) = self.0.split_at(len);
        *self = Scanner::new(rest);
        word
    }

    /// Takes the next word, if it has a `meaning`.
    pub fn word_as<T>(&mut self, meaning: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        meaning(ahead.word()).inspect(|_| *self = ahead)
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.word_as(|word| is_same(word, keyword).then_some(())).is_some()
    }

    pub fn finish(self) -> Result<(), Rule> {
        if self.0.is_empty() { Ok(()) } else { Err(Rule::ExpectedEnd) }
    }
}

/// A decimal number with no sign or leading zero, as in the name of a register.
pub(super) fn ordinal(digits: &str) -> Option<u8> {
    matches!(digits.as_bytes(), [b'0'] | [b'1'..=b'9', ..]).then(|| digits.parse().ok())?
}

/// A register named by one of the `families`, and then its number.
pub(super) fn numbered_register(families: &[(&str, u16)], word: &str) -> Option<Register> {
    families
        .iter()
        .find_map(|&(family, class)| Register::new(class, ordinal(after(family, word)?)?))
}

/// The number of `ax` to `di`.
pub(super) fn legacy_number(name: &str) -> Option<u8> {
    LEGACY_NAMES.iter().position(|known| is_same(known, name)).map(|at| at as u8)
}

/// The number of `r8` to `r15`.
pub(super) fn extended_number(name: &str) -> Option<u8> {
    ordinal(after("r", name)?).filter(|number| (8..16).contains(number))
}
