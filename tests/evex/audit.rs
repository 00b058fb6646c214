//! `opmask audit`, on objects that other tools make.

use std::fs;

use iced_x86::{Decoder, DecoderOptions};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::assemblers::Assembler;
use crate::support::assert_none;
use crate::support::tools::{Scratch, has, opmask};

const SOURCE: &str = "
    .text
    .globl plain, sum_avx2
plain:
    addps %xmm1, %xmm0
    ret
sum_avx2:
    vpaddd %ymm1, %ymm0, %ymm0
    vpaddd %ymm16, %ymm0, %ymm0
    vpaddd %ymm17, %ymm0, %ymm0
    ret
";

fn audit(scratch: &Scratch, arguments: &str) -> (i32, String, String) {
    opmask(scratch, &Vec::from_iter(["audit"].into_iter().chain(arguments.split(' '))))
}

/// A directory with `source` assembled as `t.o`.
fn assembled(source: &str) -> Option<Scratch> {
    Assembler::gnu()?;
    let scratch = Scratch::new();
    scratch.write("t.s", format!("{source}\n"));
    scratch.make("as --64 -o t.o t.s");
    Some(scratch)
}

/// A function with a type and a size, as compilers write them.
fn function(name: &str, body: &str) -> String {
    format!(".globl {name}; .type {name}, @function; {name}: {body}; .size {name}, . - {name}\n")
}

fn errors(report: &str) -> Vec<&str> {
    report.lines().filter_map(|line| line.strip_prefix("error: ")).collect()
}

fn has_llvm() -> bool {
    has("llvm-mc", "--version", &["x86-64"]) && has("ld.lld", "--version", &["LLD"])
}

#[test]
fn a_finding_gives_the_file_function_offset_instruction_and_feature() {
    let Some(scratch) = assembled(SOURCE) else { return };
    let report = "\
t.o: plain: x86-64
t.o: sum_avx2: x86-64-v4 (avx2, avx512f, avx512vl)
error: t.o: sum_avx2+0x4: vpaddd ymm0, ymm0, ymm16: needs avx512f and avx512vl (and 1 more like it)
t.o: 2 functions, 1 failed; all of it needs x86-64-v4
  3 VEX or EVEX instructions encoded again to the same bytes
";
    assert_eq!(audit(&scratch, "--allow *_avx2=avx2 t.o"), (1, report.into(), String::new()));

    let (code, json, _) = audit(&scratch, "--json --max x86-64-v3 t.o");
    let file = &serde_json::from_str::<Value>(&json).unwrap()["files"][0];
    let finding = json!({
        "offset": 4, "instruction": "vpaddd ymm0, ymm0, ymm16", "reason": "needs avx512f and avx512vl",
        "missing": ["avx512f", "avx512vl"], "count": 2,
    });
    assert_eq!((code, &file["functions"][1]["findings"]), (1, &json!([finding])));
    assert_eq!(file["summary"]["level"], "x86-64-v4");

    for (options, code) in [
        ("t.o", 0),
        ("--max X86_64-V4 t.o", 0),
        ("--max avx512 --allow sum*=portable t.o", 0),
        ("--allow sum_avx?=avx2 --allow *=+avx512vl t.o", 0),
        ("--allow sum=avx512 t.o", 1),
        ("--max avx2+avx512f t.o", 1),
        ("--max avx3 t.o", 2),
        ("--max avx2+avx3 t.o", 2),
        ("--allow avx2 t.o", 2),
    ] {
        assert_eq!(audit(&scratch, options).0, code, "{options}");
    }
}

#[test]
fn each_level_ends_where_it_should() {
    for (instruction, enough, too_little) in [
        ("popcnt %eax, %eax", "x86-64-v2", "x86-64+sse4.2"),
        ("cmpxchg16b (%rax)", "x86-64-v2", "avx2"),
        ("lahf", "x86-64-v2", "x86-64"),
        ("movbe (%rax), %eax", "x86-64-v3", "x86-64-v2"),
        ("lzcnt %eax, %eax", "avx2", "x86-64-v2"),
        ("vcvtph2ps %xmm0, %ymm0", "avx2", "+avx2"),
        ("vzeroupper", "+avx2", "+sha"),
        ("rorx $1, %eax, %eax", "avx2", "+sha"),
        ("pshufb %xmm1, %xmm0", "portable+sha", "portable"),
        ("sha1msg1 %xmm1, %xmm0", "avx2+sha", "avx512icl"),
        ("kmovw %k1, %eax", "avx512", "avx2"),
        ("vpermb %zmm0, %zmm1, %zmm2", "avx512icl", "avx512"),
        ("vpcompressb %zmm0, %zmm1", "x86-64-v4+AVX512_VBMI2", "x86-64-v4+avx512vbmi"),
        ("{vex} vpdpbusd %ymm0, %ymm1, %ymm2", "avx2+avx-vnni", "avx512icl"),
        ("tilezero %tmm0", "+amx-tile", "avx512icl"),
    ] {
        let Some(scratch) = assembled(&function("f", &format!("{instruction}; ret"))) else {
            return;
        };
        let code = |level| audit(&scratch, &format!("--max {level} t.o")).0;
        assert_eq!((code(enough), code(too_little)), (0, 1), "{instruction}");
    }

    let baseline = "endbr64; tzcnt %eax, %eax; pause; cpuid; fsqrt; emms; cmove %eax, %ebx; ud2";
    let Some(scratch) = assembled(&function("f", baseline)) else { return };
    let (code, report, _) = audit(&scratch, "--max x86-64 t.o");
    assert!(
        code == 0 && report.ends_with("1 tzcnt instruction that a CPU without bmi1 runs as bsf\n")
    );
}

#[test]
fn every_set_of_ours_is_a_level() {
    let Some(scratch) = assembled(&function("f", "ret")) else { return };
    for set in opmask::Kernels::available() {
        assert_eq!(audit(&scratch, &format!("--max {set} t.o")).0, 0, "{set}");
    }
}

#[test]
fn an_instruction_that_would_fault_fails_at_any_level() {
    for (bytes, cause) in [
        ("62f17cc828c1", "zeroing needs a write mask"),
        ("62f17cc92900", "zeroing is not allowed into memory"),
        ("62f27d49900c88", "must be different registers"),
        ("62f27d48900488", "needs a write mask"),
        ("c5f028c1", "a reserved bit"),
        ("66c5f828c1", "a prefix"),
        ("c4e370f0c001", "no known instruction"),
        ("d55801c8", "no known instruction"),
    ] {
        let bytes = Vec::from_iter(hex::decode(bytes).unwrap().iter().map(u8::to_string)).join(",");
        let body = format!("nop; .byte {bytes}; ret");
        for source in [function("f", &body), format!(".globl f; f: {body}")] {
            let Some(scratch) = assembled(&source) else { return };
            let (code, report, _) = audit(&scratch, "t.o");
            let is_named = |error: &&str| {
                error.starts_with("t.o: f+0x1: ")
                    && error.contains("would fault")
                    && error.contains(cause)
            };
            assert!(code == 1 && errors(&report).iter().any(is_named), "{source}: {report}");
        }
    }
}

/// Assemblers leave ignored bits clear, but other generators of code may not.
#[test]
fn nothing_that_runs_is_said_to_fault() {
    let (mut runner, mut code, mut count) = (TestRunner::deterministic(), Vec::new(), 0);
    while count < 30_000 {
        let (mut bytes, choice) = any::<([u8; 15], u8)>().new_tree(&mut runner).unwrap().current();
        bytes[0] = [0x62, 0x62, 0xc4, 0xc5][usize::from(choice % 4)];
        // Make a map that exists, and an unused `vvvv`, more likely.
        bytes[1] &= if bytes[0] == 0x62 { 0xf7 } else { 0xe3 };
        bytes[2] |= if choice & 4 == 0 { 0x7c } else { 0x04 };
        let instruction = Decoder::new(64, &bytes, DecoderOptions::NONE).decode();
        if !instruction.is_invalid() {
            code.extend(&bytes[..instruction.len()]);
            count += 1;
        }
    }
    let Some(scratch) = assembled("") else { return };
    scratch.write("code", code);
    scratch.write("t.s", function("f", ".incbin \"code\""));
    scratch.make("as --64 -o t.o t.s");
    let report = audit(&scratch, "t.o").1;
    assert_none(errors(&report).into_iter().map(String::from));
    assert!(
        report.contains("to other bytes that mean the same")
            && report.contains("beyond the encoder")
    );
}

#[test]
fn tables_and_code_without_symbols_are_counted_and_hide_nothing() {
    let source = [
        // Read straight through, the table would swallow the start of what follows it.
        function("over_table", "jmp 1f; .byte 6, 0x48, 0xb8; 1: kmovw %k1, %eax; ret; .byte 6, 7"),
        function("by_table", "jmp *%rax; kmovw %k2, %eax; ret"),
        ".p2align 6\n".into(),
        function("after_padding", "ret"),
        "kmovw %k3, %eax; ret\n".into(),
        ".type table, @object; table: kmovw %k4, %eax; .size table, 4\n".into(),
    ];
    let Some(scratch) = assembled(&source.concat()) else { return };
    let (code, report, _) = audit(&scratch, "--max avx2 t.o");
    let expected = [
        "t.o: over_table+0x5: kmovw eax, k1: needs avx512f",
        "t.o: by_table+0x2: kmovw eax, k2: needs avx512f",
        "t.o: .text@0x41+0x0: kmovw eax, k3: needs avx512f",
    ];
    assert_eq!((code, errors(&report)), (1, expected.into()));
    for remark in [
        "; 5 bytes undecoded, from +0x2",
        "5 bytes of code without symbols",
        "5 bytes undecoded, and",
        "4 bytes marked as data",
    ] {
        assert!(report.contains(remark), "no `{remark}` in {report}");
    }
    assert_eq!(audit(&scratch, "--max avx512 t.o").0, 0);
}

/// Each distance to the second case ends the table with other bytes.
#[test]
fn no_inline_table_hides_the_case_after_it() {
    let (mut source, mut count) = (String::new(), 0);
    for table in [
        ".long 2f - 1b, 3f - 1b",
        ".long 3f - 1b, 0b - 1b",
        ".long 2f - 0b, 3f - 0b, 3f - 0b",
        ".long 3f - 1b, 0, 2f - 1b, 0",
        ".long 2f - ., 3f - .",
        ".long 2f, 3f",
        ".quad 2f, 3f",
        ".short 2f - 1b, 3f - 1b",
        ".byte 2f - 1b, 3f - 1b",
    ] {
        let load = if table.starts_with(".short") || table.starts_with(".byte") {
            "movzbl"
        } else {
            "mov"
        };
        for first in ["", "mov $1, %eax;", "mov $-1, %eax;"] {
            for gap in 0..220 {
                let body = format!(
                    "0: lea 1f(%rip), %rdx; {load} (%rdx, %rdi), %eax; jmp *%rax; 1: {table}; \
                     2: {first} vpaddd %zmm1, %zmm0, %zmm0; ret; .fill {gap}, 1, 0x90; 3: ret"
                );
                source += &function(&format!("f{count}"), &body);
                count += 1;
            }
        }
    }
    let Some(scratch) = assembled(&source) else { return };
    scratch.make("ld -e f0 -o linked t.o");
    for file in ["t.o", "linked"] {
        let (code, report, _) = audit(&scratch, &format!("--max x86-64-v3 {file}"));
        let is_clean = |line: &&str| line.contains(": f") && !line.contains("x86-64-v4 (avx512f)");
        let listed = report.lines().take(count);
        assert_none(listed.filter(is_clean).map(String::from));
        assert_eq!((code, errors(&report).len()), (1, count), "{file}");
    }
}

#[test]
fn a_case_that_runs_into_data_is_still_checked() {
    for case in ["popcnt %eax, %eax; call abort", "vzeroupper; nop"] {
        let body = format!("jmp *%rax; {case}; .byte 6, 7");
        let Some(scratch) = assembled(&function("f", &body)) else { return };
        assert_eq!(audit(&scratch, "--max x86-64 t.o").0, 1, "{case}");
    }
}

/// ISA-L follows each function with such a version number.
#[test]
fn data_under_a_symbol_without_a_type_is_not_said_to_fault() {
    let version = |id| format!(".globl v{id}; v{id}: .short {id}; .byte 4, 0; .p2align 4\n");
    let mut source = String::from_iter((0..0x400).map(version));
    source += ".globl before_code; before_code: .long 0x40062; .p2align 4; xor %eax, %eax; ret";
    let Some(scratch) = assembled(&source) else { return };
    let (code, report, _) = audit(&scratch, "t.o");
    assert_eq!((code, errors(&report)), (0, vec![]));
}

#[test]
fn what_follows_a_call_that_never_returns_is_not_taken_for_code() {
    // As instructions, these tables would start with a VEX prefix, an EVEX prefix and `lahf`.
    for (after, undecoded) in [
        (".long -0x13b, -0x11b, -9, -9", 16),
        ("nopl (%rax); .long -0x59e, 0, -0x11b, -9, -9", 20),
        (".long -0x61, -9, -9, -9", 16),
        ("int3; .long 0x12c4", 4),
        ("int3; .byte 0xe9; .long -0x20, -0x13b, -0x11b, -9, -9", 16),
        ("int3; ud2; .fill 10", 0),
        ("nop; .byte 0, 0, 0", 0),
    ] {
        for entry in ["", "jmp *%rax;"] {
            let body = format!("{entry} popcnt %eax, %eax; call abort; {after}");
            let Some(scratch) = assembled(&function("f", &body)) else { return };
            let json = audit(&scratch, "--json t.o").1;
            let summary = &serde_json::from_str::<Value>(&json).unwrap()["files"][0]["summary"];
            let found = [&summary["failed"], &summary["features"], &summary["undecoded_bytes"]];
            assert_eq!(found, [&json!(0), &json!(["popcnt"]), &json!(undecoded)], "{body}");
        }
    }
}

#[test]
fn a_table_of_random_bytes_is_not_taken_for_faulting_code() {
    let Some(scratch) = assembled("") else { return };
    let random =
        prop::collection::vec(any::<u8>(), 1 << 18).new_tree(&mut TestRunner::deterministic());
    scratch.write("table", random.unwrap().current());
    scratch.write("t.s", function("f", "ret; .incbin \"table\""));
    scratch.make("as --64 -o t.o t.s");
    let (code, report, _) = audit(&scratch, "t.o");
    assert!(code == 0 && report.contains("bytes undecoded, and so not checked"), "{report}");
}

#[test]
fn names_are_demangled_and_labels_belong_to_their_function() {
    let source = [
        function("_ZN5crate4simd3sum17h0123456789abcdefE", "vzeroupper; ret"),
        function("_RNvNtC5crate4simd3max", "vzeroupper; ret"),
        ".globl by_hand; by_hand: nop; again: vzeroupper; jmp again\n".into(),
        ".globl wide, narrow; wide: narrow: vzeroupper; ret\n".into(),
    ];
    let Some(scratch) = assembled(&source.concat()) else { return };
    let report =
        audit(&scratch, "--allow crate::simd::???=avx2 --allow by_hand=avx2 --allow wide=avx2 t.o")
            .1;
    assert!(report.starts_with("t.o: crate::simd::sum: x86-64-v3 (avx)\nt.o: crate::simd::max: "));
    assert_eq!(errors(&report), ["t.o: narrow+0x0: vzeroupper: needs avx"]);
}

#[test]
fn a_part_of_a_function_has_its_level() {
    for (name, code) in [
        ("sum_avx2.cold", 0),
        ("dot_avx2.constprop.0", 0),
        ("dot_avx2.part.0.isra.0.cold", 0),
        ("dot_avx2.lto_priv.0", 0),
        ("dot_avx2.llvm.123", 0),
        ("_ZN5crate8sum_avx217h0123456789abcdefE.cold.1", 0),
        ("?dtor$2@?0?sum_avx2@4HA", 0),
        ("sum_avx2@V1", 0),
        ("sum.cold", 1),
        ("sum_avx2.default", 1),
        ("sum_avx2.colder", 1),
    ] {
        let Some(scratch) = assembled(&format!("\"{name}\": vzeroupper; ret")) else { return };
        assert_eq!(audit(&scratch, "--allow *_avx2=x86-64-v3 t.o").0, code, "{name}");
    }
}

#[test]
fn a_function_that_lost_its_name_does_not_take_its_neighbours() {
    for (end, code) in [("ret", 1), ("jmp *%rax", 0), ("jz 1f; ret", 0)] {
        let source = format!(".globl sum_avx2; sum_avx2: vzeroupper; {end}; 1: vzeroall; ret");
        let Some(scratch) = assembled(&source).filter(|_| has_llvm()) else { return };
        scratch.make("llvm-mc --filetype=obj --triple=x86_64-windows-msvc -o t.obj t.s");
        scratch.make("lld-link /dll /noentry /export:sum_avx2 /out:t.dll t.obj");
        scratch.make("ld.lld -shared -s -o t.so t.o");
        for (file, code) in [("t.dll", code), ("t.so", code), ("t.o", 0)] {
            assert_eq!(audit(&scratch, &format!("--allow *_avx2=avx2 {file}")).0, code, "{end}");
        }
    }
}

/// A universal binary of x86-64 slices, each with its subtype.
fn universal(scratch: &Scratch, slices: &[(u32, &str)]) -> Vec<u8> {
    let (mut header, mut body) = (vec![0xcafe_babe, slices.len() as u32], Vec::new());
    for &(subtype, file) in slices {
        let slice = fs::read(scratch.path(file)).unwrap();
        body.resize(body.len().next_multiple_of(8), 0);
        // The CPU, and the slice's offset, size and alignment.
        header.extend([0x0100_0007, subtype, 64 + body.len() as u32, slice.len() as u32, 3]);
        body.extend(slice);
    }
    header.resize(16, 0);
    header.into_iter().flat_map(u32::to_be_bytes).chain(body).collect()
}

#[test]
fn every_slice_of_a_universal_binary_is_audited() {
    let Some((scratch, _)) = every_format() else { return };
    scratch.write("ret.s", "_plain: ret\n");
    scratch.make("llvm-mc --filetype=obj --triple=x86_64-apple-macos -o ret.o ret.s");
    for (second, place) in [("mac.o", "fat(x86_64h): "), ("mac.a", "fat(x86_64h:mac.o): ")] {
        scratch.write("fat", universal(&scratch, &[(3, "ret.o"), (8, second)]));
        let (code, report, _) = audit(&scratch, "--max x86-64-v3 fat");
        assert!(code == 1 && errors(&report)[0].starts_with(place), "{report}");
    }
}

/// `SOURCE` in every kind of file.
fn every_format() -> Option<(Scratch, Vec<&'static str>)> {
    let scratch = assembled(SOURCE).filter(|_| has_llvm())?;
    scratch.write("mac.s", SOURCE.replace("plain", "_plain").replace("sum", "_sum"));
    for command in [
        "llvm-mc --filetype=obj --triple=x86_64-apple-macos -o mac.o mac.s",
        "llvm-mc --filetype=obj --triple=x86_64-windows-msvc -o t.obj t.s",
        "ld.lld -shared -s -o t.so t.o",
        "ld.lld -e plain -o elf t.o",
        "lld-link /dll /noentry /export:plain /export:sum_avx2 /out:t.dll /implib:import.lib t.obj",
        "llvm-ar rcs t.a t.o t.s",
        "llvm-ar --format=darwin rcs mac.a mac.o",
        "llvm-lib /out:t.lib t.obj",
    ] {
        scratch.make(command);
    }
    scratch.write("fat", universal(&scratch, &[(3, "mac.o")]));
    Some((
        scratch,
        vec!["t.o", "mac.o", "t.obj", "t.so", "elf", "t.dll", "t.a", "mac.a", "t.lib", "fat"],
    ))
}

#[test]
fn every_format_gives_the_same_finding() {
    let Some((scratch, files)) = every_format() else { return };
    for file in files {
        let (code, report, _) = audit(&scratch, &format!("--allow sum_avx2=avx2 {file}"));
        let [error] = errors(&report)[..] else { panic!("{file}: {report}") };
        assert!(
            code == 1 && error.contains(": sum_avx2+0x4: vpaddd ymm0, ymm0, ymm16"),
            "{report}"
        );
        assert_eq!(audit(&scratch, &format!("--allow sum_avx2=avx512 {file}")).0, 0, "{file}");
    }
    let report = audit(&scratch, "t.a").1;
    assert!(report.starts_with("t.a(t.o): plain: ") && report.contains("1 member skipped"));

    scratch.make("llvm-objcopy --strip-sections elf bare");
    let (code, report, _) = audit(&scratch, "--max avx2 bare");
    assert!(code == 1 && report.contains("21 bytes of code without symbols"), "{report}");
}

#[test]
fn a_file_that_is_cut_short_exits_with_2() {
    let Some((scratch, files)) = every_format() else { return };
    for file in files {
        let bytes = fs::read(scratch.path(file)).unwrap();
        // The last few bytes can be padding.
        let lens = (0..8).map(|eighths| bytes.len() * eighths / 8).chain([8, 70]);
        for len in lens {
            scratch.write("cut", &bytes[..len]);
            let (code, report, message) = audit(&scratch, "cut");
            assert_eq!((code, &*report), (2, ""), "{len} bytes of {file}");
            assert!(message.contains("cut short") || len <= 8, "{len} bytes of {file}: {message}");
        }
    }
}

#[test]
fn a_file_that_is_not_x86_64_code_exits_with_2_and_stops_no_other() {
    let Some(scratch) = assembled(SOURCE).filter(|_| has_llvm()) else { return };
    scratch.write("ret.s", "ret\n");
    scratch.write("bitcode", b"BC\xc0\xde");
    scratch.make("llvm-mc --filetype=obj --triple=aarch64 -o arm.o ret.s");
    scratch.make("llvm-mc --filetype=obj --triple=i686 -o old.o ret.s");
    scratch.make("llvm-ar rcS mixed.a t.o arm.o");
    // The header of what `cl /GL` makes: a version, a machine, a time and a class.
    scratch.write("gl.obj", [&b"\0\0\xff\xff\x01\0\x64\x86"[..], &[0x38; 48]].concat());
    scratch.write("strange", b"\x80\x01\x02");
    scratch.make("llvm-ar rcS gl.lib t.o gl.obj");
    scratch.make("llvm-ar rcS strange.a t.o strange");
    scratch.make("llvm-ar rcST thin.a t.o");
    scratch.make("objcopy --only-keep-debug t.o debug");
    for (file, cause) in [
        ("missing", "os error"),
        (".", "os error"),
        ("t.s", "not x86-64 code"),
        ("bitcode", "LLVM bitcode"),
        ("arm.o", "its architecture is Aarch64"),
        ("old.o", "its architecture is I386"),
        ("mixed.a", "arm.o: not x86-64 code"),
        ("gl.obj", "MSVC's /GL data"),
        ("gl.lib", "gl.obj: not x86-64 code but MSVC's /GL data"),
        ("strange.a", "strange: not x86-64 code"),
        ("thin.a", "a thin archive"),
        ("debug", "only the debug information"),
    ] {
        let (code, report, message) = audit(&scratch, &format!("--max avx2 {file} t.o"));
        assert_eq!((code, errors(&report).len()), (2, 1), "{file}");
        assert!(
            message.starts_with(&format!("opmask: {file}: ")) && message.contains(cause),
            "{message}"
        );
    }
}
