//! Assembling one line of text.

mod address;
mod att;
mod comments;
mod expression;
mod go;
mod hints;
mod intel;
mod nasm;
mod operand;
mod piece;
mod register;
mod scanner;
mod source;
mod statement;

use super::rule::Rule;
use super::syntax::MAX_TEXT_LEN;
use super::table::Form;
use super::{Encoded, Error, Instruction, Syntax};

/// Encodes one instruction, which a comment may follow.
///
/// # Errors
///
/// If the text is not one instruction in this syntax, is longer than 4,096 bytes, or would fault.
/// No text causes a panic.
///
/// ```
/// use opmask::evex::{Syntax, assemble};
///
/// let go = assemble("VPCMPUB $1, Z2, Z1, K1", Syntax::Go)?;
/// assert_eq!(go, assemble("vpcmpltub k1, zmm1, zmm2", Syntax::Intel)?);
/// assert_eq!(go.to_string(), "62f375483eca01");
///
/// let error = assemble("VADPD Z3, Z2, Z1", Syntax::Go).unwrap_err();
/// assert_eq!(error.to_string(), "`VADPD`: unknown mnemonic; the nearest is `VADDPD`");
/// # Ok::<(), opmask::evex::Error>(())
/// ```
pub fn assemble(text: &str, syntax: Syntax) -> Result<Encoded, Error> {
    resolve(text, syntax).map(|(instruction, form)| instruction.encode_as(form))
}

/// The instruction that `text` spells, and the form that its syntax chooses.
pub(super) fn resolve(text: &str, syntax: Syntax) -> Result<(Instruction, &'static Form), Error> {
    if text.len() > MAX_TEXT_LEN {
        return Err(Error::new(None, &text, Rule::TooLong));
    }
    let mut room;
    let code = if comments::has_mark(text) {
        room = [b' '; MAX_TEXT_LEN];
        comments::blank(text, syntax, &mut room).map_err(|rule| Error::new(None, &"", rule))?
    } else {
        text
    };
    let resolved = match syntax {
        Syntax::Go => go::resolve(code),
        Syntax::Intel => intel::resolve(code),
        Syntax::Nasm => nasm::resolve(code),
        Syntax::Att => att::resolve(code),
    };
    // A line may break between operands, so a second one is blamed only when all else fails.
    let has_second_line = || code.trim().contains(comments::LINE_ENDS);
    resolved.map_err(|error| match has_second_line() {
        true => Error::new(None, &"", Rule::SecondInstruction),
        false => error,
    })
}
