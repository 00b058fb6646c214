//! The hot loops of query engines and model runtimes, in hand-written AVX-512 and AVX2, with the same
//! bits on every CPU.
//!
//! The assembly is chosen at run time, so a plain `cargo build` gets all of it. Any other CPU runs
//! plain Rust. Everything starts from [`Kernels`].
//!
//! | for | start at |
//! | --- | --- |
//! | an expression, on every batch or once | [`Plan`], [`Pass`] |
//! | `LIKE`, `IN` and comparisons of text | [`Strings`], [`Pattern`] |
//! | joins and `GROUP BY` | [`Join`], [`Groups`] |
//! | a language model | [`Weights`], [`Kernels::matmul`], [`Kernels::attend`] |
//!
//! The other methods are single kernels on columns, on the rows of a matrix, and for SHA-1:
//!
//! ```
//! use opmask::{Cmp, Kernels, Mask};
//!
//! let k = Kernels::detect();
//! let prices = [9.5, 120.0, 0.0, 42.0, 77.5];
//! let valid = Mask::new(&[0b11011], 0, 5); // an Arrow validity bitmap
//!
//! let mut bits = [0];
//! let cheap = k.compare(&mut bits, valid.over(&prices), Cmp::Lt, 100.0);
//! assert_eq!(k.reduce_max(cheap.over(&prices)), Some(77.5));
//! assert_eq!(k.mean(cheap.over(&prices)), Some(43.0));
//! ```
//!
//! # Promises
//!
//! - **The same bits on every CPU**, at any length, alignment or mask offset, float sums included.
//!   The one exception is the sign and payload of a NaN result. Those are exact only in moves, in
//!   `fast_max` and `fast_min`, and in `max`, `min` and `reduce_*` under [`FloatOrder::Total`].
//! - **Masked-off values have no effect**: no NaN, overflow or index error comes from them.
//! - **A failure loses no data.** A kernel that fails writes nothing, and a [run](Runner::run) changes no
//!   total or updated column. Bad data returns an [`Error`] that names it. A caller's bug, such as a
//!   kernel's lengths that differ, panics with both lengths.
//! - **Kernels never allocate**, spawn a thread, print, or read or write a byte outside their slices.
//!   A [`Runner`] or a [`Scratch`] allocates when first used, and then only for longer inputs.
//!
//! SHA-1 is broken for signatures, and collisions are not detected: see [`Sha1`].
//!
//! # Features
//!
//! | feature | default | gives |
//! | --- | --- | --- |
//! | `std` | yes | `OPMASK_DISABLE`, and `io::Write` for [`Sha1`]; without it the crate is `no_std` |
//! | `alloc` | with `std` | plans and passes, strings, keys and models |
//! | `asm` | yes | the assembly, on x86-64 and AArch64, where GCC or Clang is found |
//! | `evex` | yes | the `evex` module, a VEX and EVEX encoder |
//! | `half` | no | `f16` and `bf16`, in plans, `dot_rows` and `attend` |
//! | `digest`, `oid`, `zeroize` | no | RustCrypto's traits for [`Sha1`] |
//! | `cli` | no | the `opmask` command |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod arch;
mod array;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;
mod error;
#[cfg(feature = "evex")]
pub mod evex;
mod hint;
mod kernels;
#[cfg(feature = "alloc")]
mod keys;
mod mask;
#[cfg(feature = "alloc")]
mod model;
mod number;
mod operand;
mod order;
#[cfg(feature = "alloc")]
mod pass;
mod reference;
mod rows;
mod runs;
mod sha1;
#[cfg(feature = "alloc")]
mod source;
mod spare;
#[cfg(feature = "alloc")]
mod strings;
#[cfg(feature = "alloc")]
mod text;

pub use error::{Error, ErrorKind};
pub use kernels::Kernels;
#[cfg(feature = "alloc")]
pub use keys::{Groups, Join, JoinBuilder, Probe};
pub use mask::Mask;
#[cfg(feature = "alloc")]
pub use model::{Attention, Format, Pairing, Scratch, Weights};
pub use number::{Dot, Float, Index, Number};
pub use operand::{InPlace, Masked, MaskedMut, Operand, Output, Values, ValuesOrScalar};
pub use order::{Cmp, FloatOrder};
#[cfg(feature = "alloc")]
pub use pass::{
    Element, Expr, Input, Integer, IntoExpr, Pass, Plan, PlanBuilder, Real, Runner, Target, Value,
};
pub use sha1::Sha1;
#[cfg(feature = "alloc")]
pub use source::Source;
pub use spare::Spare;
#[cfg(feature = "alloc")]
pub use strings::{Offset, Strings};
#[cfg(feature = "alloc")]
pub use text::Pattern;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;

#[cfg(doctest)]
#[doc = include_str!("../docs/kernels.md")]
struct KernelsExample;
