//! Sums and counts, which stages add up.

use bytemuck::cast_slice;

use super::sums::{Exact, Pairwise, addend, sum_kind};
use crate::arch::pass::op::Op;
use crate::arch::pass::{casts, ops};
use crate::number::kind::{Kind, element_of};
use crate::operand::Live;
use crate::pass::builder::PlanBuilder;
use crate::pass::contract::{Batch, Length, Nulls, Outlet, Purpose};
use crate::pass::element::{Element, Value};
use crate::pass::expr::Expr;
use crate::pass::graph::{Action, FALSE, Graph, Ref, TRUE, When};
use crate::pass::lower::cast::Route;
use crate::pass::sink::{Block, Sink, Staged};
use crate::pass::target::Target;
use crate::reference::sum::LANE_BYTES;
use crate::reference::tile::{GROUPS, INTEGER_TOTALS_BYTES, ROWS, integer_total};
use crate::{Error, Float};

/// # Totals
///
/// Each skips nulls, and combines with what its [`Target`] holds.
impl PlanBuilder {
    /// The sum, as an [`Element::Sum`]. That of a batch has the bits of [`Kernels::sum`](crate::Kernels::sum).
    /// That of integers is exact, and an error if it does not fit an `i128`.
    #[inline]
    #[track_caller]
    pub fn sum<T: Element>(&self, target: usize, x: Expr<'_, T>) {
        let x = self.consume(x);
        self.declare_total(target, const { sum_kind(T::KIND) }, x.valid);
        let value = self.addends::<T>(x.value);
        match const { addend(T::KIND) } {
            Kind::F32 => self.sum_floats::<f32>(target, value, x.valid),
            Kind::F64 => self.sum_floats::<f64>(target, value, x.valid),
            _ => {
                let adders = const { [ops::sum_integers(Kind::U64), ops::sum_integers(Kind::I64)] };
                let halves = self.sum_halves::<T>(adders, [value, FALSE, x.valid], 0, When::ALWAYS);
                // From zero, no number of narrower integers can reach the limit.
                let can_fail = !self.is_pass || T::KIND.is(Kind::I128);
                self.attach(
                    target,
                    When::ALWAYS,
                    IntegerSums::new(halves, Seen::InSum, 0, can_fail),
                );
            }
        }
    }

    /// The number of rows that are not null. To count where a condition holds, use [`only`](Expr::only).
    #[inline]
    #[track_caller]
    pub fn count<T: Value>(&self, target: usize, x: Expr<'_, T>) {
        let live = self.consume(x).valid;
        self.declare_total(target, Kind::U64, live);
        let totals = self.totals(ops::COUNT, [FALSE, FALSE, live], 0, When::ALWAYS);
        self.attach(target, When::ALWAYS, Counts::new(totals, 0, false));
    }

    pub(super) fn declare_total(&self, target: usize, kind: Kind, wanted: Ref) {
        self.declare_selective(
            target,
            Outlet::new(Purpose::Total, kind, Nulls::Noted, Length::Fixed(1)),
            wanted,
        );
    }

    #[inline]
    pub(super) fn addends<T: Element>(&self, value: Ref) -> Ref {
        self.graph.borrow_mut().cast(const { &Route::new(T::KIND, addend(T::KIND)) }, value)
    }

    /// A step that adds to totals, of which any groups start at `first_key`.
    pub(super) fn totals(
        &self,
        op: &'static Op,
        args: [Ref; 3],
        first_key: usize,
        when: When,
    ) -> Ref {
        let graph = &mut self.graph.borrow_mut();
        let step = graph.node(Action::Run(op), args, [first_key as u64, 0]);
        graph.output(step, when)
    }

    #[inline]
    fn sum_floats<T: Float<Sum = T> + Value>(&self, target: usize, value: Ref, live: Ref) {
        let totals =
            self.totals(const { ops::sum_floats(T::KIND) }, [value, FALSE, live], 0, When::DENSE);
        let listed = (live != TRUE).then(|| self.stage(size_of::<T>(), value, live, When::LISTED));
        let (lanes, blocks) = ([T::zeroed(); ROWS], Pairwise::new());
        self.attach(
            target,
            When::ALWAYS,
            FloatSum::<T> { totals, listed, lanes, blocks, has_rows: false },
        );
    }

    /// The totals of the low 64 bits of the [`addends`](Self::addends) of `T`, and of any high ones.
    #[inline]
    pub(super) fn sum_halves<T: Element>(
        &self,
        [unsigned, signed]: [&'static Op; 2],
        [value, keys, live]: [Ref; 3],
        first_key: usize,
        when: When,
    ) -> [Option<Ref>; 2] {
        let add = |op, value| Some(self.totals(op, [value, keys, live], first_key, when));
        let part = |make: fn(&mut Graph, Ref) -> Ref| make(&mut self.graph.borrow_mut(), value);
        if const { T::KIND.is(Kind::I128) } {
            let low = add(
                unsigned,
                part(|graph, x| graph.cast(const { &Route::new(Kind::I128, Kind::U64) }, x)),
            );
            [low, add(signed, part(|graph, x| graph.unary(casts::HIGH_HALF, x, [0; 2])))]
        } else {
            [add(if T::KIND.is_signed() { signed } else { unsigned }, value), None]
        }
    }
}

/// Whether the totals of a `sum` step have had a row.
#[inline]
fn has_rows(totals: &[u8]) -> bool {
    totals[LANE_BYTES..] != [0; 8]
}

#[derive(Clone)]
struct FloatSum<T> {
    totals: Ref,
    /// The rows of a list are added here, each in the lane that it would have had among all the rows.
    listed: Option<Staged>,
    lanes: [T; ROWS],
    blocks: Pairwise<T>,
    has_rows: bool,
}

impl<T: Float<Sum = T> + Value> Sink for FloatSum<T> {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn start(&mut self, _: &Batch<'_>, _: bool, _: &mut Target<'_>) {
        self.blocks.take();
        self.has_rows = false;
        self.lanes = [T::zeroed(); ROWS];
    }

    fn take(&mut self, block: &Block<'_>, _: &mut Target<'_>) {
        if let Some((list, staged)) = block.part.list().zip(self.listed) {
            let lanes = &mut self.lanes[..LANE_BYTES / size_of::<T>()];
            block.column(staged).for_each_live(|nth, value| {
                let lane = &mut lanes[list[nth] as usize % (LANE_BYTES / size_of::<T>())];
                (*lane, self.has_rows) = (T::plus(*lane, value), true);
            });
            if block.ends_totals {
                self.blocks.push(block.kernels.sum::<T>(&*lanes));
                lanes.fill(T::zeroed());
            }
        } else if let Some(totals) = block.totals(self.totals) {
            self.blocks.push(block.kernels.sum::<T>(cast_slice::<u8, T>(&totals[..LANE_BYTES])));
            self.has_rows |= has_rows(totals);
        }
    }

    fn commit(&mut self, target: &mut Target<'_>) {
        let parts = target
            .get(0)
            .map(element_of)
            .into_iter()
            .chain(self.has_rows.then(|| self.blocks.take()));
        target.set(0, parts.reduce(T::plus).map(T::raw_bits));
    }
}

/// How a sum knows that it has had a row.
#[derive(Clone, Copy)]
pub enum Seen {
    InSum,
    /// From the totals of a `count_by`.
    InCounts(Ref),
    /// Its target has no validity.
    Assumed,
}

/// One sum, or those of a step's groups. They are kept apart from the target until nothing can fail.
#[derive(Clone)]
pub struct IntegerSums {
    halves: [Option<Ref>; 2],
    seen: Seen,
    first: usize,
    can_fail: bool,
    sums: [Option<Exact>; GROUPS],
}

impl IntegerSums {
    #[inline]
    pub fn new(halves: [Option<Ref>; 2], seen: Seen, first: usize, can_fail: bool) -> Self {
        Self { halves, seen, first, can_fail, sums: [None; GROUPS] }
    }
}

impl Sink for IntegerSums {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn can_fail(&self) -> bool {
        self.can_fail
    }

    fn start(&mut self, _: &Batch<'_>, _: bool, target: &mut Target<'_>) {
        for (cell, sum) in (self.first..target.len()).zip(&mut self.sums) {
            *sum = target.get(cell).map(|bits| Exact::new(bits as i128));
        }
    }

    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>) {
        let [Some(low), high] = self.halves.map(|half| block.totals(half?)) else { return };
        for (group, (_, sum)) in (self.first..target.len()).zip(&mut self.sums).enumerate() {
            let has_rows = match self.seen {
                Seen::InSum => has_rows(low),
                Seen::InCounts(node) => block
                    .totals(node)
                    .is_some_and(|counts| cast_slice::<u8, u64>(counts)[group] > 0),
                Seen::Assumed => true,
            };
            if has_rows {
                let total = |totals: &[u8]| integer_total(&totals[group * INTEGER_TOTALS_BYTES..]);
                sum.get_or_insert(Exact::new(0)).add(total(low), high.map_or(0, total));
            }
        }
    }

    fn check(&self, target: &Target<'_>) -> Result<(), Error> {
        let sums = (self.first..target.len()).zip(&self.sums).filter_map(|(_, &sum)| sum);
        sums.map(Exact::total).try_for_each(|total| total.map(drop))
    }

    fn commit(&mut self, target: &mut Target<'_>) {
        for (cell, sum) in (self.first..target.len()).zip(self.sums) {
            if sum.is_some() || matches!(self.seen, Seen::InSum) {
                target.set(cell, sum.and_then(|sum| sum.total().ok()).map(|total| total as u128));
            }
        }
    }
}

/// One count, or those of a step's groups.
#[derive(Clone)]
pub struct Counts {
    totals: Ref,
    first: usize,
    /// A group stays null until it has had a row. A lone count is never null.
    is_of_groups: bool,
    rows: [u64; GROUPS],
}

impl Counts {
    #[inline]
    pub fn new(totals: Ref, first: usize, is_of_groups: bool) -> Self {
        Self { totals, first, is_of_groups, rows: [0; GROUPS] }
    }
}

impl Sink for Counts {
    fn name(&self) -> &'static str {
        "count"
    }

    fn start(&mut self, _: &Batch<'_>, _: bool, _: &mut Target<'_>) {
        self.rows = [0; GROUPS];
    }

    fn take(&mut self, block: &Block<'_>, _: &mut Target<'_>) {
        let counts: &[u64] = block.totals(self.totals).map_or(&[], cast_slice);
        self.rows.iter_mut().zip(counts).for_each(|(rows, count)| *rows += count);
    }

    fn commit(&mut self, target: &mut Target<'_>) {
        for (cell, rows) in (self.first..target.len()).zip(self.rows) {
            if rows > 0 || !self.is_of_groups {
                target.set(
                    cell,
                    Some(rows.wrapping_add(target.get(cell).unwrap_or(0) as u64).into()),
                );
            }
        }
    }
}
