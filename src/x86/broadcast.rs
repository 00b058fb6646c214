//! asm/array/broadcast.inc. Everything here is in bytes.

use super::vector::{CACHE_LINE, Tiered, Vectors, tiered};
use crate::{Kernels, reference};

/// An output this long is not in the first cache, so each line is asked for ahead of its store.
const PREFETCHING_BYTES: usize = 64 << 10;

/// An output this long would push itself out of the last cache, so its stores bypass the caches.
const STREAMING_BYTES: usize = 32 << 20;

/// Below this, doubling with `memcpy` is done before `repeat`'s routine has repaid its start.
const REPEAT_BYTES: usize = 12 << 10;

/// Declares a routine for each way to store.
macro_rules! by_caching {
    ($name:literal) => {
        [tiered!($name, "_cached"), tiered!($name, "_prefetching"), tiered!($name, "_streaming")]
    };
}

/// An index into a table made by `by_caching!`.
#[inline(always)]
fn caching(kernels: Kernels, len: usize) -> usize {
    usize::from(len >= kernels.threshold(PREFETCHING_BYTES, 1536))
        + usize::from(len >= kernels.threshold(STREAMING_BYTES, 2048))
}

/// Fills `out`, which holds a whole number of them, with copies of `unit`.
#[inline(always)]
pub fn fill(kernels: Kernels, out: &mut [u8], unit: &[u8]) -> Option<()> {
    /// `(len, pattern, out)`
    const FILL: &[Tiered<(usize, u64, *mut u8)>; 3] = &by_caching!("fill");

    let len = out.len();
    let pattern = match *unit {
        [a] => [a; 8],
        [a, b] => [a, b, a, b, a, b, a, b],
        [a, b, c, d] => [a, b, c, d, a, b, c, d],
        _ => unit.try_into().ok()?,
    };
    let vectors = Vectors::over::<u8>(kernels, len).filter(|_| len >= 64)?;
    let args = (len, u64::from_le_bytes(pattern), out.as_mut_ptr());
    // SAFETY: it writes exactly `out`, which is long enough.
    unsafe { FILL[caching(kernels, len)].call(vectors, args) };
    Some(())
}

/// Repeats the first `period` bytes to the end of `out`, which holds a whole number of them.
#[inline]
pub fn repeat(kernels: Kernels, out: &mut [u8], period: usize) -> Option<()> {
    /// `(len, period, out) -> done`
    type Repeat = [Tiered<(usize, usize, *mut u8)>; 3];
    const LOADED: &Repeat = &by_caching!("repeat");
    const HELD: &Repeat = &by_caching!("repeat_held");
    const STEP: usize = 256;
    const HELD_BYTES: usize = 192;

    let len = out.len();
    let vectors = Vectors::over::<u8>(kernels, len)?;
    if matches!(period, 1 | 2 | 4 | 8) {
        let unit = *out.first_chunk::<8>()?;
        return fill(kernels, out, &unit[..period]);
    } else if len < 3 * STEP {
        return None;
    }
    let (routines, long_period, seeded) = if HELD_BYTES.checked_rem(period) == Some(0) {
        (HELD, HELD_BYTES, STEP)
    } else if len < kernels.threshold(REPEAT_BYTES, 0) {
        return None;
    } else {
        // If the period is a whole number of cache lines, the loads are aligned like the stores.
        let in_lines = period.checked_mul(CACHE_LINE >> (period | CACHE_LINE).trailing_zeros());
        let unit = in_lines.filter(|&bytes| bytes <= len / 8).unwrap_or(period);
        let long_period = STEP.checked_next_multiple_of(unit)?;
        (LOADED, long_period, long_period.checked_add(STEP)?)
    };
    if len - STEP < seeded {
        return None;
    }
    reference::broadcast::repeat(&mut out[..seeded], period);
    let args = (len, long_period, out.as_mut_ptr());
    // SAFETY: it stays within `out`, and the period and the length are above their minimums.
    let done = unsafe { routines[caching(kernels, len)].call(vectors, args) } as usize;
    let phase = done % long_period;
    out.copy_within(phase..phase + (len - done), done);
    Some(())
}

#[repr(C)]
struct SpreadPlan {
    shuffle: [u8; 64],
    source_step: usize,
    out_step: usize,
    stride: usize,
}

/// Fills each `row` bytes of `out` with copies of the next `unit` bytes of `source`. Returns how
/// many rows it did, which is not the last few, and may have written to the rest.
#[inline]
pub fn spread(
    kernels: Kernels,
    out: &mut [u8],
    row: usize,
    source: &[u8],
    unit: usize,
) -> Option<usize> {
    /// `(steps, plan, out, source)`
    const SPREAD: Tiered<(usize, *const SpreadPlan, *mut u8, *const u8)> = tiered!("spread");
    const LOAD: usize = 16;
    /// Longer rows gain more from `repeat`'s aligned stores than a call for each costs.
    const LONGEST_ROW: usize = 1024;
    /// Less than either does not repay the plan.
    const SHORTEST_OUT: usize = 256;
    const FEWEST_ROWS: usize = 24;

    if !(1..=LOAD).contains(&unit)
        || !(unit..=LONGEST_ROW).contains(&row)
        || out.len() < SHORTEST_OUT.max(kernels.threshold(FEWEST_ROWS, 0) * row)
    {
        return None;
    }
    let vectors = Vectors::over::<u8>(kernels, out.len())?;
    let width = vectors.bytes();
    let rows = (LOAD / unit).min(width / row).max(1);
    let (source_step, out_step) = (rows * unit, rows * row);
    let loads = source.len().checked_sub(LOAD)? / source_step + 1;
    let steps = Some(loads.min((out.len() - width) / out_step)).filter(|&steps| steps > 0)?;

    let mut shuffle = [0; 64];
    let (mut first, mut in_unit, mut in_row) = (0, 0, 0);
    for index in &mut shuffle[..width.min(out_step)] {
        *index = (first + in_unit) as u8;
        in_unit = if in_unit + 1 == unit { 0 } else { in_unit + 1 };
        (first, in_row) = if in_row + 1 == row { (first + unit, 0) } else { (first, in_row + 1) };
    }
    let plan = SpreadPlan { shuffle, source_step, out_step, stride: width / unit * unit };
    // SAFETY: `steps` leaves 16 bytes for the last load, and a vector after the last step's rows.
    unsafe { SPREAD.call(vectors, (steps, &raw const plan, out.as_mut_ptr(), source.as_ptr())) };
    Some(steps * rows)
}
