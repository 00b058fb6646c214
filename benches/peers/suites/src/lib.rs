//! What the suites that face arrow-rs share.

#[cfg(feature = "arrow")]
pub mod arrow;
pub mod bits;
