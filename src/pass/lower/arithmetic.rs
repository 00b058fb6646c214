//! Operations that cannot fail.

use super::cast::Route;
use super::compare::Comparisons;
use super::nulls::Rows;
use crate::arch::pass::op::Op;
use crate::arch::pass::{calls, casts, ops};
use crate::number::kind::Kind;
use crate::pass::graph::{FALSE, Graph, Ref};
use crate::reference::arithmetic::Extreme;
use crate::{Cmp, FloatOrder};

/// The casts to and from the type that a half float works in.
#[derive(Clone, Copy)]
pub struct Working([Option<&'static Op>; 2]);

impl Working {
    #[inline]
    pub const fn of(kind: Kind) -> Self {
        Self([casts::direct(kind, kind.working()), casts::direct(kind.working(), kind)])
    }
}

/// The ways to `a * b + c`, rounded once.
#[expect(clippy::large_enum_variant, reason = "each is a constant")]
pub enum Fused {
    Stage(&'static Op),
    /// The product of half floats is exact as an `f64`, which keeps all that decides how an `f16` sum rounds.
    Widened {
        routes: [Route; 2],
        mul: &'static Op,
        add: &'static Op,
    },
}

impl Fused {
    #[inline]
    pub const fn of(kind: Kind) -> Self {
        let add = match kind {
            Kind::F16 => ops::add_floats(Kind::F64),
            Kind::Bf16 => calls::ADD_TO_PRODUCT,
            _ => return Self::Stage(ops::mul_add(kind)),
        };
        let routes = [Route::new(kind, Kind::F64), Route::new(Kind::F64, kind)];
        Self::Widened { routes, mul: ops::mul_floats(Kind::F64), add }
    }
}

/// The ways to the greater or the lesser of two.
#[derive(Clone, Copy)]
pub enum Picking {
    Integers(&'static Op),
    /// By a comparison, and this `select`.
    Wide(Extreme, Comparisons, &'static Op),
    Floats {
        which: Extreme,
        kind: Kind,
        skip: &'static Op,
        propagate: &'static Op,
        total: &'static Op,
        /// One instruction, which gives its second operand for a NaN or two zeros; and reversed.
        fast: [&'static Op; 2],
    },
}

impl Picking {
    #[inline]
    pub const fn new(which: Extreme, kind: Kind) -> Self {
        let (kind, is_max) = (kind.working(), matches!(which, Extreme::Max));
        if kind.is(Kind::I128) {
            Self::Wide(which, Comparisons::of(kind), ops::select(kind))
        } else if !kind.is_float() {
            Self::Integers(if is_max { ops::max(kind) } else { ops::min(kind) })
        } else if is_max {
            let (skip, propagate, total) =
                (ops::max_skip(kind), ops::max_propagate(kind), ops::max_total(kind));
            Self::Floats {
                which,
                kind,
                skip,
                propagate,
                total,
                fast: [ops::fast_max(kind), ops::fast_max_reversed(kind)],
            }
        } else {
            let (skip, propagate, total) =
                (ops::min_skip(kind), ops::min_propagate(kind), ops::min_total(kind));
            Self::Floats {
                which,
                kind,
                skip,
                propagate,
                total,
                fast: [ops::fast_min(kind), ops::fast_min_reversed(kind)],
            }
        }
    }
}

impl Graph {
    #[inline]
    pub fn widen(&mut self, working: &Working, x: Ref) -> Ref {
        working.0[0].map_or(x, |op| self.unary(op, x, [0; 2]))
    }

    #[inline]
    fn narrow(&mut self, working: &Working, x: Ref) -> Ref {
        working.0[1].map_or(x, |op| self.unary(op, x, [0; 2]))
    }

    pub fn map(&mut self, working: &Working, op: &'static Op, x: Rows, imm: [u64; 2]) -> Rows {
        let value = self.widen(working, x.value);
        let value = self.unary(op, value, imm);
        Rows { value: self.narrow(working, value), ..x }
    }

    pub fn zip(&mut self, working: &Working, op: &'static Op, a: Rows, b: Rows) -> Rows {
        let [x, y] = [a, b].map(|rows| self.widen(working, rows.value));
        let value = self.binary(op, x, y);
        let value = self.narrow(working, value);
        self.strict(value, a, b)
    }

    pub fn mul_add(&mut self, how: &Fused, [a, b, c]: [Rows; 3]) -> Rows {
        let value = match *how {
            Fused::Stage(op) => self.run(op, [a.value, b.value, c.value]),
            Fused::Widened { routes: [ref widen, ref narrow], mul, add } => {
                let [x, y] = [a, b].map(|rows| self.cast(widen, rows.value));
                let (product, addend) = (self.binary(mul, x, y), self.cast(widen, c.value));
                let sum = self.binary(add, product, addend);
                self.cast(narrow, sum)
            }
        };
        let first_two = self.strict(FALSE, a, b);
        self.strict(value, first_two, c)
    }

    pub fn pick(&mut self, working: &Working, how: &Picking, a: Rows, b: Rows) -> Rows {
        let [mut x, mut y] = [a, b].map(|rows| self.widen(working, rows.value));
        if self.known(x).is_some() {
            (x, y) = (y, x);
        }
        let value = match *how {
            Picking::Integers(op) => self.binary(op, x, y),
            Picking::Wide(which, ref comparisons, select) => {
                let cmp = if which == Extreme::Max { Cmp::Gt } else { Cmp::Lt };
                let wins = self.compare(comparisons, x, cmp, y);
                self.select(select, wins, x, y)
            }
            Picking::Floats { total, .. } if self.order == FloatOrder::Total => {
                self.binary(total, x, y)
            }
            Picking::Floats { which, kind, skip, propagate, fast, .. } => {
                let nan_wins = self.order == FloatOrder::PropagateNan
                    || self.order == FloatOrder::Sql && which == Extreme::Max;
                // Beside a known number, the side that `fast` gives must be right for two zeros too.
                let suits_fast = |&bits: &u128| {
                    let known = kind.float_of(bits);
                    let zero_wins = known.is_sign_positive() == (which == Extreme::Max);
                    !known.is_nan() && (known != 0.0 || zero_wins != nan_wins)
                };
                match self.known(y).filter(suits_fast) {
                    Some(bits) => self.unary(fast[usize::from(nan_wins)], x, [bits as u64, 0]),
                    None => self.binary(if nan_wins { propagate } else { skip }, x, y),
                }
            }
        };
        let value = self.narrow(working, value);
        self.strict(value, a, b)
    }
}
