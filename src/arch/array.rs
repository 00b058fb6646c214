//! The array routines that an architecture may have, and the proofs that some of them take.

#![allow(unused_variables, reason = "the defaults decline")]

use bytemuck::Pod;

use super::writer::Writer;
use crate::hint::out_of_line;
use crate::operand::{Column, Source, Target};
use crate::reference::arithmetic::{Binary, Extreme};
use crate::reference::bitmap::Logic;
use crate::reference::sum::LANE_BYTES;
use crate::runs::{RunFinder, live_span};
use crate::{Cmp, FloatOrder, Index, Mask, Number, reference};

/// A method that takes some input takes any longer one of the same types and forms.
pub trait ArrayRoutines: Copy {
    /// Whether the routines take `len` elements of `T`.
    #[inline(always)]
    fn takes<T>(self, len: usize) -> bool {
        false
    }

    #[inline(always)]
    fn elementwise<T: Number, O: Binary<T>>(
        self,
        out: Target<'_, T>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) -> Option<()> {
        None
    }

    #[inline(always)]
    fn select<T: Pod>(
        self,
        out: &mut [T],
        mask: Mask<'_>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) -> Option<()> {
        None
    }

    #[inline(always)]
    fn unpack_bools(self, out: &mut [bool], mask: Mask<'_>) -> Option<()> {
        None
    }

    /// `out` has exactly the bytes for a bit of each element.
    #[inline(always)]
    fn compare<T: Number>(self, out: &mut [u8], a: &[T], cmp: Cmp, b: Source<'_, T>) -> Option<()> {
        None
    }

    #[inline(always)]
    fn count(self, bytes: &[u8]) -> Option<usize> {
        None
    }

    /// Writes the positions of the set bits among the first so many, and returns how many that is.
    /// `list` has room for [`LIST_LEN`].
    #[inline(always)]
    fn list_bits(self, list: &mut Writer<'_, u16>, mask: Mask<'_>) -> Option<usize> {
        None
    }

    /// `out = a LOGIC b`, where `None` for `a` means `out` itself.
    #[inline(always)]
    fn combine(self, out: &mut [u8], a: Option<Mask<'_>>, logic: Logic, b: Mask<'_>) -> Option<()> {
        None
    }

    /// The winning value, except that either zero may stand for the other. If none is live or all
    /// are skipped NaNs, the order's losing bound.
    #[inline(always)]
    fn extreme<T: Number>(self, column: Column<'_, T>, which: Extreme) -> Option<T> {
        None
    }

    /// The first live position that has the bits of `wanted`, or the length if none does.
    #[inline(always)]
    fn find<T: Number>(self, column: Column<'_, T>, wanted: T) -> Option<usize> {
        None
    }

    /// Of at most `T::SUM_BLOCK` values. Only floats may have `earlier` ones.
    #[inline(always)]
    fn sum_block<T: Number>(
        self,
        block: Column<'_, T>,
        earlier: Option<&Earlier>,
    ) -> Option<T::Sum> {
        None
    }

    /// Adds each of four whole blocks of floats to its own lanes.
    #[inline(always)]
    fn add_four_blocks<T: Number>(
        self,
        lanes: &mut FourLanes,
        blocks: Column<'_, T>,
    ) -> Option<()> {
        None
    }

    /// The `sum_block` of the same values as `f64`.
    #[inline(always)]
    fn widened_sum_block(self, block: Column<'_, f32>) -> Option<f64> {
        None
    }

    /// Of at most `INTEGER_BLOCK` pairs.
    #[inline(always)]
    fn dot_block(self, a: &[i8], b: &[i8]) -> Option<i32> {
        None
    }

    /// How many elements of `T` a step of `filter` takes.
    #[inline(always)]
    fn filter_lanes<T>(self) -> usize {
        1
    }

    /// May leave other values in the rest of the writer's room.
    #[inline(always)]
    fn filter<T: Pod>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        keep: Counted<'_>,
    ) -> Option<()> {
        None
    }

    /// `out` has exactly the bytes for a bit of each that is kept.
    #[inline(always)]
    fn filter_bits(self, out: &mut [u8], bits: Mask<'_>, keep: Counted<'_>) -> Option<()> {
        None
    }

    /// Writes zeros where the indices are masked off.
    #[inline(always)]
    fn gather<T: Pod, I: Index>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        indices: InRange<'_, I>,
    ) -> Option<()> {
        None
    }

    /// `out` has exactly the bytes for a bit of each index.
    #[inline(always)]
    fn gather_bits<I: Index>(
        self,
        out: &mut [u8],
        bits: Mask<'_>,
        indices: InRange<'_, I>,
    ) -> Option<()> {
        None
    }

    #[inline(always)]
    fn scatter_add<T: Number, I: Index>(
        self,
        out: &mut [T],
        indices: InRange<'_, I>,
        updates: Source<'_, T>,
    ) -> Option<()> {
        None
    }

    /// Fills `out`, which holds a whole number of them, with copies of `unit`.
    #[inline(always)]
    fn fill(self, out: &mut [u8], unit: &[u8], stores: Stores) -> Option<()> {
        None
    }

    /// Carries on a pattern that fills the first [`seed`](Repeat::seed) bytes of `out`. Returns how
    /// many bytes have it then, which is all but a step.
    #[inline(always)]
    fn repeat(self, out: &mut [u8], how: Repeat, stores: Stores) -> Option<usize> {
        None
    }

    /// Fills each `row` bytes of `out` with copies of the next `unit` bytes of `source`. Returns how
    /// many rows it did, which is not the last few, and may have written to the rest.
    #[inline(always)]
    fn spread(self, out: &mut [u8], row: usize, source: &[u8], unit: usize) -> Option<usize> {
        None
    }
}

/// The floats that come just before a block, behind zeros. Less than a vector of them may be set.
pub type Earlier = [u64; 8];

/// The lanes of four float sums.
#[repr(align(64))]
#[derive(Default)]
pub struct FourLanes(pub [[u64; LANE_BYTES / 8]; 4]);

/// Long enough that a call to list bits costs little beside them, and short for the stack.
pub const LIST_LEN: usize = 1024;

/// How a long output is stored.
#[derive(Clone, Copy)]
pub enum Stores {
    Cached,
    /// Each line is asked for ahead of its store.
    Prefetching,
    /// Past the caches.
    Streaming,
}

/// Where a repeating pattern is copied from.
#[derive(Clone, Copy)]
pub enum Repeat {
    /// Registers, for a period that divides [`HELD_BYTES`](Self::HELD_BYTES).
    Held,
    /// The output's start, for this period of at least a step.
    Loaded(usize),
}

impl Repeat {
    pub const STEP: usize = 256;
    pub const HELD_BYTES: usize = 192;

    #[inline]
    pub fn period(self) -> usize {
        match self {
            Self::Held => Self::HELD_BYTES,
            Self::Loaded(period) => period,
        }
    }

    /// How many bytes must hold the pattern already. A step more must follow them.
    #[inline]
    pub fn seed(self) -> usize {
        match self {
            Self::Held => Self::STEP,
            Self::Loaded(period) => period.saturating_add(Self::STEP),
        }
    }
}

/// A mask and how many of its bits are set.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub(super) mask: Mask<'a>,
    pub(super) kept: usize,
}

impl<'a> Counted<'a> {
    #[inline(always)]
    pub fn new(routines: impl ArrayRoutines, mask: Mask<'a>) -> Self {
        let kept = reference::bitmap::count(
            mask,
            #[inline(always)]
            |bytes| routines.count(bytes),
        );
        Self { mask, kept }
    }

    #[inline(always)]
    pub fn mask(self) -> Mask<'a> {
        self.mask
    }

    /// The [`live_span`], and where it starts.
    #[inline]
    pub fn without_clear_ends(self) -> (usize, Self) {
        let span = live_span(self.mask);
        (span.start, Self { mask: self.mask.slice(span.start, span.len()), ..self })
    }

    #[inline(always)]
    pub fn kept(self) -> usize {
        self.kept
    }
}

/// How to take a column: any way gives the same answer.
#[derive(Clone, Copy)]
pub enum Parts {
    Whole,
    /// Either side of this position.
    Cut(usize),
    Live(RunFinder),
}

/// Indices of which every live one is in `0..bound`.
#[derive(Clone, Copy)]
pub struct InRange<'a, I> {
    pub(super) indices: Column<'a, I>,
    pub(super) bound: usize,
}

impl<'a, I: Index> InRange<'a, I> {
    #[inline(always)]
    pub fn new(
        routines: impl ArrayRoutines,
        indices: Column<'a, I>,
        parts: Parts,
        bound: usize,
    ) -> Option<Self> {
        // Without its sign, a negative index is above the highest, so one maximum finds both faults.
        let unsigned = indices.cast::<I::Unsigned>();
        let limit = (bound as u64).min(I::HIGHEST.saturating_add(1));
        let fits = move |part| all_below(routines, part, limit);
        let all_fit = match parts {
            Parts::Whole => all_below(routines, unsigned, limit),
            Parts::Cut(cut) => out_of_line(move || {
                [unsigned.slice(0, cut), unsigned.slice(cut, usize::MAX)].into_iter().all(fits)
            }),
            Parts::Live(finder) => {
                out_of_line(move || unsigned.live_parts(finder).all(|(_, part)| fits(part)))
            }
        };
        all_fit.then_some(Self { indices, bound })
    }

    #[inline(always)]
    pub fn column(self) -> Column<'a, I> {
        self.indices
    }

    /// Up to `len` of them, from `start`.
    #[inline(always)]
    pub fn slice(self, start: usize, len: usize) -> Self {
        Self { indices: self.indices.slice(start, len), bound: self.bound }
    }

    /// As [`Column::live_parts`].
    #[inline]
    pub fn live_parts(self, finder: RunFinder) -> impl Iterator<Item = (usize, Self)> {
        let parts = self.indices.live_parts(finder);
        parts.map(move |(start, indices)| (start, Self { indices, bound: self.bound }))
    }
}

/// Of indices that have no sign.
#[inline(always)]
fn all_below<I: Index>(routines: impl ArrayRoutines, indices: Column<'_, I>, limit: u64) -> bool {
    let is_below = |index| I::widened(index) < limit;
    match routines.extreme(indices, Extreme::Max) {
        // With nothing live it gives 0, which only an empty table lacks.
        Some(highest) => is_below(highest) || indices.first_live().is_none(),
        None if reference::moves::are_all_low(indices.values, limit) => true,
        None => reference::reduce::extreme(indices, Extreme::Max, FloatOrder::SkipNan)
            .is_none_or(is_below),
    }
}
