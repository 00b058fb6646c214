//! Comments, and the marks that end an instruction.

use crate::evex::Syntax;
use crate::evex::rule::Rule;

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Whether [`blank`] could change `text`, in any syntax. Most text can do without the copy.
pub(super) fn has_mark(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'/' | b'#' | b';' | b'\\'))
}

/// Copies all but the comments of `text` to the same places in `spaces`, and returns that.
pub(super) fn blank<'a>(text: &str, syntax: Syntax, spaces: &'a mut [u8]) -> Result<&'a str, Rule> {
    let (mut rest, mut has_ended) = (text, false);
    while let Some(next) = rest.chars().next() {
        let after_next = &rest[next.len_utf8()..];
        rest = match (rest.as_bytes(), syntax) {
            ([b'/', b'/', ..], Syntax::Go | Syntax::Intel | Syntax::Att)
            | ([b'#', ..], Syntax::Intel | Syntax::Att)
            | ([b';', ..], Syntax::Intel | Syntax::Nasm) => {
                has_ended = true;
                rest.trim_start_matches(|next| !LINE_ENDS.contains(&next))
            }
            ([b'/', b'*', ..], Syntax::Go | Syntax::Intel | Syntax::Att) => {
                rest[2..].split_once("*/").ok_or(Rule::OpenComment)?.1
            }
            // The lines of a macro's body end in these.
            ([b';' | b'\\', ..], Syntax::Go | Syntax::Att) => {
                has_ended = true;
                after_next
            }
            _ if has_ended && !next.is_whitespace() => return Err(Rule::SecondInstruction),
            _ => {
                next.encode_utf8(&mut spaces[text.len() - rest.len()..]);
                after_next
            }
        };
    }
    Ok(core::str::from_utf8(&spaces[..text.len()]).expect("only whole characters are copied"))
}
