//! A language model's products, attention and rotations.

pub mod attention;
pub mod format;
pub mod panel;
pub mod product;
pub mod rope;
