//! What the tests share.

pub mod assemblers;
pub mod render;
pub mod sample;
pub mod tools;

use iced_x86::{Decoder, DecoderOptions, Instruction};

/// The instruction that is exactly `bytes`, unless the CPU would fault on them.
pub fn decode(bytes: &[u8]) -> Option<Instruction> {
    let decoded = Decoder::new(64, bytes, DecoderOptions::NONE).decode();
    (!decoded.is_invalid() && decoded.len() == bytes.len()).then_some(decoded)
}

/// Fails with the first few `problems`, if there are any.
#[track_caller]
pub fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems: Vec<String> = problems.into_iter().collect();
    let shown = problems[..problems.len().min(20)].join("\n");
    assert!(problems.is_empty(), "{} problems, starting with:\n{shown}", problems.len());
}

/// Every pair of `operators`, which shows their precedence.
pub fn operator_pairs(operators: &[&str], [a, b, c]: [i32; 3]) -> Vec<String> {
    let after = |first| operators.iter().map(move |second| format!("{a}{first}{b}{second}{c}"));
    operators.iter().flat_map(after).collect()
}

/// The arithmetic that GNU as and Go share.
pub fn gnu_expressions() -> Vec<String> {
    let pairs = operator_pairs(&["+", "-", "|", "^", "&", "*", "/", "%", "<<", ">>"], [1237, 5, 2]);
    let others = ["010", "0x1F", "0X1f", "0b101", "-(3+4)*2", "~5", "+7", "2*-3", "- -4", "((9))"];
    pairs.into_iter().chain(others.map(String::from)).collect()
}
