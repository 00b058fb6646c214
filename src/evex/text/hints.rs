//! The words before a mnemonic, which choose among legal encodings or name a segment.

use super::address::segment;
use super::scanner::Scanner;
use super::source::Source;
use crate::evex::memory::Width;
use crate::evex::names::words::look_up;
use crate::evex::rule::Rule;
use crate::evex::{Error, Prefix};

#[derive(Default)]
pub(super) struct Hints {
    pub prefix: Option<Prefix>,
    /// Whether the destination goes in `ModRM.rm`. It is ignored where there is no choice.
    pub store: Option<bool>,
    /// The narrowest displacement to use.
    pub displacement: Width,
    pub segment: Option<u8>,
}

impl Hints {
    /// Also returns the text after them.
    pub fn parse(text: &str) -> Result<(Hints, &str), Error> {
        let (mut hints, mut scanner) = (Hints::default(), Scanner::new(text));
        loop {
            if scanner.eat("{") {
                let word = scanner.word();
                let taken = hints.take(word).and_then(|()| scanner.expect('}'));
                taken.map_err(|rule| Source::word(word).breaks(rule))?;
            } else if let Some(prefix) = scanner.word_as(segment) {
                if hints.segment.replace(prefix).is_some() {
                    return Err(Source::default().breaks(Rule::Repeated));
                }
            } else {
                return Ok((hints, scanner.rest()));
            }
        }
    }

    fn take(&mut self, word: &str) -> Result<(), Rule> {
        const PREFIXES: [(&str, Prefix); 4] = [
            ("vex", Prefix::Vex),
            ("vex2", Prefix::Vex),
            ("vex3", Prefix::Vex3),
            ("evex", Prefix::Evex),
        ];
        const WIDTHS: [(&str, Width); 2] = [("disp8", Width::ByteIfExact), ("disp32", Width::Full)];
        if let Some(prefix) = look_up(&PREFIXES, word) {
            self.prefix = Some(prefix);
        } else if let Some(store) = look_up(&[("load", false), ("store", true)], word) {
            self.store = Some(store);
        } else {
            self.displacement = look_up(&WIDTHS, word).ok_or(Rule::UnknownPrefix)?;
        }
        Ok(())
    }
}
