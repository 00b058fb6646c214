//! The rows for passes. Building and planning are inside every timed call.

mod chain;
#[cfg(all(feature = "peers", target_feature = "avx2"))]
mod intrinsics;
mod nullable_q6;
mod queries;
mod single;

use harness::row::{Rival, Row, Size, Target};
use harness::set::Set;

/// An engine's batch, more than the second cache holds, and more than the third does.
const SIZES: [usize; 3] = [8192, 1 << 19, 6_000_000];

fn main() -> std::io::Result<()> {
    harness::worker::serve(|rows| {
        queries::add_rows(rows);
        nullable_q6::add_rows(rows);
        chain::add_rows(rows);
        single::add_rows(rows);
    })
}

/// A row with targets for the stages in assembly, and one for the portable interpreter.
fn fused_row(name: &str, len: usize, targets: [(f64, Rival); 2]) -> Row {
    let row = Row::new("Passes", name, Size::Elements(len))
        .sets(|set| !set.sha)
        .target_for(|set| set == Set::PORTABLE, Target::Times(1.0, Rival::Library));
    targets.into_iter().fold(row, |row, (times, rival)| {
        row.target_for(|set| set != Set::PORTABLE, Target::Times(times, rival))
    })
}
