//! Every sort of output, on random graphs, against the rows one by one.

use fastrand::Rng;
use half::{bf16, f16};
use opmask::{Error, ErrorKind, Expr, FloatOrder, Kernels, Pass, PlanBuilder, Target};

use crate::graphs::{Both, Builder, Data, Grower, Pooled, TYPES, with_type};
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

    fn across_lines(addends: &[Self]) -> Option<Self> {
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
    ($($t:ident $band:expr),*) => {$(
        impl Total for $t {
            fn first_to_last(addends: &[Self]) -> Option<Self> {
                addends.iter().map(|&x| f64::from(x)).reduce(|sum, x| sum + x).map(|sum| sum as Self)
            }

            fn across_lines(addends: &[Self]) -> Option<Self> {
                let bands = addends.chunks($band).map(|band| band.iter().fold(0.0, |sum, x| sum + x));
                Some(bands.fold(0.0, |sum, band: Self| sum + f64::from(band)) as Self)
            }

            fn as_a_kernel(addends: &[Self]) -> Option<Self> {
                Some(Kernels::REFERENCE.sum(addends))
            }
        }
    )*};
}
float_totals!(f32 64, f64 usize::MAX);

#[test]
fn random_graphs_agree_with_the_rows_as_passes() {
    sweep(1300, Mode::Pass);
}

#[test]
fn random_graphs_agree_with_the_rows_as_plans_on_many_batches() {
    sweep(390, Mode::Plan);
}

#[test]
fn random_graphs_agree_with_the_rows_as_selective_plans() {
    sweep(130, Mode::Selective);
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Pass,
    Plan,
    /// A plan whose outputs all want few rows, and so has none with an element for each.
    Selective,
}

fn sweep(seeds: u64, mode: Mode) {
    let mut outcomes = [0; 2];
    for seed in crate::seeds(seeds) {
        for k in crate::levels() {
            let which = seed as usize % TYPES;
            with_type!(which, T => check::<T>(k, seed, which, mode, &mut outcomes));
        }
    }
    let [failed, passed] = outcomes;
    assert!(failed * 20 > passed && passed > failed, "{failed} failed, and {passed} passed");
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

/// What goes to the outputs.
struct Chosen<'p, T> {
    x: [Both<'p, T>; 6],
    condition: Both<'p, bool>,
    truth: Both<'p, bool>,
    keys: Expr<'p, i16>,
    key_rows: Vec<Row<i16>>,
    is_selective: bool,
}

impl<'p, T: Pooled + Naive<Sum: Total>> Chosen<'p, T> {
    fn new(grower: &mut Grower<'p, '_>, groups: usize, mode: Mode) -> Self {
        let may_fail = grower.rng.u8(..3) == 0;
        let mut x = [(); 6].map(|()| output::<T>(grower, may_fail));
        let [mut condition, truth] = [(); 2].map(|()| output::<bool>(grower, may_fail));
        if mode == Mode::Selective {
            let sieve = grower.sieve();
            x = x.map(|x| x.only(&sieve));
            condition = condition.only(&sieve);
        }
        let (key, is_bounded) = (output::<T>(grower, may_fail), !may_fail || grower.rng.bool());
        let (mut keys, last) = (key.expr.cast::<i16>(), grower.scalar(groups as i16 - 1));
        if is_bounded {
            keys = keys.only(keys.between(0, last));
        }
        let key_rows = key.rows.iter().map(|row| {
            row.then(|key| match <i16 as Naive>::cast(key.wide()) {
                key if (0..groups as i16).contains(&key) => Value(key),
                _ if is_bounded => Null,
                _ => Failed(vec![ErrorKind::Index]),
            })
        });
        Self {
            x,
            condition,
            truth,
            keys,
            key_rows: key_rows.collect(),
            is_selective: mode == Mode::Selective,
        }
    }

    fn attach<'data>(&self, pass: &Pass<'data>, out: &'data mut Outputs<T>) {
        let (Self { x, condition, truth, keys, .. }, [max, min]) = (self, &mut out.extremes);
        let [maxima, minima] = &mut out.bests;
        pass.write(&mut out.written, x[0].expr);
        pass.update(&mut out.updated, |_| x[1].expr);
        pass.append(&mut out.appended, x[2].expr);
        pass.filter(&mut out.filtered, x[3].expr, condition.expr);
        pass.positions(&mut out.positions, condition.expr);
        pass.write_bits(&mut out.bits, truth.expr);
        pass.sum(&mut out.sum[0], x[4].expr);
        pass.count(&mut out.count[0], x[4].expr);
        pass.max(max, x[4].expr);
        pass.min(min, x[0].expr);
        pass.sum_by(&mut out.sums, *keys, x[5].expr);
        pass.count_by(&mut out.counts, *keys, x[5].expr);
        pass.max_by(maxima, *keys, x[5].expr);
        pass.min_by(minima, *keys, x[5].expr);
    }

    /// In the order of [`Outputs::targets`].
    fn declare(&self, plan: &PlanBuilder) {
        let Self { x, condition, truth, keys, .. } = self;
        if !self.is_selective {
            plan.write(0, x[0].expr);
            plan.update(1, |_| x[1].expr);
            plan.write(2, x[2].expr);
            plan.write_bits(5, truth.expr);
        }
        plan.filter(3, x[3].expr, condition.expr);
        plan.positions(4, condition.expr);
        plan.sum(6, x[4].expr);
        plan.count(7, x[4].expr);
        plan.max(8, x[4].expr);
        plan.min(9, x[0].expr);
        plan.sum_by(10, *keys, x[5].expr);
        plan.count_by(11, *keys, x[5].expr);
        plan.max_by(12, *keys, x[5].expr);
        plan.min_by(13, *keys, x[5].expr);
    }

    /// What becomes of `old`; or else the row that fails, if it is one, and what may be named as the cause.
    fn wanted(
        &self,
        old: &Outputs<T>,
        order: FloatOrder,
    ) -> Result<Outputs<T>, (Option<usize>, Vec<ErrorKind>)> {
        let (x, len) = (&self.x, old.written.len());
        let mut failures = Failures(vec![Vec::new(); len]);
        let [to_write, to_total] = [0, 4].map(|nth| failures.note(x[nth].rows.clone()));
        let (kept, others) =
            (failures.note(self.condition.rows.clone()), if self.is_selective { 0 } else { len });
        let [to_update, to_append] =
            [1, 2].map(|nth| failures.note(x[nth].rows[..others].to_vec()));
        let truths = failures.note(self.truth.rows[..others].to_vec());
        let kept = Vec::from_iter((0..len).filter(|&i| kept[i] == Some(true)));
        let to_filter = failures.note(
            (0..len).map(|i| x[3].rows[i].only(&Value(kept.binary_search(&i).is_ok()))).collect(),
        );
        let to_filter = Vec::from_iter(kept.iter().map(|&i| to_filter[i]));
        let keyed = failures
            .note(self.key_rows.iter().zip(&x[5].rows).map(|(key, row)| row.and(key)).collect());
        if let Some(row) = failures.0.iter().position(|causes| !causes.is_empty()) {
            return Err((Some(row), failures.0.swap_remove(row)));
        }

        let (addend, overflow) =
            (|value: T| T::Sum::cast(value.wide()), (None, vec![ErrorKind::Overflow]));
        let group = |key: usize| {
            keyed.iter().flatten().filter(move |row| row.1 as usize == key).map(|row| row.0)
        };
        let sums = old.sums.iter().enumerate().map(|(key, &old)| {
            Total::first_to_last(&Vec::from_iter([old].into_iter().chain(group(key).map(addend))))
        });
        let sum = Total::as_a_kernel(&Vec::from_iter(
            to_total.iter().map(|row| addend(row.unwrap_or_default())),
        ));
        let (sum, sums) = sum.zip(sums.collect()).ok_or(overflow)?;

        let zeroed = |old: &[T], rows: &[Option<T>]| {
            Vec::from_iter(
                old.iter().copied().chain(rows.iter().map(|row| row.unwrap_or_default())),
            )
        };
        let valid = |old: usize, rows: &[Option<T>]| {
            bytes_of((0..old).map(|_| true).chain(rows.iter().map(Option::is_some)))
        };
        let pick = |is_max| move |a: T, b: T| a.pick(b, is_max, order);
        let bests = |is_max, old: &[T]| {
            Vec::from_iter((0..old.len()).map(|key| group(key).fold(old[key], pick(is_max))))
        };
        let count = to_total.iter().flatten().count();
        let mut new = Outputs {
            written: zeroed(&[], &to_write),
            updated: to_update
                .iter()
                .zip(&old.updated)
                .map(|(new, &old)| new.unwrap_or(old))
                .collect(),
            appended: zeroed(&old.appended, &to_append),
            filtered: zeroed(&old.filtered, &to_filter),
            positions: [7].into_iter().chain(kept.iter().map(|&row| row as u32)).collect(),
            bits: [bytes_of(truths.iter().map(|&truth| truth == Some(true))), vec![0xff]].concat(),
            sum: [sum],
            count: [count],
            extremes: [(true, &to_total), (false, &to_write)]
                .map(|(is_max, rows)| rows.iter().flatten().copied().reduce(pick(is_max))),
            sums,
            counts: (0..old.counts.len())
                .map(|key| old.counts[key] + group(key).count() as u64)
                .collect(),
            bests: [bests(true, &old.bests[0]), bests(false, &old.bests[1])],
            validity: [
                valid(0, &to_write),
                valid(1, &to_append),
                valid(1, &to_filter),
                bytes_of(truths.iter().map(Option::is_some)),
                vec![u8::from(count > 0)],
            ],
        };
        if self.is_selective {
            let Outputs {
                written, updated, bits, validity: [of_written, _, _, of_bits, _], ..
            } = old.clone();
            (new.written, new.updated, new.bits, new.validity[0], new.validity[3]) =
                (written, updated, bits, of_written, of_bits);
        }
        Ok(new)
    }
}

/// With the rest of the last byte clear.
fn bytes_of(bits: impl Iterator<Item = bool>) -> Vec<u8> {
    let bits = Vec::from_iter(bits);
    bits.chunks(8)
        .map(|byte| byte.iter().rev().fold(0, |high, &bit| high << 1 | u8::from(bit)))
        .collect()
}

#[derive(Clone)]
struct Outputs<T: Naive> {
    written: Vec<T>,
    updated: Vec<T>,
    appended: Vec<T>,
    filtered: Vec<T>,
    positions: Vec<u32>,
    bits: Vec<u8>,
    sum: [T::Sum; 1],
    count: [usize; 1],
    extremes: [Option<T>; 2],
    sums: Vec<T::Sum>,
    counts: Vec<u64>,
    bests: [Vec<T>; 2],
    /// A plan's: of what is written, appended and filtered, of the bits, and of the sum.
    validity: [Vec<u8>; 5],
}

impl<T: Naive<Sum: Total>> Outputs<T> {
    /// A pass overwrites its totals, and those of a plan start from nothing.
    fn new(rng: &mut Rng, len: usize, groups: usize, is_plan: bool) -> Self {
        let (old, old_sum, bytes) = (T::draw(rng), T::Sum::draw(rng), len.div_ceil(8));
        Self {
            written: vec![old; len],
            updated: (0..len).map(|_| T::draw(rng)).collect(),
            appended: vec![old],
            filtered: vec![old],
            positions: vec![7],
            bits: vec![0xff; bytes + 1],
            sum: [old_sum],
            count: [if is_plan { 0 } else { 9 }],
            extremes: [(!is_plan).then_some(old); 2],
            sums: vec![old_sum; groups],
            counts: vec![5; groups],
            bests: [vec![old; groups], vec![old; groups]],
            validity: [vec![0xaa; bytes], vec![1], vec![1], vec![0xaa; bytes], vec![0]],
        }
    }

    fn targets(&mut self) -> [Target<'_>; 14] {
        let ([written, appended, filtered, bits, sum], [max, min]) =
            (&mut self.validity, &mut self.extremes);
        let [maxima, minima] = &mut self.bests;
        [
            Target::nullable_slice(&mut self.written, written),
            Target::slice(&mut self.updated),
            Target::nullable_vec(&mut self.appended, appended),
            Target::nullable_vec(&mut self.filtered, filtered),
            Target::vec(&mut self.positions),
            Target::nullable_bits(&mut self.bits, bits),
            Target::nullable_slice(&mut self.sum, sum),
            Target::slice(&mut self.count),
            Target::total(max),
            Target::total(min),
            Target::slice(&mut self.sums),
            Target::slice(&mut self.counts),
            Target::slice(maxima),
            Target::slice(minima),
        ]
    }

    /// Compares all but what a run that fails may overwrite.
    fn assert_kept(&self, wanted: &Self, what: &str) {
        assert_same(&self.updated, &wanted.updated, ("update", what));
        assert_same(&self.appended, &wanted.appended, ("append", what));
        assert_same(&self.filtered, &wanted.filtered, ("filter", what));
        assert_same(&self.sum, &wanted.sum, ("sum", what));
        assert_same(&self.sums, &wanted.sums, ("sum_by", what));
        for nth in 0..2 {
            assert_same(
                self.extremes[nth].as_slice(),
                wanted.extremes[nth].as_slice(),
                (nth, what),
            );
            assert_same(&self.bests[nth], &wanted.bests[nth], ("by", nth, what));
        }
        let counts = |of: &Self| (of.positions.clone(), of.count, of.counts.clone());
        assert_eq!(counts(self), counts(wanted), "{what}");
    }
}

/// Counts the runs that failed, and those that passed.
fn check<T: Pooled + Naive<Sum: Total>>(
    k: Kernels,
    seed: u64,
    which: usize,
    mode: Mode,
    outcomes: &mut [usize; 2],
) {
    let rng = &mut Rng::with_seed(seed);
    let (types, order) =
        ([which, rng.usize(..TYPES), rng.usize(..TYPES)], rng.choice(ORDERS).unwrap());
    let (graph, k, mut runner) = (rng.fork(), k.with_order(order), None);
    let is_plan = mode != Mode::Pass;
    for batch in 0..if is_plan { 4 } else { 1 } {
        let len = match rng.choice([3, 70, 70, 200, 200, 200, 200, 200, 1200, 5000]).unwrap() {
            5000 if mode == Mode::Selective => rng.usize(4096..9000),
            longest => rng.usize(..longest) + if mode == Mode::Selective { 500 } else { 0 },
        };
        let (data, groups) =
            (Data::new(rng, types, len), rng.choice([0, 1, 4, 7, 9, 300]).unwrap());
        let old = Outputs::<T>::new(rng, data.len, groups, is_plan);
        let mut out = old.clone();
        let (wanted, outcome): (_, Result<(), Error>) = if is_plan {
            // Only the first batch's plan is built. The others give the rows, and the sources.
            let plan = k.plan();
            let mut grower = Grower::grown(Builder::Plan(&plan), &data, order, graph.clone());
            let chosen = Chosen::<T>::new(&mut grower, groups, mode);
            chosen.declare(&plan);
            let (wanted, sources) = (chosen.wanted(&old, order), grower.sources);
            let runner = runner.get_or_insert_with(|| plan.build().unwrap().runner());
            (wanted, runner.run(data.len, &sources, &mut out.targets()))
        } else {
            let pass = k.pass(data.len);
            let chosen = Chosen::<T>::new(
                &mut Grower::grown(Builder::Pass(&pass), &data, order, graph.clone()),
                groups,
                mode,
            );
            chosen.attach(&pass, &mut out);
            (chosen.wanted(&old, order), pass.run())
        };
        let what = &format!("seed {seed}, batch {batch}, on {k}, {order:?}");
        outcomes[usize::from(wanted.is_ok())] += 1;
        match wanted {
            Ok(wanted) => {
                outcome.expect(what);
                out.assert_kept(&wanted, what);
                assert_same(&out.written, &wanted.written, ("write", what));
                assert_eq!(out.bits, wanted.bits, "{what}");
                assert!(!is_plan || out.validity == wanted.validity, "{what}");
            }
            Err((row, causes)) => {
                let error = outcome.expect_err(what);
                assert_eq!(error.position(), row, "{what}: {error}");
                assert!(causes.contains(&error.kind()), "{what}: {error}");
                out.assert_kept(&old, what);
                assert_eq!(out.validity[1..3], old.validity[1..3], "{what}");
            }
        }
    }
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
