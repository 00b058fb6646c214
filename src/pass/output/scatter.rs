//! Combines rows into their groups one by one, in the target itself.

use alloc::vec::Vec;
use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::extremes::which;
use super::journal::Journal;
use super::sums::Wraps;
use crate::operand::{Column, Live};
use crate::pass::contract::Batch;
use crate::pass::element::{Element, Ranked};
use crate::pass::sink::{Block, Sink, Staged};
use crate::pass::target::Target;
use crate::{Error, FloatOrder};

/// Logging fetches the rows' groups from memory. Those of this many are still in the first cache, and their
/// pages in its translations, when the rows are added.
const LOGGED_ROWS: usize = 256;

/// What a row does to its group.
pub trait Combine: Clone + Send + Sync + 'static {
    type In: Pod;
    type Out: Pod + Send + Sync;
    const NAME: &str;
    const CAN_FAIL: bool = false;

    fn start(&mut self, _rows: usize, _groups: &[Self::Out]) {}

    /// Readies a group that is null for its first row.
    #[inline]
    fn open(&mut self, groups: &mut [Self::Out], key: usize, _value: Self::In) {
        groups[key] = Zeroable::zeroed();
    }

    fn add(&mut self, groups: &mut [Self::Out], rows: impl Keyed<Self::In>);

    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    fn commit(&mut self, _groups: &mut [Self::Out]) {}
}

/// The rows of a block that count.
pub trait Keyed<T> {
    /// Calls `visit` with each one's key and value, first to last.
    fn for_each(self, visit: impl FnMut(usize, T));
}

impl<I: Pod + Into<u64>, T: Pod> Keyed<T> for (Column<'_, I>, &[T]) {
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize, T)) {
        let (keys, values) = self;
        let mut visit = |key: I, value| visit(key.into() as usize, value);
        if size_of::<T>() == 0 {
            keys.for_each_live(|_, key| visit(key, T::zeroed()));
        } else if keys.mask.is_none() {
            keys.values.iter().zip(values).for_each(|(&key, &value)| visit(key, value));
        } else {
            keys.for_each_live(|row, key| visit(key, values[row]));
        }
    }
}

#[derive(Clone)]
pub struct Scatter<I, C: Combine> {
    keys: Staged,
    /// A count has none.
    values: Option<Staged>,
    combine: C,
    journal: Journal<C::Out>,
    may_undo: bool,
    of: PhantomData<I>,
}

impl<I, C: Combine> Scatter<I, C> {
    pub fn new(keys: Staged, values: Option<Staged>, combine: C) -> Self {
        Self { keys, values, combine, journal: Journal::EMPTY, may_undo: false, of: PhantomData }
    }
}

impl<I: Pod + Into<u64> + Send + Sync, C: Combine> Sink for Scatter<I, C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn can_fail(&self) -> bool {
        C::CAN_FAIL
    }

    fn start(&mut self, batch: &Batch<'_>, may_undo: bool, target: &mut Target<'_>) {
        let (groups, validity) = target.cells();
        self.may_undo = may_undo;
        if may_undo {
            self.journal.start(batch.rows, groups, validity.as_deref());
        }
        self.combine.start(batch.rows, groups);
    }

    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>) {
        let (groups, mut validity) = target.cells();
        let values = self.values.map_or(&[][..], |values| block.column(values).values);
        let most = if self.may_undo && self.journal.is_log() {
            LOGGED_ROWS
        } else {
            block.part.len.max(1)
        };
        for (start, keys) in block.column::<I>(self.keys).blocks(most) {
            let rows = (keys, values.get(start..).unwrap_or_default());
            if self.may_undo {
                self.journal.note(keys, groups, validity.as_deref());
            }
            if let Some(validity) = &mut validity {
                rows.for_each(|key, value| {
                    if validity[key / 8] >> (key % 8) & 1 == 0 {
                        validity[key / 8] |= 1 << (key % 8);
                        self.combine.open(groups, key, value);
                    }
                });
            }
            self.combine.add(groups, rows);
        }
    }

    fn check(&self, _: &Target<'_>) -> Result<(), Error> {
        self.combine.check()
    }

    fn commit(&mut self, target: &mut Target<'_>) {
        self.combine.commit(target.cells().0);
    }

    fn undo(&mut self, target: &mut Target<'_>) {
        let (groups, validity) = target.cells();
        self.journal.restore(groups, validity);
    }
}

#[derive(Clone)]
pub struct Count;

impl Combine for Count {
    type In = ();
    type Out = u64;
    const NAME: &str = "count_by";

    fn add(&mut self, groups: &mut [u64], rows: impl Keyed<()>) {
        rows.for_each(|key, ()| groups[key] = groups[key].wrapping_add(1));
    }
}

#[derive(Clone, Default)]
pub struct IntegerSum<T>(Wraps, PhantomData<T>);

impl<T: Pod + Into<i128> + Send + Sync> Combine for IntegerSum<T> {
    type In = T;
    type Out = i128;
    const NAME: &str = "sum_by";
    const CAN_FAIL: bool = true;

    fn start(&mut self, _: usize, _: &[i128]) {
        self.0.clear();
    }

    fn add(&mut self, groups: &mut [i128], rows: impl Keyed<T>) {
        rows.for_each(|key, value| self.0.add(groups, key, value.into()));
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check()
    }
}

#[derive(Clone)]
pub struct DoubleSum;

impl Combine for DoubleSum {
    type In = f64;
    type Out = f64;
    const NAME: &str = "sum_by";

    fn add(&mut self, groups: &mut [f64], rows: impl Keyed<f64>) {
        rows.for_each(|key, value| groups[key] += value);
    }
}

/// Sums `f32` in `f64`, at a cost that follows the rows or the groups, whichever are fewer.
#[derive(Clone, Default)]
pub struct SingleSum {
    /// Whether only the groups that rows have touched have sums. Each of those then holds, in place of
    /// its value, where its sum is. Bits that merely look like that are told by the key there.
    is_sparse: bool,
    keys: Vec<usize>,
    sums: Vec<f64>,
}

impl Combine for SingleSum {
    type In = f32;
    type Out = f32;
    const NAME: &str = "sum_by";

    fn start(&mut self, rows: usize, groups: &[f32]) {
        self.keys.clear();
        self.keys.reserve(rows.min(groups.len()));
        self.sums.clear();
        self.sums.reserve(rows.min(groups.len()));
        self.is_sparse = rows < groups.len() && u32::try_from(rows).is_ok();
        if !self.is_sparse {
            self.sums.extend(groups.iter().map(|&sum| f64::from(sum)));
        }
    }

    #[inline]
    fn open(&mut self, groups: &mut [f32], key: usize, _: f32) {
        if self.is_sparse { groups[key] = 0.0 } else { self.sums[key] = 0.0 }
    }

    fn add(&mut self, groups: &mut [f32], rows: impl Keyed<f32>) {
        if !self.is_sparse {
            let sums = &mut self.sums[..];
            return rows.for_each(|key, value| sums[key] += f64::from(value));
        }
        let places: &mut [u32] = bytemuck::cast_slice_mut(groups);
        rows.for_each(|key, value| {
            if self.keys.get(places[key] as usize) != Some(&key) {
                self.sums.push(f32::from_bits(places[key]).into());
                places[key] = self.keys.len() as u32;
                self.keys.push(key);
            }
            self.sums[places[key] as usize] += f64::from(value);
        });
    }

    fn commit(&mut self, groups: &mut [f32]) {
        if self.is_sparse {
            self.keys.iter().zip(&self.sums).for_each(|(&key, &sum)| groups[key] = sum as f32);
        } else {
            groups.iter_mut().zip(&self.sums).for_each(|(group, &sum)| *group = sum as f32);
        }
    }
}

#[derive(Clone)]
pub struct Best<T, const IS_MAX: bool>(FloatOrder, PhantomData<T>);

impl<T, const IS_MAX: bool> Best<T, IS_MAX> {
    pub fn new(order: FloatOrder) -> Self {
        Self(which(IS_MAX).for_values(order), PhantomData)
    }
}

impl<T: Element, const IS_MAX: bool> Combine for Best<T, IS_MAX> {
    type In = T;
    type Out = T;
    const NAME: &str = if IS_MAX { "max_by" } else { "min_by" };

    #[inline]
    fn open(&mut self, groups: &mut [T], key: usize, value: T) {
        groups[key] = value;
    }

    fn add(&mut self, groups: &mut [T], rows: impl Keyed<T>) {
        let order = self.0;
        rows.for_each(|key, value| {
            if Ranked::prefers(
                which(IS_MAX),
                T::to_working(value),
                T::to_working(groups[key]),
                order,
            ) {
                groups[key] = value;
            }
        });
    }
}
