//! Outputs that have an element for each key.

use core::marker::PhantomData;

use bytemuck::Pod;

use super::extremes::which;
use super::sums::{Wraps, addend};
use super::totals::Start;
use crate::arch::pass::ops;
use crate::operand::{Column, Live};
use crate::pass::builder::Pass;
use crate::pass::element::{Element, Integer, Ranked, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::{Action, FALSE, Fault, Ref, TRUE};
use crate::pass::lower::cast::Route;
use crate::pass::lower::compare::Comparisons;
use crate::pass::lower::nulls::Rows;
use crate::pass::sink::{Block, Out, Sink, Staged};
use crate::reference::kind::Kind;
use crate::reference::tile::GROUPS;
use crate::{Error, Float, Masked};

/// Up to this many groups are summed in vectors, under a mask each. That beats adding row by row, where
/// a row waits for the last one of its group.
const FEW_GROUPS: usize = 2 * GROUPS;

/// # Groups
///
/// Each combines `x[i]` into `out[key[i]]`, so totals carry on from batch to batch. A row is skipped
/// if `x` or its key is null. Any other key that is not an index of `out` is an error, and if the pass
/// fails, what `out` held is lost.
///
/// ```
/// let (mut totals, mut counts, mut least) = ([0, 100], [0; 2], [i32::MAX; 2]);
/// let pass = opmask::Kernels::detect().pass(3);
/// let (key, x) = (pass.read(&[1u8, 0, 1]), pass.read(&[5i32, 6, 7]));
/// pass.sum_by(&mut totals, key, x);
/// pass.count_by(&mut counts, key, x);
/// pass.min_by(&mut least, key, x);
/// pass.run()?;
/// assert_eq!((totals, counts, least), ([6, 112], [1, 2], [6, 5]));
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'data> Pass<'data> {
    /// Adds the values. Floats are added first to last. Integers are exact, and a total that does not
    /// fit an `i128` is an error.
    #[inline]
    #[track_caller]
    pub fn sum_by<K: Integer, T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T::Sum]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let out = out.as_mut();
        let (key, x) = self.keyed(key, x, out.len());
        let value = self.addends::<T>(x.value);
        if !T::KIND.is_float() && out.len() <= FEW_GROUPS {
            let adders = const { [ops::sum_by(Kind::U64), ops::sum_by(Kind::I64)] };
            let key = self.graph.borrow_mut().cast(const { &Route::new(K::KIND, Kind::U8) }, key);
            for (first, out) in (0..).step_by(GROUPS).zip(out.chunks_mut(GROUPS)) {
                let args = [value, key, x.valid];
                self.sum_integers::<T>(Out::of(out), Start::Output, adders, args, first);
            }
            return;
        }
        let (keys, out) = (self.stage_keys::<K>(key, x.valid), Out::of(out));
        let values = self.stage(addend(T::KIND).size(), value, TRUE);
        match const { addend(T::KIND) } {
            Kind::F32 => self.add_sink(FloatSums::<f32>(keys, values, PhantomData), out),
            Kind::F64 => self.add_sink(FloatSums::<f64>(keys, values, PhantomData), out),
            Kind::I64 => self.add_sink(IntegerSums::<i64>::new(keys, values), out),
            Kind::U64 => self.add_sink(IntegerSums::<u64>::new(keys, values), out),
            _ => self.add_sink(IntegerSums::<i128>::new(keys, values), out),
        }
    }

    /// Adds one for each row.
    #[inline]
    #[track_caller]
    pub fn count_by<K: Integer, T: Value>(
        &self,
        out: &'data mut (impl AsMut<[u64]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let out = out.as_mut();
        let (key, x) = self.keyed(key, x, out.len());
        if out.len() > FEW_GROUPS {
            return self.add_sink(Counts(self.stage_keys::<K>(key, x.valid)), Out::of(out));
        }
        for (group, out) in out.iter_mut().enumerate() {
            self.count_rows(out, self.in_group::<K>(key, group, x.valid), u64::wrapping_add);
        }
    }

    /// Keeps the greatest value, by the handle's [`FloatOrder`](crate::FloatOrder).
    #[inline]
    #[track_caller]
    pub fn max_by<K: Integer, T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        self.best_by::<K, T, true>(out.as_mut(), key, x);
    }

    /// Keeps the least value, by the handle's [`FloatOrder`](crate::FloatOrder).
    #[inline]
    #[track_caller]
    pub fn min_by<K: Integer, T: Element>(
        &self,
        out: &'data mut (impl AsMut<[T]> + ?Sized),
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        self.best_by::<K, T, false>(out.as_mut(), key, x);
    }

    #[track_caller]
    fn best_by<K: Integer, T: Element, const IS_MAX: bool>(
        &self,
        out: &'data mut [T],
        key: Expr<'_, K>,
        x: Expr<'_, T>,
    ) {
        let (key, x) = self.keyed(key, x, out.len());
        let (keys, values) =
            (self.stage_keys::<K>(key, x.valid), self.stage(size_of::<T>(), x.value, TRUE));
        self.add_sink(Bests::<T, IS_MAX>(keys, values, PhantomData), Out::of(out));
    }

    /// The keys, and the rows that count. The pass fails where one of those has failed, or has no group.
    #[inline]
    #[track_caller]
    fn keyed<K: Integer, T: Value>(
        &self,
        key: Expr<'_, K>,
        x: Expr<'_, T>,
        groups: usize,
    ) -> (Ref, Rows) {
        let graph = &mut self.graph.borrow_mut();
        let (key, x) = (key.within(&self.graph).rows(graph), x.within(&self.graph).rows(graph));
        let mut rows = graph.strict(x.value, key, x);
        let inside =
            graph.in_range(const { &Comparisons::of(K::KIND) }, key.value, [0, groups as i128 - 1]);
        if inside != TRUE {
            let fault = graph.node(
                Action::Fault(Fault::Key(K::KIND)),
                [!inside, key.value, FALSE],
                [groups as u64, 0],
            );
            rows = graph.failing(rows, fault);
        }
        graph.fail(rows.failed);
        (key.value, rows)
    }

    #[inline]
    fn in_group<K: Integer>(&self, key: Ref, group: usize, live: Ref) -> Ref {
        let graph = &mut self.graph.borrow_mut();
        let is_member =
            graph.in_range(const { &Comparisons::of(K::KIND) }, key, [group as i128; 2]);
        graph.and(is_member, live)
    }

    #[inline]
    fn stage_keys<K: Integer>(&self, key: Ref, live: Ref) -> Staged {
        let key = self.graph.borrow_mut().cast(const { &Route::new(K::KIND, Kind::U64) }, key);
        self.stage(8, key, live)
    }
}

/// Calls `visit` with the key and the value of each live row.
#[inline(always)]
fn for_each_keyed<T: Pod>(
    block: &Block<'_, '_>,
    keys: Staged,
    values: Staged,
    mut visit: impl FnMut(usize, T),
) {
    let values = block.column::<T>(values).values;
    block.column::<u64>(keys).for_each_live(|row, key| visit(key as usize, values[row]));
}

fn live_keys<'a>(block: &Block<'a, '_>, keys: Staged) -> Masked<'a, u64> {
    let Column { values, mask } = block.column(keys);
    Masked::optional(values, mask)
}

struct FloatSums<T>(Staged, Staged, PhantomData<T>);

impl<T: Float> Sink for FloatSums<T> {
    fn name(&self) -> &'static str {
        "sum_by"
    }

    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let (keys, values) = (live_keys(block, self.0), block.column::<T>(self.1).values);
        block
            .kernels
            .scatter_add(out.elements::<T>(), keys, values)
            .expect("the keys were checked");
    }
}

struct IntegerSums<T> {
    keys: Staged,
    values: Staged,
    wraps: Wraps,
    of: PhantomData<T>,
}

impl<T> IntegerSums<T> {
    fn new(keys: Staged, values: Staged) -> Self {
        Self { keys, values, wraps: Wraps::default(), of: PhantomData }
    }
}

impl<T: Pod + Into<i128>> Sink for IntegerSums<T> {
    fn name(&self) -> &'static str {
        "sum_by"
    }

    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let out = out.elements();
        for_each_keyed(block, self.keys, self.values, |key, value: T| {
            self.wraps.add(out, key, value.into())
        });
    }

    fn finish(&mut self, _: &mut Out<'_>) -> Result<(), Error> {
        self.wraps.check()
    }
}

struct Counts(Staged);

impl Sink for Counts {
    fn name(&self) -> &'static str {
        "count_by"
    }

    #[inline]
    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let keys = live_keys(block, self.0);
        block
            .kernels
            .scatter_add(out.elements::<u64>(), keys, 1u64)
            .expect("the keys were checked");
    }
}

struct Bests<T, const IS_MAX: bool>(Staged, Staged, PhantomData<T>);

impl<T: Element, const IS_MAX: bool> Sink for Bests<T, IS_MAX> {
    fn name(&self) -> &'static str {
        if IS_MAX { "max_by" } else { "min_by" }
    }

    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>) {
        let (out, which) = (out.elements::<T>(), which(IS_MAX));
        let order = which.for_values(block.kernels.order());
        for_each_keyed(block, self.0, self.1, |key, value| {
            if Ranked::prefers(which, T::to_working(value), T::to_working(out[key]), order) {
                out[key] = value;
            }
        });
    }
}
