//! Joins and grouping beside hashbrown, with its own hasher. Keys come in batches, in a random order.

mod groups;
mod joins;

const BATCH: usize = 8192;

fn main() -> std::io::Result<()> {
    harness::worker::serve(|rows| {
        joins::add_rows(rows);
        groups::add_rows(rows);
    })
}

/// The `n`th of a series of distinct keys, which lie in no narrow range.
fn key(n: usize) -> i64 {
    let product = (n as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (product ^ product >> 29) as i64
}
