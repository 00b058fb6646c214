//! The greatest and least values, and where they are.

use crate::operand::Column;
use crate::reference::arithmetic::{Extreme, is_nan};
use crate::reference::reduce::winner;
use crate::{FloatOrder, Kernels, Number, Values, x86};

/// `argmax` reduces blocks of this size, and then searches only the one that won.
const SEARCH_BLOCK_BYTES: usize = 8192;

/// # Extremes
///
/// Each takes [`Values`], plain or masked, follows the handle's [`FloatOrder`], and returns `None`
/// if no value is live.
impl Kernels {
    /// The greatest live value.
    ///
    /// ```
    /// let k = opmask::Kernels::detect();
    /// assert_eq!(k.reduce_max(&[2.0, f64::NAN, 8.0]), Some(8.0));
    /// assert_eq!(k.reduce_max(&[0u8; 0]), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn reduce_max<T: Number>(self, values: impl Values<T>) -> Option<T> {
        self.extreme(values.column(), Extreme::Max)
    }

    /// The least live value.
    ///
    /// ```
    /// use opmask::{Kernels, Mask};
    ///
    /// let valid = Mask::new(&[0b110], 0, 3);
    /// assert_eq!(Kernels::detect().reduce_min(valid.over(&[1, 7, 5])), Some(5));
    /// ```
    #[inline]
    #[must_use]
    pub fn reduce_min<T: Number>(self, values: impl Values<T>) -> Option<T> {
        self.extreme(values.column(), Extreme::Min)
    }

    /// The first position of the greatest live value. NaNs tie, except under
    /// [`Total`](FloatOrder::Total).
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::detect().argmax(&[3, 9, 9]), Some(1));
    /// ```
    #[inline]
    #[must_use]
    pub fn argmax<T: Number>(self, values: impl Values<T>) -> Option<usize> {
        self.position_of_extreme(values.column(), Extreme::Max)
    }

    /// The first position of the least live value. NaNs tie, except under
    /// [`Total`](FloatOrder::Total).
    ///
    /// ```
    /// assert_eq!(opmask::Kernels::detect().argmin(&[f32::NAN, 0.0, -0.0]), Some(2));
    /// ```
    #[inline]
    #[must_use]
    pub fn argmin<T: Number>(self, values: impl Values<T>) -> Option<usize> {
        self.position_of_extreme(values.column(), Extreme::Min)
    }

    #[inline(always)]
    pub(crate) fn highest<T: Number>(self, column: Column<'_, T>) -> Option<T> {
        self.extreme(column, Extreme::Max)
    }

    #[inline(always)]
    fn extreme<T: Number>(self, column: Column<'_, T>, which: Extreme) -> Option<T> {
        let Some(value) = x86::reduce::extreme(self, column, which) else {
            return winner(column.live(), which, self.order()).map(|(_, value)| value);
        };
        let [lowest, highest] = T::order_bounds(self.order());
        let start = if which == Extreme::Max { lowest } else { highest };
        if same_bits(value, start) { self.confirm(column, start) } else { Some(value) }
    }

    /// The assembly returned the value that it starts from. That may be in the column; or else
    /// nothing is live, or only NaNs that were skipped.
    #[cold]
    fn confirm<T: Number>(self, column: Column<'_, T>, start: T) -> Option<T> {
        let first = column.values[column.mask.map_or(Some(0), |mask| mask.first_set())?];
        let is_there = same_bits(first, start) || self.find(column, start).is_some();
        Some(if is_there { start } else { first })
    }

    #[inline(always)]
    fn position_of_extreme<T: Number>(
        self,
        column: Column<'_, T>,
        which: Extreme,
    ) -> Option<usize> {
        let order = self.order();
        let by_reference = |column: Column<'_, T>| Some(winner(column.live(), which, order)?.0);
        if !x86::reduce::applies::<T>(self, column.values.len()) {
            return by_reference(column);
        }
        let block_len = SEARCH_BLOCK_BYTES / size_of::<T>();
        let blocks = column.blocks(block_len);
        let extremes =
            blocks.filter_map(|(start, block)| Some((start, self.extreme(block, which)?)));
        let (start, value) = winner(extremes, which, order)?;

        let block = column.slice(start, block_len);
        // NaNs that tie need not share their bits.
        let any_nan_wins = is_nan(value) && order != FloatOrder::Total;
        Some(start + if any_nan_wins { by_reference(block) } else { self.find(block, value) }?)
    }

    #[inline(always)]
    fn find<T: Number>(self, column: Column<'_, T>, wanted: T) -> Option<usize> {
        match x86::reduce::find(self, column, wanted) {
            Some(position) => (position < column.values.len()).then_some(position),
            None => column.live().find(|&(_, value)| same_bits(value, wanted)).map(|(i, _)| i),
        }
    }
}

#[inline(always)]
fn same_bits<T: Number>(a: T, b: T) -> bool {
    bytemuck::bytes_of(&a) == bytemuck::bytes_of(&b)
}
