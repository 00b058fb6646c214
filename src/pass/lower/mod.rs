//! From the operations of an expression to the nodes of a graph.
//!
//! Nothing here is generic. A method of `Expr` hands over a constant table of the operations that
//! its type needs, so a program links no others.

pub mod arithmetic;
pub mod cast;
pub mod checked;
pub mod compare;
pub mod divide;
pub mod list;
pub mod nulls;
