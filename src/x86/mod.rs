//! The assembly's declarations and their safe wrappers: the library's only `unsafe`.
//!
//! Each wrapper checks, in release builds too, all that its routine's header asks for. An array
//! wrapper returns `None`, having written nothing, where no routine applies: the set is portable,
//! the input is shorter than a vector, or the element has an odd size.

#![allow(unsafe_code)]
// Without their symbols, all routines look alike.
#![cfg_attr(not(asm_kernels), allow(clippy::if_same_then_else))]

pub mod bitmap;
pub mod broadcast;
pub mod elementwise;
pub mod moves;
pub mod reduce;
pub mod routine;
pub mod sha1;
pub mod tables;
mod vector;
