//! Comparisons. One with constants tests a range in memory, and leaves the tile alone.

use super::nulls::Rows;
use crate::arch::pass::op::Op;
use crate::arch::pass::{casts, ops};
use crate::number::kind::Kind;
use crate::pass::graph::{Action, FALSE, Fault, Graph, Late, Operation, Ref, TRUE};
use crate::{Cmp, FloatOrder};

#[derive(Clone, Copy)]
pub struct Comparisons {
    /// To the type that a half float works in.
    widen: Option<&'static Op>,
    /// For integers, or for the keys that rank floats.
    integers: Integers,
    floats: Option<Floats>,
}

#[derive(Clone, Copy)]
struct Integers {
    kind: Kind,
    eq: &'static Op,
    lt: &'static Op,
    /// For an `i128`, it tests the nearest `i64`.
    outside: &'static Op,
    /// Only for an `i128`.
    fits_i64: Option<&'static Op>,
}

#[derive(Clone, Copy)]
struct Floats {
    kind: Kind,
    eq: &'static Op,
    lt: &'static Op,
    le: &'static Op,
    within: &'static Op,
    at_least: &'static Op,
    at_most: &'static Op,
    total_key: &'static Op,
    sql_key: &'static Op,
}

impl Comparisons {
    #[inline]
    pub const fn of(stored: Kind) -> Self {
        let kind = stored.working();
        let floats = Floats {
            kind,
            eq: ops::eq(kind),
            lt: ops::lt(kind),
            le: ops::le(kind),
            within: ops::within(kind),
            at_least: ops::at_least(kind),
            at_most: ops::at_most(kind),
            total_key: ops::total_key(kind),
            sql_key: ops::sql_key(kind),
        };
        let (floats, kind) = if kind.is_float() {
            (Some(floats), Kind::integer(kind.size(), true))
        } else {
            (None, kind)
        };
        let is_wide = kind.is(Kind::I128);
        let integers = Integers {
            kind,
            eq: ops::eq(kind),
            lt: ops::lt(kind),
            outside: if is_wide { ops::nearest_outside(kind) } else { ops::outside(kind) },
            fits_i64: if is_wide { Some(ops::fits_i64(kind)) } else { None },
        };
        Self { widen: casts::direct(stored, stored.working()), integers, floats }
    }
}

/// The bits of the next float above one that is finite or -inf, or with `up` false, below.
pub fn neighbour(kind: Kind, bits: u128, up: bool) -> u128 {
    let (sign, toward) = (bits & kind.sign_bit(), if up { 0 } else { kind.sign_bit() });
    match bits == sign {
        true => toward | 1,
        false if sign == toward => bits + 1,
        false => bits - 1,
    }
}

impl Graph {
    /// `values` as the order compares them, with their operations unless that is as integers.
    #[inline]
    fn ranked<'a, const N: usize>(
        &mut self,
        table: &'a Comparisons,
        mut values: [Ref; N],
    ) -> ([Ref; N], Option<&'a Floats>) {
        let Some(floats) = &table.floats else { return (values, None) };
        let key = match self.order {
            FloatOrder::Total => Some(floats.total_key),
            FloatOrder::Sql => Some(floats.sql_key),
            _ => None,
        };
        for op in [table.widen, key].into_iter().flatten() {
            values = values.map(|value| self.unary(op, value, [0; 2]));
        }
        (values, key.is_none().then_some(floats))
    }

    pub fn compare(&mut self, table: &Comparisons, a: Ref, cmp: Cmp, b: Ref) -> Ref {
        let ([a, b], floats) = self.ranked(table, [a, b]);
        let is_turned = self.known(a).is_some() || self.is_late(a) && self.known(b).is_none();
        let (a, cmp, b) = if is_turned { (b, mirrored(cmp), a) } else { (a, cmp, b) };
        let (is_negated, cmp) = if cmp == Cmp::Ne { (true, Cmp::Eq) } else { (false, cmp) };
        let holds = match (floats, self.known(b)) {
            (Some(floats), Some(bits)) => match float_bound(floats.kind, cmp, bits) {
                Some(bound) => self.unary(floats.test(cmp), a, [bound as u64; 2]),
                None => FALSE,
            },
            (None, Some(bits)) => {
                let range = integer_range(table.integers.kind, cmp, bits);
                let inside = self.in_integer_range(&table.integers, a, range);
                if matches!(cmp, Cmp::Lt | Cmp::Gt) { !inside } else { inside }
            }
            (Some(floats), None) if self.is_late(b) => {
                let bound = self.late(Late::Bound(floats.kind, cmp), b, [0; 2]);
                self.run(floats.test(cmp), [a, bound, FALSE])
            }
            (None, None) if self.is_late(b) && table.integers.fits_i64.is_none() => {
                let bound = self.late(Late::Bound(table.integers.kind, cmp), b, [0; 2]);
                let outside = self.run(table.integers.outside, [a, bound, FALSE]);
                if matches!(cmp, Cmp::Lt | Cmp::Gt) { outside } else { !outside }
            }
            _ => {
                let (a, b) = if matches!(cmp, Cmp::Gt | Cmp::Ge) { (b, a) } else { (a, b) };
                match (cmp, floats) {
                    (Cmp::Eq, _) => self.binary(floats.map_or(table.integers.eq, |f| f.eq), a, b),
                    (Cmp::Lt | Cmp::Gt, _) => {
                        self.binary(floats.map_or(table.integers.lt, |f| f.lt), a, b)
                    }
                    (_, Some(floats)) => self.binary(floats.le, a, b),
                    (_, None) => !self.binary(table.integers.lt, b, a),
                }
            }
        };
        if is_negated { !holds } else { holds }
    }

    pub fn between(&mut self, table: &Comparisons, x: Ref, low: Ref, high: Ref) -> Ref {
        let ([ranked, ranked_low, ranked_high], floats) = self.ranked(table, [x, low, high]);
        let (Some(least), Some(greatest)) = (self.known(ranked_low), self.known(ranked_high))
        else {
            let above = self.compare(table, x, Cmp::Ge, low);
            let below = self.compare(table, x, Cmp::Le, high);
            return self.and(above, below);
        };
        match floats {
            // Positive floats rank as their bits do, and a range of integers is the cheaper test.
            Some(floats)
                if is_positive(floats.kind, least) && is_positive(floats.kind, greatest) =>
            {
                self.in_range(table, ranked, [least as i128, greatest as i128])
            }
            Some(floats) => self.unary(floats.within, ranked, [least as u64, greatest as u64]),
            None => {
                let range = [least, greatest].map(|bits| table.integers.kind.integer_of(bits));
                self.in_range(table, ranked, range)
            }
        }
    }

    /// Whether a float is within these bounds, as IEEE 754 has it. They are bits of its working type.
    pub fn in_float_range(&mut self, table: &Comparisons, x: Ref, bounds: [u128; 2]) -> Ref {
        let within = table.floats.as_ref().expect("it is a float").within;
        let x = table.widen.map_or(x, |op| self.unary(op, x, [0; 2]));
        self.unary(within, x, bounds.map(|bits| bits as u64))
    }

    #[inline]
    pub fn in_range(&mut self, table: &Comparisons, x: Ref, range: [i128; 2]) -> Ref {
        self.in_integer_range(&table.integers, x, range)
    }

    /// The same rows, which also fail where `index` is not below the bound.
    pub fn bounded(
        &mut self,
        table: &Comparisons,
        operation: Operation,
        rows: Rows,
        index: Ref,
        bound: Bound,
    ) -> Rows {
        let Integers { kind, outside, .. } = table.integers;
        let (outside, late, len) = match bound {
            Bound::Known(len) => (!self.in_range(table, index, [0, len as i128 - 1]), FALSE, len),
            Bound::Late(late) => (self.run(outside, [index, late, FALSE]), late, 0),
        };
        if outside == FALSE {
            return rows;
        }
        let fault = Action::Fault(Fault::Index(kind), operation);
        let fault = self.node(fault, [outside, index, late], [len as u64, 0]);
        self.failing(rows, fault)
    }

    fn in_integer_range(&mut self, integers: &Integers, x: Ref, [low, high]: [i128; 2]) -> Ref {
        let Some(fits) = integers.fits_i64 else {
            return self.inside(integers.kind, integers.outside, x, [low, high]);
        };
        let [least, greatest] = Kind::I64.range();
        // Saturating keeps the answer, unless it moves a value onto a bound.
        let survives = |bound| (least + 1..greatest).contains(&bound);
        if [low, high] == [least, greatest] {
            self.unary(fits, x, [0; 2])
        } else if (low == i128::MIN || survives(low)) && (high == i128::MAX || survives(high)) {
            self.inside(Kind::I64, integers.outside, x, [low, high])
        } else {
            let [low, high] = [low, high].map(|bound| self.constant(Kind::I128, bound as u128));
            let (below, above) =
                (self.binary(integers.lt, x, low), self.binary(integers.lt, high, x));
            self.and(!below, !above)
        }
    }

    #[inline]
    fn inside(&mut self, kind: Kind, outside: &'static Op, x: Ref, [low, high]: [i128; 2]) -> Ref {
        match outside_test(kind, [low, high]) {
            (_, true) => FALSE,
            _ if low <= kind.range()[0] && high >= kind.range()[1] => TRUE,
            (imm, _) => !self.unary(outside, x, imm),
        }
    }
}

/// The length that indices must be below.
#[derive(Clone, Copy)]
pub enum Bound {
    Known(usize),
    Late(Ref),
}

impl Floats {
    /// The test against a [`float_bound`].
    fn test(&self, cmp: Cmp) -> &'static Op {
        match cmp {
            Cmp::Lt | Cmp::Le => self.at_most,
            Cmp::Gt | Cmp::Ge => self.at_least,
            _ => self.within,
        }
    }
}

/// The last float that compares so with these bits, if any does.
pub fn float_bound(kind: Kind, cmp: Cmp, bits: u128) -> Option<u128> {
    let known = kind.float_of(bits);
    match cmp {
        _ if known.is_nan() => None,
        Cmp::Lt => (known > f64::NEG_INFINITY).then(|| neighbour(kind, bits, false)),
        Cmp::Gt => (known < f64::INFINITY).then(|| neighbour(kind, bits, true)),
        _ => Some(bits),
    }
}

/// The integers that compare so with these bits, or for `<` and `>`, those that do not.
pub fn integer_range(kind: Kind, cmp: Cmp, bits: u128) -> [i128; 2] {
    let known = kind.integer_of(bits);
    match cmp {
        Cmp::Le | Cmp::Gt => [i128::MIN, known],
        Cmp::Ge | Cmp::Lt => [known, i128::MAX],
        _ => [known; 2],
    }
}

/// The immediates with which `outside` tests a range, and whether its truth must then be negated. That
/// is for an empty range, which no immediates describe.
#[inline]
pub fn outside_test(kind: Kind, [low, high]: [i128; 2]) -> ([u64; 2], bool) {
    let whole @ [least, greatest] = kind.range();
    let (range, bottom) = ([low.max(least), high.min(greatest)], kind.sign_bit() as u64);
    let is_empty = range[0] > range[1];
    let [low, high] = if is_empty { whole } else { range };
    let imm = [bottom.wrapping_sub(low as u64), bottom.wrapping_add((high - low) as u64)];
    (imm.map(|bits| bits & kind.all_bits() as u64), is_empty)
}

fn is_positive(kind: Kind, bits: u128) -> bool {
    kind.float_of(bits) > 0.0
}

fn mirrored(cmp: Cmp) -> Cmp {
    match cmp {
        Cmp::Lt => Cmp::Gt,
        Cmp::Le => Cmp::Ge,
        Cmp::Gt => Cmp::Lt,
        Cmp::Ge => Cmp::Le,
        symmetric => symmetric,
    }
}
