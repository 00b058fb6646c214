//! Which wrapper serves each array method.

use bytemuck::Pod;

use super::vector::long_enough;
use super::{bitmap, broadcast, elementwise, moves, reduce};
use crate::arch::array::{ArrayRoutines, Counted, Earlier, FourLanes, InRange, Repeat, Stores};
use crate::arch::set::Set;
use crate::arch::writer::Writer;
use crate::operand::{Column, Source, Target};
use crate::reference::arithmetic::{Binary, Extreme};
use crate::reference::bitmap::Logic;
use crate::{Cmp, Index, Mask, Number};

impl ArrayRoutines for Set {
    #[inline(always)]
    fn takes<T>(self, len: usize) -> bool {
        long_enough::<T>(self, len).is_some()
    }

    #[inline(always)]
    fn elementwise<T: Number, O: Binary<T>>(
        self,
        out: Target<'_, T>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) -> Option<()> {
        elementwise::apply::<T, O>(self, out, a, b)
    }

    #[inline(always)]
    fn select<T: Pod>(
        self,
        out: &mut [T],
        mask: Mask<'_>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) -> Option<()> {
        elementwise::select(self, out, mask, a, b)
    }

    #[inline(always)]
    fn unpack_bools(self, out: &mut [bool], mask: Mask<'_>) -> Option<()> {
        elementwise::unpack_bools(self, out, mask)
    }

    #[inline(always)]
    fn compare<T: Number>(self, out: &mut [u8], a: &[T], cmp: Cmp, b: Source<'_, T>) -> Option<()> {
        bitmap::compare(self, out, a, cmp, b)
    }

    #[inline(always)]
    fn count(self, bytes: &[u8]) -> Option<usize> {
        bitmap::count(self, bytes)
    }

    #[inline(always)]
    fn list_bits(self, list: &mut Writer<'_, u16>, mask: Mask<'_>) -> Option<usize> {
        bitmap::list_bits(self, list, mask)
    }

    #[inline(always)]
    fn combine(self, out: &mut [u8], a: Option<Mask<'_>>, logic: Logic, b: Mask<'_>) -> Option<()> {
        bitmap::combine(self, out, a, logic, b)
    }

    #[inline(always)]
    fn extreme<T: Number>(self, column: Column<'_, T>, which: Extreme) -> Option<T> {
        reduce::extreme(self, column, which)
    }

    #[inline(always)]
    fn find<T: Number>(self, column: Column<'_, T>, wanted: T) -> Option<usize> {
        reduce::find(self, column, wanted)
    }

    #[inline(always)]
    fn sum_block<T: Number>(
        self,
        block: Column<'_, T>,
        earlier: Option<&Earlier>,
    ) -> Option<T::Sum> {
        reduce::sum_block(self, block, earlier)
    }

    #[inline(always)]
    fn add_four_blocks<T: Number>(
        self,
        lanes: &mut FourLanes,
        blocks: Column<'_, T>,
    ) -> Option<()> {
        reduce::add_four_blocks(self, lanes, blocks)
    }

    #[inline(always)]
    fn widened_sum_block(self, block: Column<'_, f32>) -> Option<f64> {
        reduce::widened_sum_block(self, block)
    }

    #[inline(always)]
    fn dot_block(self, a: &[i8], b: &[i8]) -> Option<i32> {
        reduce::dot_block(self, a, b)
    }

    #[inline(always)]
    fn filter_lanes<T>(self) -> usize {
        moves::filter_lanes::<T>(self)
    }

    #[inline(always)]
    fn filter<T: Pod>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        keep: Counted<'_>,
    ) -> Option<()> {
        moves::filter(self, out, values, keep)
    }

    #[inline(always)]
    fn filter_bits(self, out: &mut [u8], bits: Mask<'_>, keep: Counted<'_>) -> Option<()> {
        moves::filter_bits(self, out, bits, keep)
    }

    #[inline(always)]
    fn gather<T: Pod, I: Index>(
        self,
        out: &mut Writer<'_, T>,
        values: &[T],
        indices: InRange<'_, I>,
    ) -> Option<()> {
        moves::gather(self, out, values, indices)
    }

    #[inline(always)]
    fn gather_bits<I: Index>(
        self,
        out: &mut [u8],
        bits: Mask<'_>,
        indices: InRange<'_, I>,
    ) -> Option<()> {
        moves::gather_bits(self, out, bits, indices)
    }

    #[inline(always)]
    fn scatter_add<T: Number, I: Index>(
        self,
        out: &mut [T],
        indices: InRange<'_, I>,
        updates: Source<'_, T>,
    ) -> Option<()> {
        moves::scatter_add(self, out, indices, updates)
    }

    #[inline(always)]
    fn fill(self, out: &mut [u8], unit: &[u8], stores: Stores) -> Option<()> {
        broadcast::fill(self, out, unit, stores)
    }

    #[inline(always)]
    fn repeat(self, out: &mut [u8], how: Repeat, stores: Stores) -> Option<usize> {
        broadcast::repeat(self, out, how, stores)
    }

    #[inline(always)]
    fn spread(self, out: &mut [u8], row: usize, source: &[u8], unit: usize) -> Option<usize> {
        broadcast::spread(self, out, row, source, unit)
    }
}
