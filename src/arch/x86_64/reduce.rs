//! asm/x86_64/array/reduce.inc, find.inc and sum.inc.

use core::ptr;

use bytemuck::Pod;

use super::tiered::{Tiered, by_order, by_size, by_type, tiered, tiered_to_icl};
use super::vector::{RawMask, long_enough};
use crate::arch::array::{Earlier, FourLanes};
use crate::arch::set::Set;
use crate::arch::tuning::Tuning;
use crate::number::kind::Kind;
use crate::operand::Column;
use crate::reference::arithmetic::Extreme;
use crate::reference::sum::{FLOAT_BLOCK, INTEGER_BLOCK};
use crate::{FloatOrder, Mask, Number};

/// Declares a plain and a masked routine.
macro_rules! reduction {
    ($($piece:expr),+) => {
        [tiered!($($piece),+, "_plain"), tiered!($($piece),+, "_masked")]
    };
}

/// The same, for `by_type!`.
macro_rules! own_reduction {
    ($op:expr, $t:expr, $alike:expr, $bits:expr) => {
        reduction!($op, $t)
    };
}

/// The value that a routine left in the low bytes of a register.
#[inline(always)]
fn from_low_bytes<T: Pod>(bytes: &[u8]) -> T {
    bytemuck::pod_read_unaligned(&bytes[..size_of::<T>()])
}

/// How far ahead a routine is to prefetch, if it is one that does.
#[inline(always)]
fn ahead<T>(set: Set, values: &[T], prefetches: bool) -> usize {
    if prefetches && size_of_val(values) >= Tuning::SHORT_BYTES {
        set.tuning().read_ahead_bytes
    } else {
        0
    }
}

/// `(len, mask, values, ahead) -> bits`
type Extremes = [Tiered<(usize, *const RawMask, *const u8, usize)>; 2];

#[inline]
const fn extremes(which: Extreme, element: Kind, order: FloatOrder) -> Extremes {
    macro_rules! floats {
        ($op:expr, $t:expr, $alike:expr, $bits:expr) => {
            match which.for_values(order) {
                FloatOrder::PropagateNan => reduction!($op, $t, "_propagate"),
                FloatOrder::Total => reduction!($op, $t, "_total"),
                _ => reduction!($op, $t),
            }
        };
    }
    match which {
        Extreme::Max => by_type!(element, integers: own_reduction, floats: floats, "reduce_max_"),
        Extreme::Min => by_type!(element, integers: own_reduction, floats: floats, "reduce_min_"),
    }
}

#[inline(always)]
pub fn extreme<T: Number>(set: Set, column: Column<'_, T>, which: Extreme) -> Option<T> {
    use Extreme::{Max, Min};

    let Column { values, mask } = column;
    long_enough::<T>(set, values.len())?;
    let routines = match which {
        Max if T::IS_FLOAT => by_order!(set, |order| extremes(Max, T::NUMBER_KIND, order)),
        Min if T::IS_FLOAT => by_order!(set, |order| extremes(Min, T::NUMBER_KIND, order)),
        Max => const { &extremes(Max, T::NUMBER_KIND, FloatOrder::SkipNan) },
        Min => const { &extremes(Min, T::NUMBER_KIND, FloatOrder::SkipNan) },
    };
    let routine = &routines[usize::from(mask.is_some())];
    let ahead = ahead(set, values, mask.is_some());
    let bits = RawMask::with(mask, values.len(), |mask| {
        // SAFETY: the routine is for `T` and this masking, and takes this length.
        unsafe { routine.call(set, (values.len(), mask, values.as_ptr().cast(), ahead)) }
    });
    Some(from_low_bytes(&bits.to_le_bytes()))
}

#[inline(always)]
pub fn find<T: Number>(set: Set, column: Column<'_, T>, wanted: T) -> Option<usize> {
    /// `(len, mask, values, wanted) -> position`
    type Find = [Tiered<(usize, *const RawMask, *const u8, *const u8)>; 2];

    let Column { values, mask } = column;
    long_enough::<T>(set, values.len())?;
    let routines: &Find = const { &by_size!(size_of::<T>(), reduction!("find_")) }.as_ref()?;
    let (routine, wanted) = (&routines[usize::from(mask.is_some())], ptr::from_ref(&wanted).cast());
    let position = RawMask::with(mask, values.len(), |mask| {
        // SAFETY: the routine is for this size and masking, and takes this length.
        unsafe { routine.call(set, (values.len(), mask, values.as_ptr().cast(), wanted)) }
    });
    Some(position as usize)
}

#[inline(always)]
pub fn sum_block<T: Number>(
    set: Set,
    block: Column<'_, T>,
    earlier: Option<&Earlier>,
) -> Option<T::Sum> {
    /// `(len, mask, values, total, ahead)`, or for floats `(len, mask, values, earlier, ahead) -> bits`
    type Sum = [Tiered<(usize, *const RawMask, *const u8, *const u8, usize)>; 2];

    let Column { values, mask } = block;
    debug_assert!(values.len() <= T::SUM_BLOCK, "a longer block's sum would be wrong");
    long_enough::<T>(set, values.len())?;
    let routines: &Sum =
        const { &by_type!(T::NUMBER_KIND, integers: own_reduction, floats: own_reduction, "sum_") };
    let routine = &routines[usize::from(mask.is_some())];
    let mut total = 0i128;
    let ahead = ahead(set, values, mask.is_some() || !T::IS_FLOAT);
    let total_or_earlier = match earlier {
        _ if !T::IS_FLOAT => (&raw mut total).cast_const().cast(),
        Some(earlier) => earlier[earlier.len() - set.vector_bytes() / 8..].as_ptr().cast(),
        None => ptr::null(),
    };
    let bits = RawMask::with(mask, values.len(), |mask| {
        // SAFETY: the routine is for `T` and this masking, and takes this length. It has somewhere
        // for an integer total, or else null or a vector of earlier floats.
        unsafe {
            routine.call(set, (values.len(), mask, values.as_ptr().cast(), total_or_earlier, ahead))
        }
    });
    Some(from_low_bytes(&if T::IS_FLOAT { bits.into() } else { total }.to_le_bytes()))
}

#[inline(always)]
pub fn add_four_blocks<T: Number>(
    set: Set,
    lanes: &mut FourLanes,
    Column { values, mask }: Column<'_, T>,
) -> Option<()> {
    /// `(_, mask, values, lanes, ahead)`
    type Sum = [Tiered<(usize, *const RawMask, *const u8, *mut FourLanes, usize)>; 2];
    const LEN: usize = 4 * FLOAT_BLOCK;

    let routines: &Sum = const {
        &match T::NUMBER_KIND {
            Kind::F32 => Some(reduction!("sum_four_f32")),
            Kind::F64 => Some(reduction!("sum_four_f64")),
            _ => None,
        }
    }
    .as_ref()?;
    let has_spare_bytes = |mask: Mask<'_>| mask.bytes().len() > (mask.offset() + LEN) / 8 + 8;
    (values.len() == LEN && mask.is_none_or(has_spare_bytes)).then_some(())?;
    long_enough::<T>(set, LEN)?;
    let (routine, ahead) =
        (&routines[usize::from(mask.is_some())], ahead(set, values, mask.is_some()));
    RawMask::with(mask, LEN, |mask| {
        // SAFETY: the routine is for `T` and this masking. It has four blocks, and eight bytes follow
        // those of their mask.
        unsafe { routine.call(set, (0, mask, values.as_ptr().cast(), ptr::from_mut(lanes), ahead)) }
    });
    Some(())
}

#[inline(always)]
pub fn widened_sum_block(set: Set, Column { values, mask }: Column<'_, f32>) -> Option<f64> {
    /// `(len, mask, values, earlier, ahead) -> bits`
    type Sum = [Tiered<(usize, *const RawMask, *const f32, *const u8, usize)>; 2];
    const SUM: &Sum = &reduction!("sum_f32_as_f64");

    long_enough::<f64>(set, values.len())?;
    let (routine, ahead) = (&SUM[usize::from(mask.is_some())], ahead(set, values, mask.is_some()));
    Some(f64::from_bits(RawMask::with(mask, values.len(), |mask| {
        // SAFETY: the routine is for this masking, and takes this length. Nothing comes earlier.
        unsafe { routine.call(set, (values.len(), mask, values.as_ptr(), ptr::null(), ahead)) }
    })))
}

#[inline(always)]
pub fn dot_block(set: Set, a: &[i8], b: &[i8]) -> Option<i32> {
    /// `(len, _, a, b) -> i32`
    const DOT: Tiered<(usize, usize, *const i8, *const i8)> = tiered_to_icl!("dot_i8");

    assert!(a.len() == b.len() && a.len() <= INTEGER_BLOCK);
    long_enough::<i8>(set, a.len())?;
    // SAFETY: both have this length, which it takes.
    Some(unsafe { DOT.call(set, (a.len(), 0, a.as_ptr(), b.as_ptr())) } as i32)
}
