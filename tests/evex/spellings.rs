//! Each way to write a number or an address means what it does to the assembler that defines it.

use opmask::evex::{Syntax, assemble};

use crate::support::assemblers::Assembler;
use crate::support::{assert_none, gnu_expressions};

#[test]
fn intel_addresses_agree_with_gnu_as() {
    let Some(gnu) = Assembler::gnu() else { return };
    #[rustfmt::skip]
    let addresses = [
        "[rax+rbx*1-0x40]", "[ rax + 4 * rbx ]", "[8*rbx+rax]", "[64+rax]", "[-64+rax]", "[rax+-64]",
        "[rax+rsp]", "[rax+r12]", "[rbp+rax]", "[rax*2]", "[rax+rbx*(1+1)]", "[rax-8+rbx-8]",
        "64[rax]", "-64[rax][rbx*2]", "[rax][64]", "[0x1000]", "ds:0x1000", "fs:0x28", "gs:[rax]",
        "ds:[rax]", "ds:[rbp]", "ds:[r13]", "ss:[rsp]", "ss:[rax]", "es:[rdi]", "cs:[rax]",
        "fs:[eax+r9d*4]", "[eax+0xffffffff]", "[eip+4]", "[rip]", "[rip+0xfffffffffffffff0]",
        "[rax+0x7fffffff]", "[rax-0x80000000]", "ZmmWord Ptr [RAX]", "dword bcst [rax+4]",
    ];
    let sums =
        gnu_expressions().into_iter().flat_map(|e| [format!("[rax+{e}]"), format!("[rax-{e}]")]);
    let addresses = addresses.map(String::from).into_iter().chain(sums);
    let lines: Vec<String> =
        addresses.map(|address| format!("vaddps zmm0, zmm1, {address}")).collect();
    assert_none(gnu.disagreements(&lines, Syntax::Intel));
}

#[test]
fn go_addresses_agree_with_go() {
    let Some(go) = Assembler::go() else { return };
    let addresses = [
        "(AX)",
        "64",
        "(AX*2)",
        "64(R13*8)",
        "-64(SP)(BP*1)",
        "( AX ) ( BX * 4 )",
        "(g)",
        "8(AX)(g*2)",
        "1_024(AX)",
        "0x_4_0(AX)",
        "0b1_1(AX)",
        "0_17(AX)",
        "8(AX /* a, b */)",
    ];
    // Go's assembler takes nothing but a sum after a left shift.
    let is_go = |sum: &String| !sum.contains("<<5") || sum.contains(['+', '-', '|', '^']);
    let sums = gnu_expressions().into_iter().filter(is_go).map(|sum| format!("{sum}(AX)"));
    let addresses = addresses.map(String::from).into_iter().chain(sums);
    let lines: Vec<String> = addresses.map(|address| format!("VADDPS {address}, Z1, Z0")).collect();
    assert_none(go.disagreements(&lines, Syntax::Go));
}

#[test]
fn nasm_only_spellings_agree_with_nasm() {
    let Some(nasm) = Assembler::nasm() else { return };
    let lines = [
        "vaddps zmm0, zmm1, [rax+40h] ; a comment",
        "vaddps zmm0, zmm1, [rax+0B0h]",
        "vaddps zmm0, zmm1, [rax+0o100]",
        "vaddps zmm0, zmm1, [fs:rax]",
        "vaddps zmm0, zmm1, [abs 0x1000]",
        "vaddps zmm0 {k1} {z}, zmm1, dword [rax] {1to16}",
        "vpshufd zmm0, zmm1, byte 0x1b",
        "v4fmaddps zmm0, zmm4+3, [rax]",
        "vpcmpgeub k1, zmm0, zmm1",
        "vpcmpgtuq k1, zmm0, zmm1",
        "vpcmpngtd k1, zmm0, zmm1",
    ];
    assert_none(nasm.disagreements(&lines, Syntax::Intel));
}

#[test]
fn long_compare_predicates_agree_with_gnu_as() {
    let Some(gnu) = Assembler::gnu() else { return };
    // objdump prints the short names of these, so nothing else reaches them.
    let predicates = "eq_oq lt_os le_os unord_q neq_uq nlt_us nle_us ord_q nge_us ngt_us false_oq \
                      ge_os gt_os true_uq";
    let lines: Vec<_> =
        predicates.split(' ').map(|p| format!("vcmp{p}pd k1, zmm0, zmm1")).collect();
    assert_none(gnu.disagreements(&lines, Syntax::Intel));
}

#[test]
fn go_text_reaches_rip_as_its_disassembler_writes_it() {
    let intel = assemble("vmovups zmm0, [rip+64]", Syntax::Intel).unwrap();
    assert_eq!(assemble("VMOVUPS 0x40(IP), Z0", Syntax::Go), Ok(intel));
}

#[test]
fn later_intel_spellings_agree_with_gnu_as() {
    let Some(gnu) = Assembler::gnu() else { return };
    let lines = [
        "vmovd xmm3, rdx",
        "vmovd r12, xmm0",
        "{disp8} vpor ymm0, ymm1, [rbx]",
        "{disp8} vpord zmm0, zmm1, [rbx+1]",
        "{disp8} vpor ymm0, ymm1, [rip+1]",
        "{disp32} vpord zmm0, zmm1, [rbx+rcx]",
        "{disp32} {disp8} vpor ymm0, ymm1, [rbx]",
        "{disp32} vpor ymm0, ymm1, [rcx*8]",
        "gs vpor ymm0, ymm1, [ebx]",
        "/* a */ vpor ymm0, /* b; # c */ ymm1, /* d, e */ ymm2 # f",
    ];
    assert_none(gnu.disagreements(&lines, Syntax::Intel));
}

#[test]
fn the_zero_index_asks_for_a_sib_byte() {
    for (intel, att, bytes) in [
        ("[rcx+riz]", "(%rcx,%riz)", "c5f8100421"),
        ("[riz+rcx]", "(%rcx,%riz,1)", "c5f8100421"),
        ("[r13+8*riz]", "(%r13,%riz,8)", "c4c1781044e500"),
        ("[rsp+riz*2]", "(%rsp,%riz,2)", "c5f8100464"),
        ("[eiz*1+16]", "16(,%eiz,1)", "67c5f810042510000000"),
    ] {
        assert_eq!(
            assemble(&format!("vmovups xmm0, {intel}"), Syntax::Intel).unwrap().to_string(),
            bytes
        );
        assert_eq!(
            assemble(&format!("vmovups {att}, %xmm0"), Syntax::Att).unwrap().to_string(),
            bytes
        );
    }
}

#[test]
fn an_instruction_may_end_as_a_line_of_source_does() {
    for (syntax, endings) in [
        (
            Syntax::Go,
            &[";", "; \\", " \\", "; // a", " /* a */ ;", " // a\n", " // a\r\n// b\n"][..],
        ),
        (Syntax::Att, &[";", " # a; b", " // a", " /* a\nb */"]),
        (Syntax::Intel, &[" ; a\n\n", " # a\n; b"]),
        (Syntax::Nasm, &[" ; a /* b", ";\r\n"]),
    ] {
        for ending in endings {
            assert_eq!(
                assemble(&format!("vzeroall{ending}"), syntax),
                assemble("vzeroall", syntax)
            );
        }
    }
}

#[test]
fn each_syntax_reads_the_same_text_in_its_own_way() {
    for (text, gnu, nasm) in [("033", 27, 33), ("1+2<<2", 9, 12), ("8//2", 8, 4), ("6&3+1", 3, 4)] {
        let immediate = |syntax| {
            assemble(&format!("vpshufd xmm0, xmm1, {text}"), syntax).unwrap().as_bytes()[4]
        };
        assert_eq!((immediate(Syntax::Intel), immediate(Syntax::Nasm)), (gnu, nasm), "{text}");
    }
}
