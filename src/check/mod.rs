//! The list of cases and their checker, shared by the tests, `opmask check` and the benchmarks.
//!
//! This is not public API: anything here may change in any release.

#![allow(missing_docs)]

#[cfg(all(test, asm_kernels, target_arch = "x86_64", unix))]
mod broken_routines;
mod case;
mod cases;
mod checker;
pub mod host;
mod masks;
mod random;
mod round;
mod trial;

pub use case::{Case, Family};
pub use cases::cases;
pub use checker::{Checker, Failure};
pub use trial::{Placement, Shape, Trial};
