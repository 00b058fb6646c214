//! `opmask encode` and `opmask verify`, as a user runs them.

use std::fs::File;
use std::process::Stdio;

use crate::support::tools::{OPMASK, Scratch, opmask};

const ROW: &str = "VMAXPD (AX), Z2, K1, Z1 // 62f1ed495f08";

fn verify(table: impl AsRef<[u8]>) -> (i32, String, String) {
    let scratch = Scratch::new();
    scratch.write("t", table);
    opmask(&scratch, &["verify", "t"])
}

fn explain(instruction: &str) -> String {
    opmask(&Scratch::new(), &["encode", "--syntax", "intel", "--explain", instruction]).1
}

#[test]
fn encode_prints_one_word_or_a_refusal() {
    let encode = |arguments: &[&str]| opmask(&Scratch::new(), &[&["encode"], arguments].concat());
    let printed = (0, "62f1ed495f08\n".to_string(), String::new());
    assert_eq!(encode(&["VMAXPD (AX), Z2, K1, Z1"]), printed);
    assert_eq!(encode(&["--syntax", "intel", "vmaxpd zmm1{k1}, zmm2, [rax]"]), printed);

    let refusal = "opmask: operand 2, `Z1`: zeroing needs a write mask, K1 to K7\n";
    assert_eq!(encode(&["VMOVDQA32.Z Z0, Z1"]), (2, String::new(), refusal.into()));
    assert!(encode(&["vmovaps zmm0, zmm1"]).2.ends_with("(it assembles with `--syntax intel`)\n"));
    assert!(encode(&["vpxor xmm0, xmm1"]).2.ends_with("(it assembles with `--syntax nasm`)\n"));
    assert!(encode(&["kmovw %k1, %eax"]).2.ends_with("(it assembles with `--syntax att`)\n"));

    let refusal = "opmask: only one instruction is allowed, on one line\n";
    for two in ["VZEROALL // one\nVZEROUPPER", "VZEROALL; VZEROUPPER"] {
        assert_eq!(encode(&[two]), (2, String::new(), refusal.into()));
    }
}

#[test]
fn explain_gives_every_field() {
    let expected = "\
6221fd9a586c8a7f
  prefix       0x62        EVEX
  EVEX.R       0           inverted: adds 8 to ModRM.reg
  EVEX.X       0           inverted: adds 8 to SIB.index
  EVEX.B       1           inverted: adds 0 to SIB.base
  EVEX.R'      0           inverted: adds 16 to ModRM.reg
  EVEX.P[3]    0           fixed
  EVEX.mmm     001         opcode map 0F
  EVEX.W       1           W1: element or register size, or part of the opcode
  EVEX.vvvv    1111        inverted: xmm0
  EVEX.P[10]   1           fixed
  EVEX.pp      01          implies 66
  EVEX.z       1           zeroing of masked-off lanes
  EVEX.L'L     00          128-bit vectors
  EVEX.b       1           broadcast one 8-byte element to 2
  EVEX.V'      1           inverted: adds 0 to vvvv
  EVEX.aaa     010         write mask k2
  opcode       0x58        vaddpd (AVX512F, AVX512VL)
  ModRM.mod    01          memory, with an 8-bit displacement
  ModRM.reg    101         xmm29
  ModRM.rm     100         a SIB byte follows
  SIB.scale    10          index times 4
  SIB.index    001         index r9
  SIB.base     010         base rdx
  disp8        0x7f        127 * 8 = 1016 bytes
";
    assert_eq!(explain("vaddpd xmm29{k2}{z}, xmm0, [rdx+r9*4+1016]{1to2}"), expected);
}

#[test]
fn explain_follows_the_context_of_a_field() {
    for (instruction, line) in [
        ("vaddps zmm0, zmm1, zmm2, {ru-sae}", "EVEX.L'L 10 round up"),
        ("vmaxps zmm0, zmm1, zmm2, {sae}", "EVEX.L'L 00 ignored under SAE"),
        ("vaddps zmm0, zmm1, zmm18", "EVEX.X 0 inverted: adds 16 to ModRM.rm"),
        ("vgatherdps zmm0{k1}, [zmm28*2]", "SIB.index 100 index zmm28"),
        ("vgatherdps zmm0{k1}, [zmm28*2]", "SIB.base 101 no base"),
        ("vmovups zmm0, [rip-4]", "ModRM.rm 101 relative to the next instruction"),
        ("vmovups zmm0, [rip-4]", "disp32 0xfffffffc -4 bytes"),
        ("vmovups xmm0, fs:[r12d]", "segment 0x64 the FS segment"),
        ("vmovups xmm0, fs:[r12d]", "SIB.base 100 base r12d"),
        ("vpslld ymm0, ymm1, 3", "ModRM.reg 110 /6: part of the opcode"),
        ("vblendvps ymm0, ymm1, ymm2, ymm9", "imm8 0x90 ymm9"),
        ("kandw k1, k2, k3", "VEX.L 1 not a vector length here"),
        ("vzeroupper", "opcode 0x77 vzeroupper (AVX)"),
    ] {
        let explanation = explain(instruction);
        let has_line = explanation.lines().any(|l| l.split_whitespace().eq(line.split(' ')));
        assert!(has_line, "no `{line}` in {explanation}");
    }
}

#[test]
fn a_failure_gives_the_place_both_encodings_and_the_field() {
    let table = "\
/* Two lines
   of comment. */
VMAXPD (AX), Z2, K1, Z1 // 62f1ed495f08
VMAXPD (AX), Z2, K1, Z1 // 62f16d4a5f09 or 62f1ed4a5f08

VMAXPD 64(AX), Z2, Z1 // 62f1ed485f4840
VMAXPD (AX), X2, X1 // 62f1ed085f08
VZEROALL // c5fc770000ff0000
VMAXPD (AX), Z2, K1, Z1 // ERROR
VMAXPD.Z (AX), Z2, Z1 // 62f1edc85f08
VMAXPD (AX), Z2, K1, Z1
VMAXPD (AX), Z2, K1, Z1 // 62f1ed495f0
VMAXPD (AX), Z2, K1, Z1 // 62f1ed495f08 or
/* VZEROALL // c5fc77
";
    let report = "\
t:4: VMAXPD (AX), Z2, K1, Z1: expected 62f16d4a5f09 or 62f1ed4a5f08, got 62f1ed495f08: EVEX.aaa is 001, expected 010
t:6: VMAXPD 64(AX), Z2, Z1: expected 62f1ed485f4840, got 62f1ed485f4801: disp8 is 0x01, expected 0x40
t:7: VMAXPD (AX), X2, X1: expected 62f1ed085f08, got c5e95f08: prefix is two-byte VEX, expected EVEX
t:8: VZEROALL: expected c5fc770000ff0000, got c5fc77: ModRM.mod is absent, expected 00; ModRM.reg is absent, expected 000; ModRM.rm is absent, expected 000; imm8 is absent, expected 0x00; 3 of the expected bytes fit no field
t:9: VMAXPD (AX), Z2, K1, Z1: expected a refusal, got 62f1ed495f08
t:10: VMAXPD.Z (AX), Z2, Z1: expected 62f1edc85f08, got a refusal: operand 3, `Z1`: zeroing needs a write mask, K1 to K7
t:11: VMAXPD (AX), Z2, K1, Z1: no expected bytes: end the row with `// HEX` or `// ERROR`
t:12: VMAXPD (AX), Z2, K1, Z1: after `//`, expected whole bytes of hex, or ERROR
t:13: VMAXPD (AX), Z2, K1, Z1: after `//`, expected whole bytes of hex, or ERROR
t:14: /*: it is never closed
1 passed, 10 failed
";
    assert_eq!(verify(table), (1, report.into(), String::new()));
}

#[test]
fn tables_as_people_save_them_read_as_clean_ones() {
    let clean = format!("{ROW} or 62f1ed495f09\nVMOVDQA32.Z Z0, Z1 // ERROR\n");
    for table in [
        clean.clone(),
        clean.trim_end().into(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n\n \t\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(", ", ",").replace(" // ", "//"),
        clean.replace('V', "\u{feff}V").replace("MO\u{feff}V", "MOV"),
        clean.to_lowercase(),
        clean.to_uppercase(),
        clean.replace("62f1ed495f08", "62 F1 ED 49 5F 08"),
        clean.replace("62f1ed495f08", "0x62f1 0xed495f08"),
        clean.replace('\n', " // a note\n"),
        clean.replace('\n', " # a note\n"),
        clean.replace(" // ", "; /* a://b */// "),
        clean.replace("ERROR", "ERROR \"mask register must be specified\""),
        format!("// Größe\n# two\n; three\n/* four */ {clean}"),
        format!("#include \"textflag.h\"\n\nTEXT ·f(SB), NOSPLIT, $0\n{clean}\tRET // c3\n"),
    ] {
        assert_eq!(verify(&table), (0, "2 passed, 0 failed\n".into(), String::new()), "{table:?}");
    }
}

#[test]
fn other_encodings_and_line_ends_give_the_same_report() {
    let clean = format!("// Größe\n{ROW}\n\n/* a\nb */\nVZEROALL // c5f877 // für alle\n");
    let report = verify(&clean);
    assert!(report.1.starts_with("t:6: VZEROALL") && report.1.ends_with("1 passed, 1 failed\n"));

    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let latin1 = clean.chars().map(|letter| letter as u8).collect();
    for table in [
        latin1,
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace('\n', "\r").into_bytes(),
    ] {
        assert_eq!(verify(table), report);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_table_is_held_only_once() {
    let scratch = Scratch::new();
    let row = [format!("{ROW} // {:2000}", "").as_bytes(), b"\xe9\r\n"].concat();
    scratch.write("t", row.repeat(50_000));
    let limited = scratch.run("sh", &["-c", r#"ulimit -v 300000 && "$0" verify t"#, OPMASK]);
    assert_eq!(String::from_utf8_lossy(&limited.stdout), "50000 passed, 0 failed\n");
}

#[test]
fn a_nasm_row_divides_just_before_its_bytes() {
    let scratch = Scratch::new();
    let table = "\
bits 64
// vpshufd xmm0, xmm1, 5 // c5f970c104
// See a://b
vpshufd xmm0, xmm1, 64//16 // c5f970c104
vpshufd xmm0, xmm1, 0x400000 // 0x100000 // c5 f9 70 c1 04 // a note // 10
vpshufd xmm0, xmm1, 4 ; see a://b // c5f970c104
vpshufd xmm0, xmm1, 4//0 // ERROR // c5f970c100
";
    scratch.write("t", table);
    assert_eq!(opmask(&scratch, &["verify", "--syntax", "nasm", "t"]).1, "4 passed, 0 failed\n");
}

#[test]
fn a_table_that_cannot_be_used_exits_with_2() {
    let scratch = Scratch::new();
    scratch.write("good", ROW);
    scratch.write("empty", "");
    scratch.write("comments", "// one\nTEXT f(SB), $0\nRET\n");
    scratch.write("binary", b"\x7fELF\x02\x01\xff");
    scratch.write("utf16", Vec::from_iter(ROW.encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.write("longest", format!("{ROW:4096}"));
    scratch.write("long", format!("{ROW}\n{ROW:4097}"));
    File::create(scratch.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();

    assert_eq!(opmask(&scratch, &["verify", "good", "longest"]).1, "2 passed, 0 failed\n");
    for (name, cause) in [
        ("missing", "os error"),
        (".", "os error"),
        ("empty", "has no rows"),
        ("comments", "has no rows"),
        ("binary", "not UTF-8 text"),
        ("utf16", "not UTF-8 text"),
        ("long", "line 2 is longer than the limit of 4096 bytes"),
        ("huge", "larger than the limit of 256 MiB"),
    ] {
        let (code, stdout, stderr) = opmask(&scratch, &["verify", "good", name]);
        assert_eq!((code, &*stdout), (2, ""), "{name}");
        assert!(
            stderr.starts_with(&format!("opmask: {name}: ")) && stderr.contains(cause),
            "{stderr}"
        );
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let scratch = Scratch::new();
    // More output than a pipe holds, so the program is still writing when the pipe closes.
    scratch.write("t", "VZEROALL // 00\n".repeat(20_000));
    let mut command = scratch.command(OPMASK, &["verify", "t"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(141), &b""[..]));
}
