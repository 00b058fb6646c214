//! The tables of `opmask check --bench`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use opmask::Kernels;
use opmask::check::{Case, Family};

pub fn write_tables(cases: &[Case], out: &mut impl Write) -> io::Result<()> {
    let width = cases.iter().map(|case| case.name.len()).max().unwrap_or_default();
    for table in cases.chunk_by(|a, b| a.family == b.family) {
        let family = table[0].family;
        let sets: Vec<Kernels> = family.distinct_sets().collect();
        let unit = if family == Family::Sha1 { "bytes" } else { "elements" };

        let len = family.timed_len();
        writeln!(out, "\nNanoseconds per call on {len} {unit}, and speed beside the reference")?;
        write!(out, "{:width$}{:>10}", "kernel", "reference")?;
        sets[1..].iter().try_for_each(|set| write!(out, "{set:>18}"))?;
        writeln!(out)?;

        for case in table {
            let mut times = Vec::new();
            case.time(|kernel| times = best_times(&sets, kernel));
            write!(out, "{:width$}{:10.0}", case.name, times[0])?;
            times[1..].iter().try_for_each(|ns| write!(out, "{ns:10.0}{:7.1}x", times[0] / ns))?;
            writeln!(out)?;
        }
    }
    writeln!(out)
}

/// Nanoseconds per call for each set. The sets take turns and the best sample counts, because
/// noise only ever adds time.
fn best_times(sets: &[Kernels], kernel: &mut dyn FnMut(Kernels)) -> Vec<f64> {
    const ROUNDS: usize = 12;
    const SAMPLE: Duration = Duration::from_micros(200);

    let mut time = |set: Kernels, calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| kernel(set));
        start.elapsed()
    };
    // Finding how many calls fill a sample also warms the caches and the vector units.
    let mut calls_for =
        |set| (0..20).map(|n| 1 << n).find(|&calls| time(set, calls) >= SAMPLE).unwrap_or(1 << 20);
    let calls: Vec<u32> = sets.iter().map(|&set| calls_for(set)).collect();

    let mut best = vec![f64::INFINITY; sets.len()];
    for _ in 0..ROUNDS {
        for ((best, &set), &calls) in best.iter_mut().zip(sets).zip(&calls) {
            *best = best.min(time(set, calls).as_secs_f64() * 1e9 / f64::from(calls));
        }
    }
    best
}
