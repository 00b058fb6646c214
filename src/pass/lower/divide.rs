//! Division of integers, in each way that it rounds.

use super::cast::Route;
use super::compare::Comparisons;
use super::nulls::Rows;
use crate::Cmp;
use crate::arch::pass::op::Op;
use crate::arch::pass::{calls, ops};
use crate::number::kind::Kind;
use crate::pass::graph::{Action, FALSE, Fault, Graph, Operation, Ref, TRUE};
use crate::reference::divide::Answer;

/// An operation in another type, and the casts there and back.
struct Elsewhere(&'static Op, [Route; 2]);

impl Elsewhere {
    #[inline]
    const fn new(kind: Kind, working: Kind, op: &'static Op) -> Self {
        Self(op, [Route::new(kind, working), Route::new(working, kind)])
    }
}

pub struct Division {
    kind: Kind,
    answer: Answer,
    comparisons: Comparisons,
    /// Narrow integers divide as floats that have twice their bits, in which the whole part is exact.
    by_column: Elsewhere,
    by_same: Elsewhere,
    /// Unless the quotient is the answer.
    rest: Option<Rest>,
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
    pub const fn new(kind: Kind, answer: Answer) -> Self {
        let (working, div) = match kind.size() {
            1 | 2 => (Kind::F32, ops::div_floats(Kind::F32)),
            4 => (Kind::F64, ops::div_floats(Kind::F64)),
            8 if kind.is_signed() => (kind, calls::DIV_I64),
            8 => (kind, calls::DIV_U64),
            _ => (kind, calls::DIV_I128),
        };
        let (is_wide, words) = (kind.is(Kind::I128), Kind::integer(2, kind.is_signed()));
        let by_same = match kind.size() {
            1 => Elsewhere::new(kind, words, ops::div(words)),
            _ => Elsewhere::new(
                kind,
                kind,
                if is_wide { calls::DIV_I128_BY_SAME } else { ops::div(kind) },
            ),
        };
        let rest = Rest {
            add: ops::add(kind),
            sub: ops::sub(kind),
            mul: ops::mul(kind),
            xor: ops::xor(kind),
            abs: ops::abs(kind),
            select: ops::select(kind),
            unsigned: Comparisons::of(Kind::integer(kind.size(), false)),
        };
        let rest = if is_wide || matches!(answer, Answer::Quotient) { None } else { Some(rest) };
        let (comparisons, by_column) = (Comparisons::of(kind), Elsewhere::new(kind, working, div));
        Self { kind, answer, comparisons, by_column, by_same, rest }
    }
}

impl Graph {
    pub fn divide(&mut self, how: &Division, operation: Operation, a: Rows, b: Rows) -> Rows {
        let (kind, x, y) = (how.kind, a.value, b.value);
        let mut is = |value, wanted| self.in_range(&how.comparisons, value, [wanted; 2]);
        let by_zero = is(y, 0);
        let [least, minus_one] =
            if kind.is_signed() { [is(x, kind.range()[0]), is(y, -1)] } else { [FALSE; 2] };
        let mut overflows = self.and(least, minus_one);

        let mut value = self.quotient(how, x, y);
        if let Some(rest) = &how.rest {
            value = self.corrected(how, rest, [x, y, value], overflows);
        }
        if matches!(how.answer, Answer::Remainder | Answer::EuclidRemainder) {
            // The quotient of `MIN` and -1 does not fit, but their remainder does.
            overflows = FALSE;
        }
        let by_zero = self.fault(Fault::ZeroDivisor, operation, by_zero);
        let overflows = self.fault(Fault::Overflow(kind), operation, overflows);
        let (rows, fault) = (self.strict(value, a, b), self.or(by_zero, overflows));
        self.failing(rows, fault)
    }

    /// Towards zero. For an `i128`, it is the answer itself.
    fn quotient(&mut self, how: &Division, x: Ref, y: Ref) -> Ref {
        let is_same = self.known(y).is_some() || self.is_late(y);
        let Elsewhere(op, [there, back]) = if is_same { &how.by_same } else { &how.by_column };
        if how.kind == Kind::I128 {
            return self.node(Action::Run(op), [x, y, TRUE], [how.answer as u64, 0]);
        }
        let [x, y] = [x, y].map(|value| self.cast(there, value));
        let quotient = is_same.then(|| self.beside_same(op, x, y)).flatten();
        let quotient = quotient.unwrap_or_else(|| self.binary(op, x, y));
        self.cast(back, quotient)
    }

    fn corrected(
        &mut self,
        how: &Division,
        ops: &Rest,
        [x, y, quotient]: [Ref; 3],
        overflows: Ref,
    ) -> Ref {
        let [zero, one, minus_one] = [0, 1, !0].map(|bits| self.constant(how.kind, bits));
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
