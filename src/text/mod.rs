//! Patterns on strings. Each shape narrows the rows that are wanted, by its cheapest tests first.

mod column;
mod like;
mod list;
mod literal;
mod needle;
mod order;
mod pattern;

pub use pattern::Pattern;
