//! Every case on every set, for following a change over time. `benches/peers` has the comparisons
//! with other libraries.
//!
//! `cargo bench --features cli --bench kernels -- fast_max/f64`

use std::time::Duration;

use criterion::{Criterion, Throughput};
use opmask::check::{Family, cases};

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
        .nresamples(10_000)
        .configure_from_args();

    for case in cases() {
        let mut group = criterion.benchmark_group(&case.name);
        let len = case.family.timed_len() as u64;
        group.throughput(match case.family {
            Family::Array => Throughput::Elements(len),
            Family::Sha1 => Throughput::Bytes(len),
        });
        case.time(|kernel| {
            for set in case.family.distinct_sets() {
                group.bench_function(set.to_string(), |bencher| bencher.iter(|| kernel(set)));
            }
        });
    }
    criterion.final_summary();
}
