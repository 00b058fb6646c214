//! What a plan writes.

mod along;
mod columns;
mod extremes;
mod folds;
mod groups;
mod journal;
mod scatter;
mod sums;
mod totals;
mod winners;

pub use sums::sum_kind;
