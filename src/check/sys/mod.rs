//! The checker's only `unsafe`: no-access pages, and calls that watch the calling convention.

#![allow(unsafe_code)]

pub mod pages;
#[cfg(asm_kernels)]
pub mod trampoline;

#[cfg(all(test, asm_kernels, unix))]
mod tests;
