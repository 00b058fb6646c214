//! Grouping and joining. docs/keys.md is the manual.
//!
//! A batch goes a block at a time. Each key becomes a code of one or two words, and an index turns
//! codes into ids. Most codes are the key itself. The others are hashes, and their matches are checked
//! against the stored keys.
//!
//! Its functions are `#[inline]` or generic, so that only a program which calls them compiles them.

mod batch;
mod code;
mod direct;
mod filter;
mod groups;
mod hash;
mod hashed;
mod index;
mod join;
mod memory;
mod probe;
mod secrets;
mod store;
mod table;
mod words;

pub use groups::Groups;
pub use join::{Join, JoinBuilder};
pub use probe::Probe;
#[cfg(all(feature = "cli", not(test)))]
pub use {
    filter::sift,
    hashed::{find, intern},
};
