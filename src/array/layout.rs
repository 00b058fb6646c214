//! Choosing a method by how a mask's live positions lie.

use crate::hint::cold_path;
use crate::operand::Column;
use crate::runs::{RunFinder, leading};
use crate::{Kernels, Mask};

/// No tuning looks at a shorter mask, so a short call need not look it up.
pub const SHORTEST: usize = 128;

/// The search for runs costs a few percent of a call that is this many times the shortest.
const RUNS_TO_REPAY: usize = 16;

/// A stretch costs about as much as listing the set bits among this many.
const BITS_PER_STRETCH: usize = 2048;

#[derive(Clone, Copy)]
pub enum Layout {
    /// One routine takes it all.
    Even,
    /// So few are live that visiting those beats any pass over them all.
    Sparse,
    /// Clear runs are skipped, and set ones go to the routine that has no mask.
    Runs(RunFinder),
}

/// What a kernel pays for a position, live or not.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The bytes that a vector loop gets through in that time.
    pub bytes: usize,
    /// Whether that is more than visiting one position in 64 would cost.
    pub repays_visits: bool,
}

impl Cost {
    /// Vectors write more slowly than they read.
    #[inline(always)]
    pub fn of_merging<T>() -> Self {
        Self { bytes: size_of::<T>(), repays_visits: size_of::<T>() >= 4 }
    }

    /// For a kernel that has no sparse method.
    #[inline(always)]
    pub fn of_bytes(bytes: usize) -> Self {
        Self { bytes, repays_visits: false }
    }
}

impl Kernels {
    /// Visits repay where vectors take eight steps or more for each word of the mask.
    #[inline(always)]
    pub(super) fn cost_of_reading<T>(self) -> Cost {
        let bytes = size_of::<T>();
        Cost { bytes, repays_visits: bytes >= 4 && 8 * bytes >= self.set.vector_bytes() }
    }

    #[inline(always)]
    pub(super) fn layout(self, mask: Option<Mask<'_>>, cost: Cost) -> Layout {
        let Some(mask) = mask.filter(|mask| mask.len() >= SHORTEST) else { return Layout::Even };
        if mask.len() < self.set.tuning().surveying_len {
            return Layout::Even;
        }
        cold_path();
        self.survey(mask, cost)
    }

    /// The layout of a column that is only read.
    #[inline(always)]
    pub(super) fn layout_of<T>(self, column: Column<'_, T>) -> Layout {
        self.layout(column.mask, self.cost_of_reading::<T>())
    }

    #[inline(never)]
    fn survey(self, mask: Mask<'_>, cost: Cost) -> Layout {
        // A look at one word spares most masks from being counted.
        let may_be_sparse =
            cost.repays_visits && self.set.vector_bytes() > 0 && mask.last_word().count_ones() <= 4;
        let few = may_be_sparse.then(|| self.count(mask)).filter(|&live| live <= mask.len() / 64);
        self.layout_given(mask, few, cost.bytes)
    }

    /// `few` is the count of live positions, if that is low enough to visit them.
    pub(super) fn layout_given(self, mask: Mask<'_>, few: Option<usize>, bytes: usize) -> Layout {
        let Some(shortest) = self.set.tuning().run_bytes.checked_div(bytes) else {
            return Layout::Even;
        };
        // The reference visits set bits already, and the checker needs it to compare with.
        let (few, finder) = (few.filter(|_| self.set.vector_bytes() > 0), RunFinder::new(shortest));
        let has_runs = || mask.len() / RUNS_TO_REPAY >= shortest && finder.finds_any(mask);
        if few.is_none_or(|live| is_clustered(mask, live)) && has_runs() {
            self.set.note("runs");
            Layout::Runs(finder)
        } else if few.is_some() {
            self.set.note("sparse");
            Layout::Sparse
        } else {
            Layout::Even
        }
    }
}

/// Whether a sparse mask has long gaps. If the first live position is in a crowd, most will be.
fn is_clustered(mask: Mask<'_>, live: usize) -> bool {
    live <= mask.len() / BITS_PER_STRETCH
        || mask.clipped(leading(mask, false), 64).word(0).count_ones() >= 16
}
