//! An error names the operand and the rule.

use opmask::evex::{Syntax, assemble};

use crate::support::assert_none;

/// Each row is a line, how its message starts, and a phrase from the rule.
#[track_caller]
fn assert_refused(syntax: Syntax, rows: &[(&str, &str, &str)]) {
    assert_none(rows.iter().filter_map(|(text, culprit, rule)| {
        let outcome = assemble(text, syntax).map_err(|error| error.to_string());
        let is_right = outcome.as_ref().is_err_and(|m| m.starts_with(culprit) && m.contains(rule));
        (!is_right).then(|| format!("{text}: {outcome:?}"))
    }));
}

#[test]
#[rustfmt::skip]
fn intel_instructions_that_would_fault_or_do_not_exist() {
    assert_refused(Syntax::Intel, &[
        ("vmovaps zmm0{z}, zmm1", "operand 1, `zmm0{z}`", "zeroing needs a write mask"),
        ("vmovaps [rax]{k1}{z}, zmm0", "operand 1, `[rax]{k1}{z}`", "not allowed into memory"),
        ("vcmpps k1{k2}{z}, zmm0, zmm1, 0", "operand 1", "not allowed into a mask register"),
        ("vgatherdps zmm0{k1}{z}, [rax+zmm1]", "operand 1", "only merging"),
        ("vaddps zmm0{k0}, zmm1, zmm2", "operand 1, `zmm0{k0}`", "K0 cannot be a write mask"),
        ("vaddps zmm0{rax}, zmm1, zmm2", "operand 1", "one of K1 to K7"),
        ("vmovntps [rax]{k1}, zmm0", "operand 1", "takes no write mask"),
        ("vpgatherdd zmm0, [rax+zmm1*4]", "operand 2, `[rax+zmm1*4]`", "needs a write mask"),
        ("vpscatterdd [rax+zmm1*4], zmm0", "operand 1", "needs a write mask"),
        ("vpgatherdd zmm1{k1}, [rax+zmm1*4]", "operand 2", "must be different registers"),
        ("vpgatherqd ymm17{k1}, [rax+zmm17*4]", "operand 2", "must be different registers"),
        ("vpgatherdd ymm0, [rax+ymm1*4], ymm0", "operand 3", "must be different registers"),
        ("vpgatherdd ymm0, [rax+ymm1*4], ymm1", "operand 3", "must be different registers"),
        ("vpgatherdd zmm0{k1}, [rax+rbx]", "operand 2", "expected memory with a ZMM index"),
        ("vfmulcph zmm0, zmm0, [rax]", "operand 2", "must differ from the destination"),
        ("vfmulcph zmm0, zmm1, zmm0", "operand 3", "must differ from the destination"),
        ("vpaddb zmm0, zmm1, [rax]{1to64}", "operand 3", "has no broadcast"),
        ("vaddps zmm0, zmm1, [rax]{1to8}", "operand 3", "wrong broadcast count: expected 16"),
        ("vaddps zmm0, zmm1, qword bcst [rax]", "operand 3", "element size: expected a byte count of 4"),
        ("vaddps zmm0, zmm1, zmm2{1to16}", "operand 3", "only a memory operand can be broadcast"),
        ("vaddps zmm0, zmm1, [rax], {rn-sae}", "operand 3", "not allowed with a memory operand"),
        ("vaddps ymm0, ymm1, ymm2, {rn-sae}", "operand 1, `ymm0`", "need 512-bit vectors"),
        ("vcmpps k1, xmm1, xmm2, {sae}, 0", "operand 2, `xmm1`", "need 512-bit vectors"),
        ("vaddps zmm0, zmm1, zmm2, {sae}", "`vaddps`", "takes a rounding mode"),
        ("vmaxps zmm0, zmm1, zmm2, {rn-sae}", "`vmaxps`", "no rounding mode"),
        ("vpaddd zmm0, zmm1, zmm2, {sae}", "`vpaddd`", "neither rounding nor SAE"),
        ("vaddps zmm0, ymm1, zmm2", "operand 2, `ymm1`", "mixed vector widths: expected a ZMM"),
        ("vaddps xmm0, zmm1, zmm2", "operand 1, `xmm0`", "mixed vector widths: expected a ZMM"),
        ("vpgatherdq zmm0{k1}, [rax+zmm1]", "operand 2", "widths: expected memory with a YMM index"),
        ("vaddps zmm0, zmm1, ymmword ptr [rax]", "operand 3", "expected a byte count of 64"),
        ("vcvtpd2ps xmm0, [rax]", "operand 2", "ambiguous"),
        ("vcvtpd2ps xmm0, qword bcst [rax]", "operand 2", "ambiguous"),
        ("vcvtsi2sd xmm0, xmm1, [rax]", "operand 3", "ambiguous"),
        ("vfpclassps k1, [rax], 1", "operand 2", "ambiguous"),
        ("vpand ymm0, ymm16, ymm2", "operand 2", "16 to 31 need EVEX"),
        ("{evex} vpand ymm0, ymm1, ymm2", "`vpand`", "no EVEX encoding"),
        ("vaddps zmm0, zmm1", "`vaddps`", "it takes 3"),
        ("vcmpeqps k1, zmm0", "`vcmpeqps`", "it takes 3"),
        ("vpshufd zmm0, zmm1, 256", "operand 3, `256`", "immediate is out of range"),
        ("vpshufd zmm0, zmm1, -129", "operand 3", "immediate is out of range"),
        ("vmovups zmm0, [rax+0x80000000]", "operand 2", "displacement is out of range"),
        ("vmovups zmm0, [rax-0x80000001]", "operand 2", "displacement is out of range"),
        ("vmovups zmm0, [rax+rsp*1]", "operand 2", "RSP cannot be an index"),
        ("vmovups zmm0, [rsp+rsp]", "operand 2", "RSP cannot be an index"),
        ("vmovups zmm0, [rax+rbx*3]", "operand 2", "1, 2, 4 or 8"),
        ("vmovups zmm0, [rax+rbx*257]", "operand 2", "1, 2, 4 or 8"),
        ("vmovups zmm0, [rax+ebx]", "operand 2", "of one width"),
        ("vmovups zmm0, [rip+rax]", "operand 2", "cannot have an index"),
    ]);
}

#[test]
#[rustfmt::skip]
fn intel_text_that_is_malformed() {
    assert_refused(Syntax::Intel, &[
        ("  # only a comment", "there is no instruction", ""),
        ("vmovups zmm0, [rax", "operand 2", "expected `]`"),
        ("vmovups zmm0, [rax-rbx]", "operand 2", "the sum of a base"),
        ("vmovups zmm0, [rax+rbx+rcx]", "operand 2", "the sum of a base"),
        ("vmovups zmm0, [rip+table]", "operand 2", "no symbols"),
        ("vmovups zmm0, [rax+1/0]", "operand 2", "divides by zero"),
        ("vmovups zmm0, [rax+0x10000000000000000]", "operand 2", "64 bits"),
        ("vmovups zmm32, zmm0", "operand 1, `zmm32`", "not a register"),
        ("vmovups zmm0 zmm1", "operand 1", "unexpected text"),
        ("vmovups zmm0, zmm1,", "operand 3", "expected a register"),
        ("vmovups zmm0, dword ptr zmm1", "operand 2", "only a memory operand takes a size"),
        ("vmovups zmm0, zmm1{k1}", "operand 2", "on the destination"),
        ("vmovups zmm0{k1}{k2}, zmm1", "operand 1", "given twice"),
        ("vmovups zmm0{q}, zmm1", "operand 1", "braces hold"),
        ("vmovups zmm0, [rax+1_0]", "operand 2", "not a number"),
        ("vmovups zmm0, [eax+riz]", "operand 2", "of one width"),
        ("vmovd xmm16, rax", "operand 1", "16 to 31 need EVEX"),
        ("vpgatherqd ymm0{k1}, zmmword ptr [rax+zmm1]", "operand 2", "a byte count of 4"),
        ("vpaddw ymm0, ymm1", "`vpaddw`", "it takes 3"),
        ("vmovups zmm0, zmm4+3", "operand 2", "range is not allowed"),
        ("vaddps zmm0, zmm1, zmm2{rn-sae}, {rz-sae}", "operand 4", "given twice"),
        ("{disp16} vmovups zmm0, [rax]", "`disp16`", "expected {vex}"),
        ("vadpps zmm0, zmm1, zmm2", "`vadpps`", "the nearest is `vaddps`"),
        ("vpternlgod zmm0, zmm1, zmm2, 1", "`vpternlgod`", "the nearest is `vpternlogd`"),
        ("vcmpneq_opps k1, zmm1, zmm2", "`vcmpneq_opps`", "the nearest is `vcmpneq_oqps`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn go_counts_operands_in_its_own_order() {
    assert_refused(Syntax::Go, &[
        ("VMOVDQA32.Z Z0, Z1", "operand 2, `Z1`", "zeroing needs a write mask"),
        ("VMOVAPS.Z Z0, K1, (AX)", "operand 3, `(AX)`", "not allowed into memory"),
        ("VCMPPS.Z $0, Z0, Z1, K1, K2", "operand 5, `K2`", "not allowed into a mask register"),
        ("VADDPS Z0, Z1, K0, Z2", "operand 3, `K0`", "K0 cannot be a write mask"),
        ("VPGATHERDD (AX)(Z1*4), Z0", "operand 1", "needs a write mask"),
        ("VPGATHERDD (AX)(Z1*4), K1, Z1", "operand 1", "must be different registers"),
        ("VPADDB.BCST (AX), Z1, Z2", "operand 1", "has no broadcast"),
        ("VADDPS.BCST Z0, Z1, Z2", "`VADDPS.BCST`", "only a memory operand can be broadcast"),
        ("VMAXPD.SAE (AX), Z2, K1, Z1", "operand 1", "not allowed with a memory operand"),
        ("VADDPS.RN_SAE Y0, Y1, Y2", "operand 3", "need 512-bit vectors"),
        ("VADDPS Y0, Z1, Z2", "operand 1, `Y0`", "mixed vector widths"),
        ("VPSHUFD $256, Z0, Z1", "operand 1, `$256`", "immediate is out of range"),
        ("VMOVUPS 2147483648(AX), Z0", "operand 1", "displacement is out of range"),
        ("VMOVUPS (AX)(SP*1), Z0", "operand 1", "RSP cannot be an index"),
        ("VMOVUPS (AX*2)(BX), Z0", "operand 1", "the sum of a base"),
        ("VMOVUPS table(SB), Z0", "operand 1", "no symbols"),
        ("KMOVQ mask+24(FP), K1", "operand 1, `mask+24(FP)`", "depends on the function's frame"),
        ("VMOVUPS Z0, spill-64(SP)", "operand 2", "depends on the function's frame"),
        ("VMOVUPS 1__0(AX), Z0", "operand 1", "not a number"),
        ("VMOVUPS 10_(AX), Z0", "operand 1", "not a number"),
        ("VADDPS.Z.BCST (AX), Z1, K1, Z2", "`VADDPS.Z.BCST`", "and then Z"),
        ("VADDPS.BCST.SAE (AX), Z1, Z2", "`VADDPS.BCST.SAE`", "one of BCST"),
        ("V4FMADDPS (AX), [Z0-Z2], Z9", "operand 2", "four consecutive registers"),
        ("V4FMADDPS (AX), [Z0-X3], Z9", "operand 2", "four consecutive registers"),
        ("V4FMADDPS (AX), Z0, Z9", "operand 2", "expected a range"),
        ("VADDPS (AX), [Z0-Z3], Z9", "operand 2", "range is not allowed"),
        ("VADDPS Z0, Z1, Z2, Z3, Z4, Z5", "operand 6", "too many operands"),
        ("VCVTSI2SD AX, X1, X2", "`VCVTSI2SD`", "the nearest is `VCVTSI2SDL`"),
        ("VADDPDX X0, X1, X2", "`VADDPDX`", "the nearest is `VADDPD`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn att_counts_operands_in_its_own_order() {
    assert_refused(Syntax::Att, &[
        ("vmovaps %zmm0, (%rax,%rbx,2){%k1}{z}", "operand 2, `(%rax,%rbx,2){%k1}{z}`", "not allowed into memory"),
        ("vaddps %ymm0, %zmm1, %zmm2", "operand 1, `%ymm0`", "mixed vector widths"),
        ("vaddps %zmm0{%k1}, %zmm1, %zmm2", "operand 1", "on the destination"),
        ("vaddps %zmm0, %zmm1, %zmm2{k1}", "operand 3", "expected `%`"),
        ("vaddps zmm0, zmm1, zmm2", "operand 3", "not a register"),
        ("vmovups .LC0(%rip), %xmm0", "operand 1", "no symbols"),
        ("vmovups (%rax,%rsp), %xmm0", "operand 1", "RSP cannot be an index"),
        ("vpshufd $10h, %xmm0, %xmm1", "operand 1", "not a number"),
        ("vcvtpd2ps (%rax), %xmm0", "operand 1", "ambiguous"),
        ("vcvtpd2psx %ymm0, %xmm0", "operand 1", "expected an XMM register or memory"),
        ("shlxl %rax, %rbx, %rcx", "operand 3", "expected a 32-bit register"),
        ("vaddpsx %xmm0, %xmm1, %xmm2", "`vaddpsx`", "the nearest is `vaddps`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn nasm_blames_what_was_written() {
    assert_refused(Syntax::Nasm, &[
        ("vpaddw ymm0, xmm1", "operand 2, `xmm1`", "mixed vector widths"),
        ("vpaddw zmm0{z}, zmm1", "operand 1", "zeroing needs a write mask"),
        ("vfmadd231ps ymm0, ymm1", "`vfmadd231ps`", "it takes 3"),
        ("vpbroadcastd zmm0, ax", "operand 2, `ax`", "no register of that size"),
        ("vmovups xmm0, [rel table]", "operand 2", "no symbols"),
        ("vmovups xmm0, [rax+1<<2]", "operand 2", "the sum of a base"),
        ("vpshufd xmm0, xmm1, 1 << 64", "operand 3", "out of range"),
        (&format!("vpshufd xmm0, xmm1, {}1", "(".repeat(4000)), "operand 3", "nested deeper"),
    ]);
}

#[test]
fn a_second_instruction_is_never_dropped() {
    for (syntax, between) in [
        (Syntax::Go, &[" // a\n", " // a\r", "; ", " /* a */\n", "\n"][..]),
        (Syntax::Intel, &[" // a\n", " # a\r\n", " ; a\n", "\n"]),
        (Syntax::Nasm, &[" ; a\n", "\n"]),
        (Syntax::Att, &[" # a\n", "; ", "\n"]),
    ] {
        for between in between {
            assert_refused(
                syntax,
                &[(&format!("vzeroall{between}vzeroupper"), "only one instruction", "")],
            );
        }
    }
    assert_refused(Syntax::Go, &[("VZEROALL /* a", "a comment", "never closed")]);
}

#[test]
fn an_instruction_of_another_kind_is_not_taken_for_a_slip() {
    let message = |text| assemble(text, Syntax::Intel).unwrap_err().to_string();
    for name in ["ret", "mov", "vmcall"] {
        assert_eq!(
            message(name),
            format!("`{name}`: unknown mnemonic: only VEX and EVEX instructions are covered")
        );
    }
    assert!(message("addps xmm0, xmm1").ends_with("are covered; the nearest is `vaddps`"));
}

#[test]
fn text_past_a_limit() {
    let padded = |len: usize| format!("{:len$}", "vzeroall");
    let nested =
        |depth: usize| format!("VPSHUFD ${}1{}, X0, X1", "(".repeat(depth), ")".repeat(depth));
    assert!(
        assemble(&padded(4096), Syntax::Go).is_ok() && assemble(&nested(32), Syntax::Go).is_ok()
    );
    assert_refused(
        Syntax::Go,
        &[
            (&padded(4097), "`vzeroall ", "...`: longer than the limit of 4096 bytes"),
            (&nested(33), "operand 1", "nested deeper than the limit of 32"),
            (&format!("VPSHUFD ${}1, X0, X1", "-".repeat(4000)), "operand 1", "nested deeper"),
        ],
    );
}
