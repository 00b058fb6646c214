//! Every form, against iced-x86, GNU as, objdump, Go and NASM.
//!
//! Each has random operands, every rounding mode and eleven displacements around the limits. It must
//! decode back and give the assemblers' bytes, as must objdump's text for it in both syntaxes, and
//! LLVM's text must mean the same. No form goes unreached. With every mode forced on every form, we
//! refuse exactly what they refuse or get wrong.

use std::collections::BTreeSet;

use iced_x86::{CpuidFeature, EncodingKind, Register};
use opmask::evex::{Syntax, assemble, inspect};

use crate::support::assemblers::Assembler;
use crate::support::render::Dialect;
use crate::support::sample::{LEGAL, Sample, with_every_mode};
use crate::support::tools::{Scratch, has, has_objdump, objdump};
use crate::support::{assert_none, decode};

/// Each sample as it would be written, and then with the hints that reach the less preferred forms.
fn gnu_lines() -> Vec<(&'static Sample, String)> {
    let mut lines = Vec::new();
    for sample in LEGAL.iter() {
        let text = sample.intel(Dialect::Gnu);
        if sample.address().is_none_or(|address| address.displacement == 1) {
            let is_evex = sample.info().encoding() == EncodingKind::EVEX;
            let prefix = if is_evex { "{evex}" } else { "{vex3}" };
            lines.extend(
                [prefix, "{load}", "{store}", "{disp32}"]
                    .map(|hint| (sample, format!("{hint} {text}"))),
            );
        }
        lines.push((sample, text));
    }
    lines
}

/// The samples that Go can write, each under the one name that means its form.
fn go_lines(samples: &[Sample]) -> Vec<(&Sample, String)> {
    let lines = samples.iter().filter(|sample| !sample.is_recent_or_rare()).filter_map(|sample| {
        // `LEGAL` is in the order of the codes.
        let siblings = &LEGAL[LEGAL.partition_point(|legal| legal.code < sample.code)..];
        let probe = siblings.iter().find(|legal| legal.go("").is_some()).unwrap();
        let letter = ["", "X", "Y", "Z", "L", "Q"].into_iter().find(|letter| {
            let ours = assemble(&probe.go(letter).unwrap(), Syntax::Go);
            ours.is_ok_and(|ours| probe.is_encoded_by(ours.as_bytes()))
        });
        Some((sample, sample.go(letter.unwrap_or_else(|| panic!("no Go name for {probe:?}")))?))
    });
    lines.collect()
}

fn texts<'a>(lines: &'a [(&Sample, String)]) -> Vec<&'a str> {
    lines.iter().map(|(_, text)| text.as_str()).collect()
}

#[test]
fn the_samples_reach_every_form_in_the_table() {
    let mut unreached: BTreeSet<_> = inspect::forms().collect();
    assert!(unreached.len() > 2400);
    for (_, text) in gnu_lines() {
        unreached.remove(&inspect::inspect(&text, Syntax::Intel).unwrap().form);
    }
    assert_none(unreached.iter().map(|form| format!("{form:?}")));
}

#[test]
fn iced_decodes_what_was_meant() {
    let intel = gnu_lines().into_iter().map(|line| (line, Syntax::Intel));
    let go = go_lines(&LEGAL).into_iter().map(|line| (line, Syntax::Go));
    assert_none(intel.chain(go).filter_map(|((sample, text), syntax)| {
        let ours = assemble(&text, syntax);
        let is_right = ours.as_ref().is_ok_and(|ours| sample.is_encoded_by(ours.as_bytes()));
        (!is_right).then(|| format!("{text}: {ours:?}"))
    }));
}

#[test]
fn iced_names_the_same_cpu_flags() {
    let is_implied = |flag: &String| flag == "AVX" || flag == "AVX512F";
    assert_none(gnu_lines().into_iter().filter_map(|(_, text)| {
        let ours = inspect::inspect(&text, Syntax::Intel).unwrap();
        let decoded = decode(ours.encoded.as_bytes()).unwrap();
        let theirs: BTreeSet<_> =
            decoded.cpuid_features().iter().map(|f| format!("{f:?}")).collect();
        let ours = BTreeSet::from_iter(ours.encoded.features().map(|f| format!("{f:?}")));
        let agree = ours.symmetric_difference(&theirs).all(is_implied);
        (!agree).then(|| format!("{text}: {ours:?}, but iced-x86 says {theirs:?}"))
    }));
}

#[test]
fn a_flag_that_a_cpu_can_have_alone_comes_with_its_prefix() {
    for (text, expected) in [
        ("vaesenc xmm0, xmm1, xmm2", "aes avx"),
        ("vaesenc ymm0, ymm1, ymm2", "vaes avx"),
        ("vgf2p8mulb zmm0, zmm1, zmm2", "gfni avx512f"),
        ("vgf2p8mulb xmm0{k1}, xmm1, xmm2", "gfni avx512f avx512vl"),
        ("vpinsrb xmm16, xmm1, eax, 0", "avx512bw"),
        ("vpdpbusd ymm0, ymm1, ymm2", "avx512vnni avx512vl"),
        ("{vex} vpdpbusd ymm0, ymm1, ymm2", "avxvnni"),
        ("vpdpwuud ymm0, ymm1, ymm2", "avxvnniint16"),
        ("pext eax, ebx, ecx", "bmi2"),
    ] {
        let features = assemble(text, Syntax::Intel).unwrap().features();
        assert_eq!(Vec::from_iter(features.map(|it| it.to_string())).join(" "), expected);
    }
}

#[test]
fn gnu_as_gives_the_same_bytes() {
    let Some(gnu) = Assembler::gnu() else { return };
    let mut lines = gnu_lines();
    lines.retain(|(sample, _)| sample.is_known_to_gnu());
    assert_none(gnu.disagreements(&texts(&lines), Syntax::Intel));
}

#[test]
fn go_gives_the_same_bytes() {
    let Some(go) = Assembler::go() else { return };
    assert_none(go.disagreements(&texts(&go_lines(&LEGAL)), Syntax::Go));
}

/// What we encode, `assembler` must encode alike. What we refuse, it must refuse or get wrong.
fn assert_same_refusals(assembler: &Assembler, lines: &[(&Sample, String)], syntax: Syntax) {
    let theirs = assembler.assemble(&texts(lines));
    assert!(theirs.iter().filter(|bytes| bytes.is_none()).count() > lines.len() / 4);
    assert_none(lines.iter().zip(theirs).filter_map(|((sample, text), theirs)| {
        let ours = assemble(text, syntax);
        let agree = match &ours {
            Ok(ours) => theirs.as_deref() == Some(ours.as_bytes()),
            Err(_) => theirs.as_ref().is_none_or(|theirs| !sample.is_encoded_by(theirs)),
        };
        (!agree).then(|| format!("{text}: {ours:?}, but they give {:?}", theirs.map(hex::encode)))
    }));
}

#[test]
fn gnu_as_refuses_the_same_modes() {
    let Some(gnu) = Assembler::gnu() else { return };
    let mut samples = with_every_mode();
    samples.retain(Sample::is_known_to_gnu);
    let lines: Vec<_> = samples.iter().map(|sample| (sample, sample.intel(Dialect::Gnu))).collect();
    assert_same_refusals(&gnu, &lines, Syntax::Intel);
}

#[test]
fn go_refuses_the_same_modes() {
    let Some(go) = Assembler::go() else { return };
    let mut samples = with_every_mode();
    // A gather with no mask crashes Go's assembler.
    samples.retain(|sample| sample.mask != 0 || !sample.info().require_op_mask_register());
    assert_same_refusals(&go, &go_lines(&samples), Syntax::Go);
}

#[test]
fn no_forced_mode_gives_a_faulting_instruction() {
    assert_none(with_every_mode().iter().filter_map(|sample| {
        let text = sample.intel(Dialect::Gnu);
        let ours = assemble(&text, Syntax::Intel).ok()?;
        (!sample.is_encoded_by(ours.as_bytes())).then(|| format!("{text}: {ours}"))
    }));
}

#[test]
fn what_objdump_prints_assembles_as_with_gnu_as() {
    let Some(gnu) = Assembler::gnu().filter(|_| has_objdump()) else { return };
    let known = gnu_lines().into_iter().filter(|(sample, _)| sample.is_known_to_gnu());
    let mut lines: Vec<String> = known.map(|(_, text)| text).collect();
    // Every immediate that objdump could turn into an alias.
    for immediate in 0..32 {
        let floats = ["ps", "pd", "ph", "ss", "sd", "sh"].map(|ending| format!("vcmp{ending} k1"));
        let integers = ["b", "w", "d", "q", "ub", "uw", "ud", "uq"].map(|e| format!("vpcmp{e} k1"));
        let starts = floats.into_iter().chain(integers).chain(["vpclmulqdq xmm1".into()]);
        lines.extend(starts.map(|start| format!("{start}, xmm2, xmm3, {immediate}")));
    }
    let code =
        lines.iter().flat_map(|line| assemble(line, Syntax::Intel).unwrap().as_bytes().to_vec());

    let scratch = Scratch::new();
    scratch.write("code", code.collect::<Vec<u8>>());
    for (option, syntax, gnu) in
        [("-Mintel", Syntax::Intel, gnu), ("-Matt", Syntax::Att, Assembler::gnu_att().unwrap())]
    {
        let printed =
            objdump(&scratch, &[option, "-D", "-b", "binary", "-m", "i386:x86-64", "code"]);
        assert_eq!(printed.len(), lines.len());
        let printed: Vec<String> =
            printed.into_iter().map(|instruction| instruction.text).collect();
        assert!(printed.iter().any(|text| text.starts_with("vcmpneq_oqps ")));
        assert_none(gnu.disagreements(&printed, syntax));
    }
}

#[test]
fn what_llvm_prints_means_the_same() {
    if !has("llvm-mc", "--version", &["x86-64"]) {
        return;
    }
    // LLVM 14 puts a prefetch's mask before its address, fails to decode some 32-bit addresses, and
    // prints a lone unscaled index as a base. It scales the displacements of the first two of these
    // wrongly, and renames the third.
    let misprinted = ["vmovq", "vgf2p8affine", "vpcmpw"];
    let is_odd = |sample: &Sample| {
        sample.is_recent_or_rare()
            || misprinted.iter().any(|start| sample.name().starts_with(start))
            || sample.code.cpuid_features() == [CpuidFeature::AVX512PF]
            || sample.address().is_some_and(|it| it.base.is_gpr32() || it.index.is_gpr32())
            || sample.address().is_some_and(|it| it.base == Register::None && it.scale == 1)
    };
    let samples = Vec::from_iter(LEGAL.iter().step_by(3).filter(|sample| !is_odd(sample)));
    let bytes = samples.iter().flat_map(|sample| {
        assemble(&sample.intel(Dialect::Gnu), Syntax::Intel).unwrap().as_bytes().to_vec()
    });
    let scratch = Scratch::new();
    scratch.write("code", Vec::from_iter(bytes.map(|byte| byte.to_string())).join(" "));
    for (variant, syntax) in [(0, Syntax::Att), (1, Syntax::Intel)] {
        let printed = scratch.make(&format!(
            "llvm-mc --triple=x86_64 --disassemble --output-asm-variant={variant} code"
        ));
        let printed =
            Vec::from_iter(printed.lines().filter(|line| !line.trim().starts_with(['.', '#'])));
        assert_eq!(printed.len(), samples.len());
        assert_none(samples.iter().zip(printed).filter_map(|(sample, text)| {
            let ours = assemble(text, syntax);
            let is_right = ours.as_ref().is_ok_and(|ours| sample.is_encoded_by(ours.as_bytes()));
            (!is_right).then(|| format!("{text}: {ours:?}"))
        }));
    }
}

#[test]
fn nasm_spelling_means_the_same_to_nasm_and_to_us() {
    let Some(nasm) = Assembler::nasm() else { return };
    // NASM reaches RIP only by a label, and rewrites `[rax*2]` as `[rax+rax]`.
    let is_writable = |sample: &&Sample| {
        !sample.is_recent_or_rare() && sample.address().is_none_or(|address| address.base.is_gpr())
    };
    let samples = LEGAL.iter().step_by(3).filter(is_writable);
    let lines: Vec<_> = samples.map(|sample| (sample, sample.intel(Dialect::Nasm))).collect();

    let mut confirmed = 0;
    for ((sample, text), theirs) in lines.iter().zip(nasm.assemble(&texts(&lines))) {
        let ours = assemble(text, Syntax::Intel).unwrap();
        assert!(sample.is_encoded_by(ours.as_bytes()), "{text}: {ours}");
        confirmed += usize::from(theirs.is_some_and(|theirs| sample.is_encoded_by(&theirs)));
    }
    // NASM lacks a few forms, such as `vpopcntd` with a broadcast.
    assert!(confirmed * 100 > lines.len() * 99, "NASM confirms {confirmed} of {}", lines.len());
}
