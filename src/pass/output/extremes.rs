//! The greatest and the least of all the rows.

use crate::Error;
use crate::pass::builder::Pass;
use crate::pass::element::{Element, Ranked};
use crate::pass::expr::Expr;
use crate::pass::lower::arithmetic::Working;
use crate::pass::sink::{Block, Out, Sink, Staged};
use crate::reference::arithmetic::Extreme;

/// # Extremes
///
/// Each skips nulls, follows the handle's [`FloatOrder`](crate::FloatOrder), and overwrites its output,
/// with `None` if no row has a value.
///
/// ```
/// let (mut least, mut greatest) = (None, None);
/// let pass = opmask::Kernels::detect().pass(3);
/// let x = pass.read(&[4, -9, 2]).abs();
/// pass.min(&mut least, x);
/// pass.max(&mut greatest, x);
/// pass.run()?;
/// assert_eq!((least, greatest), (Some(2), Some(9)));
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'data> Pass<'data> {
    /// The greatest value.
    #[inline]
    #[track_caller]
    pub fn max<T: Element>(&self, out: &'data mut Option<T>, x: Expr<'_, T>) {
        self.add_sink(
            Best::<T, true> { staged: self.stage_ranked(x), best: None },
            Out::Other(out),
        );
    }

    /// The least value.
    #[inline]
    #[track_caller]
    pub fn min<T: Element>(&self, out: &'data mut Option<T>, x: Expr<'_, T>) {
        self.add_sink(
            Best::<T, false> { staged: self.stage_ranked(x), best: None },
            Out::Other(out),
        );
    }

    /// Stages `x` in its working type.
    #[inline]
    #[track_caller]
    pub(super) fn stage_ranked<T: Element>(&self, x: Expr<'_, T>) -> Staged {
        let x = self.consume(x);
        let value = self.graph.borrow_mut().widen(const { &Working::of(T::KIND) }, x.value);
        self.stage(size_of::<T::Working>(), value, x.valid)
    }
}

#[inline]
pub const fn which(is_max: bool) -> Extreme {
    if is_max { Extreme::Max } else { Extreme::Min }
}

struct Best<T: Element, const IS_MAX: bool> {
    staged: Staged,
    best: Option<T::Working>,
}

impl<T: Element, const IS_MAX: bool> Sink for Best<T, IS_MAX> {
    fn name(&self) -> &'static str {
        if IS_MAX { "max" } else { "min" }
    }

    fn take(&mut self, block: &Block<'_, '_>, _: &mut Out<'_>) {
        let (k, which) = (block.kernels, which(IS_MAX));
        let candidates =
            self.best.into_iter().chain(Ranked::extreme(k, which, block.column(self.staged)));
        self.best = candidates.reduce(|a, b| Ranked::picked(which, a, b, k.order()));
    }

    fn finish(&mut self, out: &mut Out<'_>) -> Result<(), Error> {
        *out.other() = self.best.map(T::from_working);
        Ok(())
    }
}
