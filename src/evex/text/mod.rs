//! Assembling one line of text.

mod aliases;
mod expression;
mod go;
mod intel;
mod nearest;
mod scanner;
mod source;

pub(super) use self::expression::MAX_NESTING;
pub(super) use self::nearest::nearest_mnemonic;
use super::registers::Register;
use super::rule::Rule;
use super::table::Form;
use super::{Encoded, Error, Instruction, Memory};

/// The most bytes that one instruction's text may have, with its comment.
pub const MAX_TEXT_LEN: usize = 4096;

/// A way to write instructions. Letter case never matters.
///
/// See [`assemble`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// Go's assembler: `VADDPD.BCST.Z 8(AX), Z2, K1, Z1`. Among legal encodings, the choice is Go's.
    Go,
    /// Intel's, as GNU as, objdump and NASM write it: `vaddpd zmm1{k1}{z}, zmm2, [rax+8]{1to8}`.
    /// Among legal encodings, the choice is that of GNU as.
    Intel,
}

/// An operand, as either parser finds it.
#[derive(Clone, Copy)]
enum Operand {
    Register(Register),
    /// The first of four registers.
    Block(Register),
    Memory(Memory),
    Immediate(u8),
}

impl Operand {
    fn append_to(self, instruction: &mut Instruction) {
        *instruction = match self {
            Operand::Register(register) | Operand::Block(register) => instruction.operand(register),
            Operand::Memory(memory) => instruction.operand(memory),
            Operand::Immediate(value) => instruction.operand(value),
        };
    }
}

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
