//! NASM's syntax gives NASM's bytes, or its refusal: for forms, shorthand, register names, each pair of
//! operators and thousands of addresses.

use opmask::evex::{Syntax, assemble};

use crate::support::assemblers::Assembler;
use crate::support::render::Dialect;
use crate::support::sample::{LEGAL, Operand, Sample};
use crate::support::{assert_none, decode, operator_pairs};

/// NASM reaches RIP only by a label.
fn samples() -> impl Iterator<Item = &'static Sample> {
    let is_rip = |sample: &Sample| sample.address().is_some_and(|address| address.base.is_ip());
    LEGAL.iter().filter(move |sample| !sample.is_recent_or_rare() && !is_rip(sample))
}

/// What NASM encodes, we must encode alike. What it refuses we must too, unless it is `excused`.
#[track_caller]
fn assert_agree(lines: impl Iterator<Item = String>, excused: impl Fn(&str) -> bool) {
    let Some(nasm) = Assembler::nasm() else { return };
    let lines = Vec::from_iter(lines);
    let theirs = nasm.assemble(&lines);
    assert!(theirs.iter().flatten().count() > lines.len() / 8);
    assert_none(lines.iter().zip(theirs).filter_map(|(text, theirs)| {
        let ours = assemble(text, Syntax::Nasm);
        let agree = match (&ours, theirs.as_ref().filter(|bytes| decode(bytes).is_some())) {
            (Ok(ours), Some(theirs)) => ours.as_bytes() == theirs,
            (Ok(_), None) => excused(text),
            (Err(_), theirs) => theirs.is_none(),
        };
        (!agree).then(|| format!("{text}: {ours:?}, but NASM gives {:?}", theirs.map(hex::encode)))
    }));
}

fn one_of(starts: &str) -> impl Fn(&str) -> bool {
    move |text| starts.split_whitespace().any(|start| text.starts_with(start))
}

#[test]
fn every_form_with_and_without_a_size() {
    let lines = samples().step_by(3).flat_map(|sample| {
        let text = sample.intel(Dialect::Nasm);
        let words = text.split(' ').filter(|word| !word.ends_with("word") && *word != "byte");
        [Vec::from_iter(words).join(" "), text]
    });
    // NASM 2.16 lacks some forms of these, or wants the `+3` of a block.
    assert_agree(lines, one_of("v4f vcmpss vp4dp vpinsrb vpinsrw vpopcnt"));
}

#[test]
fn the_destination_stands_for_the_first_source_where_nasm_lets_it() {
    let has_two_registers = |sample: &&Sample| {
        matches!(sample.operands[..], [Operand::Register(_), Operand::Register(_), _, ..])
    };
    let lines = samples().step_by(5).filter(has_two_registers).map(|sample| {
        let mut short = sample.clone();
        short.operands.remove(1);
        short.intel(Dialect::Nasm)
    });
    // NASM 2.16 leaves out some forms of these, though it has their siblings.
    assert_agree(
        lines,
        one_of("vcmpss vcvts vcvtusi2 vgetexps vgetmants vmaskmov vpinsrb vpinsrw"),
    );
}

#[test]
fn general_registers_by_other_names() {
    #[rustfmt::skip]
    let templates = [
        "vpbroadcastb zmm1, @", "vpbroadcastw ymm1, @", "vpbroadcastd xmm1, @", "vpbroadcastq xmm1, @",
        "vpextrb @, xmm1, 1", "vpextrw @, xmm17, 1", "vpextrd @, xmm1, 1", "vpextrq @, xmm1, 1",
        "vpinsrb xmm1, xmm2, @, 1", "vpinsrw xmm1, @, 1", "vpinsrd xmm1, xmm2, @, 1", "vmovd xmm1, @",
        "kmovb k1, @", "kmovw k1, @", "kmovd k1, @", "kmovb @, k1", "kmovw @, k1", "andn @, @, @",
        "vpextrw @, xmm1, 1",
    ];
    let names = ["dl", "dil", "R11B", "ah", "dx", "r11w", "edx", "rdx", "r11"];
    let lines = templates.iter().flat_map(|template| names.map(|name| template.replace('@', name)));
    // Intel's manual has these with a 64-bit register.
    assert_agree(lines, |text| {
        one_of("vpinsrb vpinsrw")(text) && (text.contains("rdx") || text.contains("r11,"))
    });
}

#[test]
fn numbers_and_operators() {
    #[rustfmt::skip]
    let operators = [
        " || ", " ^^ ", " && ", " == ", " = ", " != ", " <> ", " < ", " <= ", " > ", " >= ", " | ", " ^ ",
        " & ", " << ", " <<< ", " >> ", " >>> ", " + ", " - ", " * ", " / ", " // ", " % ", " %% ",
    ];
    #[rustfmt::skip]
    let others = [
        "077", "77q", "77o", "0q77", "0o77", "101b", "101Y", "0y101", "0b1_01", "99d", "99t", "0d99",
        "0t99", "0ffh", "0ffx", "0hff", "0XFF", "$0ff", "$1b", "0b1h", "0x1b", "0d1h", "0b", "1__0_",
        "0x1h", "12b", "9q", "$ff", "ffh", "!0", "!7", "~5", "-~5", "-8 / 3 >> 60", "0 ? 1 : 0 ? 2 : 3",
        "1 << 63 >>> 63", "0xffffffffffffffff + 2", "1 / 0", "1 %% 0",
    ];
    let pairs =
        [[1237, 5, 2], [-77, 3, 3], [0, 1, 1]].map(|numbers| operator_pairs(&operators, numbers));
    let values = pairs.concat().into_iter().chain(others.map(String::from));
    assert_agree(
        values.map(|value| format!("vmovups xmm0, [rax + (({value}) & 0x7fffffff)]")),
        |_| false,
    );
}

#[test]
fn addresses_have_nasms_base_and_index() {
    #[rustfmt::skip]
    let shapes = [
        "A+B", "A*1+B", "A+B*1", "1*A+B*1", "A+8+B", "A+B+4+4", "4+4+A+B", "A+B+4-4", "A+B+2*(1+1)",
        "A+(B+2)*4", "(A+B)*1", "A*2+B", "A+B*2+B*2", "A+B-B", "A+B*0", "A-B", "A*2+B*2", "A+B*3",
        "A", "A*1", "A*2", "A+A", "A*3", "A*4", "A*5+1", "9*A", "A*6", "-(-A)", "nosplit A", "nosplit A*1",
        "nosplit A*2", "nosplit A+A", "nosplit A*3", "byte A", "dword A+B", "ds:A", "ss:A", "fs:dword A+8",
        "A<<1", "A*B", "abs 64", "dword 64",
    ];
    let wide = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r13"];
    let narrow = ["eax", "esp", "esi", "r8d", "r12d"];
    let mut lines = std::collections::BTreeSet::new();
    for registers in [&wide[..], &narrow] {
        for (a, b) in registers.iter().flat_map(|a| registers.iter().map(move |b| (a, b))) {
            lines.extend(
                shapes.map(|shape| {
                    format!("vmovups xmm0, [{}]", shape.replace('A', a).replace('B', b))
                }),
            );
        }
    }
    let others = [
        "vmovups xmm0, 16[rax]",
        "vmovups xmm0, gs:[rax]",
        "gs vmovups xmm0, [rax]",
        "vmovups zmm0, [byte rax+64]",
        "vmovups xmm0, [rip+8]",
        "vmovups xmm0, xmmword [rax]",
        "vmovups xmm0, oword xmm1",
        "vpshufd xmm0, xmm1, strict byte 3",
        "vpgatherdd xmm0, [xmm1+rax], xmm2",
        "vpgatherdd xmm0, [xmm1*2], xmm2",
        "vcmpltps xmm0, xmm1",
        "vpclmulhqlqdq xmm0, xmm1",
        "v4fmaddps zmm0, zmm4+3, [rax]",
    ];
    assert_agree(lines.into_iter().chain(others.map(String::from)), |_| false);
}
