//! Plain safe Rust: the definition of every result, and the fallback on any CPU.
//!
//! Callers have checked lengths, shapes and indices.

pub mod arithmetic;
pub mod bitmap;
pub mod broadcast;
pub mod elementwise;
#[allow(dead_code)]
pub mod float;
pub mod moves;
pub mod reduce;
pub mod sha1;
pub mod sum;
