//! Random keys, against a plain map.

use std::collections::HashMap;

use fastrand::Rng;
use opmask::{Groups, Join, JoinBuilder, Kernels};

use crate::columns::{Cell, Column, Type, with_sources};
use crate::{intern, levels, pairs, scaled};

struct Batch {
    rows: Vec<Vec<Cell>>,
    /// Equal if the rows are one group.
    keys: Vec<Vec<Cell>>,
    columns: Vec<Column>,
}

/// Three batches of the same types, which share some keys.
fn draw(rng: &mut Rng, most_rows: usize) -> (Vec<Type>, [Batch; 3]) {
    let (all, width) = (Type::all(), [1, 1, 2, 2, 3, 5][rng.usize(..6)]);
    let types = Vec::from_iter((0..width).map(|_| all[rng.usize(..all.len())]));
    let distinct = [3, 40, most_rows][rng.usize(..3)];
    let values = Vec::from_iter(types.iter().map(|of| of.values(rng, distinct)));
    let batches = [(); 3].map(|()| {
        let (len, nulls) =
            ([rng.usize(..9), rng.usize(..most_rows)][rng.usize(..4).min(1)], rng.u8(..3) == 0);
        let row = |_| {
            let key = rng.usize(..distinct);
            let cell = |values: &Vec<Vec<u8>>| {
                let value = &values[if rng.u8(..8) == 0 { rng.usize(..distinct) } else { key }];
                (!nulls || rng.u8(..6) > 0).then(|| value.clone())
            };
            Vec::from_iter(values.iter().map(cell))
        };
        let rows = Vec::from_iter((0..len).map(row));
        let key = |row: &Vec<Cell>| {
            row.iter().zip(&types).map(|(cell, of)| cell.as_deref().map(of.canonical)).collect()
        };
        let column =
            |(i, &of)| Column::new(of, &Vec::from_iter(rows.iter().map(|row| &row[i])), rng);
        let columns = types.iter().enumerate().map(column).collect();
        Batch { keys: rows.iter().map(key).collect(), rows, columns }
    });
    (types, batches)
}

fn check_groups(seeds: usize, most_rows: usize, new: fn(Kernels, u64) -> Groups) {
    for seed in 0..scaled(seeds) as u64 {
        let (types, batches) = draw(&mut Rng::with_seed(seed), most_rows);
        let (mut map, mut firsts) = (HashMap::new(), Vec::new());
        let mut tables = Vec::from_iter(levels().map(|k| new(k, seed)));
        for Batch { rows, keys, columns } in &batches {
            let wanted = Vec::from_iter(keys.iter().zip(rows).map(|(key, row)| {
                *map.entry(key).or_insert_with(|| {
                    firsts.push(row);
                    firsts.len() as u32 - 1
                })
            }));
            for groups in &mut tables {
                let ids = with_sources(columns, |keys| intern(groups, rows.len(), keys));
                assert_eq!((&ids, groups.len()), (&wanted, map.len()), "seed {seed}");
            }
        }
        for (i, of) in types.iter().enumerate() {
            let wanted = Vec::from_iter(firsts.iter().map(|row| row[i].clone()));
            tables
                .iter()
                .for_each(|groups| assert_eq!(of.stored(groups, i), wanted, "seed {seed}"));
        }
    }
}

fn check_joins(seeds: usize, most_rows: usize, new: fn(Kernels, u64) -> JoinBuilder) {
    for seed in 0..scaled(seeds) as u64 {
        let rng = &mut Rng::with_seed(!seed);
        let (_, [first, second, probing]) = draw(rng, most_rows);
        let mut map = HashMap::<_, Vec<u32>>::new();
        for (row, key) in (0..).zip(first.keys.iter().chain(&second.keys)) {
            map.entry(key).or_default().extend((!key.contains(&None)).then_some(row));
        }
        let matches = Vec::from_iter(
            probing.keys.iter().map(|key| map.get(key).map_or(&[][..], |rows| rows)),
        );
        let wanted =
            (0..).zip(&matches).flat_map(|(row, rows)| rows.iter().map(move |&built| (row, built)));
        let wanted = Vec::from_iter(wanted);
        for k in levels() {
            let mut builder = new(k, seed);
            for batch in [&first, &second] {
                with_sources(&batch.columns, |keys| builder.add(keys)).unwrap();
            }
            let (join, mut bits) = (builder.build(), vec![0xa5; matches.len().div_ceil(8)]);
            with_sources(&probing.columns, |keys| {
                let room = [1 + wanted.len() / 500, 13 + wanted.len() / 50, 3000][rng.usize(..3)];
                assert!(pairs(&join, keys, room) == wanted, "seed {seed} on {k}");
                let found = join.contains(&mut bits, keys).unwrap();
                let agrees = |(row, rows): (_, &&[u32])| found.get(row) != rows.is_empty();
                assert!(matches.iter().enumerate().all(agrees), "seed {seed} on {k}");
            });
        }
    }
}

#[test]
fn groups_agree_with_a_map() {
    check_groups(120, 1200, |k, seed| {
        Groups::new(k).with_seed(seed).with_capacity(seed as usize % 3 * 400)
    });
}

#[test]
fn joins_agree_with_a_map() {
    check_joins(120, 1100, |k, seed| {
        Join::builder(k).with_seed(seed).with_capacity(seed as usize % 3 * 400)
    });
}

#[test]
#[cfg(feature = "cli")]
fn collisions_change_no_result() {
    check_groups(64, 100, |k, seed| Groups::new(k).with_seed(seed).weakened(usize::MAX));
    check_joins(64, 100, |k, seed| Join::builder(k).with_seed(seed).weakened(usize::MAX));
}

#[test]
fn hashes_are_equal_just_when_keys_are_in_any_layout_and_on_any_set() {
    for seed in 0..scaled(64) as u64 {
        let (mut hash_of, mut key_of) = (HashMap::new(), HashMap::new());
        let (_, batches) = draw(&mut Rng::with_seed(seed), 600);
        for (Batch { keys, columns, .. }, k) in batches.iter().zip(Kernels::available().cycle()) {
            let mut hashes = vec![0; keys.len()];
            with_sources(columns, |keys| k.hash_keys(&mut hashes, keys, seed)).unwrap();
            for (key, hash) in keys.iter().zip(hashes) {
                assert_eq!(*hash_of.entry(key).or_insert(hash), hash, "seed {seed}");
                assert_eq!(*key_of.entry(hash).or_insert(key), key, "seed {seed}");
            }
        }
    }
}
