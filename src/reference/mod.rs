//! Plain safe Rust: the definition of every result, and the fallback on any CPU.

pub mod sha1;
