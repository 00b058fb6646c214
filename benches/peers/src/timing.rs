//! One contender's samples, and the statistics of them.

use std::collections::BTreeMap;

use harness::protocol::Entry;

pub struct Timing {
    pub entry: Entry,
    /// The time per call in each round that it ran.
    pub samples: BTreeMap<usize, f64>,
}

impl Timing {
    pub fn nanos(&self) -> f64 {
        median(self.samples.values())
    }

    /// Its time over another's. A busy neighbour slows both in a round, so each round gives a ratio.
    pub fn over(&self, other: &Self) -> f64 {
        let ratio = |(round, nanos)| Some(nanos / other.samples.get(round)?);
        median(Vec::from_iter(self.samples.iter().filter_map(ratio)).iter())
    }

    /// The ratio of its even rounds to its odd ones, or the reverse, less one.
    pub fn spread(&self) -> f64 {
        let [even, odd] = [0, 1].map(|first| median(self.samples.values().skip(first).step_by(2)));
        (even / odd).max(odd / even) - 1.0
    }
}

/// Not the minimum: on a shared core, that goes to whoever happened to run in a rare quiet moment.
pub fn median<'a>(samples: impl Iterator<Item = &'a f64>) -> f64 {
    let mut samples = Vec::from_iter(samples.copied());
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2]
}
