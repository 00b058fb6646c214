//! Sums, means and dot products.

use bytemuck::{Zeroable, cast_slice_mut};

use super::layout::Layout;
use super::peel::Split;
use crate::arch::{ArrayRoutines, Earlier, FourLanes};
use crate::hint::out_of_line;
use crate::number::kind::Kind;
use crate::number::sealed::Summation;
use crate::operand::{Column, Live, same_len};
use crate::reference::blocks::fold_in_halves;
use crate::reference::sum::{
    FLOAT_BLOCK, INTEGER_BLOCK, LANE_BYTES, dot_block, pairwise, widened_sum_block,
};
use crate::runs::live_span;
use crate::{Kernels, Number, Values};

/// # Sums
impl Kernels {
    /// The sum of the live values: exact for integers, as an `i128`. The sum of nothing is zero.
    ///
    /// Floats are added in one order on every CPU, so the result has the same bits everywhere:
    ///
    /// 1. The values are cut into blocks of 4,096.
    /// 2. A block has 32 lanes for `f64` and 64 for `f32`, each starting at +0. Position `i` is
    ///    added to lane `i % lanes`, first to last. A masked-off value counts as +0.
    /// 3. The upper half of the lanes is added to the lower, until one is left.
    /// 4. Blocks are added pairwise: the left part of a run is the largest power of two of blocks
    ///    that leaves something for the right.
    ///
    /// A live NaN gives NaN under every [`FloatOrder`](crate::FloatOrder).
    ///
    /// ```
    /// let k = opmask::Kernels::detect();
    /// assert_eq!(k.sum(&[u64::MAX, 1]), 1 << 64);
    /// assert_eq!(k.sum(&[0.5f32, 0.25]), 0.75);
    /// ```
    #[inline]
    #[must_use]
    pub fn sum<T: Number>(self, values: impl Values<T>) -> T::Sum {
        self.sum_column(values.column())
    }

    /// The [`sum`](Self::sum) as an `f64`, divided by the number of live values; `None` if there
    /// are none. Values of `f32` are summed as `f64`, so their mean does not drift, and no mean of
    /// finite values overflows.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let valid = Mask::new(&[0b101], 0, 3);
    /// assert_eq!(Kernels::detect().mean(valid.over(&[1, 100, 2])), Some(1.5));
    /// ```
    #[inline]
    #[must_use]
    pub fn mean<T: Number>(self, values: impl Values<T>) -> Option<f64> {
        let column = values.column();
        let live = column.mask.map_or(column.values.len(), |mask| self.count(mask));
        let sum = || match T::NUMBER_KIND {
            Kind::F32 => self.widened_sum(column.cast()),
            _ => T::total_as_f64(self.sum_column(column)),
        };
        (live > 0).then(|| match sum() {
            sum if T::NUMBER_KIND.is(Kind::F64) && !sum.is_finite() => {
                huge_mean(column.cast(), live)
            }
            sum => sum / live as f64,
        })
    }

    /// The exact sum of `a[i] * b[i]`.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::detect().dot(&[-128, 2], &[-128, 3]), 16_390);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn dot(self, a: &(impl AsRef<[i8]> + ?Sized), b: &(impl AsRef<[i8]> + ?Sized)) -> i64 {
        let (a, b) = (a.as_ref(), b.as_ref());
        same_len(("the first operand", a.len()), ("the second operand", b.len()));
        let block = |(a, b)| i64::from(self.set.dot_block(a, b).unwrap_or_else(|| dot_block(a, b)));
        a.chunks(INTEGER_BLOCK).zip(b.chunks(INTEGER_BLOCK)).map(block).sum()
    }

    #[inline(always)]
    fn sum_column<T: Number>(self, column: Column<'_, T>) -> T::Sum {
        let layout = self.layout_of(column);
        if column.values.len() <= T::SUM_BLOCK && matches!(layout, Layout::Even) {
            return self.sum_evenly(column);
        }
        out_of_line(move || {
            if column.values.len() > T::SUM_BLOCK {
                self.set.note("several blocks");
            }
            let sum_block = move |block: Column<'_, T>| match layout {
                Layout::Sparse => T::sum_block(self.sparse(block)),
                Layout::Runs(finder) if !T::IS_FLOAT => {
                    let sums = block.live_parts(finder).map(|(_, part)| self.sum_evenly(part));
                    sums.fold(Zeroable::zeroed(), plus::<T>)
                }
                _ => trimmed(block, layout)
                    .map_or(Zeroable::zeroed(), |block| self.sum_evenly(block)),
            };
            let is_in_memory = size_of_val(column.values) >= self.set.tuning().streaming_bytes;
            if T::IS_FLOAT && is_in_memory && matches!(layout, Layout::Even) {
                // Pairs of blocks are paired next, so four make a part of the same tree.
                return pairwise::<T, T>(column, 4 * FLOAT_BLOCK, &|blocks| {
                    let sum = self.sum_four_blocks(blocks);
                    sum.unwrap_or_else(|| pairwise::<T, T>(blocks, FLOAT_BLOCK, &sum_block))
                });
            }
            pairwise::<T, T>(column, T::SUM_BLOCK, &sum_block)
        })
    }

    /// Memory gives four streams more quickly than one, but their lanes do not fit in registers.
    fn sum_four_blocks<T: Number>(self, blocks: Column<'_, T>) -> Option<T::Sum> {
        let mut lanes = FourLanes::default();
        self.set.add_four_blocks(&mut lanes, blocks)?;
        let fold =
            |lanes: &mut [u64; LANE_BYTES / 8]| fold_in_halves(cast_slice_mut(lanes), plus::<T>);
        let [a, b, c, d] = lanes.0.each_mut().map(fold);
        Some(plus::<T>(plus::<T>(a, b), plus::<T>(c, d)))
    }

    #[inline]
    fn widened_sum(self, column: Column<'_, f32>) -> f64 {
        let layout = self.layout_of(column);
        pairwise::<f32, f64>(column, FLOAT_BLOCK, &move |block| match layout {
            Layout::Sparse => widened_sum_block(self.sparse(block)),
            _ => trimmed(block, layout).map_or(0.0, |block| {
                self.set.widened_sum_block(block).unwrap_or_else(|| widened_sum_block(block))
            }),
        })
    }

    #[inline(always)]
    fn sum_evenly<T: Number>(self, block: Column<'_, T>) -> T::Sum {
        let total = if T::IS_FLOAT {
            self.sum_floats(block)
        } else {
            self.in_parts(
                block.values,
                block,
                #[inline(always)]
                move |part| self.set.sum_block(part, None),
                plus::<T>,
            )
        };
        match total {
            Some(total) => total,
            None => T::sum_block(block),
        }
    }

    /// The order of additions forbids two sums, so a peeled head goes in as a vector of its own.
    #[inline(always)]
    fn sum_floats<T: Number>(self, block: Column<'_, T>) -> Option<T::Sum> {
        let Some(head_len) = self.peel(block.values) else {
            return self.set.sum_block(block, None);
        };
        out_of_line(move || {
            let ([head, body], mut earlier) = (block.split(head_len), Earlier::default());
            let lanes: &mut [T] = cast_slice_mut(&mut earlier);
            let first = lanes.len() - head_len;
            head.for_each_live(|at, value| lanes[first + at] = value);
            self.set.sum_block(body, Some(&earlier))
        })
    }
}

/// A block of floats without the dead runs at its ends, unless nothing is left. The order of additions
/// forbids cutting out others.
#[inline(always)]
fn trimmed<T: Copy>(block: Column<'_, T>, layout: Layout) -> Option<Column<'_, T>> {
    let (Layout::Runs(_), Some(mask)) = (layout, block.mask) else { return Some(block) };
    let span = live_span(mask);
    (!span.is_empty()).then(|| block.slice(span.start, span.len()))
}

#[inline(always)]
fn plus<T: Summation>(a: T::Total, b: T::Total) -> T::Total {
    a + b
}

/// Scaled down by more than any count, the values cannot overflow their sum.
#[cold]
fn huge_mean(column: Column<'_, f64>, live: usize) -> f64 {
    const SCALE: f64 = (1u128 << 64) as f64;
    let mut sum = 0.0;
    column.for_each_live(|_, value| sum += value / SCALE);
    // Rounding could take the mean of the greatest numbers just past them.
    let limit = if sum.is_finite() { f64::MAX } else { f64::INFINITY };
    (sum / live as f64 * SCALE).clamp(-limit, limit)
}
