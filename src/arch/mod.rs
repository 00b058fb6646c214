//! The boundary round the CPU, and the library's only `unsafe`.
//!
//! The floors above see a [`Set`], its [`Tuning`], and a trait for each family of routines. A method
//! of those returns `None`, having written nothing, where it has no routine for the input; that is
//! also its default. An architecture supplies its detection, its tuning and the methods that it has.
//!
//! Each wrapper checks, in release builds too, all that its routine's header asks for.

#![allow(unsafe_code)]

mod array;
#[cfg(feature = "alloc")]
mod axes;
pub mod detection;
#[cfg(feature = "alloc")]
pub mod keys;
pub mod levels;
#[cfg(feature = "alloc")]
pub mod model;
#[cfg(feature = "cli")]
pub mod pages;
#[cfg(feature = "alloc")]
pub mod pass;
#[cfg_attr(not(asm_kernels), allow(dead_code, unused_macros, unused_imports))]
pub mod routine;
mod rows;
mod set;
mod sha1;
pub mod sha1_costs;
#[cfg(feature = "alloc")]
pub mod text;
#[cfg(all(feature = "cli", asm_kernels, target_arch = "x86_64"))]
#[path = "x86_64/trampoline.rs"]
mod trampoline;
mod tuning;
pub mod watch;
mod writer;

// `assembled` says that the build has assembly, and `asm_kernels` that this is more than SHA-1.
#[cfg(not(asm_kernels))]
mod none;
#[cfg(not(assembled))]
use none as native;
#[cfg(all(assembled, target_arch = "aarch64"))]
#[path = "aarch64/mod.rs"]
mod native;
#[cfg(all(asm_kernels, target_arch = "x86_64"))]
#[path = "x86_64/mod.rs"]
mod native;

pub use array::{
    ArrayRoutines, Counted, Earlier, FourLanes, InRange, LIST_LEN, Parts, Repeat, Stores,
};
#[cfg(feature = "alloc")]
pub use axes::{AxisRoutines, Contest};
pub use rows::RowRoutines;
pub use set::Set;
pub use sha1::{Columns, Sha1Routines};
#[cfg(all(feature = "cli", asm_kernels, target_arch = "x86_64"))]
pub use trampoline::UpperState;
pub use tuning::Tuning;
pub use writer::Writer;
#[cfg(feature = "alloc")]
pub use writer::append;
