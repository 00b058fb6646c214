//! Choosing a method by how a mask's live positions lie.

use crate::hint::{cold_path, out_of_line};
use crate::operand::Column;
use crate::runs::RunFinder;
use crate::{Kernels, Mask};

/// No tuning looks at a shorter mask, so a short call need not look it up.
pub const SHORTEST: usize = 128;

/// The search for runs costs a few percent of a call that is this many times the shortest run.
const RUNS_TO_REPAY: usize = 16;

/// A visit takes about as long as a vector loop does over this many bytes.
const VISIT_BYTES: usize = 256;

/// A sparse mask rarely has a gap this long unless it is clustered, and then its runs serve better.
const LONG_RUN: usize = 8192;

#[derive(Clone, Copy)]
pub enum Layout {
    /// One routine takes it all.
    Even,
    /// So few are live that visiting those beats any pass over them all.
    Sparse,
    /// Clear runs are skipped, and set ones go to the routine that has no mask.
    Runs(RunFinder),
}

/// What a kernel's even method pays for a position, live or not.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The bytes that a vector loop gets through in that time.
    pub bytes: usize,
    /// A visit to one position costs as much as this many, if the kernel has a sparse method.
    pub per_visit: Option<usize>,
}

impl Cost {
    /// For a kernel that has no sparse method. Elements that no vector holds are moved one by one.
    #[inline(always)]
    pub fn of<T>() -> Self {
        let bytes = size_of::<T>();
        let fits_lanes = matches!(bytes, 0 | 1 | 2 | 4 | 8 | 16);
        Self { bytes: if fits_lanes { bytes } else { bytes.max(16) }, per_visit: None }
    }

    /// For one that can visit the live positions. On narrow elements that never repays.
    #[inline(always)]
    pub fn with_visits(self) -> Self {
        Self { per_visit: (self.bytes >= 4).then(|| (VISIT_BYTES / self.bytes).max(8)), ..self }
    }

    #[inline(always)]
    fn is_sparse(self, live: usize, mask: Mask<'_>) -> bool {
        self.per_visit.is_some_and(|positions| live.saturating_mul(positions) <= mask.len())
    }
}

impl Kernels {
    #[inline(always)]
    pub(super) fn layout(self, mask: Option<Mask<'_>>, cost: Cost) -> Layout {
        let Some(mask) = mask.filter(|mask| mask.len() >= SHORTEST) else { return Layout::Even };
        // A look at one word spares most masks from being counted. Only assembly lists bits quickly.
        let is_thin = |word: u64| word & word >> 32 == 0;
        let may_be_sparse = cost.is_sparse(self.set.tuning().visits_to_start, mask)
            && self.set.vector_bytes() > 0
            && is_thin(mask.last_word());
        if !may_be_sparse && !self.repays_a_search(mask, cost) {
            return Layout::Even;
        }
        cold_path();
        out_of_line(move || self.survey(mask, cost, may_be_sparse, None))
    }

    /// Whether [`layout_given`](Self::layout_given) could be other than even.
    #[inline(always)]
    pub(super) fn may_be_uneven(self, mask: Mask<'_>, cost: Cost, live: usize) -> bool {
        cost.is_sparse(live, mask) || self.repays_a_search(mask, cost)
    }

    /// For a mask that has been counted.
    #[inline(always)]
    pub(super) fn layout_given(self, mask: Mask<'_>, cost: Cost, live: usize) -> Layout {
        let is_sparse = cost.is_sparse(live, mask) && self.set.vector_bytes() > 0;
        match self.repays_a_search(mask, cost) {
            true => self.survey(mask, cost, is_sparse, Some(live)),
            false if is_sparse => self.noted(Layout::Sparse),
            false => Layout::Even,
        }
    }

    /// The layout of a column that is only read.
    #[inline(always)]
    pub(super) fn layout_of<T>(self, column: Column<'_, T>) -> Layout {
        self.layout(column.mask, Cost::of::<T>().with_visits())
    }

    #[inline(always)]
    fn repays_a_search(self, mask: Mask<'_>, cost: Cost) -> bool {
        (mask.len() / RUNS_TO_REPAY).saturating_mul(cost.bytes) > self.set.tuning().run_bytes
    }

    fn survey(
        self,
        mask: Mask<'_>,
        cost: Cost,
        may_be_sparse: bool,
        live: Option<usize>,
    ) -> Layout {
        let shortest = || self.set.tuning().run_bytes / cost.bytes;
        let finder = self.repays_a_search(mask, cost).then(|| RunFinder::new(shortest()));
        let runs = finder.filter(|finder| finder.finds_any(mask)).map(Layout::Runs);
        let is_sparse = may_be_sparse
            && (runs.is_none() || !RunFinder::new(LONG_RUN).finds_any(mask))
            && cost.is_sparse(live.unwrap_or_else(|| self.count(mask)), mask);
        self.noted(if is_sparse { Layout::Sparse } else { runs.unwrap_or(Layout::Even) })
    }

    #[inline(always)]
    fn noted(self, layout: Layout) -> Layout {
        match layout {
            Layout::Even => {}
            Layout::Sparse => self.set.note("sparse"),
            Layout::Runs(_) => self.set.note("runs"),
        }
        layout
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// The layout of a mask of `f64` that are read, and of one that has been counted.
    fn layouts(k: Kernels, len: usize, is_live: fn(usize) -> bool) -> [&'static str; 2] {
        let byte = |i: usize| (0..8).map(|bit| u8::from(is_live(8 * i + bit)) << bit).sum();
        let bytes = Vec::from_iter((0..len.div_ceil(8)).map(byte));
        let (mask, cost) = (Mask::new(&bytes, 0, len), Cost::of::<f64>().with_visits());
        [k.layout(Some(mask), cost), k.layout_given(mask, cost, k.count(mask))].map(|layout| {
            match layout {
                Layout::Even => "even",
                Layout::Sparse => "sparse",
                Layout::Runs(_) => "runs",
            }
        })
    }

    #[test]
    fn each_shape_gets_its_method() {
        for k in Kernels::available() {
            let sparse = if k.set.vector_bytes() > 0 { "sparse" } else { "even" };
            assert_eq!(layouts(k, 20_000, |i| i % 2 == 0), ["even"; 2]);
            assert_eq!(layouts(k, 20_000, |i| i % 31 == 0), ["even"; 2]);
            // Bits that are 32 apart look dense in one word, so only a count finds them sparse.
            assert_eq!(layouts(k, 20_000, |i| i % 32 == 0), ["even", sparse]);
            assert_eq!(layouts(k, 20_000, |i| i % 33 == 0), [sparse; 2]);
            assert_eq!(layouts(k, 20_000, |i| i / 1000 % 2 == 0), ["runs"; 2]);
            assert_eq!(layouts(k, 20_000, |i| i % 200 > 0), ["even"; 2], "short runs");
            assert_eq!(layouts(k, 20_000, |i| i < 99), ["runs"; 2], "few, but clustered");
            assert_eq!(layouts(k, 20_000, |i| i % 99 == 0 || i > 19_950), ["even", sparse]);
            assert_eq!(layouts(k, 1279, |i| i == 0), ["even", sparse]);
            assert_eq!(layouts(k, 1280, |i| i == 0), [sparse; 2]);
            assert_eq!(layouts(k, 4096, |_| true), ["even"; 2]);
            assert_eq!(layouts(k, 4112, |_| true), ["runs"; 2]);
            if k.set.vector_bytes() > 0 {
                assert_eq!(layouts(k, 20_000, |i| i % 999 == 0), [sparse; 2], "short gaps");
            }
        }
    }

    #[test]
    fn narrower_elements_need_longer_runs() {
        let bytes = Vec::from_iter((0..8192).map(|i| if i / 100 % 2 == 0 { 0 } else { 0xff }));
        let layout = |cost| Kernels::detect().layout(Some(Mask::new(&bytes, 0, 65_536)), cost);
        let layouts = [Cost::of::<u8>(), Cost::of::<u32>()].map(layout);
        assert!(matches!(layouts, [Layout::Even, Layout::Runs(_)]));
    }

    #[test]
    fn wider_elements_are_visited_sooner() {
        let costs = [Cost::of::<u16>(), Cost::of::<u32>(), Cost::of::<[u8; 3]>()];
        assert_eq!(costs.map(|cost| cost.with_visits().per_visit), [None, Some(64), Some(16)]);
    }
}
