//! Declaring an assembly routine, and the one place that calls them.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr;

use super::set::Set;
use super::watch;

/// An argument register. Those that a routine does not take stay unset, which costs nothing.
pub type Register = MaybeUninit<*const ()>;

/// The signature that all routines share. Those without a result leave garbage in it.
#[cfg(target_arch = "x86_64")]
pub type Entry =
    unsafe extern "sysv64" fn(Register, Register, Register, Register, Register, Register) -> u64;
#[cfg(not(target_arch = "x86_64"))]
pub type Entry =
    unsafe extern "C" fn(Register, Register, Register, Register, Register, Register) -> u64;

/// An assembly routine that takes the tuple `Args`.
#[derive(Clone, Copy)]
pub struct Routine<Args> {
    pub entry: Entry,
    pub name: &'static str,
    pub args: PhantomData<fn(Args)>,
}

/// Declares the routine whose symbol, after the version prefix, is the given pieces joined.
macro_rules! routine {
    ($($piece:expr),+) => {{
        use $crate::arch::routine::{Register as R, Routine};
        #[cfg(target_arch = "x86_64")]
        unsafe extern "sysv64" {
            #[link_name = concat!(env!("OPMASK_SYMBOL_PREFIX"), $($piece),+)]
            fn entry(_: R, _: R, _: R, _: R, _: R, _: R) -> u64;
        }
        #[cfg(not(target_arch = "x86_64"))]
        unsafe extern "C" {
            #[link_name = concat!(env!("OPMASK_SYMBOL_PREFIX"), $($piece),+)]
            fn entry(_: R, _: R, _: R, _: R, _: R, _: R) -> u64;
        }
        Routine { entry, name: concat!($($piece),+), args: core::marker::PhantomData }
    }};
}
pub(super) use routine;

impl<Args: Arguments> Routine<Args> {
    /// # Safety
    ///
    /// `set` must have the routine's level, and `args` must meet the contract in its header.
    #[inline(always)]
    pub unsafe fn call(&self, set: Set, args: Args) -> u64 {
        /// For the upper half of narrow arguments, which routines must ignore.
        const GARBAGE: u64 = 0xdead_c0de;

        if set.is_watched() {
            let [a, b, c, d, e, f] = args.registers(GARBAGE);
            // SAFETY: the caller's promise.
            return unsafe { call_watched(a, b, c, d, e, f, self.entry, self.name) };
        }
        let [a, b, c, d, e, f] = args.registers(0);
        // SAFETY: the caller's promise.
        unsafe { enter(self.entry, [a, b, c, d, e, f]) }
    }
}

/// # Safety
///
/// As for calling `entry` directly.
#[inline(always)]
unsafe fn enter(entry: Entry, registers: [Register; 6]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if cfg!(windows) {
        // SAFETY: the caller's promise.
        return unsafe { enter_unguarded(entry, registers) };
    }
    let [a, b, c, d, e, f] = registers;
    // SAFETY: the caller's promise.
    unsafe { entry(a, b, c, d, e, f) }
}

/// A call that the compiler does not see. Control Flow Guard takes the target of an indirect call in
/// rax, but for `sysv64` LLVM leaves it on the stack, and the guard jumps to whatever rax holds.
///
/// # Safety
///
/// As for calling `entry` directly.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn enter_unguarded(entry: Entry, [a, b, c, d, e, f]: [Register; 6]) -> u64 {
    let result;
    // SAFETY: the caller's promise. The block gets an aligned stack, and declares all that the
    // convention lets a routine clobber.
    unsafe {
        core::arch::asm!(
            "call rax",
            inout("rax") entry => result,
            in("rdi") a, in("rsi") b, in("rdx") c, in("rcx") d, in("r8") e, in("r9") f,
            clobber_abi("sysv64"),
        );
    }
    result
}

/// The arguments come first and one by one, so that a caller keeps them where the routine wants them.
///
/// # Safety
///
/// As for calling `entry` directly.
#[cold]
#[inline(never)]
#[expect(clippy::too_many_arguments)]
unsafe fn call_watched(
    a: Register,
    b: Register,
    c: Register,
    d: Register,
    e: Register,
    f: Register,
    entry: Entry,
    name: &'static str,
) -> u64 {
    watch::record(name);
    #[cfg(all(feature = "cli", asm_kernels, target_arch = "x86_64"))]
    // SAFETY: the caller's promise.
    return unsafe { super::trampoline::call(name, entry, [a, b, c, d, e, f]) };
    #[cfg(not(all(feature = "cli", asm_kernels, target_arch = "x86_64")))]
    // SAFETY: the caller's promise.
    return unsafe { enter(entry, [a, b, c, d, e, f]) };
}

/// A value that travels in one register.
pub trait Argument {
    /// `spare` supplies the bits of the register that the value does not fill.
    fn register(self, spare: u64) -> Register;
}

impl<T> Argument for *const T {
    #[inline(always)]
    fn register(self, _: u64) -> Register {
        Register::new(self.cast())
    }
}

impl<T> Argument for *mut T {
    #[inline(always)]
    fn register(self, spare: u64) -> Register {
        self.cast_const().register(spare)
    }
}

impl Argument for usize {
    #[inline(always)]
    fn register(self, _: u64) -> Register {
        Register::new(ptr::without_provenance(self))
    }
}

impl Argument for u64 {
    #[inline(always)]
    fn register(self, spare: u64) -> Register {
        (self as usize).register(spare)
    }
}

impl Argument for u32 {
    #[inline(always)]
    fn register(self, spare: u64) -> Register {
        (u64::from(self) | spare << 32).register(spare)
    }
}

/// A tuple of up to six arguments.
pub trait Arguments {
    fn registers(self, spare: u64) -> [Register; 6];
}

macro_rules! arguments {
    ($($type:ident $index:tt)+) => {
        impl<$($type: Argument),+> Arguments for ($($type,)+) {
            #[inline(always)]
            fn registers(self, spare: u64) -> [Register; 6] {
                let mut registers = [Register::uninit(); 6];
                $(registers[$index] = self.$index.register(spare);)+
                registers
            }
        }
    };
}

arguments!(A 0 B 1);
arguments!(A 0 B 1 C 2);
arguments!(A 0 B 1 C 2 D 3);
arguments!(A 0 B 1 C 2 D 3 E 4);
arguments!(A 0 B 1 C 2 D 3 E 4 F 5);

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{Register as R, *};

    #[test]
    fn the_call_for_windows_passes_each_argument_in_its_place() {
        unsafe extern "sysv64" fn digits(a: R, b: R, c: R, d: R, e: R, f: R) -> u64 {
            // SAFETY: the test sets all six.
            let digits = [a, b, c, d, e, f].map(|register| unsafe { register.assume_init() });
            digits.iter().fold(0, |number, digit| 10 * number + digit.addr() as u64)
        }
        let registers = (1u64, 2u64, 3u64, 4u64, 5u64, 6u64).registers(0);
        // SAFETY: `digits` asks only for six arguments.
        assert_eq!(unsafe { enter_unguarded(digits, registers) }, 123_456);
    }
}
