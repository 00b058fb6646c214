//! Patterns on strings. Each shape narrows the rows that are wanted, by its cheapest tests first.
//!
//! Its functions are `#[inline]` or generic, so that only a program which calls them compiles them.

mod column;
mod like;
mod list;
mod literal;
mod needle;
mod order;
mod pattern;

pub use pattern::Pattern;
