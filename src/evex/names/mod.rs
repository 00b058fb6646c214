//! How mnemonics are spelled. Both the parsers and the wording of errors stand on this.

pub(super) mod aliases;
pub(super) mod nearest;
pub(super) mod words;
