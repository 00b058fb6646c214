//! Plain safe Rust: the definition of every result, and the fallback on any CPU.
//!
//! Callers have checked lengths, shapes and indices.

pub mod arithmetic;
pub mod bit_moves;
pub mod bitmap;
pub mod blocks;
pub mod broadcast;
#[cfg(feature = "alloc")]
pub mod divide;
pub mod elementwise;
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub mod float;
#[cfg(feature = "alloc")]
pub mod keys;
#[cfg_attr(
    not(feature = "alloc"),
    allow(dead_code, unused_imports, reason = "passes use the rest")
)]
pub mod math;
#[cfg(feature = "alloc")]
pub mod model;
pub mod moves;
pub mod reduce;
pub mod rows;
#[cfg(feature = "alloc")]
pub mod set;
pub mod sha1;
pub mod sum;
#[cfg(feature = "alloc")]
pub mod text;
#[cfg(feature = "alloc")]
pub mod tile;
