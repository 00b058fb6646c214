//! Deliberately broken routines, which the checker must catch and name.

#![allow(unsafe_code)]

use core::arch::global_asm;
use core::marker::PhantomData;
use std::string::{String, ToString};

use crate::Kernels;
use crate::arch::routine::{Entry, Register as R, Routine};
use crate::check::{Case, Checker, Family, host};

/// Defines a routine `(out, len: u32)` that should zero `len` bytes, with `$before` and `$after`
/// around the code that does. Evaluates to the checker's complaint about it.
macro_rules! verdict {
    ($name:ident, $before:literal, $after:literal) => {{
        mod $name {
            super::global_asm!(
                concat!(".globl ", stringify!($name), ", _", stringify!($name)),
                concat!(stringify!($name), ": _", stringify!($name), ":"),
                "mov r8, rdi; mov ecx, esi; xor eax, eax",
                $before,
                "rep stosb",
                $after,
                "ret",
            );
        }
        unsafe extern "sysv64" {
            fn $name(_: R, _: R, _: R, _: R, _: R, _: R) -> u64;
        }
        check(stringify!($name), $name)
    }};
}

fn check(name: &'static str, entry: Entry) -> Option<String> {
    let routine = Routine::<(*mut u8, u32)> { entry, name, args: PhantomData };
    let case = Case::new(name.into(), Family::Array, move |trial| {
        // The checker's first call stands for the reference, and any CPU makes a second.
        let calls = core::cell::Cell::new(0);
        trial.run_into(trial.output::<u8>(trial.len), &|kernels, out| {
            if calls.replace(1) == 0 && Kernels::available().count() > 1 {
                return out.fill(0);
            }
            // SAFETY: none, on purpose. The faults are ones that the trampoline contains.
            unsafe { routine.call(kernels.set, (out.as_mut_ptr(), out.len() as u32)) };
        });
    });
    Checker::default().quick(&case, 1).err().map(|failure| failure.to_string())
}

#[track_caller]
fn assert_caught(verdict: Option<String>, complaint: &str) {
    let verdict = verdict.expect("the checker missed the fault");
    assert!(verdict.contains(complaint), "{verdict}");
}

#[test]
fn a_sound_routine_passes() {
    assert_eq!(verdict!(sound, "", ""), None);
}

#[test]
fn wrong_elements() {
    if Kernels::available().count() > 1 {
        let wrong = verdict!(wrong, "", "cmp esi, 40; jb 2f; mov byte ptr [r8 + 37], 9; 2:");
        assert_caught(wrong, "element 37 is 9, expected 0");
        assert_caught(verdict!(short_tail, "and ecx, -8", ""), "expected 0");
    }
}

#[test]
fn accesses_outside_a_buffer() {
    assert_caught(verdict!(reads_after, "", "mov al, [rdi]"), "reads_after raised SIG");
    assert_caught(verdict!(reads_before, "", "mov al, [r8 - 1]"), "reads_before raised SIG");
    // This one stays within the buffer's last page, where only the margin shows it.
    let rounds_up = verdict!(rounds_up, "", "test edi, 15; jz 2f; stosb; 2:");
    assert_caught(rounds_up, "wrote outside its output");
}

#[test]
fn garbage_above_a_narrow_argument() {
    assert_caught(verdict!(trusts_upper_half, "mov rcx, rsi", ""), "raised SIG");
}

#[test]
fn illegal_instructions() {
    assert_caught(verdict!(illegal, "ud2", ""), "illegal raised SIGILL");
}

#[test]
fn clobbered_registers() {
    assert_caught(verdict!(loses_rbx, "", "inc rbx"), "clobbered rbx");
    assert_caught(verdict!(loses_rbp, "", "mov ebp, ebp"), "clobbered rbp");
    assert_caught(verdict!(loses_r12, "", "xchg r12, r13"), "clobbered r12");
    assert_caught(verdict!(loses_r13, "", "inc r13"), "clobbered r13");
    assert_caught(verdict!(loses_r14, "", "inc r14"), "clobbered r14");
    assert_caught(verdict!(loses_r15, "", "inc r15"), "clobbered r15");
}

#[test]
fn a_smashed_stack() {
    assert_caught(
        verdict!(smashes_near, "", "mov [rsp + 8], al; not byte ptr [rsp + 9]"),
        "caller's stack",
    );
    assert_caught(verdict!(smashes_far, "", "not byte ptr [rsp + 71]"), "caller's stack");
}

#[test]
fn changed_control_state() {
    let flushes = verdict!(flushes, "", "push 0x9f80; ldmxcsr [rsp]; pop rax");
    assert_caught(flushes, "changed MXCSR");
    assert_caught(verdict!(backwards, "", "std"), "direction flag");
}

#[test]
fn a_missing_vzeroupper() {
    if host::sees_upper_state() == Some(false) {
        let note = b"skipped a_missing_vzeroupper: this CPU does not report upper state\n";
        return std::io::Write::write_all(&mut std::io::stderr(), note).unwrap();
    }
    assert_caught(verdict!(dirty, "", "vcmptrueps ymm3, ymm3, ymm3"), "without vzeroupper");
    assert_eq!(verdict!(clean, "", "vcmptrueps ymm3, ymm3, ymm3; vzeroupper"), None);
}
