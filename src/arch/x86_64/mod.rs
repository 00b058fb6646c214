//! x86-64: detection, tuning, and the wrappers of asm/x86_64.

mod array;
#[cfg(feature = "alloc")]
mod axes;
mod bitmap;
mod broadcast;
mod cpu;
mod doubled;
mod elementwise;
#[cfg(feature = "alloc")]
mod keys;
#[cfg(feature = "alloc")]
mod model;
mod moves;
mod reduce;
mod rows;
mod sha1;
#[cfg(feature = "alloc")]
mod text;
mod tiered;
mod vector;

pub use cpu::{FEATURES, SHA_NEEDS, has_group_of, tuning};
