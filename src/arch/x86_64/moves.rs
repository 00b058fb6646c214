//! asm/x86_64/*/filter.inc and asm/x86_64/avx2/indexed.inc.
//!
//! These routines trust a count or their indices, so each takes a type that proves them.

use bytemuck::Pod;

use super::tiered::{Tiered, by_size, by_type, tiered, tiered_to_icl};
use super::vector::{RawMask, RawOperand, long_enough};
use crate::arch::array::{Counted, InRange};
use crate::arch::levels::Level;
use crate::arch::routine::{Routine, routine};
use crate::arch::set::Set;
use crate::operand::{Column, Source};
use crate::{Index, Number};

#[inline(always)]
pub fn filter<T: Pod>(set: Set, out: &mut [T], values: &[T], mask: Counted<'_>) -> Option<()> {
    /// `(len, mask, out, values, kept)`
    type Args = (usize, *const RawMask, *mut u8, *const u8, usize);
    macro_rules! dense_and_sparse {
        ($t:expr) => {
            (
                match size_of::<T>() {
                    1 => tiered_to_icl!("filter_u8"),
                    2 => tiered_to_icl!("filter_u16"),
                    _ => tiered!("filter_", $t),
                },
                routine!("filter_sparse_", $t, "_avx2"),
            )
        };
    }
    let (len, Counted { mask, kept }) = (values.len(), mask);
    assert!(out.len() == kept);
    let (dense, sparse): (Tiered<Args>, Routine<Args>) =
        const { by_size!(size_of::<T>(), dense_and_sparse!()) }?;
    long_enough::<T>(set, len)?;
    // Vectors cost the same whatever they keep, and scalar code pays only for what it keeps.
    let lanes = set.vector_bytes() / size_of::<T>().max(4);
    let mask = RawMask::new(mask, len);
    let args = (len, &raw const mask, out.as_mut_ptr().cast(), values.as_ptr().cast(), kept);
    // SAFETY: both routines are for this size, and take this length. The mask fits the values, and
    // `out` holds exactly its count.
    unsafe {
        if kept < len / (2 * lanes) { sparse.call(set, args) } else { dense.call(set, args) }
    };
    Some(())
}

/// The indices, if the scalar routines can take them for a slice of `len` elements.
#[inline(always)]
fn for_slice<I>(set: Set, proof: InRange<'_, I>, len: usize) -> Option<Column<'_, I>> {
    assert!(proof.bound <= len);
    (set.runs(Level::Avx2) && !proof.indices.values.is_empty()).then_some(proof.indices)
}

/// `(len, mask, out, indices, values)`, plain and masked.
type Indexed = [Routine<(usize, *const RawMask, *mut u8, *const u8, *const u8)>; 2];

/// Declares them for the size of the index type `I`.
macro_rules! indexed {
    ($kernel:expr, $t:expr, $form:expr) => {
        match size_of::<I>() {
            4 => indexed!($kernel, $t, "_u32", $form),
            8 => indexed!($kernel, $t, "_u64", $form),
            _ => panic!("no routine takes such indices"),
        }
    };
    ($($piece:expr),+) => {
        [routine!($($piece),+, "_plain_avx2"), routine!($($piece),+, "_masked_avx2")]
    };
}

#[inline(always)]
pub fn gather<T: Pod, I: Index>(
    set: Set,
    out: &mut [T],
    values: &[T],
    indices: InRange<'_, I>,
) -> Option<()> {
    macro_rules! gathers {
        ($t:expr) => {
            indexed!("gather_", $t, "")
        };
    }
    let routines: Indexed = const { by_size!(size_of::<T>(), gathers!()) }?;
    let Column { values: indices, mask } = for_slice(set, indices, values.len())?;
    let (len, routine) = (indices.len(), routines[usize::from(mask.is_some())]);
    assert!(out.len() == len);
    RawMask::with(mask, len, |mask| {
        let (indices, values) = (indices.as_ptr().cast(), values.as_ptr().cast());
        // SAFETY: the level is there, and the routine is for these sizes. `len` is not zero and
        // fits `out` and the mask, and every live index is within `values`.
        unsafe { routine.call(set, (len, mask, out.as_mut_ptr().cast(), indices, values)) };
    });
    Some(())
}

#[inline(always)]
pub fn scatter_add<T: Number, I: Index>(
    set: Set,
    out: &mut [T],
    indices: InRange<'_, I>,
    updates: Source<'_, T>,
) -> Option<()> {
    macro_rules! forms {
        ($t:expr, $alike:expr, $bits:expr) => {
            [indexed!("scatter_add_", $alike, "_v"), indexed!("scatter_add_", $alike, "_s")]
        };
    }
    let forms: [Indexed; 2] = const { by_type!(T::TYPE, integers: forms, floats: forms) };
    let Column { values: indices, mask } = for_slice(set, indices, out.len())?;
    let len = indices.len();
    assert!(!matches!(updates, Source::InPlace));
    let updates = RawOperand::new(&updates, core::ptr::slice_from_raw_parts(out.as_ptr(), len));
    let routine = forms[usize::from(updates.is_scalar)][usize::from(mask.is_some())];
    RawMask::with(mask, len, |mask| {
        let args = (len, mask, out.as_mut_ptr().cast(), indices.as_ptr().cast(), updates.address);
        // SAFETY: the level is there, and the routine is for these types and forms. `len` is not
        // zero and fits the mask and the updates, and every live index is within `out`.
        unsafe { routine.call(set, args) };
    });
    Some(())
}
