//! Declaring an assembly routine, and the one place that calls them.
//!
//! A portable build keeps the declarations, without their symbols, so that the wrappers need no
//! `cfg`. There no `Kernels` has a level, and nothing reaches [`Routine::call`].

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr;

use crate::Kernels;

/// An argument register. Those that a routine does not take stay unset, which costs nothing.
pub type Register = MaybeUninit<*const ()>;

/// The signature that all routines share. Those without a result leave garbage in it.
#[cfg(asm_kernels)]
pub type Entry =
    unsafe extern "sysv64" fn(Register, Register, Register, Register, Register, Register) -> u64;

/// An assembly routine that takes the tuple `Args`.
#[derive(Clone, Copy)]
pub struct Routine<Args> {
    #[cfg(asm_kernels)]
    pub entry: Entry,
    #[cfg(all(asm_kernels, feature = "cli"))]
    pub name: &'static str,
    pub args: PhantomData<fn(Args)>,
}

/// Declares the routine whose symbol, after the version prefix, is the given pieces joined.
macro_rules! routine {
    ($($piece:expr),+) => {
        $crate::x86::routine::Routine {
            #[cfg(asm_kernels)]
            entry: {
                use $crate::x86::routine::Register as R;
                unsafe extern "sysv64" {
                    #[link_name = concat!(env!("OPMASK_SYMBOL_PREFIX"), $($piece),+)]
                    fn entry(_: R, _: R, _: R, _: R, _: R, _: R) -> u64;
                }
                entry
            },
            #[cfg(all(asm_kernels, feature = "cli"))]
            name: concat!($($piece),+),
            args: core::marker::PhantomData,
        }
    };
}
pub(super) use routine;

impl<Args: Arguments> Routine<Args> {
    /// # Safety
    ///
    /// `kernels` must have the routine's level, and `args` must meet the contract in its header.
    #[inline(always)]
    #[cfg(asm_kernels)]
    #[cfg_attr(not(feature = "cli"), expect(unused_variables))]
    pub unsafe fn call(&self, kernels: Kernels, args: Args) -> u64 {
        #[cfg(feature = "cli")]
        if kernels.is_watched() {
            use crate::check::sys::trampoline;
            let registers = args.registers(trampoline::GARBAGE);
            // SAFETY: the caller's promise. Routines must ignore what lies above a narrow argument.
            return unsafe { trampoline::call(self.name, self.entry, registers) };
        }
        let [a, b, c, d, e, f] = args.registers(0);
        // SAFETY: the caller's promise.
        unsafe { (self.entry)(a, b, c, d, e, f) }
    }

    #[cfg(not(asm_kernels))]
    pub unsafe fn call(&self, _: Kernels, _: Args) -> u64 {
        unreachable!("a portable build has no assembly")
    }
}

/// A value that travels in one register.
#[cfg_attr(not(asm_kernels), allow(dead_code))]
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
#[cfg_attr(not(asm_kernels), allow(dead_code))]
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
