//! What a pass writes.

mod along;
mod columns;
mod extremes;
mod folds;
mod groups;
mod sums;
mod totals;
mod winners;
