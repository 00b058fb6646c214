//! The registers, by the names that Intel gives them.

use super::scanner::{extended_number, legacy_number, numbered_register};
use crate::evex::names::words::{after, is_same};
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

/// The 32-bit register that an 8-bit or 16-bit one is the low part of, and the bytes in that part.
pub(super) fn narrow_register(word: &str) -> Option<(Register, u8)> {
    const LOW_BYTES: [&str; 8] = ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"];
    let extended = |letters: [char; 2]| extended_number(word.strip_suffix(letters)?);
    let low_byte = LOW_BYTES.iter().position(|name| is_same(name, word)).map(|at| at as u8);
    let (number, bytes) = match low_byte.or_else(|| extended(['b', 'B'])) {
        Some(number) => (number, 1),
        None => (legacy_number(word).or_else(|| extended(['w', 'W']))?, 2),
    };
    Some((Register::new(class::R32, number)?, bytes))
}
