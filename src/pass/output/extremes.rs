//! The greatest and the least of all the rows.

use crate::number::kind::element_of;
use crate::pass::builder::PlanBuilder;
use crate::pass::contract::Batch;
use crate::pass::element::{Element, Ranked};
use crate::pass::expr::Expr;
use crate::pass::graph::When;
use crate::pass::lower::arithmetic::Working;
use crate::pass::sink::{Block, Sink, Staged};
use crate::pass::target::Target;
use crate::reference::arithmetic::Extreme;

/// # Extremes
///
/// Each skips nulls, follows the handle's [`FloatOrder`](crate::FloatOrder), and combines with what its
/// [`Target`] holds.
impl PlanBuilder {
    /// The greatest value.
    #[inline]
    #[track_caller]
    pub fn max<T: Element>(&self, target: usize, x: Expr<'_, T>) {
        self.best::<T, true>(target, x);
    }

    /// The least value.
    #[inline]
    #[track_caller]
    pub fn min<T: Element>(&self, target: usize, x: Expr<'_, T>) {
        self.best::<T, false>(target, x);
    }

    #[inline]
    #[track_caller]
    fn best<T: Element, const IS_MAX: bool>(&self, target: usize, x: Expr<'_, T>) {
        self.declare_total(target, T::KIND, self.consume(x).valid);
        self.attach(
            target,
            When::ALWAYS,
            Best::<T, IS_MAX> { staged: self.stage_ranked(x), best: None },
        );
    }

    /// Stages `x` in its working type.
    #[inline]
    #[track_caller]
    pub(super) fn stage_ranked<T: Element>(&self, x: Expr<'_, T>) -> Staged {
        let x = self.consume(x);
        let value = self.graph.borrow_mut().widen(const { &Working::of(T::KIND) }, x.value);
        self.stage(size_of::<T::Working>(), value, x.valid, When::ALWAYS)
    }
}

#[inline]
pub const fn which(is_max: bool) -> Extreme {
    if is_max { Extreme::Max } else { Extreme::Min }
}

#[derive(Clone)]
struct Best<T: Element, const IS_MAX: bool> {
    staged: Staged,
    best: Option<T::Working>,
}

impl<T: Element, const IS_MAX: bool> Sink for Best<T, IS_MAX> {
    fn name(&self) -> &'static str {
        if IS_MAX { "max" } else { "min" }
    }

    fn start(&mut self, _: &Batch<'_>, _: bool, target: &mut Target<'_>) {
        self.best = target.get(0).map(|bits| T::to_working(element_of(bits)));
    }

    fn take(&mut self, block: &Block<'_>, _: &mut Target<'_>) {
        let (k, which) = (block.kernels, which(IS_MAX));
        let candidates =
            self.best.into_iter().chain(Ranked::extreme(k, which, block.column(self.staged)));
        self.best = candidates.reduce(|a, b| Ranked::picked(which, a, b, k.order()));
    }

    fn commit(&mut self, target: &mut Target<'_>) {
        target.set(0, self.best.map(|best| T::raw_bits(T::from_working(best))));
    }
}
