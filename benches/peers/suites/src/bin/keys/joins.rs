//! Building a join of distinct `i64` keys, and probing it for pairs of rows.

use harness::outcome::Written;
use harness::row::{Rival, Row, Size};
use harness::worker::{Race, Rows};
#[cfg(feature = "ours")]
use opmask::{Join, Kernels, Source};

use crate::{BATCH, key};

/// Batches to probe with: too many for the branch predictor, or the caches, to learn.
const TURNS: usize = 256;

pub fn add_rows(rows: &mut Rows) {
    for (keys, lead) in [(16_000, 1.5), (250_000, 2.0), (4_000_000, 1.4)] {
        let row = |name: &str, lead| {
            Row::new("Joins", name, Size::Elements(keys)).target(lead, Rival::Fastest)
        };
        rows.add(row("join build", 1.0), move |race| build(race, keys));
        rows.add(row("join probe with all hitting", 1.0), move |race| probe(race, keys, 1));
        let (half, label) =
            (row("join probe with half hitting", lead), "8,192 probes of 250,000 keys");
        rows.add(half.headline_if(keys == 250_000, label), move |race| probe(race, keys, 2));
        rows.add(row("join probe with 2% hitting", 1.0), move |race| probe(race, keys, 50));
    }
}

/// Both sides are told how many keys will come.
fn build(race: &mut Race, len: usize) {
    let keys = race.data.collect((0..len).map(key));
    #[cfg(feature = "ours")]
    race.ours(move |k, _: &mut [u8], _| Some(ours(k, keys).len()));
    #[cfg(feature = "peers")]
    race.peer(harness::worker::Peer::library("hashbrown"), move |_: &mut [u8], _| {
        Some(map(keys).len())
    });
}

fn probe(race: &mut Race, len: usize, one_in: usize) {
    let keys = race.data.collect((0..len).map(key));
    let probes = race.data.make(TURNS * BATCH, |rng| key(rng.usize(..one_in * len)));
    race.turns(TURNS);
    race.output::<u32>(2 * BATCH);
    // The probing rows go in the output's second half, and the answer is the built ones.
    #[cfg(feature = "ours")]
    race.prepared(|k| {
        let join = ours(k, keys);
        move |out: &mut [u32], turn| {
            let (built, probing) = out.split_at_mut(BATCH);
            let batch = [Source::column(&probes[turn * BATCH..][..BATCH])];
            Written(join.probe(&batch).unwrap().fill(probing, built))
        }
    });
    #[cfg(feature = "peers")]
    {
        let map = map(keys);
        race.peer(harness::worker::Peer::library("hashbrown"), move |out: &mut [u32], turn| {
            let ((built, probing), mut len) = (out.split_at_mut(BATCH), 0);
            for (row, key) in (0..).zip(&probes[turn * BATCH..][..BATCH]) {
                if let Some(&found) = map.get(key) {
                    (probing[len], built[len]) = (row, found);
                    len += 1;
                }
            }
            Written(len)
        });
    }
}

#[cfg(feature = "ours")]
fn ours(k: Kernels, keys: &[i64]) -> Join {
    let mut builder = Join::builder(k).with_capacity(keys.len());
    keys.chunks(BATCH).for_each(|batch| builder.add(&[Source::column(batch)]).unwrap());
    builder.build()
}

#[cfg(feature = "peers")]
fn map(keys: &[i64]) -> hashbrown::HashMap<i64, u32> {
    keys.iter().copied().zip(0..).collect()
}
