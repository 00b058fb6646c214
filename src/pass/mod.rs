//! Passes: a whole expression in one sweep. docs/passes.md is the map.

mod builder;
mod element;
mod expr;
mod graph;
mod input;
mod lower;
mod output;
mod planner;
mod run;
mod sink;
mod view;

pub use builder::Pass;
pub use element::{Element, Integer, Real, Value};
pub use expr::{Expr, IntoExpr};
pub use input::Input;
