//! Grouping and joining, on every set that this CPU runs.

#![cfg(feature = "std")]

mod columns;
mod edges;
mod limits;
mod model;

use opmask::{Groups, Join, Kernels, Source};

/// `count`, or less under an emulator.
fn scaled(count: usize) -> usize {
    if std::env::var_os("OPMASK_EMULATED").is_some() { count / 16 } else { count }
}

/// One set of each level.
fn levels() -> impl Iterator<Item = Kernels> {
    Kernels::available().filter(|k| !k.to_string().ends_with("+sha"))
}

fn intern(groups: &mut Groups, rows: usize, keys: &[Source<'_>]) -> Vec<u32> {
    let mut ids = vec![!0; rows];
    groups.intern(&mut ids, keys).unwrap();
    ids
}

fn join_of(k: Kernels, keys: &[Source<'_>]) -> Join {
    let mut builder = Join::builder(k);
    builder.add(keys).unwrap();
    builder.build()
}

/// Every pair, taken `room` at a time.
fn pairs(join: &Join, keys: &[Source<'_>], room: usize) -> Vec<(u32, u32)> {
    let (mut probe, mut pairs) = (join.probe(keys).unwrap(), Vec::new());
    let (mut probing, mut built) = (vec![0; room], vec![0; room]);
    loop {
        let found = probe.fill(&mut probing, &mut built);
        pairs.extend((0..found).map(|i| (probing[i], built[i])));
        if found < room {
            assert_eq!(probe.fill(&mut probing, &mut built), 0);
            return pairs;
        }
    }
}
