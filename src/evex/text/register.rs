//! The registers, by the names that Intel gives them.

use super::scanner::{extended_number, legacy_number, numbered_register};
use crate::evex::names::words::after;
use crate::evex::registers::Register;
use crate::evex::shape::class;

pub(super) fn register(word: &str) -> Option<Register> {
    const FAMILIES: [(&str, u16); 4] =
        [("xmm", class::XMM), ("ymm", class::YMM), ("zmm", class::ZMM), ("k", class::K)];
    let wide = || extended_number(word).or_else(|| legacy_number(after("r", word)?));
    let narrow = || match word.strip_suffix(['d', 'D']) {
        Some(wide) => extended_number(wide),
        None => legacy_number(after("e", word)?),
    };
    numbered_register(&FAMILIES, word)
        .or_else(|| Register::new(class::R64, wide()?))
        .or_else(|| Register::new(class::R32, narrow()?))
}
