//! Outputs that have an element for each key, and the choice of a method for them.

use super::scatter::{Best, Combine, Count, DoubleSum, IntegerSum, Scatter, SingleSum};
use super::sums::{addend, sum_kind};
use super::totals::{Counts, IntegerSums, Seen};
use crate::arch::pass::ops;
use crate::number::kind::Kind;
use crate::pass::builder::PlanBuilder;
use crate::pass::contract::{Length, Nulls, Outlet, Purpose};
use crate::pass::element::{Element, Integer, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::{FALSE, Late, Operation, Ref, When};
use crate::pass::lower::cast::Route;
use crate::pass::lower::compare::{Bound, Comparisons};
use crate::pass::lower::nulls::Rows;
use crate::reference::tile::GROUPS;

/// Which sweeps sum the first four groups in vectors, which the next four, and which add row by row. For
/// so few, vectors are quicker, because there a row does not wait for the last one of its group. A plan
/// has all three, and a pass knows its groups.
#[inline]
fn methods(groups: Option<usize>) -> ([When; 2], When) {
    let [four, eight, more] = When::METHODS;
    let when = |is_used| if is_used { When::ALWAYS } else { When::NEVER };
    match groups.map(|groups| groups.div_ceil(GROUPS)) {
        None => ([four.or(eight), eight], more),
        Some(steps) => ([when(steps <= 2), when(steps == 2)], when(steps > 2)),
    }
}

/// # Groups
///
/// Each combines `x[i]` into element `key[i]` of a slice, which may have another length in each run. A
/// row is skipped if `x` or its key is null. Any other key that is not an index of the slice is an error.
/// With validity, a group that is null starts afresh at its first row.
///
/// ```
/// use opmask::{Kernels, Source, Target};
///
/// let plan = Kernels::detect().plan();
/// plan.max_by(0, plan.column::<u8>(0), plan.column::<i32>(1));
/// let (mut most, mut seen) = ([0; 3], [0]);
/// let sources = [Source::column(&[2u8, 0, 2]), Source::column(&[-5, -6, -7])];
/// plan.build()?.runner().run(3, &sources, &mut [Target::nullable_slice(&mut most, &mut seen)])?;
/// assert_eq!((most, seen), ([-6, 0, -5], [0b101]));
/// # Ok::<(), opmask::Error>(())
/// ```
impl PlanBuilder {
    /// Adds the values to [`Element::Sum`]s. Floats are added first to last, in `f64`, so an `f32` total
    /// is rounded once a run. Integers are exact, and a total that does not fit an `i128` is an error.
    #[inline]
    #[track_caller]
    pub fn sum_by<K: Integer, T: Element>(&self, target: usize, key: Expr<'_, K>, x: Expr<'_, T>) {
        self.sum_groups(target, None, key, x);
    }

    /// Adds one to a `u64` for each row.
    #[inline]
    #[track_caller]
    pub fn count_by<K: Integer, T: Value>(&self, target: usize, key: Expr<'_, K>, x: Expr<'_, T>) {
        self.count_groups(target, None, key, x);
    }

    /// Keeps the greatest value, by the handle's [`FloatOrder`](crate::FloatOrder).
    #[inline]
    #[track_caller]
    pub fn max_by<K: Integer, T: Element>(&self, target: usize, key: Expr<'_, K>, x: Expr<'_, T>) {
        self.best_by::<K, T, true>(target, None, key, x);
    }

    /// Keeps the least value, by the handle's [`FloatOrder`](crate::FloatOrder).
    #[inline]
    #[track_caller]
    pub fn min_by<K: Integer, T: Element>(&self, target: usize, key: Expr<'_, K>, x: Expr<'_, T>) {
        self.best_by::<K, T, false>(target, None, key, x);
    }
}

/// The same, given the number of groups if a pass knows it.
impl PlanBuilder {
    #[inline]
    #[track_caller]
    pub(in crate::pass) fn sum_groups<K: Integer, T: Element>(
        &self,
        target: usize,
        groups: Option<usize>,
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let (kind, has_methods) = (const { sum_kind(T::KIND) }, !T::KIND.is_float());
        let (key, x) = self.keyed((target, kind, has_methods), groups, &"sum_by", key, x);
        let x = Rows { value: self.addends::<T>(x.value), ..x };
        let (few, many) =
            if has_methods { methods(groups) } else { ([When::NEVER; 2], When::ALWAYS) };
        for (first, when) in (0..).step_by(GROUPS).zip(few).filter(|&(_, when)| when != When::NEVER)
        {
            let (key, adders) =
                (self.bytes::<K>(key), const { [ops::sum_by(Kind::U64), ops::sum_by(Kind::I64)] });
            let halves = self.sum_halves::<T>(adders, [x.value, key, x.valid], first, when);
            let seen = match groups {
                Some(_) => Seen::Assumed,
                None => {
                    Seen::InCounts(self.totals(ops::COUNT_BY, [key, FALSE, x.valid], first, when))
                }
            };
            self.attach(target, when, IntegerSums::new(halves, seen, first, true));
        }
        match const { addend(T::KIND) } {
            Kind::F32 => self.scatter::<K, _>(target, many, key, x, SingleSum::default()),
            Kind::F64 => self.scatter::<K, _>(target, many, key, x, DoubleSum),
            Kind::I64 => self.scatter::<K, _>(target, many, key, x, IntegerSum::<i64>::default()),
            Kind::U64 => self.scatter::<K, _>(target, many, key, x, IntegerSum::<u64>::default()),
            _ => self.scatter::<K, _>(target, many, key, x, IntegerSum::<i128>::default()),
        }
    }

    #[inline]
    #[track_caller]
    pub(in crate::pass) fn count_groups<K: Integer, T: Value>(
        &self,
        target: usize,
        groups: Option<usize>,
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let ((key, x), (few, many)) =
            (self.keyed((target, Kind::U64, true), groups, &"count_by", key, x), methods(groups));
        for (first, when) in (0..).step_by(GROUPS).zip(few).filter(|&(_, when)| when != When::NEVER)
        {
            let totals =
                self.totals(ops::COUNT_BY, [self.bytes::<K>(key), FALSE, x.valid], first, when);
            self.attach(target, when, Counts::new(totals, first, true));
        }
        self.scatter::<K, _>(target, many, key, x, Count);
    }

    #[inline]
    #[track_caller]
    pub(in crate::pass) fn best_by<K: Integer, T: Element, const IS_MAX: bool>(
        &self,
        target: usize,
        groups: Option<usize>,
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let operation = if IS_MAX { &"max_by" } else { &"min_by" };
        let (key, x) = self.keyed((target, T::KIND, false), groups, operation, key, x);
        self.scatter::<K, _>(
            target,
            When::ALWAYS,
            key,
            x,
            Best::<T, IS_MAX>::new(self.kernels.order()),
        );
    }

    /// Declares the target, and returns the keys and the rows that count. The plan fails where one of
    /// those has failed, or has no group.
    #[inline]
    #[track_caller]
    fn keyed<K: Integer, T: Value>(
        &self,
        (target, kind, has_methods): (usize, Kind, bool),
        groups: Option<usize>,
        operation: Operation,
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) -> (Ref, Rows) {
        let mut graph = self.graph.borrow_mut();
        let (key, x) =
            (key.within(&self.graph).rows(&mut graph), x.within(&self.graph).rows(&mut graph));
        let rows = graph.strict(x.value, key, x);
        let wanted = rows.valid;
        let mut outlet = Outlet::new(Purpose::Cells, kind, Nulls::Noted, Length::Any);
        let bound = groups.map(Bound::Known).unwrap_or_else(|| {
            // Targets that take the same rows share one test, against the shortest of them.
            outlet.bound =
                graph.late(Late::Keys(K::KIND), FALSE, [key.value.name(), rows.valid.name()]);
            outlet.picks_method = has_methods;
            Bound::Late(outlet.bound)
        });
        let rows =
            graph.bounded(const { &Comparisons::of(K::KIND) }, operation, rows, key.value, bound);
        graph.fail(rows.failed);
        drop(graph);
        self.declare_selective(target, outlet, wanted);
        (key.value, rows)
    }

    #[inline]
    fn bytes<K: Integer>(&self, key: Ref) -> Ref {
        self.graph.borrow_mut().cast(const { &Route::new(K::KIND, Kind::U8) }, key)
    }

    /// Combines the rows one by one.
    #[inline]
    fn scatter<K: Integer, C: Combine>(
        &self,
        target: usize,
        when: When,
        key: Ref,
        x: Rows,
        combine: C,
    ) {
        if when == When::NEVER {
            return;
        }
        let index = const { if K::KIND.size() <= 4 { Kind::U32 } else { Kind::U64 } };
        let route =
            const { &Route::new(K::KIND, if K::KIND.size() <= 4 { Kind::U32 } else { Kind::U64 }) };
        let key = self.graph.borrow_mut().cast(route, key);
        let keys = self.stage(index.size(), key, x.valid, when);
        let values = (size_of::<C::In>() > 0)
            .then(|| self.stage(size_of::<C::In>(), x.value, x.valid, when));
        if const { K::KIND.size() <= 4 } {
            self.attach(target, when, Scatter::<u32, C>::new(keys, values, combine));
        } else {
            self.attach(target, when, Scatter::<u64, C>::new(keys, values, combine));
        }
    }
}
