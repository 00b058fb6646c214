//! Random graphs, wide enough to spill, built beside the rows that they should give.

use std::any::Any;

use fastrand::Rng;
use half::{bf16, f16};
use opmask::{Cmp, ErrorKind, Expr, FloatOrder, Mask, Masked, Pass, PlanBuilder, Source};

use crate::integers::{divided, divisions};
use crate::naive::Row::{self, Failed, Null, Value};
use crate::naive::{Naive, Wide, connect, rounded_once};

/// Runs `$body` with `$t` as one of the types, by its number.
macro_rules! with_type {
    ($which:expr, $t:ident => $body:expr) => {
        with_type!(@ $which, $t, $body, i8 i16 i32 i64 i128 u8 u16 u32 u64 f32 f64 f16 bf16)
    };
    (@ $which:expr, $t:ident, $body:expr, $($type:ident)*) => {{
        let (wanted, mut next) = ($which, 0..);
        $(if next.next() == Some(wanted) {
            type $t = $type;
            $body;
        })*
    }};
}
pub(crate) use with_type;

pub const TYPES: usize = 13;

#[derive(Clone)]
pub struct Both<'p, T> {
    pub expr: Expr<'p, T>,
    pub rows: Vec<Row<T>>,
}

impl<'p, T: opmask::Value> Both<'p, T> {
    pub fn only(&self, condition: &Both<'p, bool>) -> Self {
        let rows =
            self.rows.iter().zip(&condition.rows).map(|(row, condition)| row.only(condition));
        Self { expr: self.expr.only(condition.expr), rows: rows.collect() }
    }
}

/// The memory that a graph reads.
pub struct Data {
    pub len: usize,
    pub types: [usize; 3],
    columns: Vec<Box<dyn Any>>,
    masks: Vec<(Vec<u8>, usize)>,
    /// For what else a plan must not remember: its scalars, and which columns come with masks.
    seed: u64,
}

impl Data {
    pub fn new(rng: &mut Rng, types: [usize; 3], len: usize) -> Self {
        let mut columns = Vec::<Box<dyn Any>>::new();
        for which in types.repeat(2) {
            with_type!(which, T => columns.push(Box::new(Vec::from_iter((0..len).map(|_| T::draw(rng))))));
        }
        let masks = [0.97, 0.8, 0.5, 0.1].map(|share| {
            let (bits, offset) =
                (Vec::from_iter((0..len).map(|_| rng.f64() < share)), rng.usize(..11));
            (crate::pack(&bits, offset), offset)
        });
        Self { len, types, columns, masks: masks.into(), seed: rng.u64(..) }
    }

    fn mask(&self, rng: &mut Rng) -> Mask<'_> {
        let (bytes, offset) = rng.choice(&self.masks).unwrap();
        Mask::new(bytes, *offset, self.len)
    }
}

pub trait Pooled: opmask::Value {
    fn pool<'a, 'p>(pools: &'a mut Pools<'p>) -> &'a mut Vec<Both<'p, Self>>;
}

macro_rules! pools {
    ($($t:ident)*) => {
        #[derive(Default)]
        pub struct Pools<'p> { $($t: Vec<Both<'p, $t>>),* }

        $(impl Pooled for $t {
            fn pool<'a, 'p>(pools: &'a mut Pools<'p>) -> &'a mut Vec<Both<'p, Self>> {
                &mut pools.$t
            }
        })*
    };
}
pools!(bool i8 i16 i32 i64 i128 u8 u16 u32 u64 f32 f64 f16 bf16);

#[derive(Clone, Copy)]
pub enum Builder<'p, 'data> {
    Pass(&'p Pass<'data>),
    Plan(&'p PlanBuilder),
}

/// The graph follows from `rng` alone, so it is the same for every batch of the same types.
pub struct Grower<'p, 'data> {
    pub rng: Rng,
    batch_rng: Rng,
    builder: Builder<'p, 'data>,
    pub sources: Vec<Source<'data>>,
    data: &'data Data,
    order: FloatOrder,
    pools: Pools<'p>,
}

impl<'p, 'data> Grower<'p, 'data> {
    pub fn grown(
        builder: Builder<'p, 'data>,
        data: &'data Data,
        order: FloatOrder,
        rng: Rng,
    ) -> Self {
        let (batch_rng, pools) = (Rng::with_seed(data.seed), Pools::default());
        let mut grower = Self { rng, batch_rng, builder, sources: Vec::new(), data, order, pools };
        let mask = data.mask(&mut grower.rng);
        let bits = match builder {
            Builder::Pass(pass) => pass.read_bits(mask),
            Builder::Plan(plan) => plan.bits(grower.source(Source::bits(mask))),
        };
        grower.add(bits, |i| Value(mask.get(i)));
        let truth = grower.batch_rng.bool();
        let scalar = grower.scalar(truth);
        grower.add(scalar, |_| Value(truth));
        for (which, column) in data.types.iter().cycle().zip(&data.columns) {
            with_type!(*which, T => grower.read::<T>(column.downcast_ref::<Vec<T>>().unwrap()));
        }
        for _ in 0..grower.rng.choice([2, 8, 30, 90]).unwrap() {
            let [which, other] = [(); 2].map(|()| grower.rng.choice(data.types).unwrap());
            match grower.rng.u8(..13) {
                0 => grower.logic(),
                1 => grower.nulls::<bool>(),
                2 => with_type!(which, T => grower.nulls::<T>()),
                3 | 4 => with_type!(which, T => grower.condition::<T>()),
                5 | 6 => with_type!(which, T => grower.number::<T>()),
                7 | 8 => with_type!(which, T => T::grow(&mut grower)),
                9 => with_type!(which, T => grower.lookup::<T>()),
                _ => with_type!(which, T => with_type!(other, U => grower.cast::<T, U>())),
            }
        }
        grower
    }

    /// Mostly the latest, which makes chains.
    pub fn any<T: Pooled>(&mut self) -> Both<'p, T> {
        let pool = T::pool(&mut self.pools);
        let back = if self.rng.bool() { 0 } else { self.rng.usize(..pool.len()) };
        pool[pool.len() - 1 - back].clone()
    }

    fn source(&mut self, source: Source<'data>) -> usize {
        self.sources.push(source);
        self.sources.len() - 1
    }

    /// A value that may differ from batch to batch.
    pub fn scalar<T: opmask::Value>(&mut self, value: T) -> Expr<'p, T> {
        match self.builder {
            Builder::Pass(pass) => pass.constant(value),
            Builder::Plan(plan) => plan.scalar(self.source(Source::scalar(value))),
        }
    }

    fn operand<T: Pooled + Naive>(&mut self) -> Both<'p, T> {
        let (fixed, varying) = (T::draw(&mut self.rng), T::draw(&mut self.batch_rng));
        let (expr, value) = match (self.rng.u8(..8), self.builder) {
            (0, Builder::Plan(plan)) => (plan.constant(fixed), fixed),
            (0 | 1, _) => (self.scalar(varying), varying),
            _ => return self.any(),
        };
        Both { expr, rows: vec![Value(value); self.data.len] }
    }

    /// Whether a source is declared nullable, and the mask that this batch has for it.
    fn nullability(&mut self) -> (bool, Option<Mask<'data>>) {
        let (is_nullable, mask) = (self.rng.bool(), self.data.mask(&mut self.rng));
        (is_nullable, (is_nullable && self.batch_rng.u8(..4) > 0).then_some(mask))
    }

    fn add<T: Pooled>(&mut self, expr: Expr<'p, T>, row: impl Fn(usize) -> Row<T>) {
        T::pool(&mut self.pools).push(Both { expr, rows: (0..self.data.len).map(row).collect() });
    }

    /// A computed NaN's sign is open, and `Total` would rank it. So there it becomes a known one.
    fn add_computed<T: Pooled + Naive>(
        &mut self,
        expr: Expr<'p, T>,
        row: impl Fn(usize) -> Row<T>,
    ) {
        let [nan, infinity] = [f64::NAN, f64::INFINITY].map(|value| T::cast(Wide::Float(value)));
        if self.order != FloatOrder::Total || !nan.is_nan() {
            return self.add(expr, row);
        }
        let settled = expr.abs().gt(infinity).select(nan, expr);
        self.add(settled, |i| row(i).then(|x| Value(if x.is_nan() { nan } else { x })));
    }

    fn read<T: Pooled + Naive>(&mut self, values: &'data [T]) {
        let (is_nullable, mask) = self.nullability();
        let column = Masked::optional(values, mask);
        let expr = match self.builder {
            Builder::Pass(pass) => pass.read(column),
            Builder::Plan(plan) if is_nullable => {
                plan.nullable(self.source(Source::column(column)))
            }
            Builder::Plan(plan) => plan.column(self.source(Source::column(column))),
        };
        self.add(
            expr,
            |i| if mask.is_none_or(|mask| mask.get(i)) { Value(values[i]) } else { Null },
        );
    }

    /// A condition that keeps few rows, in several terms.
    pub fn sieve(&mut self) -> Both<'p, bool> {
        let (bytes, offset) = &self.data.masks[3];
        let (mask, Builder::Plan(plan)) = (Mask::new(bytes, *offset, self.data.len), self.builder)
        else {
            unreachable!()
        };
        let mut all = Both {
            expr: plan.bits(self.source(Source::bits(mask))),
            rows: (0..mask.len()).map(|i| Value(mask.get(i))).collect(),
        };
        for _ in 0..self.rng.u8(..4) {
            let term = self.any::<bool>();
            let rows = all.rows.iter().zip(&term.rows).map(|(a, b)| connect(a, b, false)).collect();
            all = Both { expr: all.expr & term.expr, rows };
        }
        all
    }

    fn lookup<T: Pooled + Naive>(&mut self) {
        let values =
            self.data.columns.iter().find_map(|column| column.downcast_ref::<Vec<T>>()).unwrap();
        let ((is_nullable, mask), bits) = (self.nullability(), self.data.mask(&mut self.rng));
        let (from, table) = (self.any::<T>(), Masked::optional(values, mask));
        let (index, is_byte) = (from.expr.cast::<i16>(), self.rng.bool());
        let (found, is_set) = match self.builder {
            Builder::Pass(pass) => (
                pass.lookup(table, index),
                [pass.lookup_bits(bits, index), pass.lookup_bits(bits, index.cast::<u8>())],
            ),
            Builder::Plan(plan) => {
                let [table, bits] =
                    [Source::column(table), Source::bits(bits)].map(|source| self.source(source));
                let found = if is_nullable {
                    plan.nullable_lookup(table, index)
                } else {
                    plan.lookup(table, index)
                };
                (found, [plan.lookup_bits(bits, index), plan.lookup_bits(bits, index.cast::<u8>())])
            }
        };
        let at = |i: usize, kept: usize| {
            let index = |x: T| <i16 as Naive>::cast(x.wide()) as usize & kept;
            from.rows[i]
                .then(|x| or_fail(Some(index(x)).filter(|&at| at < values.len()), ErrorKind::Index))
        };
        let entry =
            |at| if mask.is_none_or(|mask| mask.get(at)) { Value(values[at]) } else { Null };
        self.add(found, |i| at(i, !0).then(entry));
        let kept = if is_byte { 0xff } else { !0 };
        self.add(is_set[usize::from(is_byte)], |i| at(i, kept).then(|at| Value(bits.get(at))));
    }

    fn logic(&mut self) {
        let (a, b) = (self.any::<bool>(), self.any::<bool>());
        match self.rng.u8(..5) {
            3 => self
                .add(a.expr ^ b.expr, |i| a.rows[i].and(&b.rows[i]).then(|(a, b)| Value(a != b))),
            4 => self
                .add(a.expr.eq(b.expr), |i| a.rows[i].and(&b.rows[i]).then(|(a, b)| Value(a == b))),
            0 => self.add(!a.expr, |i| a.rows[i].then(|a| Value(!a))),
            1 => self.add(a.expr & b.expr, |i| connect(&a.rows[i], &b.rows[i], false)),
            _ => self.add(a.expr | b.expr, |i| connect(&a.rows[i], &b.rows[i], true)),
        }
    }

    fn nulls<T: Pooled>(&mut self) {
        let (a, b, c) = (self.any::<T>(), self.any::<T>(), self.any::<bool>());
        match self.rng.u8(..6) {
            0 => self.add(a.expr.only(c.expr), |i| a.rows[i].only(&c.rows[i])),
            1 => self.add(a.expr.or_else(b.expr), |i| {
                (if matches!(a.rows[i], Null) { &b } else { &a }).rows[i].clone()
            }),
            2 => self.add(a.expr.or_null(), |i| a.rows[i].value().map_or(Null, Value)),
            3 => self.add(a.expr.is_valid(), |i| match &a.rows[i] {
                Null => Value(false),
                row => row.then(|_| Value(true)),
            }),
            _ => self.add(c.expr.select(a.expr, b.expr), |i| match &c.rows[i] {
                Null => b.rows[i].clone(),
                row => row.then(|holds| (if holds { &a } else { &b }).rows[i].clone()),
            }),
        }
    }

    fn condition<T: Pooled + Naive>(&mut self) {
        let ([a, b, c], order) = ([(); 3].map(|()| self.operand::<T>()), self.order);
        let cmp = self.rng.choice([Cmp::Eq, Cmp::Ne, Cmp::Lt, Cmp::Le, Cmp::Gt, Cmp::Ge]).unwrap();
        let [low, high] = [(); 2].map(|()| T::draw(&mut self.rng));
        let list = Vec::from_iter(
            (0..self.rng.choice([0, 1, 4, 90]).unwrap()).map(|_| T::draw(&mut self.rng)),
        );
        let between =
            |x: T, low, high| Value(x.holds(Cmp::Ge, low, order) && x.holds(Cmp::Le, high, order));
        match self.rng.u8(..7) {
            0 => self.add(a.expr.between(b.expr, c.expr), |i| {
                let holds = |cmp, bound: &Row<T>| {
                    a.rows[i].and(bound).then(|(x, bound)| Value(x.holds(cmp, bound, order)))
                };
                connect(&holds(Cmp::Ge, &b.rows[i]), &holds(Cmp::Le, &c.rows[i]), false)
            }),
            1 => self.add(a.expr.between(low, high), |i| a.rows[i].then(|x| between(x, low, high))),
            2 => self.add(a.expr.is_in(&list), |i| {
                a.rows[i]
                    .then(|x| Value(list.iter().any(|&listed| x.holds(Cmp::Eq, listed, order))))
            }),
            _ => self.add(a.expr.compare(cmp, b.expr), |i| {
                a.rows[i].and(&b.rows[i]).then(|(a, b)| Value(a.holds(cmp, b, order)))
            }),
        }
    }

    fn number<T: Pooled + Naive>(&mut self) {
        let (which, order) = (self.rng.usize(..8), self.order);
        if which == 7 {
            let truth = self.any::<bool>();
            return self.add(truth.expr.cast::<T>(), |i| {
                truth.rows[i].then(|truth| Value(T::cast(Wide::Integer(truth.into()))))
            });
        }
        self.zip::<T>(
            |a, b| {
                [a + b, a - b, a * b, a.max(b), a.min(b)]
                    .get(which)
                    .copied()
                    .unwrap_or([-a, a.abs()][which % 2] + b)
            },
            |a, b| {
                Value(match which {
                    0..3 => a.arithmetic(which, b),
                    3 | 4 => a.pick(b, which == 3, order),
                    _ => [a.negated(), a.magnitude()][which % 2].arithmetic(0, b),
                })
            },
        );
    }

    fn zip<T: Pooled + Naive>(
        &mut self,
        expr: impl Fn(Expr<'p, T>, Expr<'p, T>) -> Expr<'p, T>,
        row: impl Fn(T, T) -> Row<T>,
    ) {
        let (a, b) = (self.operand::<T>(), self.operand::<T>());
        self.add_computed(expr(a.expr, b.expr), |i| {
            a.rows[i].and(&b.rows[i]).then(|(a, b)| row(a, b))
        });
    }

    fn map<T: Pooled + Naive, U: Pooled + Naive>(
        &mut self,
        expr: impl Fn(Expr<'p, T>) -> Expr<'p, U>,
        row: impl Fn(T) -> Row<U>,
    ) {
        let a = self.operand::<T>();
        self.add_computed(expr(a.expr), |i| a.rows[i].then(&row));
    }

    fn cast<T: Pooled + Naive, U: Pooled + Naive>(&mut self) {
        let (a, is_checked) = (self.operand::<T>(), self.rng.bool());
        let wide = Vec::from_iter(a.rows.iter().map(|row| row.then(|x| Value(x.wide()))));
        self.add_cast::<U>(
            if is_checked { a.expr.checked_cast() } else { a.expr.cast() },
            &wide,
            is_checked,
        );
    }

    #[inline(never)]
    fn add_cast<U: Pooled + Naive>(
        &mut self,
        expr: Expr<'p, U>,
        from: &[Row<Wide>],
        is_checked: bool,
    ) {
        let cast = |x| if is_checked { U::checked_cast(x) } else { Some(U::cast(x)) };
        self.add_computed(expr, |i| from[i].then(|x| or_fail(cast(x), ErrorKind::Cast)));
    }
}

fn or_fail<T>(value: Option<T>, cause: ErrorKind) -> Row<T> {
    value.map_or(Failed(vec![cause]), Value)
}

/// The operations that only integers have, or only floats.
trait Particular {
    fn grow(grower: &mut Grower<'_, '_>);
}

macro_rules! integers {
    ($($t:ident)*) => {$(
        impl Particular for $t {
            fn grow(grower: &mut Grower<'_, '_>) {
                let (which, by) = (grower.rng.usize(..16), grower.rng.u32(..200));
                if let Some(which) = which.checked_sub(11) {
                    return grower.map::<Self, Self>(
                        |x| [!x, x << by, x >> by, x.checked_neg(), x.checked_abs()][which],
                        |x| {
                            let magnitude = if x < 1 { x.checked_neg() } else { Some(x) };
                            or_fail([Some(!x), Some(x.wrapping_shl(by)), Some(x.wrapping_shr(by)), x.checked_neg(), magnitude][which], ErrorKind::Overflow)
                        },
                    );
                }
                grower.zip::<Self>(
                    |a, b| match which.checked_sub(6) {
                        Some(which) => divisions(a, b)[which],
                        None => [a & b, a | b, a ^ b, a.checked_add(b), a.checked_sub(b), a.checked_mul(b)][which],
                    },
                    |a, b| {
                        let result = match which.checked_sub(6) {
                            Some(which) => divided(a as i128, b as i128)[which].and_then(|exact| exact.try_into().ok()),
                            None => [Some(a & b), Some(a | b), Some(a ^ b), a.checked_add(b), a.checked_sub(b), a.checked_mul(b)][which],
                        };
                        or_fail(result, if b == 0 { ErrorKind::ZeroDivisor } else { ErrorKind::Overflow })
                    },
                );
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 u8 u16 u32 u64);

macro_rules! floats {
    ($($t:ident $working:ident)*) => {$(
        impl Particular for $t {
            fn grow(grower: &mut Grower<'_, '_>) {
                let (which, addend) = (grower.rng.usize(..7), Self::draw(&mut grower.rng));
                let round = |x: $working| Value(Self::cast(x.wide()));
                match which.checked_sub(2) {
                    Some(which) => grower.map::<Self, Self>(
                        |x| [x.sqrt(), x.floor(), x.ceil(), x.trunc(), x.round_ties_even()][which],
                        |x| {
                            let x = $working::from(x);
                            round([x.sqrt(), x.floor(), x.ceil(), x.trunc(), x.round_ties_even()][which])
                        },
                    ),
                    None => grower.zip::<Self>(
                        |a, b| [a / b, a.mul_add(b, addend)][which],
                        |a, b| {
                            let [a, b, addend] = [a, b, addend].map($working::from);
                            let fused = Self::cast(libm::Libm::<$working>::fma(a, b, addend).wide());
                            // For half floats the product is exact, and so is what its sum loses.
                            let (product, addend) = (f64::from(a) * f64::from(b), f64::from(addend));
                            let sum = product + addend;
                            let residue = (product - (sum - (sum - product))) + (addend - (sum - product));
                            [round(a / b), Value(rounded_once(fused, [sum, residue]))][which].clone()
                        },
                    ),
                }
            }
        }
    )*};
}
floats!(f32 f32 f64 f64 f16 f32 bf16 f32);
