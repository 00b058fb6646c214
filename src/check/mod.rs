//! The list of cases and their checker, shared by the tests and `opmask check`.
//!
//! This is not public API: anything here may change in any release.

#![allow(missing_docs)]
// The cases take minutes to compile, and no unit test has a use for them.
#![cfg_attr(test, allow(dead_code))]

#[cfg(all(test, asm_kernels, target_arch = "x86_64", unix))]
mod broken_routines;
mod case;
#[cfg(not(test))]
mod cases;
mod checker;
pub mod host;
mod masks;
mod random;
mod round;
mod trial;

pub use case::{Case, Family};
#[cfg(not(test))]
pub use cases::cases;
pub use checker::{Checker, Failure};
pub use trial::{Placement, Shape, Trial};
