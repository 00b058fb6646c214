//! The assembly's declarations and their safe wrappers: the library's only `unsafe`.
//!
//! Each wrapper checks, in release builds too, all that its routine's header asks for.

#![allow(unsafe_code)]

pub mod routine;
pub mod sha1;
