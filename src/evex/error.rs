//! The public error: a rule, and the words that broke it.

use core::fmt::{self, Write};

use super::rule::Rule;

/// Why an instruction was refused. The message names the operand and the rule.
///
/// ```
/// use opmask::evex::{Syntax, assemble};
///
/// let error = assemble("vmovaps [rax]{k1}{z}, zmm0", Syntax::Intel).unwrap_err();
/// assert_eq!(error.to_string(), "operand 1, `[rax]{k1}{z}`: zeroing is not allowed into memory");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    /// The operand's place as the caller wrote it, from one.
    place: Option<u8>,
    subject: Excerpt,
    rule: Rule,
}

impl Error {
    #[cold]
    pub(super) fn new(place: Option<u8>, subject: &dyn fmt::Display, rule: Rule) -> Error {
        Error { place, subject: Excerpt::of(subject), rule }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject.as_str();
        match (self.place, subject) {
            (None, "") => {}
            (None, _) => write!(f, "`{subject}`: ")?,
            (Some(place), "") => write!(f, "operand {place}: ")?,
            (Some(place), _) => write!(f, "operand {place}, `{subject}`: ")?,
        }
        self.rule.describe(subject, f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Error({self})")
    }
}

impl core::error::Error for Error {}

/// The start of some text, held without an allocator, and safe to print on a terminal.
#[derive(Clone, PartialEq, Eq)]
struct Excerpt {
    bytes: [u8; Excerpt::CAPACITY + Excerpt::CUT.len()],
    len: u8,
}

impl Excerpt {
    const CAPACITY: usize = 56;
    const CUT: &str = "...";

    fn of(text: &dyn fmt::Display) -> Excerpt {
        let mut excerpt = Excerpt { bytes: [0; Excerpt::CAPACITY + Excerpt::CUT.len()], len: 0 };
        if write!(excerpt, "{text}").is_err() {
            excerpt.push(Excerpt::CUT);
        }
        excerpt
    }

    fn push(&mut self, text: &str) {
        self.bytes[self.len.into()..][..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len() as u8;
    }

    fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..self.len.into()])
            .expect("only whole characters are kept")
    }
}

impl Write for Excerpt {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let shown = match character {
                _ if character.is_whitespace() => ' ',
                _ if character.is_control() => char::REPLACEMENT_CHARACTER,
                _ => character,
            };
            if usize::from(self.len) + shown.len_utf8() > Excerpt::CAPACITY {
                return Err(fmt::Error);
            }
            self.push(shown.encode_utf8(&mut [0; 4]));
        }
        Ok(())
    }
}
