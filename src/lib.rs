//! Masked array kernels and SHA-1 in hand-written assembly, chosen at run time.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod array;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;
mod cpu;
mod error;
#[cfg(feature = "evex")]
pub mod evex;
mod mask;
mod number;
mod operand;
mod order;
mod reference;
mod sha1;
mod x86;

pub use cpu::Kernels;
pub use error::Error;
pub use mask::Mask;
pub use number::{Float, Index, Number};
pub use operand::{InPlace, Masked, MaskedMut, Operand, Output, Values, ValuesOrScalar};
pub use order::{Cmp, FloatOrder};
pub use sha1::Sha1;
