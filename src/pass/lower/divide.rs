//! Division of integers, in each way that it rounds.

use super::cast::Route;
use super::compare::Comparisons;
use super::nulls::Rows;
use crate::Cmp;
use crate::arch::pass::op::Op;
use crate::arch::pass::{calls, ops};
use crate::number::kind::Kind;
use crate::pass::graph::{Action, FALSE, Fault, Graph, Operation, Ref};
use crate::reference::divide::Answer;

/// An operation in another type, and the casts there and back.
struct Elsewhere(&'static Op, [Route; 2]);

impl Elsewhere {
    #[inline]
    const fn new(kind: Kind, working: Kind, op: &'static Op) -> Self {
        Self(op, [Route::new(kind, working), Route::new(working, kind)])
    }
}

/// A division of integers of up to 64 bits, or of an `i128` wherever it fits those.
pub struct Division {
    kind: Kind,
    answer: Answer,
    comparisons: Comparisons,
    /// Narrow integers divide as floats that have twice their bits, in which the whole part is exact.
    by_column: Elsewhere,
    by_same: Elsewhere,
    /// Unless the quotient is the answer.
    rest: Option<Rest>,
    wide: Option<Wide>,
}

/// The division of `i128`, with the casts to `i64` and back.
struct Wide {
    exact: Elsewhere,
    comparisons: Comparisons,
    select: &'static Op,
}

/// What makes a remainder, and corrects a quotient by it.
struct Rest {
    add: &'static Op,
    sub: &'static Op,
    mul: &'static Op,
    xor: &'static Op,
    abs: &'static Op,
    select: &'static Op,
    unsigned: Comparisons,
}

impl Division {
    #[inline]
    pub const fn new(mut kind: Kind, answer: Answer) -> Self {
        let mut wide = None;
        if kind.is(Kind::I128) {
            let exact = Elsewhere::new(kind, Kind::I64, calls::DIV_I128);
            wide =
                Some(Wide { exact, comparisons: Comparisons::of(kind), select: ops::select(kind) });
            kind = Kind::I64;
        }
        let (working, div) = match kind.size() {
            1 | 2 => (Kind::F32, ops::div_floats(Kind::F32)),
            4 => (Kind::F64, ops::div_floats(Kind::F64)),
            _ => (kind, if kind.is_signed() { calls::DIV_I64 } else { calls::DIV_U64 }),
        };
        let multiplied = if kind.size() == 1 { Kind::integer(2, kind.is_signed()) } else { kind };
        let by_same = Elsewhere::new(kind, multiplied, ops::div(multiplied));
        let rest = Rest {
            add: ops::add(kind),
            sub: ops::sub(kind),
            mul: ops::mul(kind),
            xor: ops::xor(kind),
            abs: ops::abs(kind),
            select: ops::select(kind),
            unsigned: Comparisons::of(Kind::integer(kind.size(), false)),
        };
        let rest = if matches!(answer, Answer::Quotient) { None } else { Some(rest) };
        let (comparisons, by_column) = (Comparisons::of(kind), Elsewhere::new(kind, working, div));
        Self { kind, answer, comparisons, by_column, by_same, rest, wide }
    }
}

impl Graph {
    pub fn divide(&mut self, how: &Division, operation: Operation, a: Rows, b: Rows) -> Rows {
        let (x, y) = (a.value, b.value);
        let (kind, comparisons, value) = match &how.wide {
            Some(wide) => (Kind::I128, &wide.comparisons, self.wide_answer(how, wide, x, y)),
            None => (how.kind, &how.comparisons, self.answer(how, x, y)),
        };
        // These come after a call, so that a tile which jumps over that passes them too.
        let by_zero = self.in_range(comparisons, y, [0; 2]);
        let mut overflows = self.overflows(kind, comparisons, x, y);
        if matches!(how.answer, Answer::Remainder | Answer::EuclidRemainder) {
            // The quotient of `MIN` and -1 does not fit, but their remainder does.
            overflows = FALSE;
        }
        let by_zero = self.fault(Fault::ZeroDivisor, operation, by_zero);
        let overflows = self.fault(Fault::Overflow(kind), operation, overflows);
        let (rows, fault) = (self.strict(value, a, b), self.or(by_zero, overflows));
        self.failing(rows, fault)
    }

    fn overflows(&mut self, kind: Kind, comparisons: &Comparisons, x: Ref, y: Ref) -> Ref {
        let minus_one = self.in_range(comparisons, y, [-1; 2]);
        let least = self.in_range(comparisons, x, [kind.range()[0]; 2]);
        self.and(least, minus_one)
    }

    fn wide_answer(&mut self, how: &Division, wide: &Wide, x: Ref, y: Ref) -> Ref {
        let Elsewhere(exact, [there, back]) = &wide.exact;
        let [fit, also_fit] =
            [x, y].map(|value| self.in_range(&wide.comparisons, value, Kind::I64.range()));
        let [low_x, low_y] = [x, y].map(|value| self.cast(there, value));
        let (fit, overflows) =
            (self.and(fit, also_fit), self.overflows(how.kind, &how.comparisons, low_x, low_y));
        let is_small = self.and(fit, !overflows);
        let large = self.node(Action::Run(exact), [x, y, !is_small], [how.answer as u64, 0]);
        let small = self.answer(how, low_x, low_y);
        let small = self.cast(back, small);
        self.select(wide.select, is_small, small, large)
    }

    fn answer(&mut self, how: &Division, x: Ref, y: Ref) -> Ref {
        let is_same = self.known(y).is_some() || self.is_late(y);
        let Elsewhere(op, [there, back]) = if is_same { &how.by_same } else { &how.by_column };
        let [dividend, divisor] = [x, y].map(|value| self.cast(there, value));
        let quotient = is_same.then(|| self.beside_same(op, dividend, divisor)).flatten();
        let quotient = quotient.unwrap_or_else(|| self.binary(op, dividend, divisor));
        let quotient = self.cast(back, quotient);
        how.rest.as_ref().map_or(quotient, |rest| self.corrected(how, rest, [x, y, quotient]))
    }

    fn corrected(&mut self, how: &Division, ops: &Rest, [x, y, quotient]: [Ref; 3]) -> Ref {
        let [zero, one, minus_one] = [0, 1, !0].map(|bits| self.constant(how.kind, bits));
        let overflows = self.overflows(how.kind, &how.comparisons, x, y);
        let whole = self.binary(ops.mul, quotient, y);
        let rest = self.binary(ops.sub, x, whole);
        let rest = self.select(ops.select, !overflows, rest, zero);
        let is_negative =
            |graph: &mut Self, value| graph.compare(&how.comparisons, value, Cmp::Lt, zero);
        let magnitude = |graph: &mut Self, value| {
            if how.kind.is_signed() { graph.unary(ops.abs, value, [0; 2]) } else { value }
        };
        let sign = |graph: &mut Self, value| {
            let is_negative = is_negative(graph, value);
            graph.select(ops.select, is_negative, minus_one, one)
        };
        // Where `applies`, the answer is `op` of `plain` and `change`.
        let (applies, op, plain, change) = match how.answer {
            Answer::Quotient | Answer::Remainder => return rest,
            Answer::Nearest => {
                let [near, divisor] = [rest, y].map(|value| magnitude(self, value));
                let far = self.binary(ops.sub, divisor, near);
                let (is_far, signs) =
                    (self.compare(&ops.unsigned, near, Cmp::Ge, far), self.binary(ops.xor, x, y));
                (is_far, ops.add, quotient, sign(self, signs))
            }
            Answer::EuclidQuotient => (is_negative(self, rest), ops.sub, quotient, sign(self, y)),
            Answer::EuclidRemainder => (is_negative(self, rest), ops.add, rest, magnitude(self, y)),
        };
        let changed = self.binary(op, plain, change);
        self.select(ops.select, applies, changed, plain)
    }
}
