//! An encoder for AVX-512, AVX2 and the other VEX and EVEX instructions of x86-64.
//!
//! It gives the right bytes, or an [`Error`] that names the operand and the rule. That includes
//! instructions that other assemblers accept and the CPU does not. It needs neither `std` nor an
//! allocator, and runs on any host.
//!
//! It takes one instruction at a time, and has no labels or general-purpose instructions. Build an
//! [`Instruction`], or give [`assemble`] its text in any [`Syntax`].
//!
//! ```
//! use opmask::evex::registers::{RAX, k, zmm};
//! use opmask::evex::{Instruction, Memory, Mnemonic, Syntax, assemble};
//!
//! let typed = Instruction::new(Mnemonic::Vmaxpd)
//!     .operand(zmm(1))
//!     .operand(zmm(2))
//!     .operand(Memory::base(RAX))
//!     .mask(k(1))
//!     .encode()?;
//! assert_eq!(typed.as_bytes(), [0x62, 0xf1, 0xed, 0x49, 0x5f, 0x08]);
//! assert_eq!(typed, assemble("vmaxpd zmm1{k1}, zmm2, [rax]", Syntax::Intel)?);
//! assert_eq!(typed, assemble("VMAXPD (AX), Z2, K1, Z1", Syntax::Go)?);
//! # Ok::<(), opmask::evex::Error>(())
//! ```

// Text becomes an `Instruction`, `select` finds its form in the `table`, and `emit` writes it.
// If there is no form, `diagnose` finds the `Rule` to blame.
mod diagnose;
mod emit;
mod encode;
mod encoded;
mod error;
mod feature;
mod head;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod inspect;
mod instruction;
mod memory;
mod names;
pub mod registers;
mod rule;
mod select;
mod shape;
mod syntax;
mod table;
mod text;

pub use self::encoded::Encoded;
pub use self::error::Error;
pub use self::feature::Feature;
pub use self::instruction::{Instruction, Operand, Prefix, Rounding};
pub use self::memory::Memory;
pub use self::syntax::Syntax;
pub use self::table::Mnemonic;
pub use self::text::assemble;
