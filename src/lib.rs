//! Masked array kernels and SHA-1 in hand-written assembly, chosen at run time.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "evex")]
pub mod evex;
