//! Plans and passes: a whole expression in one sweep. docs/passes.md is the map.

mod builder;
mod column;
mod contract;
mod demand;
mod direct;
mod element;
mod expr;
mod graph;
mod input;
mod late;
mod lookup;
mod lower;
mod matches;
mod once;
mod output;
mod part;
mod plan;
mod planner;
mod runner;
mod selection;
mod selector;
mod sink;
mod sweep;
mod target;
mod tensor;
mod view;

pub use builder::PlanBuilder;
pub use column::Input;
pub use element::{Element, Integer, Real, Value};
pub use expr::{Expr, IntoExpr};
pub use once::Pass;
pub use plan::Plan;
pub use runner::Runner;
pub use target::Target;
