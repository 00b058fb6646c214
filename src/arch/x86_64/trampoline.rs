//! Calls a routine, and checks that it kept the calling convention and did not fault.

use core::arch::asm;
use core::arch::x86_64::__cpuid_count;
use core::cell::Cell;
use core::mem::{MaybeUninit, offset_of};
use core::ptr;
use std::sync::LazyLock;
use std::{boxed::Box, format, string::String};

type Register = MaybeUninit<*const ()>;
type Entry =
    unsafe extern "sysv64" fn(Register, Register, Register, Register, Register, Register) -> u64;

const CALLEE_SAVED: [&str; 6] = ["rbx", "rbp", "r12", "r13", "r14", "r15"];
const SENTINEL: u64 = 0x5e17_71e1_a5c3_9600;
const CANARY_WORDS: usize = 8;
const DIRECTION_FLAG: u64 = 1 << 10;
/// The rest of MXCSR is exception flags, which any float arithmetic may set.
const MXCSR_CONTROL: u32 = !0x3f;

/// What the trampoline loads before the call, and stores after it.
#[repr(C)]
struct Frame {
    entry: Entry,
    args: [Register; 6],
    callee_saved: [u64; 6],
    canary: [u64; CANARY_WORDS],
    flags: u64,
    mxcsr_before: u32,
    mxcsr_after: u32,
    /// Where the signal handler resumes, and the signal that it caught.
    resume_rsp: u64,
    resume_rip: u64,
    signal: i32,
}

std::thread_local! {
    static ACTIVE: Cell<*mut Frame> = const { Cell::new(ptr::null_mut()) };
}

/// Returns the routine's result, or unwinds with a `String` that says what it did wrong.
///
/// # Safety
///
/// As for calling `entry` directly.
pub unsafe fn call(name: &'static str, entry: Entry, args: [Register; 6]) -> u64 {
    #[cfg(unix)]
    signals::catch();

    let mut frame = Frame {
        entry,
        args,
        callee_saved: core::array::from_fn(|i| SENTINEL + i as u64),
        canary: [!SENTINEL; CANARY_WORDS],
        flags: 0,
        mxcsr_before: 0,
        mxcsr_after: 0,
        resume_rsp: 0,
        resume_rip: 0,
        signal: 0,
    };
    let frame_address = &raw mut frame;
    ACTIVE.set(frame_address);
    let upper_state = UpperState::cleared();
    // SAFETY: the frame is ours, and the caller vouches for the routine.
    let result = unsafe { bounce(frame_address) };
    let left_dirty = upper_state.is_some_and(UpperState::is_dirty);
    ACTIVE.set(ptr::null_mut());

    match frame.violation().or(left_dirty.then(|| "returned without vzeroupper".into())) {
        // Unlike `panic!`, this prints nothing.
        Some(violation) => std::panic::resume_unwind(Box::new(format!("{name} {violation}"))),
        None => result,
    }
}

impl Frame {
    fn violation(&self) -> Option<String> {
        #[cfg(unix)]
        if self.signal != 0 {
            return Some(format!("raised {}", signals::name(self.signal)));
        }
        if let Some(i) = (0..6).find(|&i| self.callee_saved[i] != SENTINEL + i as u64) {
            Some(format!("clobbered {}", CALLEE_SAVED[i]))
        } else if self.canary != [!SENTINEL; CANARY_WORDS] {
            Some("wrote to its caller's stack".into())
        } else if (self.mxcsr_before ^ self.mxcsr_after) & MXCSR_CONTROL != 0 {
            Some("changed MXCSR".into())
        } else if self.flags & DIRECTION_FLAG != 0 {
            Some("left the direction flag set".into())
        } else {
            None
        }
    }
}

/// # Safety
///
/// `frame` must be valid, and its routine safe to call with its arguments.
unsafe fn bounce(frame: *mut Frame) -> u64 {
    let result;
    // SAFETY: whatever the routine did to them, the block restores rbx, rbp, rsp, MXCSR and the
    // direction flag, and it declares every other register clobbered.
    unsafe {
        asm!(
            "push rbx",
            "push rbp",
            "push rax", // the frame, twice to keep the stack aligned
            "push rax",
            ".irp i, 7, 6, 5, 4, 3, 2, 1, 0",
            "push qword ptr [rax + {canary} + 8 * \\i]",
            ".endr",
            // A routine must not find a zero, or its own constants from the last call.
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
            "movups xmm\\i, [rax + {canary}]",
            ".endr",
            "stmxcsr [rax + {mxcsr_before}]",
            "mov [rax + {resume_rsp}], rsp",
            "lea rcx, [rip + 2f]",
            "mov [rax + {resume_rip}], rcx",
            "mov rbx, [rax + {callee_saved}]",
            "mov rbp, [rax + {callee_saved} + 8]",
            ".irp i, 2, 3, 4, 5",
            "mov r1\\i, [rax + {callee_saved} + 8 * \\i]",
            ".endr",
            "mov rdi, [rax + {args}]",
            "mov rsi, [rax + {args} + 8]",
            "mov rdx, [rax + {args} + 16]",
            "mov rcx, [rax + {args} + 24]",
            "mov r8, [rax + {args} + 32]",
            "mov r9, [rax + {args} + 40]",
            "call [rax + {entry}]",
            "2:",
            "mov rcx, [rsp + 8 * {canary_words}]",
            "pushfq",
            "pop qword ptr [rcx + {flags}]",
            "cld",
            "stmxcsr [rcx + {mxcsr_after}]",
            "ldmxcsr [rcx + {mxcsr_before}]",
            "mov [rcx + {callee_saved}], rbx",
            "mov [rcx + {callee_saved} + 8], rbp",
            ".irp i, 2, 3, 4, 5",
            "mov [rcx + {callee_saved} + 8 * \\i], r1\\i",
            ".endr",
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7",
            "pop qword ptr [rcx + {canary} + 8 * \\i]",
            ".endr",
            "add rsp, 16",
            "pop rbp",
            "pop rbx",
            entry = const offset_of!(Frame, entry),
            args = const offset_of!(Frame, args),
            callee_saved = const offset_of!(Frame, callee_saved),
            canary = const offset_of!(Frame, canary),
            canary_words = const CANARY_WORDS,
            flags = const offset_of!(Frame, flags),
            mxcsr_before = const offset_of!(Frame, mxcsr_before),
            mxcsr_after = const offset_of!(Frame, mxcsr_after),
            resume_rsp = const offset_of!(Frame, resume_rsp),
            resume_rip = const offset_of!(Frame, resume_rip),
            inout("rax") frame => result,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
            clobber_abi("sysv64"),
        );
    }
    result
}

/// Proof that this CPU reports whether the upper halves of vector registers 0 to 15 are in use.
#[derive(Clone, Copy)]
pub struct UpperState(());

impl UpperState {
    /// Clears the upper halves, if the CPU can tell afterwards whether they stayed clear.
    pub fn cleared() -> Option<Self> {
        static RELIABLE: LazyLock<bool> = LazyLock::new(|| {
            #[allow(unused_unsafe, reason = "CPUID is safe only in newer Rust")]
            // SAFETY: every x86-64 CPU has CPUID, and those with AVX have this leaf.
            let has_xinuse = || unsafe { __cpuid_count(0xd, 1) }.eax & 1 << 2 != 0;
            if !(std::is_x86_feature_detected!("avx") && has_xinuse()) {
                return false;
            }
            // A CPU may call any state "in use", and an emulator may not track it: try both ways.
            let state = UpperState(());
            // SAFETY: AVX is there, and the register is declared.
            unsafe { asm!("vcmptrueps ymm0, ymm0, ymm0", out("xmm0") _) };
            let sees_dirty = state.is_dirty();
            state.clear();
            sees_dirty && !state.is_dirty()
        });
        RELIABLE.then_some(Self(())).inspect(|state| state.clear())
    }

    fn clear(self) {
        // SAFETY: `self` proves AVX, and the vector registers are declared clobbered.
        unsafe { asm!("vzeroupper", clobber_abi("sysv64")) };
    }

    fn is_dirty(self) -> bool {
        const YMM_AND_ZMM_UPPER_HALVES: u32 = 1 << 2 | 1 << 6;
        let in_use: u32;
        // SAFETY: `self` proves that XGETBV takes ECX = 1.
        unsafe { asm!("xgetbv", in("ecx") 1, out("eax") in_use, out("edx") _) };
        in_use & YMM_AND_ZMM_UPPER_HALVES != 0
    }
}

#[cfg(unix)]
mod signals {
    use core::arch::asm;
    use core::{mem, ptr};
    use std::sync::Once;

    use super::ACTIVE;

    const FAULTS: [(i32, &str); 4] = [
        (libc::SIGSEGV, "SIGSEGV: it touched memory outside its buffers"),
        (libc::SIGBUS, "SIGBUS: it touched memory outside its buffers"),
        (libc::SIGILL, "SIGILL: this CPU lacks one of its instructions"),
        (libc::SIGFPE, "SIGFPE"),
    ];

    pub fn name(signal: i32) -> &'static str {
        FAULTS.iter().find(|fault| fault.0 == signal).map_or("a signal", |fault| fault.1)
    }

    pub fn catch() {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| {
            for (signal, _) in FAULTS {
                // SAFETY: all zeros is a valid `sigaction`, and the handler is signal-safe.
                unsafe {
                    let mut action: libc::sigaction = mem::zeroed();
                    action.sa_sigaction = abandon_routine as extern "C" fn(i32) as usize;
                    // The handler does not return, so the signal must not be blocked inside it.
                    action.sa_flags = libc::SA_NODEFER | libc::SA_ONSTACK;
                    libc::sigaction(signal, &action, ptr::null_mut());
                }
            }
        });
    }

    extern "C" fn abandon_routine(signal: i32) {
        let frame = ACTIVE.get();
        if frame.is_null() {
            // SAFETY: signal-safe. The fault is not a routine's, so let it recur and be fatal.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
            return;
        }
        // SAFETY: `bounce` is live on this thread, and only assembly frames lie between it and us.
        unsafe {
            (*frame).signal = signal;
            let (rsp, rip) = ((*frame).resume_rsp, (*frame).resume_rip);
            asm!("mov rsp, {}", "jmp {}", in(reg) rsp, in(reg) rip, options(noreturn));
        }
    }
}
