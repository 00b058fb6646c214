//! No input panics, and whatever is accepted runs.
//!
//! For a longer search, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

use opmask::evex::registers::{Register, k, r32, r64, xmm, ymm, zmm};
use opmask::evex::{
    Encoded, Error, Instruction, Memory, Prefix, Rounding, Syntax, assemble, inspect,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::decode;
use crate::support::render::Dialect;
use crate::support::sample::LEGAL;

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    " ", "\t", "\n", ",", ", ", ".", "(", ")", "[", "]", "{", "}", "$", "+", "-", "*", "/", "%", "~",
    "<<", ">>", "|", "&", "^", ":", ";", "#", "//", "\0", "é", "\u{a0}", "\u{feff}", "𝕫",
    "0", "1", "3", "8", "31", "32", "63", "64", "255", "256", "0x", "0b", "h", "2147483648",
    "0x7fffffffffffffff", "0x8000000000000000", "0xffffffffffffffff", "18446744073709551616",
    "AX", "SP", "R13", "X0", "Y16", "Z31", "K0", "K1", "IP", "SB", "[Z0-Z3]", "(AX)", "(Z1*4)",
    ".Z", ".BCST", ".SAE", ".RN_SAE", "X", "Q",
    "rax", "rsp", "ebp", "r12d", "rip", "eip", "xmm0", "ymm16", "zmm31", "k0", "k7", "fs:", "ds:",
    "{k1}", "{k0}", "{z}", "{1to8}", "{1to0}", "{sae}", "{rz-sae}", "{evex}", "{vex3}", "{store}",
    "byte ", "dword ", "zmmword ", "ptr ", "bcst ", "abs ", "[rax]", "+3", "vcmpeqps ", "vzeroall ",
    "%rax", "%zmm1", "{%k1}", "riz", "{disp32}", "nosplit ", "al", "?", "_", "/*", "*/", "g", "FP",
];

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 20_000;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0x62);
    }
    config
}

fn check(result: Result<Encoded, Error>) -> Result<(), TestCaseError> {
    match result {
        Ok(encoded) => prop_assert!(decode(encoded.as_bytes()).is_some(), "{encoded} faults"),
        Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
    }
    Ok(())
}

fn check_text(text: &str) -> Result<(), TestCaseError> {
    let syntaxes = [Syntax::Go, Syntax::Intel, Syntax::Nasm, Syntax::Att];
    syntaxes.into_iter().try_for_each(|syntax| check(assemble(text, syntax)))
}

/// A right instruction, with a few runs of characters replaced by tokens.
fn damaged() -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), 0..5usize, select(TOKENS)), 1..4);
    (any::<Index>(), 0..3, edits).prop_map(|(sample, spelling, edits)| {
        let sample = sample.get(&LEGAL);
        let text = match sample.go("") {
            Some(text) if spelling == 0 => text,
            _ => sample.intel(if spelling == 1 { Dialect::Gnu } else { Dialect::Nasm }),
        };
        let mut characters: Vec<char> = text.chars().collect();
        for (at, len, token) in edits {
            let at = at.index(characters.len() + 1);
            characters.splice(at..characters.len().min(at + len), token.chars());
        }
        characters.into_iter().collect()
    })
}

fn soup() -> impl Strategy<Value = String> {
    let starts = &[
        "",
        "VADDPS Z1, ",
        "VPSHUFD $",
        "vaddps zmm0, zmm1, [",
        "vpshufd xmm0, xmm1, ",
        "vmovups %xmm0, (",
    ][..];
    (select(starts), prop::collection::vec(select(TOKENS), 0..12))
        .prop_map(|(start, tokens)| start.to_string() + &tokens.concat())
}

fn any_register() -> impl Strategy<Value = Register> {
    (0..6usize, 0..32u8).prop_map(|(family, n)| {
        [xmm(n), ymm(n), zmm(n), k(n % 8), r32(n % 16), r64(n % 16)][family]
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn damaged_instructions(text in damaged()) {
        check_text(&text)?;
    }

    #[test]
    fn token_soup(text in soup()) {
        check_text(&text)?;
    }

    #[test]
    fn any_characters(characters in prop::collection::vec(any::<char>(), 0..12)) {
        check_text(&String::from_iter(characters))?;
    }

    #[test]
    fn any_typed_calls(
        sample in any::<Index>(),
        calls in prop::collection::vec((0..12, any_register(), any_register(), any::<u8>()), 0..7),
    ) {
        let mut instruction = Instruction::new(inspect::mnemonic(&sample.get(&LEGAL).name()).unwrap());
        for (call, register, index, byte) in calls {
            instruction = match call {
                0 => instruction.operand(Memory::base(register).index(index, byte % 9)),
                1 => instruction.operand(Memory::rip(byte.into()).broadcast(byte % 17).fs()),
                2 => instruction.operand(Memory::base(register).size(byte)),
                3 => instruction.operand(byte),
                4 => instruction.mask(register),
                5 => instruction.zeroing(),
                6 => instruction.rounding(Rounding::Up),
                7 => instruction.prefix([Prefix::Vex, Prefix::Vex3, Prefix::Evex][usize::from(byte % 3)]),
                _ => instruction.operand(register),
            };
        }
        check(instruction.encode())?;
    }
}
