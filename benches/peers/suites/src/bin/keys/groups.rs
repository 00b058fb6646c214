//! Ids for keys, from an empty table that is not told how many groups there will be.

use harness::row::{Rival, Row, Size};
use harness::worker::{Race, Rows};
#[cfg(feature = "ours")]
use opmask::{Groups, Kernels, Source, Strings};

#[cfg(feature = "ours")]
use crate::BATCH;
use crate::key;

pub fn add_rows(rows: &mut Rows) {
    for groups in [4, 1000, 30_000, 1_000_000] {
        let row = |name: &str| {
            let row = Row::new("Grouping", format!("intern {name}"), Size::Elements(groups));
            row.target(1.0, Rival::Fastest)
        };
        let len = (3 * groups).max(1 << 18);
        rows.add(row("i64"), move |race| integers(race, len, groups, key));
        rows.add(row("dense i64"), move |race| integers(race, len, groups, |n| n as i64));
        rows.add(row("two columns"), move |race| two_columns(race, len, groups));
        rows.add(row("strings of 5 to 12 bytes"), move |race| strings(race, len, groups, 5..13));
        rows.add(row("strings of 20 to 40 bytes"), move |race| strings(race, len, groups, 20..41));
    }
}

fn integers(race: &mut Race, len: usize, groups: usize, key: fn(usize) -> i64) {
    let keys = race.data.make(len, |rng| key(rng.usize(..groups)));
    race.output::<u32>(len);
    #[cfg(feature = "ours")]
    race.ours(move |k, ids, _| ours(k, ids, keys.chunks(BATCH).map(|keys| [Source::column(keys)])));
    #[cfg(feature = "peers")]
    entries(race, move || keys.iter().copied());
}

fn two_columns(race: &mut Race, len: usize, groups: usize) {
    let numbers = race.data.make(len, |rng| rng.usize(..groups));
    let mut column = |key: fn(usize) -> i64| race.data.collect(numbers.iter().copied().map(key));
    let (a, b) = (column(|n| key(n / 2)), column(|n| key(n % 1000)));
    race.output::<u32>(len);
    #[cfg(feature = "ours")]
    race.ours(move |k, ids, _| {
        let batches = a.chunks(BATCH).zip(b.chunks(BATCH));
        ours(k, ids, batches.map(|(a, b)| [Source::column(a), Source::column(b)]))
    });
    #[cfg(feature = "peers")]
    entries(race, move || a.iter().copied().zip(b.iter().copied()));
}

/// hashbrown's keys borrow the input, which spares it the copy that ours makes.
fn strings(race: &mut Race, len: usize, groups: usize, lengths: std::ops::Range<usize>) {
    let (mut offsets, mut text) = (vec![0], Vec::new());
    for _ in 0..len {
        let rng = &mut fastrand::Rng::with_seed(key(race.data.rng.usize(..groups)) as u64);
        text.extend((0..rng.usize(lengths.clone())).map(|_| rng.alphanumeric() as u8));
        offsets.push(text.len() as i32);
    }
    let (offsets, text) =
        (race.data.collect(offsets.into_iter()), race.data.collect(text.into_iter()));
    race.output::<u32>(len);
    #[cfg(feature = "ours")]
    {
        let batch =
            |start| Strings::offsets(&offsets[start..=len.min(start + BATCH)], text).unwrap();
        let batches = Vec::from_iter((0..len).step_by(BATCH).map(batch));
        race.ours(move |k, ids, _| {
            ours(k, ids, batches.iter().map(|batch| [Source::strings(batch)]))
        });
    }
    #[cfg(feature = "peers")]
    entries(race, move || {
        offsets.windows(2).map(move |ends| &text[ends[0] as usize..ends[1] as usize])
    });
}

#[cfg(feature = "ours")]
fn ours<'a, const N: usize>(
    k: Kernels,
    ids: &mut [u32],
    batches: impl Iterator<Item = [Source<'a>; N]>,
) {
    let mut groups = Groups::new(k);
    ids.chunks_mut(BATCH).zip(batches).for_each(|(ids, keys)| groups.intern(ids, &keys).unwrap());
}

#[cfg(feature = "peers")]
fn entries<'a, I: Iterator<Item: Eq + std::hash::Hash>>(
    race: &mut Race<'a>,
    keys: impl Fn() -> I + 'a,
) {
    race.peer(harness::worker::Peer::library("hashbrown"), move |ids: &mut [u32], _| {
        let mut map = hashbrown::HashMap::new();
        for (id, key) in ids.iter_mut().zip(keys()) {
            let next = map.len() as u32;
            *id = *map.entry(key).or_insert(next);
        }
    });
}
