//! Filling an output with one value, or with a pattern that its start holds.

use bytemuck::{Pod, bytes_of, cast_slice_mut};

use crate::arch::{ArrayRoutines, Repeat, Stores, Tuning};
use crate::{Kernels, reference};

pub const CACHE_LINE: usize = 64;

/// A plain loop fills up to this many bytes of odd-sized elements before `repeat` has got going.
const SHORT_FILL_BYTES: usize = 768;

/// The fewest copies of this many bytes that are a whole number of cache lines.
#[inline]
pub fn copies_to_align(bytes: usize) -> usize {
    CACHE_LINE >> (bytes | CACHE_LINE).trailing_zeros()
}

impl Kernels {
    #[inline(always)]
    pub(super) fn fill_slice<T: Pod>(self, out: &mut [T], value: T) {
        if matches!(size_of::<T>(), 1 | 2 | 4 | 8) {
            let stores = self.stores(size_of_val(out));
            if self.set.fill(cast_slice_mut(out), bytes_of(&value), stores).is_none() {
                reference::broadcast::fill(out, value);
            }
        } else if size_of_val(out) > SHORT_FILL_BYTES {
            out[0] = value;
            self.repeat(out, 1, 1);
        } else if size_of::<T>() > 0 {
            out.fill(value);
        }
    }

    /// Repeats the first `period` elements to the end of `out`, which holds a whole number of them.
    /// So do the first `done`, which have the pattern already.
    #[inline]
    pub(super) fn repeat<T: Pod>(self, out: &mut [T], period: usize, done: usize) {
        let size = size_of::<T>();
        if self.repeat_bytes(cast_slice_mut(out), period * size, done * size).is_none() {
            reference::broadcast::repeat(out, done);
        }
    }

    #[inline]
    fn repeat_bytes(self, out: &mut [u8], period: usize, done: usize) -> Option<()> {
        let len = out.len();
        if matches!(period, 1 | 2 | 4 | 8) {
            let unit = *out.first_chunk::<8>()?;
            return self.set.fill(out, &unit[..period], self.stores(len));
        } else if len < 3 * Repeat::STEP || !self.set.takes::<u8>(len) {
            return None;
        }
        let how = if Repeat::HELD_BYTES.checked_rem(period) == Some(0) {
            Repeat::Held
        } else if len < self.set.tuning().repeat_bytes {
            return None;
        } else {
            // If the period is a whole number of cache lines, the loads are aligned like the stores.
            let in_lines = period.checked_mul(copies_to_align(period));
            let unit = in_lines.filter(|&bytes| bytes <= len / 8).unwrap_or(period);
            Repeat::Loaded(Repeat::STEP.checked_next_multiple_of(unit)?)
        };
        reference::broadcast::repeat(out[..len - Repeat::STEP].get_mut(..how.seed())?, done);
        let done = self.set.repeat(out, how, self.stores(len))?;
        let phase = done % how.period();
        out.copy_within(phase..phase + (len - done), done);
        Some(())
    }

    #[inline(always)]
    fn stores(self, bytes: usize) -> Stores {
        if bytes < Tuning::SHORT_BYTES || bytes < self.set.tuning().prefetching_bytes {
            Stores::Cached
        } else if bytes < self.set.tuning().streaming_bytes {
            Stores::Prefetching
        } else {
            self.set.note("streaming");
            Stores::Streaming
        }
    }
}
