//! The registers, by name or by the number that an allocator gives them.
//!
//! ```
//! use opmask::evex::registers::{RDX, r64, zmm};
//!
//! assert_eq!(r64(2), RDX);
//! assert_eq!(zmm(31).to_string(), "zmm31");
//! ```

use core::fmt;

use super::shape::class;

/// A vector, mask or general-purpose register.
///
/// ```
/// use opmask::evex::registers::{Register, ymm};
///
/// const ACCUMULATOR: Register = ymm(16);
/// assert_eq!(ACCUMULATOR.to_string(), "ymm16");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Register {
    pub(super) class: u16,
    pub(super) number: u8,
}

/// The first eight general-purpose registers, less the letter that gives their width.
pub(super) const LEGACY_NAMES: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];

impl Register {
    #[inline]
    pub(super) const fn new(class: u16, number: u8) -> Option<Register> {
        let count = match class {
            class::K => 8,
            class::R32 | class::R64 => 16,
            _ => 32,
        };
        if number < count { Some(Register { class, number }) } else { None }
    }

    pub(super) fn bytes(self) -> u8 {
        match self.class {
            class::R32 => 4,
            class::XMM => 16,
            class::YMM => 32,
            class::ZMM => 64,
            _ => 8,
        }
    }
}

macro_rules! by_number {
    ($($name:ident: $class:ident, $last:literal, $last_name:literal;)+) => {$(
        #[doc = concat!("The `", stringify!($name), "` register with this number in the encoding.")]
        ///
        /// # Panics
        ///
        #[doc = concat!("If `number` is above ", $last, ".")]
        ///
        /// ```
        #[doc = concat!("let last = opmask::evex::registers::", stringify!($name), "(", $last, ");")]
        #[doc = concat!("assert_eq!(last.to_string(), \"", $last_name, "\");")]
        /// ```
        #[inline]
        #[track_caller]
        pub const fn $name(number: u8) -> Register {
            Register::new(class::$class, number).expect(concat!("there is no register after ", $last_name))
        }
    )+};
}

by_number! {
    xmm: XMM, 31, "xmm31";
    ymm: YMM, 31, "ymm31";
    zmm: ZMM, 31, "zmm31";
    k: K, 7, "k7";
    r32: R32, 15, "r15d";
    r64: R64, 15, "r15";
}

macro_rules! by_name {
    ($($name:ident = $number:literal),+) => {$(
        #[doc = concat!("The same as [`r64(", $number, ")`](r64).")]
        pub const $name: Register = r64($number);
    )+};
}

by_name!(RAX = 0, RCX = 1, RDX = 2, RBX = 3, RSP = 4, RBP = 5, RSI = 6, RDI = 7);
by_name!(R8 = 8, R9 = 9, R10 = 10, R11 = 11, R12 = 12, R13 = 13, R14 = 14, R15 = 15);

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number;
        match (self.class, LEGACY_NAMES.get(usize::from(number))) {
            (class::XMM, _) => write!(f, "xmm{number}"),
            (class::YMM, _) => write!(f, "ymm{number}"),
            (class::ZMM, _) => write!(f, "zmm{number}"),
            (class::K, _) => write!(f, "k{number}"),
            (class::R32, Some(name)) => write!(f, "e{name}"),
            (class::R32, None) => write!(f, "r{number}d"),
            (_, Some(name)) => write!(f, "r{name}"),
            (_, None) => write!(f, "r{number}"),
        }
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
