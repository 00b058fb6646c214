//! The crate's own assembly: each function keeps to its level, and its vector code encodes again.

use iced_x86::CpuidFeature::{self, *};
use iced_x86::{
    Decoder, DecoderOptions, EncodingKind, Formatter, Instruction, IntelFormatter,
    MemorySizeOptions,
};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use opmask::evex::{Syntax, inspect};

use crate::support::assert_none;
use crate::support::tools::skip_outside_ci;

/// What every x86-64 CPU has. `endbr64` is a no-op on those that predate it.
const BASELINE: &[CpuidFeature] = &[
    INTEL8086,
    INTEL186,
    INTEL286,
    INTEL386,
    INTEL486,
    X64,
    CMOV,
    MULTIBYTENOP,
    SSE,
    SSE2,
    CET_IBT,
];
/// The SSE extensions come with AVX.
const AVX2_LEVEL: &[CpuidFeature] =
    &[SSE3, SSSE3, SSE4_1, SSE4_2, AVX, AVX2, FMA, F16C, BMI1, BMI2, POPCNT, LZCNT];
const AVX512_LEVEL: &[CpuidFeature] = &[AVX512F, AVX512VL, AVX512BW, AVX512DQ, AVX512CD];
const ICE_LAKE_LEVEL: &[CpuidFeature] =
    &[AVX512_VBMI, AVX512_VBMI2, AVX512_VPOPCNTDQ, AVX512_BITALG, AVX512_VNNI];

/// What a function may use beyond the baseline, by the end of its name.
const LEVELS: [(&str, &[&[CpuidFeature]]); 4] = [
    ("_avx512icl", &[AVX2_LEVEL, AVX512_LEVEL, ICE_LAKE_LEVEL]),
    ("_avx512", &[AVX2_LEVEL, AVX512_LEVEL]),
    ("_avx2", &[AVX2_LEVEL]),
    ("_sha_ni", &[&[SHA, SSE3, SSSE3, SSE4_1]]),
];

#[derive(Default)]
struct Audit {
    encoded_again: usize,
    problems: Vec<String>,
}

impl Audit {
    fn object(&mut self, bytes: &[u8]) {
        let file = object::File::parse(bytes).unwrap();
        for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
            let is_function = |symbol: &object::Symbol| {
                symbol.is_global() && symbol.section_index() == Some(section.index())
            };
            let mut functions: Vec<_> = file.symbols().filter(is_function).collect();
            functions.sort_by_key(|function| function.address());

            // A function runs on to the next, so that no byte of code goes unread.
            let mut code = section.data().unwrap();
            for function in functions.iter().rev() {
                let (before, body) =
                    code.split_at((function.address() - section.address()) as usize);
                self.function(function.name().unwrap(), body);
                code = before;
            }
            if !code.is_empty() {
                self.problems.push(format!("{}: code before any symbol", section.name().unwrap()));
            }
        }
    }

    fn function(&mut self, name: &str, code: &[u8]) {
        let Some((_, level)) = LEVELS.iter().find(|(suffix, _)| name.ends_with(suffix)) else {
            return self.problems.push(format!("{name}: its name ends in no level"));
        };
        let allowed = [BASELINE, &level.concat()].concat();
        for instruction in Decoder::new(64, code, DecoderOptions::NONE) {
            let (text, at) = (intel(&instruction), instruction.ip() as usize);
            let bytes = &code[at..][..instruction.len()];
            let mut report =
                |problem| self.problems.push(format!("{name}+{at:#x}: {text}: {problem}"));
            if instruction.is_invalid() {
                return report("is no instruction".into());
            }
            for feature in instruction.cpuid_features().iter().filter(|f| !allowed.contains(f)) {
                report(format!("needs {feature:?}"));
            }
            if instruction.encoding() != EncodingKind::Legacy {
                // Any fitting form will do, because Clang and GNU as prefer different ones.
                match inspect::every_encoding(&text, Syntax::Intel) {
                    Ok(ours) if ours.iter().any(|ours| ours.as_bytes() == bytes) => {}
                    ours => report(format!("is {}, but we give {ours:?}", hex::encode(bytes))),
                }
                self.encoded_again += 1;
            }
        }
    }
}

fn intel(instruction: &Instruction) -> String {
    let mut formatter = IntelFormatter::new();
    formatter.options_mut().set_memory_size_options(MemorySizeOptions::Always);
    formatter.options_mut().set_rip_relative_addresses(true);
    // Aliases lose information: `vpcmpb` with 0 would read as `vpcmpeqb`, another opcode.
    formatter.options_mut().set_use_pseudo_ops(false);
    let mut text = String::new();
    formatter.format(instruction, &mut text);
    text
}

#[test]
fn every_function_keeps_to_its_level_and_encodes_again() {
    let Some(path) = option_env!("OPMASK_ASM_ARCHIVE") else {
        return skip_outside_ci("this build has no assembly");
    };
    let archive = std::fs::read(path).unwrap();
    let mut audit = Audit::default();
    for member in ArchiveFile::parse(&*archive).unwrap().members() {
        audit.object(member.unwrap().data(&*archive).unwrap());
    }
    assert_ne!(audit.encoded_again, 0);
    assert_none(audit.problems);
}

#[test]
fn the_audit_notices_each_kind_of_fault() {
    for (name, code, problem) in [
        ("f_avx2", "62f1f54858c2", "vaddpd zmm0,zmm1,zmm2: needs AVX512F"),
        ("f_avx2", "62f1f52858c2", "vaddpd ymm0,ymm1,ymm2: needs AVX512VL"),
        ("f_avx2", "0f38c9c1", "sha1msg1 xmm0,xmm1: needs SHA"),
        ("f_sha_ni", "c5f877", "vzeroupper: needs AVX"),
        ("f_sha_ni", "c4e370f0c001", "is no instruction"),
        ("f_sha_ni", "c4e37bf0c001", "needs BMI2"),
        ("f_avx512", "62f275488dc2", "vpermb zmm0,zmm1,zmm2: needs AVX512_VBMI"),
        ("f_avx512", "62f17c48108040000000", "but we give Ok([Encoded(62f17c48104001)])"),
        ("f_avx512", "62f17cc828c1", "is no instruction"),
        ("f_sse9", "c3", "its name ends in no level"),
    ] {
        let mut audit = Audit::default();
        audit.function(name, &hex::decode(code).unwrap());
        assert!(
            audit.problems.iter().any(|p| p.ends_with(problem)),
            "{code}: {:?}",
            audit.problems
        );
    }
}
