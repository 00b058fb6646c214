//! Awkward keys, and keys that are refused.

use std::collections::HashMap;

use opmask::{Error, ErrorKind, Groups, Join, Kernels, Mask, Source, Strings};

use crate::{intern, join_of, levels, pairs, scaled};

#[test]
fn nulls_match_nothing_and_repeats_match_each_other() {
    let left = [Source::column(Mask::new(&[0b1101], 0, 4).over(&[0i64, 0, 6, 6]))];
    let right = [Source::column(Mask::new(&[0b11110], 0, 5).over(&[0i64, 0, 6, 6, 6]))];
    for k in levels() {
        let wanted = [(0, 1), (2, 2), (2, 3), (2, 4), (3, 2), (3, 3), (3, 4)];
        assert_eq!(pairs(&join_of(k, &right), &left, 2), wanted);
        assert_eq!(pairs(&Join::builder(k).build(), &left, 2), []);
    }
}

#[test]
fn the_zeros_are_one_key_and_so_are_the_nans() {
    let floats = [-0.0, 0.0, f64::NAN, f64::from_bits(!0), f64::INFINITY].repeat(200);
    let wide = Source::column(&[0i128; 1000]);
    for k in levels() {
        for keys in [&[Source::column(&floats)][..], &[Source::column(&floats), wide]] {
            assert_eq!(intern(&mut Groups::new(k), 1000, keys), [0, 0, 1, 1, 2].repeat(200));
        }
    }
}

#[test]
fn columns_do_not_run_together() -> Result<(), Error> {
    let left = Strings::offsets(&[0, 2, 3, 3, 3], b"aba")?.only(Mask::new(&[0b0111], 0, 4));
    let right = Strings::offsets(&[0, 1, 3, 3, 3], b"cbc")?;
    let keys = [Source::strings(&left), Source::strings(&right), Source::column(&[0u8; 4])];
    for (k, columns) in levels().flat_map(|k| [1, 2, 3].map(|columns| (k, columns))) {
        assert_eq!(intern(&mut Groups::new(k), 4, &keys[..columns]), [0, 1, 2, 3]);
    }
    Ok(())
}

/// The index is a range, a hash and a range again; and ranges grow each way, and round the type's ends.
#[test]
fn integers_keep_their_ids_as_their_range_changes() {
    let len = scaled(24_000) as i64;
    let orders: [fn(i64, i64) -> i64; 6] = [
        |i, _| 3 * i,
        |i, _| -3 * i,
        |i, _| if i / 600 % 2 == 0 { i } else { -i },
        |i, len| i * 7919 % len,
        |i, len| if i == len / 2 { 1 << 40 } else { i },
        |i, len| i64::MAX.wrapping_add(i - len / 2),
    ];
    for (k, order) in levels().flat_map(|k| orders.map(|order| (k, order))) {
        let keys = Vec::from_iter((0..len).map(|i| order(i, len)));
        let (mut groups, mut map) = (Groups::new(k), HashMap::new());
        for batch in keys.chunks(700).chain([&*keys]) {
            let wanted = batch.iter().map(|key| {
                let next = map.len() as u32;
                *map.entry(key).or_insert(next)
            });
            assert!(wanted.eq(intern(&mut groups, batch.len(), &[Source::column(batch)])));
        }
        let near = Vec::from_iter(keys.iter().flat_map(|key| [key.wrapping_sub(1), key ^ 1 << 63]));
        let hits = (0..).zip(&near).filter_map(|(row, key)| Some((row, *map.get(key)?)));
        assert!(hits.eq(pairs(
            &join_of(k, &[Source::column(&keys)]),
            &[Source::column(&near)],
            999
        )));
    }
}

/// If the time were quadratic, this would take hours.
#[test]
fn hostile_keys_make_no_long_chains() {
    let (k, len) = (Kernels::detect(), scaled(400_000));
    let counting = Vec::from_iter(0..len as i64);
    let high = Vec::from_iter(counting.iter().map(|i| i << 32));
    let nans = Vec::from_iter((1..=len as u64).map(|i| f64::from_bits(0x7ff << 52 | i)));
    let (none, mut hashes) = (vec![0; len.div_ceil(8)], vec![0; len]);
    k.hash_keys(&mut hashes, &[Source::column(&high)], 0).unwrap();
    let mut by_hash = high.clone();
    by_hash.sort_unstable_by_key(|key| hashes[(key >> 32) as usize]);
    for (keys, distinct) in [
        (vec![Source::column(&nans)], 1),
        (vec![Source::column(Mask::new(&none, 0, len).over(&counting))], 1),
        (vec![Source::column(&counting); 2], len),
        (vec![Source::column(&counting); 3], len),
        (vec![Source::column(&high)], len),
        (vec![Source::column(&by_hash)], len),
    ] {
        let ids = intern(&mut Groups::new(k).with_seed(0), len, &keys);
        assert_eq!(ids[len - 1] as usize, distinct - 1);
    }
}

#[test]
fn threads_share_a_join() {
    let keys = Vec::from_iter((0..2000u64).map(|i| i << 20));
    let join = &join_of(Kernels::detect(), &[Source::column(&keys)]);
    std::thread::scope(|scope| {
        for (first, part) in [0, 1000].into_iter().zip(keys.chunks(1000)) {
            let wanted = (0..1000).map(move |row| (row, first + row));
            scope.spawn(move || assert!(wanted.eq(pairs(join, &[Source::column(part)], 64))));
        }
    });
}

/// The test runs on other architectures too.
#[test]
fn hashes_are_pinned_and_spread_evenly() -> Result<(), Error> {
    let (k, text) = (Kernels::detect(), Strings::offsets(&[0, 2, 30], &[7; 30])?);
    let mut hashes = [0; 2];
    k.hash_keys(&mut hashes, &[Source::strings(&text), Source::column(&[-1i16, 2])], 42)?;
    assert_eq!(hashes, [5_405_850_361_105_231_467, 7_489_710_314_045_229_566]);

    let (keys, mut hashes) = (Vec::from_iter((0..4096i64).map(|i| i << 32)), [[0; 4096]; 2]);
    for (seed, hashes) in (0..).zip(&mut hashes) {
        k.hash_keys(hashes, &[Source::column(&keys)], seed)?;
        for shift in (0..64).step_by(4) {
            let mut counts = [0; 16];
            hashes.iter().for_each(|hash| counts[(hash >> shift) as usize % 16] += 1);
            assert!(counts.iter().all(|count| (180..340).contains(count)), "{counts:?}");
        }
    }
    assert!(hashes[0].iter().zip(&hashes[1]).all(|(a, b)| a != b));
    Ok(())
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    use ErrorKind::{Shape, Type};

    let (k, text) = (Kernels::detect(), Strings::offsets(&[0, 1], b"a").unwrap());
    let (one, two) = (Source::column(&[1i64]), Source::column(&[1i64, 2]));
    let (mut groups, mut builder, join) = (Groups::new(k), Join::builder(k), join_of(k, &[one]));
    intern(&mut groups, 1, &[one]);
    builder.add(&[one]).unwrap();
    for (keys, kind, message) in [
        (&[][..], Shape, "a key needs at least one column"),
        (&[one, two], Shape, "key column 1 has 2 rows, but column 0 has 1"),
        (&[one, one], Type, "the number of key columns is 2, but the first batch had 1"),
        (
            &[Source::scalar(1i64)],
            Type,
            "key column 0 is a scalar, but must be a column or strings",
        ),
        (
            &[Source::column(&[2u64])],
            Type,
            "key column 0 is of u64, but the first batch's was of i64",
        ),
        (
            &[Source::strings(&text)],
            Type,
            "key column 0 is of strings, but the first batch's was of i64",
        ),
    ] {
        let probed = [join.probe(keys).err(), join.contains(&mut [0], keys).err()];
        for error in
            [groups.intern(&mut [0], keys).err(), builder.add(keys).err()].iter().chain(&probed)
        {
            assert_eq!(
                error.as_ref().map(|e| (e.kind(), e.to_string())),
                Some((kind, message.into()))
            );
        }
    }
    let message = |error: Error| error.to_string();
    let short = "has a length of 0, but the keys need 1";
    assert_eq!(groups.intern(&mut [], &[one]).map_err(message), Err(format!("`ids` {short}")));
    assert_eq!(k.hash_keys(&mut [], &[one], 0).map_err(message), Err(format!("`hashes` {short}")));
    assert_eq!(join.contains(&mut [], &[one]).err().map(message), Some(format!("`bits` {short}")));
    assert_eq!((groups.len(), builder.build().len()), (1, 1));
}

#[test]
#[should_panic = "key column 0 is of i64, not u64"]
fn a_column_must_be_asked_for_by_its_type() {
    let mut groups = Groups::new(Kernels::detect());
    assert!(groups.column::<u64>(0).0.is_empty() && groups.strings(0).is_empty());
    intern(&mut groups, 1, &[Source::column(&[1i64])]);
    groups.column::<u64>(0);
}
