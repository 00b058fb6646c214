//! What the suites that face arrow-rs share.

#[cfg(feature = "peers")]
pub mod arrow;
pub mod bits;
