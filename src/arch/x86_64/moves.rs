//! asm/x86_64/*/filter.S, and indexed.S and bit_moves.S in asm/x86_64/avx2.
//!
//! These routines trust a count or their indices, so each takes a type that proves them.

use bytemuck::Pod;

use super::doubled;
use super::tiered::{Tiered, by_size, by_type, tiered, tiered_to_icl};
use super::vector::{RawMask, RawOperand, long_enough};
use crate::arch::array::{Counted, InRange};
use crate::arch::levels::Level;
use crate::arch::routine::{Routine, routine};
use crate::arch::set::Set;
use crate::arch::writer::Writer;
use crate::operand::{Column, Source};
use crate::{Index, Mask, Number, reference};

#[inline(always)]
pub fn filter_lanes<T>(set: Set) -> usize {
    match size_of::<T>() {
        size @ (1 | 2) if set.runs(Level::Avx512Icl) => 64 / size,
        size @ (1 | 2 | 4 | 8 | 16) if set.runs(Level::Avx2) => set.vector_bytes() / size.max(4),
        _ => 1,
    }
}

#[inline(always)]
pub fn filter<T: Pod>(
    set: Set,
    out: &mut Writer<'_, T>,
    values: &[T],
    Counted { mask, kept }: Counted<'_>,
) -> Option<()> {
    /// `(len, mask, out, values, room, prefetches) -> end`
    type Filter = Tiered<(usize, *const RawMask, *mut u8, *const u8, usize, u32)>;

    let routine: Filter = const {
        match size_of::<T>() {
            1 => Some(tiered_to_icl!("filter_u8")),
            2 => Some(tiered_to_icl!("filter_u16")),
            4 => Some(tiered!("filter_u32")),
            8 | 16 => Some(tiered!("filter_u64")),
            _ => None,
        }
    }?;
    let (len, room, values) = (values.len(), out.room(), values.as_ptr().cast::<u8>());
    // Doubling a short mask takes longer than the reference does.
    long_enough::<T>(set, len).filter(|_| size_of::<T>() != 16 || len >= 64)?;
    assert!(mask.len() == len);
    let prefetches = u32::from(set.tuning().prefetches_kept);
    if size_of::<T>() != 16 {
        let mask = RawMask::new(mask, len);
        // SAFETY: the routine is for this size, and takes this length. The mask fits the values,
        // and the routine writes its count of them, for which there is room.
        unsafe {
            routine.call(set, (len, &raw const mask, out.pass(kept), values, room, prefetches))
        };
        return Some(());
    }
    // SAFETY: the same, for each block, which writes from where the last one stopped.
    unsafe {
        let (out, mut written) = (out.pass(kept), 0);
        doubled::for_each_block(set, mask, |start, len, mask| {
            let (next, values) = (out.add(8 * written), values.add(8 * start));
            let end = routine.call(set, (len, mask, next, values, 2 * room - written, prefetches));
            written = (end as usize - out.addr()) / 8;
        });
    }
    Some(())
}

#[inline]
pub fn filter_bits(set: Set, out: &mut [u8], bits: Mask<'_>, keep: Counted<'_>) -> Option<()> {
    /// `(len, mask, out, bits, out_len)`
    const FILTER: Routine<(usize, *const RawMask, *mut u8, *const RawMask, usize)> =
        routine!("filter_bits_avx2");

    let len = bits.len();
    assert!(out.len() == keep.kept.div_ceil(8));
    (len > 0 && set.runs(Level::Avx2) && set.tuning().packs_bits).then_some(())?;
    let (mask, bits) = (RawMask::new(keep.mask, len), RawMask::new(bits, len));
    // SAFETY: the level is there, both masks have `len` bits, and `out` holds exactly those kept.
    unsafe {
        FILTER.call(set, (len, &raw const mask, out.as_mut_ptr(), &raw const bits, out.len()))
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
            1 => indexed!($kernel, $t, "_u8", $form),
            2 => indexed!($kernel, $t, "_u16", $form),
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
    out: &mut Writer<'_, T>,
    values: &[T],
    indices: InRange<'_, I>,
) -> Option<()> {
    macro_rules! gathers {
        ($t:expr) => {
            indexed!("gather_", $t, "")
        };
    }
    let routines: Indexed = const {
        match size_of::<T>() {
            16 => Some(gathers!("u128")),
            size => by_size!(size, gathers!()),
        }
    }?;
    let Column { values: indices, mask } = for_slice(set, indices, values.len())?;
    let (len, routine) = (indices.len(), routines[usize::from(mask.is_some())]);
    let (indices, values) = (indices.as_ptr().cast(), values.as_ptr().cast());
    // SAFETY: the level is there, and the routine is for these sizes. `len` is not zero and fits
    // `out` and the mask, and every live index is within `values`. With no mask it writes every slot.
    unsafe {
        let out = if mask.is_some() { out.zeros(len).as_mut_ptr().cast() } else { out.pass(len) };
        RawMask::with(mask, len, |mask| routine.call(set, (len, mask, out, indices, values)));
    }
    Some(())
}

#[inline(always)]
pub fn gather_bits<I: Index>(
    set: Set,
    out: &mut [u8],
    bits: Mask<'_>,
    indices: InRange<'_, I>,
) -> Option<()> {
    // `(len, shift, out, indices, bytes)`
    let routine: Routine<(usize, usize, *mut u8, *const I, *const u8)> = const {
        macro_rules! declare {
            ($index:expr) => {
                routine!("gather_bits_", $index, "_avx2")
            };
        }
        by_size!(size_of::<I>(), declare!())
    }?;
    let indices = for_slice(set, indices, bits.len())?;
    let len = indices.values.len() / 8 * 8;
    (len > 0 && indices.mask.is_none()).then_some(())?;
    let (whole, rest) = out.split_at_mut(len / 8);
    let (first, bytes) = (indices.values.as_ptr(), bits.bytes().as_ptr());
    // SAFETY: the level is there, and the routine is for these indices, which all lie within `bits`.
    // `len` is whole bytes of `out`.
    unsafe { routine.call(set, (len, bits.offset(), whole.as_mut_ptr(), first, bytes)) };
    reference::bit_moves::gather(rest, bits, indices.slice(len, 8));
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
    let forms: [Indexed; 2] = const { by_type!(T::NUMBER_KIND, integers: forms, floats: forms) };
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
