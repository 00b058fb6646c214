//! What a null or a failure leaves of the data that was there.

use opmask::{ErrorKind, Mask, Source, Target};

use crate::levels;

#[test]
fn a_null_in_update_keeps_the_old_value() {
    for (k, copies) in levels().flat_map(|k| [(k, 1), (k, 70)]) {
        let mut values = [100, 5, 200].repeat(copies);
        let pass = k.pass(values.len());
        pass.update(&mut values, |old| (old + 1).only(old.gt(50)));
        pass.run().unwrap();
        assert_eq!(values, [101, 5, 201].repeat(copies));
    }
}

#[test]
fn an_update_that_fails_changes_no_row() {
    for (k, (len, bad)) in
        levels().flat_map(|k| [(200, 150), (200, 199), (9000, 8200)].map(|at| (k, at)))
    {
        let old = Vec::from_iter((0..len).map(|row| if row == bad { i32::MAX } else { row }));
        let mut values = old.clone();
        let pass = k.pass(values.len());
        pass.update(&mut values, |old| old.checked_add(1));
        assert_eq!((pass.run().unwrap_err().position(), values), (Some(bad as usize), old));
    }
}

#[test]
fn a_bad_key_changes_no_group() {
    for (k, groups) in levels().flat_map(|k| [3, 8, 100, 20_000].map(|groups| (k, groups))) {
        let mut keys = Vec::from_iter((0..10_000).map(|row| row * 7 % groups as u32));
        keys[9999] = groups as u32;
        let old = (
            vec![100; groups],
            vec![0.5; groups],
            vec![0.25; groups],
            vec![3; groups],
            vec![-1; groups],
        );
        let mut new = old.clone();
        let pass = k.pass(keys.len());
        let (key, x) = (pass.read(&keys), pass.read(&keys).cast::<i64>());
        pass.sum_by(&mut new.0, key, x);
        pass.sum_by(&mut new.1, key, x.cast::<f32>());
        pass.sum_by(&mut new.2, key, x.cast::<f64>());
        pass.count_by(&mut new.3, key, x);
        pass.max_by(&mut new.4, key, x);
        let error = pass.run().unwrap_err();
        assert_eq!((error.kind(), error.position()), (ErrorKind::Index, Some(9999)));
        assert!(new == old, "{groups} groups on {k}");
    }
}

/// This failure has no row, and comes only once all the others have been swept.
#[test]
fn a_total_that_overflows_changes_no_other_output() {
    for (k, groups) in levels().flat_map(|k| [2, 100, 900].map(|groups| (k, groups))) {
        let old = (vec![1; 300], vec![i128::MAX; groups], vec![2.0; groups], 7, vec![9]);
        let mut new = old.clone();
        let pass = k.pass(300);
        let (key, one) = (pass.constant(1u8), pass.constant(1));
        pass.update(&mut new.0, |old| old + one);
        pass.sum_by(&mut new.2, key, one.cast::<f64>());
        pass.count(&mut new.3, one);
        pass.append(&mut new.4, one);
        pass.sum_by(&mut new.1, key, one);
        assert_eq!(pass.run().unwrap_err().to_string(), "a sum overflows i128");
        assert!(new == old, "{groups} groups on {k}");
    }
}

#[test]
fn a_group_is_null_until_a_run_that_succeeds_gives_it_a_row() {
    for (k, groups) in levels().flat_map(|k| [3usize, 8, 100, 20_000].map(|groups| (k, groups))) {
        let plan = k.plan();
        let (key, x) = (plan.column::<u16>(0), plan.nullable::<i32>(1));
        plan.sum_by(0, key, x);
        plan.sum_by(1, key, x.cast::<f32>());
        plan.count_by(2, key, x);
        plan.min_by(3, key, x);
        let mut runner = plan.build().unwrap().runner();

        let (mut sums, mut floats, mut counts, mut least) =
            (vec![-9i128; groups], vec![-9f32; groups], vec![9u64; groups], vec![-9i32; groups]);
        let mut seen = [(); 4].map(|()| vec![0u8; groups.div_ceil(8)]);
        let (values, mask) = ([4, 6].repeat(2500), [0b1011_1011; 625]);
        for (keys, last_key) in [
            ([1, 1, 1, 1], u16::MAX),
            ([2, 0, 1, 2], 2),
            ([1, 1, 1, 1], u16::MAX),
            ([2, 0, 1, 2], 2),
        ] {
            let keys = [&keys.repeat(1250)[..4999], &[last_key]].concat();
            let [a, b, c, d] = &mut seen;
            let sources =
                [Source::column(&keys), Source::column(Mask::new(&mask, 0, 5000).over(&values))];
            let mut targets = [
                Target::nullable_slice(&mut sums, a),
                Target::nullable_slice(&mut floats, b),
                Target::nullable_slice(&mut counts, c),
                Target::nullable_slice(&mut least, d),
            ];
            assert_eq!(runner.run(5000, &sources, &mut targets).is_ok(), last_key == 2);
        }
        assert_eq!(
            (&sums[..3], &floats[..3]),
            (&[15_000, -9, 25_000][..], &[15e3, -9.0, 25e3][..])
        );
        assert_eq!((&counts[..3], &least[..3]), (&[2500, 9, 5000][..], &[6, -9, 4][..]));
        assert!(
            seen.iter().all(|seen| seen[0] == 0b101 && seen[1..].iter().all(|&byte| byte == 0))
        );
    }
}
