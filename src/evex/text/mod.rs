//! Assembling one line of text.

mod expression;
mod go;
mod intel;
mod operand;
mod register;
mod scanner;
mod source;

use super::rule::Rule;
use super::syntax::MAX_TEXT_LEN;
use super::table::Form;
use super::{Encoded, Error, Instruction, Syntax};

/// Encodes one instruction, which a comment may follow.
///
/// # Errors
///
/// If the text is not an instruction in this syntax, is longer than 4,096 bytes, or would fault.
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
    let text = text.split_once("//").map_or(text, |(code, _comment)| code);
    match syntax {
        Syntax::Go => go::resolve(text),
        Syntax::Intel => intel::resolve(text),
    }
}
