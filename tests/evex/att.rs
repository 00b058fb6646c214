//! AT&T's syntax means what it does to GNU as. `every_form.rs` has objdump's text for each form.

use opmask::evex::Syntax;

use crate::support::assemblers::Assembler;
use crate::support::{assert_none, gnu_expressions};

#[test]
fn addresses_agree_with_gnu_as() {
    let Some(gnu) = Assembler::gnu_att() else { return };
    #[rustfmt::skip]
    let addresses = [
        "(%rax)", "0(%rbp)", "-0x40(%rax,%rbx,1)", "( %rax , %r9 , 4 )", "(%rax,%rbx)", "(%rax,%rbx,)",
        "(,%rbx)", "8(,%rbx,1+1)", "(4+4)(%rax)", "(64)", "0x1000", "%fs:0x28", "%gs:(%eax,%r9d,4)",
        "%ds:(%rax)", "%ds:(%rbp)", "%ss:8(%rsp)", "0xffffffff(%eax)", "4(%eip)", "-16(%RIP)",
        "4(%rax){1to16}", "(%rax) {1to16}",
    ];
    let sums = gnu_expressions().into_iter().map(|sum| format!("{sum}(%rax)"));
    let addresses = addresses.map(String::from).into_iter().chain(sums);
    let lines = Vec::from_iter(addresses.map(|address| format!("vaddps {address}, %zmm1, %zmm0")));
    assert_none(gnu.disagreements(&lines, Syntax::Att));
}

#[test]
fn suffixes_and_hints_agree_with_gnu_as() {
    let Some(gnu) = Assembler::gnu_att() else { return };
    let lines = [
        "vcvtsi2sd (%rax), %xmm1, %xmm0",
        "vcvtusi2ss (%rax), %xmm1, %xmm0",
        "vcvtsi2sdq (%rax), %xmm1, %xmm0",
        "vcvtsi2ssl %eax, {rz-sae}, %xmm1, %xmm0",
        "vcvttsd2sil %xmm0, %eax",
        "vcvtss2siq (%rax), %rax",
        "vcvtpd2psy %ymm1, %xmm0",
        "vcvtpd2psx (%rax){1to2}, %xmm0",
        "vcvtps2phxx (%rax), %xmm0",
        "vfpclasspdz $1, (%rax), %k1{%k2}",
        "{vex} vcvtneps2bf16y (%rax), %xmm1",
        "shlxq %rax, (%rbx), %rcx",
        "RORXL $-1, %EAX, %EBX",
        "vmovd %rax, %xmm0",
        "vmovaps %xmm8, %xmm0",
        "{load} vmovaps %xmm8, %xmm0",
        "{disp32} vmovaps (%rax), %zmm0 {%k1} {z}",
        "fs vmovaps (%rax), %xmm0",
        "vpshufd $(3 << 6) | 1, %xmm1, %xmm0",
    ];
    assert_none(gnu.disagreements(&lines, Syntax::Att));
}
