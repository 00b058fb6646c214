//! Every sort of output, on random graphs, against the rows one by one.

use fastrand::Rng;
use half::{bf16, f16};
use opmask::{ErrorKind, FloatOrder, Kernels};

use crate::graphs::{Both, Data, Grower, Pooled, TYPES, with_type};
use crate::naive::Row::{self, Failed, Null, Value};
use crate::naive::{Naive, assert_same};

pub const ORDERS: [FloatOrder; 4] =
    [FloatOrder::SkipNan, FloatOrder::PropagateNan, FloatOrder::Total, FloatOrder::Sql];

/// What a sum is. `None` is one that does not fit.
pub trait Total: Naive {
    fn first_to_last(addends: &[Self]) -> Option<Self>;

    fn as_a_kernel(addends: &[Self]) -> Option<Self> {
        Self::first_to_last(addends)
    }
}

impl Total for i128 {
    fn first_to_last(addends: &[Self]) -> Option<Self> {
        let wrapped = addends.iter().fold(0, |sum: i128, &x| sum.wrapping_add(x));
        let roughly: f64 = addends.iter().map(|&x| x as f64).sum();
        ((roughly - wrapped as f64).abs() < 2f64.powi(126)).then_some(wrapped)
    }
}

macro_rules! float_totals {
    ($($t:ty)*) => {$(
        impl Total for $t {
            fn first_to_last(addends: &[Self]) -> Option<Self> {
                addends.iter().copied().reduce(|sum, x| sum + x)
            }

            fn as_a_kernel(addends: &[Self]) -> Option<Self> {
                Some(Kernels::REFERENCE.sum(addends))
            }
        }
    )*};
}
float_totals!(f32 f64);

#[test]
fn random_graphs_agree_with_the_rows() {
    let mut outcomes = [0; 2];
    for seed in crate::seeds(1950) {
        for k in crate::levels() {
            let which = seed as usize % TYPES;
            with_type!(which, T => outcomes[usize::from(check::<T>(k, seed, which))] += 1);
        }
    }
    assert!(
        outcomes[0] * 20 > outcomes[1] && outcomes[1] > outcomes[0],
        "failed, passed: {outcomes:?}"
    );
}

/// The causes that reach an output, by row.
struct Failures(Vec<Vec<ErrorKind>>);

impl Failures {
    fn note<T: Copy>(&mut self, rows: Vec<Row<T>>) -> Vec<Option<T>> {
        self.0.iter_mut().zip(&rows).for_each(|(causes, row)| causes.extend(row.causes()));
        rows.iter().map(Row::value).collect()
    }
}

fn output<'p, T: Pooled>(grower: &mut Grower<'p, '_>, may_fail: bool) -> Both<'p, T> {
    let both = grower.any::<T>();
    let rows = both.rows.iter().map(|row| row.value().map_or(Null, Value)).collect();
    if may_fail { both } else { Both { expr: both.expr.or_null(), rows } }
}

/// Returns whether the pass ran to its end.
fn check<T: Pooled + Naive<Sum: Total>>(k: Kernels, seed: u64, which: usize) -> bool {
    let mut rng = Rng::with_seed(seed);
    let (data, order) = (Data::new(&mut rng, which), rng.choice(ORDERS).unwrap());
    let (len, may_fail, groups) =
        (data.len, rng.u8(..3) == 0, rng.choice([0, 1, 4, 7, 9]).unwrap());
    let (old, old_sum) = (T::draw(&mut rng), T::Sum::draw(&mut rng));
    let (mut written, mut updated, mut bits) =
        (vec![old; len], vec![old; len], vec![0xff; len.div_ceil(8) + 1]);
    let (mut appended, mut filtered) = (vec![old], vec![old]);
    let (mut sum, mut count, mut max, mut min) = (old_sum, 9, Some(old), Some(old));
    let (mut sums, mut counts, mut maxima, mut minima) =
        (vec![old_sum; groups], vec![5; groups], vec![old; groups], vec![old; groups]);

    let pass = k.with_order(order).pass(len);
    let grower = &mut Grower::grown(&pass, &data, order, rng);
    let x = [(); 6].map(|()| output::<T>(grower, may_fail));
    let [condition, truth] = [(); 2].map(|()| output::<bool>(grower, may_fail));
    let key = output::<T>(grower, may_fail);
    let (keys, is_bounded) = (key.expr.cast::<i16>(), !may_fail || seed % 2 == 0);
    let key_rows =
        key.rows.iter().map(|row| row.then(|key| Value(<i16 as Naive>::cast(key.wide()))));
    let key_rows = key_rows.map(|row| {
        row.then(
            |key| if is_bounded && !(0..groups as i16).contains(&key) { Null } else { Value(key) },
        )
    });
    let keys = if is_bounded { keys.only(keys.between(0, groups as i16 - 1)) } else { keys };

    pass.write(&mut written, x[0].expr);
    pass.update(&mut updated, |old| truth.expr.select(x[1].expr, old));
    pass.append(&mut appended, x[2].expr);
    pass.filter(&mut filtered, x[3].expr, condition.expr);
    pass.write_bits(&mut bits, truth.expr);
    pass.sum(&mut sum, x[4].expr);
    pass.count(&mut count, x[4].expr);
    pass.max(&mut max, x[4].expr);
    pass.min(&mut min, x[0].expr);
    pass.sum_by(&mut sums, keys, x[5].expr);
    pass.count_by(&mut counts, keys, x[5].expr);
    pass.max_by(&mut maxima, keys, x[5].expr);
    pass.min_by(&mut minima, keys, x[5].expr);

    let mut failures = Failures(vec![Vec::new(); len]);
    let [to_write, to_append, to_total] = [0, 2, 4].map(|nth| failures.note(x[nth].rows.clone()));
    let [kept, truths] = [&condition, &truth].map(|both| failures.note(both.rows.clone()));
    let mut taken = |x: &Both<T>, when: &[Option<bool>]| {
        let rows = x.rows.iter().zip(when);
        failures.note(
            rows.map(|(row, &when)| if when == Some(true) { row.clone() } else { Null }).collect(),
        )
    };
    let (to_update, to_filter) = (taken(&x[1], &truths), taken(&x[3], &kept));
    let keyed = failures.note(Vec::from_iter(key_rows.zip(&x[5].rows).map(|(key, row)| {
        let is_outside = key.value().is_some_and(|key| key as usize >= groups);
        row.and(&if is_outside { Failed(vec![ErrorKind::Index]) } else { key })
    })));
    let what = format!("seed {seed} on {k}, {order:?}");
    let outcome = pass.run();

    let addend = |value: T| T::Sum::cast(value.wide());
    let group = |key: usize| {
        keyed.iter().flatten().filter(move |row| row.1 as usize == key).map(|row| row.0)
    };
    let wanted_sum = Total::as_a_kernel(&Vec::from_iter(
        to_total.iter().map(|row| addend(row.unwrap_or_default())),
    ));
    let wanted_sums = (0..groups).map(|key| {
        Total::first_to_last(&Vec::from_iter([old_sum].into_iter().chain(group(key).map(addend))))
    });
    let totals = wanted_sum.zip(wanted_sums.collect::<Option<Vec<_>>>());
    let first_failure = failures.0.iter().position(|causes| !causes.is_empty());
    let Some((wanted_sum, wanted_sums)) = totals.filter(|_| first_failure.is_none()) else {
        let error = outcome.expect_err(&what);
        assert_eq!(error.position(), first_failure, "{what}: {error}");
        let causes = first_failure.map_or(&[ErrorKind::Overflow][..], |row| &failures.0[row]);
        assert!(causes.contains(&error.kind()), "{what}: {error}");
        assert_eq!((appended.len(), filtered.len()), (1, 1), "{what}");
        return false;
    };
    outcome.expect(&what);

    let is_true = |rows: &[Option<bool>], i: usize| rows.get(i) == Some(&Some(true));
    let zeroed =
        |rows: &[Option<T>]| Vec::from_iter(rows.iter().map(|row| row.unwrap_or_default()));
    assert_same(&written, &zeroed(&to_write), ("write", &what));
    assert_same(&appended, &[vec![old], zeroed(&to_append)].concat(), ("append", &what));
    let wanted =
        (0..len).map(|i| if is_true(&truths, i) { to_update[i].unwrap_or_default() } else { old });
    assert_same(&updated, &Vec::from_iter(wanted), ("update", &what));
    let wanted = (0..len).filter(|&i| is_true(&kept, i)).map(|i| to_filter[i].unwrap_or_default());
    assert_same(&filtered, &Vec::from_iter([old].into_iter().chain(wanted)), ("filter", &what));
    let wanted = (0..len.div_ceil(8))
        .map(|byte| (0..8).map(|bit| u8::from(is_true(&truths, 8 * byte + bit)) << bit).sum());
    assert_eq!(bits, Vec::from_iter(wanted.chain([0xff])), "{what}");

    assert_same(&[sum], &[wanted_sum], ("sum", &what));
    assert_eq!(count, to_total.iter().flatten().count(), "{what}");
    assert_same(&sums, &wanted_sums, ("sum_by", &what));
    assert_eq!(
        counts,
        Vec::from_iter((0..groups).map(|key| 5 + group(key).count() as u64)),
        "{what}"
    );
    for (is_max, best, rows, bests) in
        [(true, max, &to_total, maxima), (false, min, &to_write, minima)]
    {
        let pick = |a: T, b: T| a.pick(b, is_max, order);
        assert_same(
            best.as_slice(),
            rows.iter().flatten().copied().reduce(pick).as_slice(),
            (is_max, &what),
        );
        assert_same(
            &bests,
            &Vec::from_iter((0..groups).map(|key| group(key).fold(old, pick))),
            ("by", is_max, &what),
        );
    }
    true
}

#[test]
fn a_float_sum_of_many_blocks_has_the_kernels_bits() {
    let mut rng = Rng::with_seed(1);
    let values = Vec::from_iter((0..11 * 4096 + 5).map(|_| rng.f32() * 1000.0 - 300.0));
    for len in [4096, 4097, 3 * 4096, 4 * 4096, 7 * 4096 - 1, values.len()] {
        for k in crate::levels() {
            let (values, mut sum, mut max) = (&values[..len], 0.0, None);
            let pass = k.pass(len);
            pass.sum(&mut sum, pass.read(values));
            pass.max(&mut max, pass.read(values).cast::<f64>()); // which shortens the blocks
            pass.run().unwrap();
            assert_eq!(
                (sum, max),
                (k.sum(values), k.reduce_max(values).map(f64::from)),
                "{len} on {k}"
            );
        }
    }
}
