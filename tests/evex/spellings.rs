//! Each way to write a number or an address means what it does to the assembler that defines it.

use opmask::evex::{Syntax, assemble};

use crate::support::assemblers::Assembler;
use crate::support::assert_none;

/// Every pair of operators, which shows their precedence.
fn expressions() -> Vec<String> {
    const OPERATORS: [&str; 10] = ["+", "-", "|", "^", "&", "*", "/", "%", "<<", ">>"];
    let pairs = OPERATORS.iter().flat_map(|a| OPERATORS.map(|b| format!("1237{a}5{b}2")));
    let others = ["010", "0x1F", "0X1f", "0b101", "-(3+4)*2", "~5", "+7", "2*-3", "- -4", "((9))"];
    pairs.chain(others.map(String::from)).collect()
}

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
    let sums = expressions().into_iter().flat_map(|e| [format!("[rax+{e}]"), format!("[rax-{e}]")]);
    let addresses = addresses.map(String::from).into_iter().chain(sums);
    let lines: Vec<String> =
        addresses.map(|address| format!("vaddps zmm0, zmm1, {address}")).collect();
    assert_none(gnu.disagreements(&lines, Syntax::Intel));
}

#[test]
fn go_addresses_agree_with_go() {
    let Some(go) = Assembler::go() else { return };
    let addresses = ["(AX)", "64", "(AX*2)", "64(R13*8)", "-64(SP)(BP*1)", "( AX ) ( BX * 4 )"];
    // Go's assembler takes nothing but a sum after a left shift.
    let is_go = |sum: &String| !sum.contains("<<5") || sum.contains(['+', '-', '|', '^']);
    let sums = expressions().into_iter().filter(is_go).map(|sum| format!("{sum}(AX)"));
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
