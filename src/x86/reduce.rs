//! asm/array/reduce.inc, find.inc and sum.inc.

use core::ptr;

use bytemuck::Pod;

use super::vector::{RawMask, Tiered, Vectors, by_size, for_size_of, tiered};
use crate::hint::out_of_line;
use crate::operand::{Column, Live};
use crate::reference::arithmetic::Extreme;
use crate::reference::sum::INTEGER_BLOCK;
use crate::{Kernels, Number};

/// `(len, mask, values) -> bits`, plain and masked.
pub type Reduction = [Tiered<(usize, *const RawMask, *const u8)>; 2];

/// `(len, mask, values, total)` for integers, and `(len, mask, values, earlier) -> bits` for floats.
pub type Sum = [SumRoutine; 2];
type SumRoutine = Tiered<(usize, *const RawMask, *const u8, *mut u8)>;

macro_rules! reduction {
    ($op:expr, $t:expr) => {{
        use $crate::x86::vector::tiered;
        [tiered!($op, $t, "_plain"), tiered!($op, $t, "_masked")]
    }};
}
pub(super) use reduction;

/// The value that a routine left in the low bytes of a register.
#[inline(always)]
fn from_low_bytes<T: Pod>(bytes: &[u8]) -> T {
    bytemuck::pod_read_unaligned(&bytes[..size_of::<T>()])
}

/// The winning value, except that either zero may stand for the other. If none is live or all are
/// skipped NaNs, the order's losing bound.
#[inline(always)]
pub fn extreme<T: Number>(kernels: Kernels, column: Column<'_, T>, which: Extreme) -> Option<T> {
    let Column { values, mask } = column;
    let vectors = Vectors::over::<T>(kernels, values.len())?;
    let by_order = match which {
        Extreme::Max => T::REDUCE_MAX_ROUTINES,
        Extreme::Min => T::REDUCE_MIN_ROUTINES,
    };
    let routine = by_order[kernels.order() as usize][usize::from(mask.is_some())];
    Some(vectors.in_parts(
        values,
        mask,
        #[inline(always)]
        move |start, len, mask| {
            // SAFETY: the routine is for `T` and this masking, and the part lies within the values.
            let bits =
                unsafe { routine.call(vectors, (len, mask, values[start..].as_ptr().cast())) };
            from_low_bytes(&bits.to_le_bytes())
        },
        move |a, b| which.of(a, b, kernels.order()),
    ))
}

/// The first live position that has the bits of `wanted`, or the length if none does.
#[inline(always)]
pub fn find<T: Number>(kernels: Kernels, column: Column<'_, T>, wanted: T) -> Option<usize> {
    /// `(len, mask, values, wanted) -> position`
    type Find = [Tiered<(usize, *const RawMask, *const u8, *const u8)>; 2];
    const FIND: &[Find; 4] = &by_size!(reduction!("find_"));

    let Column { values, mask } = column;
    let vectors = Vectors::over::<T>(kernels, values.len())?;
    let routine = &for_size_of::<T, _>(FIND)?[usize::from(mask.is_some())];
    let wanted = ptr::from_ref(&wanted).cast();
    let position = RawMask::with(mask, values.len(), |mask| {
        // SAFETY: the routine is for this size and masking, and the mask fits the values.
        unsafe { routine.call(vectors, (values.len(), mask, values.as_ptr().cast(), wanted)) }
    });
    Some(position as usize)
}

#[inline(always)]
pub fn sum_block<T: Number>(kernels: Kernels, block: Column<'_, T>) -> Option<T::Sum> {
    let Column { values, mask } = block;
    debug_assert!(values.len() <= T::SUM_BLOCK, "a longer block's sum would be wrong");
    let vectors = Vectors::over::<T>(kernels, values.len())?;
    let routine = T::SUM_ROUTINES[usize::from(mask.is_some())];
    if T::IS_FLOAT {
        // SAFETY: the routine is for `T` and this masking.
        return Some(from_low_bytes(&unsafe { float_sum(routine, vectors, block) }.to_le_bytes()));
    }
    let exact = vectors.in_parts(
        values,
        mask,
        #[inline(always)]
        move |start, len, mask| {
            let mut total = 0i128;
            let args = (len, mask, values[start..].as_ptr().cast(), (&raw mut total).cast());
            // SAFETY: the routine is for `T` and this masking, and the part lies within the values.
            unsafe { routine.call(vectors, args) };
            total
        },
        |a, b| a + b,
    );
    Some(from_low_bytes(&exact.to_le_bytes()))
}

/// The order of additions forbids two calls. So to align a block, this hands over the values before
/// its first whole vector as a vector of their own.
///
/// # Safety
///
/// The routine must be for `T` and the block's masking, and `vectors` for its length.
#[inline(always)]
unsafe fn float_sum<T: Number>(routine: SumRoutine, vectors: Vectors, block: Column<'_, T>) -> u64 {
    let sum = move |Column { values, mask }: Column<'_, T>, earlier| {
        RawMask::with(mask, values.len(), |mask| {
            // SAFETY: the caller's promise. A block that is worth aligning has vectors to spare,
            // and `earlier` is null or holds a vector.
            unsafe { routine.call(vectors, (values.len(), mask, values.as_ptr().cast(), earlier)) }
        })
    };
    let Some(before) = vectors.before_line(block.values) else {
        return sum(block, ptr::null_mut());
    };
    out_of_line(move || {
        let lanes = vectors.bytes() / size_of::<T>();
        let (count, mut earlier) = (before % lanes, [T::zeroed(); 16]);
        block.slice(0, count).for_each_live(|at, value| earlier[lanes - count + at] = value);
        sum(block.slice(count, block.values.len()), earlier.as_mut_ptr().cast())
    })
}

#[inline(always)]
pub fn dot_block(kernels: Kernels, a: &[i8], b: &[i8]) -> Option<i32> {
    /// `(len, _, a, b) -> i32`
    const DOT: Tiered<(usize, usize, *const i8, *const i8)> = tiered!("dot_i8");

    assert!(a.len() == b.len() && a.len() <= INTEGER_BLOCK);
    let vectors = Vectors::over::<i8>(kernels, a.len())?;
    // SAFETY: both have this length.
    Some(unsafe { DOT.call(vectors, (a.len(), 0, a.as_ptr(), b.as_ptr())) } as i32)
}

/// Whether these routines take `len` elements of `T`.
#[inline(always)]
pub fn applies<T>(kernels: Kernels, len: usize) -> bool {
    Vectors::over::<T>(kernels, len).is_some()
}
