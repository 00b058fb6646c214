//! Masked array kernels and SHA-1 in hand-written assembly, chosen at run time.

#![no_std]
#![allow(dead_code, unused)]

#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;
mod cpu;
#[cfg(feature = "evex")]
pub mod evex;
mod mask;
mod operand;
mod order;
mod reference;
mod sha1;
mod x86;

pub use cpu::Kernels;
pub use mask::Mask;
pub use operand::{InPlace, Masked, MaskedMut, Operand, Output, Values, ValuesOrScalar};
pub use order::{Cmp, FloatOrder};
pub use sha1::Sha1;
