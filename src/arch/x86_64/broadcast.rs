//! asm/x86_64/array/broadcast.inc. Everything here is in bytes.

use super::tiered::{Tiered, tiered};
use super::vector::long_enough;
use crate::arch::array::{Repeat, Stores};
use crate::arch::set::Set;

/// Declares a table that `Stores` indexes.
macro_rules! by_stores {
    ($name:literal) => {
        [tiered!($name, "_cached"), tiered!($name, "_prefetching"), tiered!($name, "_streaming")]
    };
}

#[inline(always)]
pub fn fill(set: Set, out: &mut [u8], unit: &[u8], stores: Stores) -> Option<()> {
    /// `(len, pattern, out)`
    const FILL: &[Tiered<(usize, u64, *mut u8)>; 3] = &by_stores!("fill");

    let len = out.len();
    let pattern = match *unit {
        [a] => [a; 8],
        [a, b] => [a, b, a, b, a, b, a, b],
        [a, b, c, d] => [a, b, c, d, a, b, c, d],
        _ => unit.try_into().ok()?,
    };
    long_enough::<u8>(set, len).filter(|_| len >= 64)?;
    let args = (len, u64::from_le_bytes(pattern), out.as_mut_ptr());
    // SAFETY: it writes exactly `out`, which is long enough.
    unsafe { FILL[stores as usize].call(set, args) };
    Some(())
}

#[inline]
pub fn repeat(set: Set, out: &mut [u8], how: Repeat, stores: Stores) -> Option<usize> {
    /// `(len, period, out) -> done`
    type Routines = [Tiered<(usize, usize, *mut u8)>; 3];
    const LOADED: &Routines = &by_stores!("repeat");
    const HELD: &Routines = &by_stores!("repeat_held");

    let len = out.len();
    long_enough::<u8>(set, len)?;
    assert!(len.saturating_sub(Repeat::STEP) >= how.seed());
    let routines = match how {
        Repeat::Held => HELD,
        Repeat::Loaded(Repeat::STEP..) => LOADED,
        Repeat::Loaded(_) => return None,
    };
    // SAFETY: it stays within `out`, and the period and the length are above their minimums.
    Some(unsafe { routines[stores as usize].call(set, (len, how.period(), out.as_mut_ptr())) }
        as usize)
}

#[repr(C)]
struct SpreadPlan {
    shuffle: [u8; 64],
    source_step: usize,
    out_step: usize,
    stride: usize,
}

#[inline]
pub fn spread(set: Set, out: &mut [u8], row: usize, source: &[u8], unit: usize) -> Option<usize> {
    /// `(steps, plan, out, source)`
    const SPREAD: Tiered<(usize, *const SpreadPlan, *mut u8, *const u8)> = tiered!("spread");
    const LOAD: usize = 16;

    if !(1..=LOAD.min(row)).contains(&unit) {
        return None;
    }
    long_enough::<u8>(set, out.len())?;
    let width = set.vector_bytes();
    let rows = (LOAD / unit).min(width / row).max(1);
    let (source_step, out_step) = (rows * unit, rows * row);
    let loads = source.len().checked_sub(LOAD)? / source_step + 1;
    let steps =
        Some(loads.min(out.len().checked_sub(width)? / out_step)).filter(|&steps| steps > 0)?;

    let mut shuffle = [0; 64];
    let (mut first, mut in_unit, mut in_row) = (0, 0, 0);
    for index in &mut shuffle[..width.min(out_step)] {
        *index = (first + in_unit) as u8;
        in_unit = if in_unit + 1 == unit { 0 } else { in_unit + 1 };
        (first, in_row) = if in_row + 1 == row { (first + unit, 0) } else { (first, in_row + 1) };
    }
    let plan = SpreadPlan { shuffle, source_step, out_step, stride: width / unit * unit };
    // SAFETY: `steps` leaves 16 bytes for the last load, and a vector after the last step's rows.
    unsafe { SPREAD.call(set, (steps, &raw const plan, out.as_mut_ptr(), source.as_ptr())) };
    Some(steps * rows)
}
