//! The rules for nulls and failures, as truths.

use crate::arch::pass::op::Op;
use crate::number::kind::Kind;
use crate::pass::graph::{FALSE, Graph, Ref, TRUE};

/// An expression's rows. Each is a value, or not `valid` (null), or valid and `failed`.
#[derive(Clone, Copy)]
pub struct Rows {
    /// Means nothing where the row is null or failed.
    pub value: Ref,
    pub valid: Ref,
    pub failed: Ref,
}

impl Rows {
    #[inline]
    pub fn plain(value: Ref) -> Self {
        Self { value, valid: TRUE, failed: FALSE }
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.valid == TRUE && self.failed == FALSE
    }
}

/// A condition's rows. Each is one of these, or else null. In this form `&` and `|` are as cheap
/// with nulls as without.
#[derive(Clone, Copy)]
pub struct Truths {
    pub yes: Ref,
    pub no: Ref,
    pub failed: Ref,
    /// Whether no row can be null, which the others may not show.
    pub is_certain: bool,
}

impl Truths {
    #[inline]
    pub fn plain(yes: Ref) -> Self {
        Self { yes, no: !yes, failed: FALSE, is_certain: true }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { yes: self.no, no: self.yes, ..self }
    }
}

impl Graph {
    /// `value`, null where `a` or `b` is, and otherwise failed where either is.
    #[inline]
    pub fn strict(&mut self, value: Ref, a: Rows, b: Rows) -> Rows {
        let (from_a, from_b) = (self.and(a.failed, b.valid), self.and(b.failed, a.valid));
        Rows { value, valid: self.and(a.valid, b.valid), failed: self.or(from_a, from_b) }
    }

    /// The same rows, of which those that are not null also fail where `fault` holds.
    pub fn failing(&mut self, rows: Rows, fault: Ref) -> Rows {
        let fault = self.and(fault, rows.valid);
        Rows { failed: self.or(rows.failed, fault), ..rows }
    }

    #[inline]
    pub fn truths(&mut self, Rows { value, valid, failed }: Rows) -> Truths {
        let known = self.and(valid, !failed);
        Truths {
            yes: self.and(value, known),
            no: self.and(!value, known),
            failed,
            is_certain: valid == TRUE,
        }
    }

    pub fn rows(&mut self, Truths { yes, no, failed, is_certain }: Truths) -> Rows {
        if is_certain {
            return Rows { value: yes, valid: TRUE, failed };
        }
        let known = self.or(yes, no);
        Rows { value: yes, valid: self.or(known, failed), failed }
    }

    #[inline]
    pub fn both(&mut self, a: Truths, b: Truths) -> Truths {
        let (yes, no) = (self.and(a.yes, b.yes), self.or(a.no, b.no));
        let failed = self.or(a.failed, b.failed);
        Truths { yes, no, failed: self.and(failed, !no), is_certain: a.is_certain && b.is_certain }
    }

    /// `select` chooses between the values, unless they are truths.
    fn either(&mut self, select: Option<&'static Op>, truth: Ref, a: Ref, b: Ref) -> Ref {
        match select {
            Some(op) => self.select(op, truth, a, b),
            None => self.choose(truth, a, b),
        }
    }

    pub fn case(&mut self, select: Option<&'static Op>, when: Truths, a: Rows, b: Rows) -> Rows {
        let value = self.either(select, when.yes, a.value, b.value);
        let (valid, failed) =
            (self.choose(when.yes, a.valid, b.valid), self.choose(when.yes, a.failed, b.failed));
        Rows { value, valid: self.or(valid, when.failed), failed: self.or(when.failed, failed) }
    }

    #[inline]
    pub fn only(&mut self, x: Rows, when: Truths) -> Rows {
        let wanted = self.or(when.yes, when.failed);
        let (from_when, from_x) = (self.and(when.failed, x.valid), self.and(x.failed, when.yes));
        Rows {
            value: x.value,
            valid: self.and(x.valid, wanted),
            failed: self.or(from_when, from_x),
        }
    }

    pub fn or_else(&mut self, select: Option<&'static Op>, x: Rows, y: Rows) -> Rows {
        let (value, from_y) =
            (self.either(select, x.valid, x.value, y.value), self.and(y.failed, !x.valid));
        Rows { value, valid: self.or(x.valid, y.valid), failed: self.or(x.failed, from_y) }
    }

    /// The values, with zeros for nulls.
    pub fn or_zero(&mut self, select: &'static Op, x: Rows) -> Ref {
        let zero = self.constant(Kind::integer(select.size(), false), 0);
        self.select(select, x.valid, x.value, zero)
    }

    pub fn or_null(&mut self, x: Rows) -> Rows {
        Rows { value: x.value, valid: self.and(x.valid, !x.failed), failed: FALSE }
    }

    pub fn is_valid(&mut self, x: Rows) -> Truths {
        Truths {
            yes: self.and(x.valid, !x.failed),
            no: !x.valid,
            failed: x.failed,
            is_certain: true,
        }
    }
}
