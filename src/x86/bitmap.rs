//! asm/array/bitmap.inc and compare.inc.

use core::mem;

use super::vector::{RawOperand, Tiered, Vectors, tiered};
use crate::hint::out_of_line;
use crate::operand::Source;
use crate::reference::bitmap::Logic;
use crate::{Cmp, FloatOrder, Kernels, Mask, Number};

/// `(len, _, out, a, b)`
type Compare = Tiered<(usize, usize, *mut u8, *const u8, *const u8)>;

/// The comparisons of one type, indexed by `Cmp`.
pub struct Comparisons {
    /// Without `Gt` and `Ge`, which swap their operands.
    pub(super) vectors: [Compare; 4],
    pub(super) scalar: [Compare; 6],
}

/// `$equal` is the type whose equality is that of `$t`.
macro_rules! comparisons {
    ($equal:expr, $t:expr) => {{
        use $crate::x86::vector::tiered;
        Comparisons {
            vectors: [
                tiered!("compare_eq_", $equal, "_vv"),
                tiered!("compare_ne_", $equal, "_vv"),
                tiered!("compare_lt_", $t, "_vv"),
                tiered!("compare_le_", $t, "_vv"),
            ],
            scalar: [
                tiered!("compare_eq_", $equal, "_vs"),
                tiered!("compare_ne_", $equal, "_vs"),
                tiered!("compare_lt_", $t, "_vs"),
                tiered!("compare_le_", $t, "_vs"),
                tiered!("compare_gt_", $t, "_vs"),
                tiered!("compare_ge_", $t, "_vs"),
            ],
        }
    }};
}
pub(super) use comparisons;

#[inline(always)]
pub fn compare<T: Number>(
    kernels: Kernels,
    out: &mut [u8],
    a: &[T],
    cmp: Cmp,
    b: Source<'_, T>,
) -> Option<()> {
    let len = a.len();
    assert!(out.len() == len.div_ceil(8));
    let vectors = Vectors::over::<T>(kernels, len)?;
    // Narrow elements make too many bits for a shift to repay.
    let before_line = if size_of::<T>() >= 4 { vectors.before_line(a) } else { None };
    let (b, a) = (RawOperand::new(&b, a), RawOperand::new(&Source::Slice(a), a));
    let routines = T::COMPARE_ROUTINES[usize::from(kernels.order() == FloatOrder::Total)];
    let (routine, a, b) = match cmp {
        _ if b.is_scalar => (routines.scalar[cmp as usize], a, b),
        Cmp::Gt => (routines.vectors[Cmp::Lt as usize], b, a),
        Cmp::Ge => (routines.vectors[Cmp::Le as usize], b, a),
        _ => (routines.vectors[cmp as usize], a, b),
    };
    let part = move |out: &mut [u8], start, len| {
        let args = (len, 0, out.as_mut_ptr(), a.at::<T>(start), b.at::<T>(start));
        // SAFETY: the routine is for `T` and this form. Each part below lies within the operands
        // and fills a vector if they do, and its `out` has a bit for each element.
        unsafe { routine.call(vectors, args) };
    };
    match before_line {
        None => part(out, 0, len),
        Some(before) => out_of_line(move || {
            let mut first = [0; 2];
            part(&mut first, 0, 16);
            out[(len - before) / 8..].fill(0);
            part(out, before, len - before);
            push_front(out, u16::from_le_bytes(first).into(), before);
        }),
    }
    Some(())
}

/// Moves a bitmap up by 1 to 63 places, and starts it with that many of the low bits of `first`.
fn push_front(bitmap: &mut [u8], first: u64, places: usize) {
    let (low, mut carry) = (!(!0 << places), first);
    let mut shift = |word: u64| {
        let rotated = word.rotate_left(places as u32);
        rotated & !low | mem::replace(&mut carry, rotated) & low
    };
    let mut words = bitmap.chunks_exact_mut(8);
    for bytes in &mut words {
        let word = u64::from_le_bytes(bytemuck::pod_read_unaligned(bytes));
        bytes.copy_from_slice(&shift(word).to_le_bytes());
    }
    let (rest, mut last) = (words.into_remainder(), [0; 8]);
    last[..rest.len()].copy_from_slice(rest);
    rest.copy_from_slice(&shift(u64::from_le_bytes(last)).to_le_bytes()[..rest.len()]);
}

/// Up to here, the reference's one word is quicker than a call.
const WORD_BITS: usize = 64;

#[inline(always)]
pub fn count(kernels: Kernels, mask: Mask<'_>) -> Option<usize> {
    /// `(len, _, bytes) -> count`
    const COUNT: Tiered<(usize, usize, *const u8)> = tiered!("bitmap_count");

    let (bytes, shift) = mask.trimmed();
    let vectors = Vectors::over::<u8>(kernels, bytes.len()).filter(|_| mask.len() > WORD_BITS)?;
    // SAFETY: it reads exactly these bytes.
    let in_bytes = unsafe { COUNT.call(vectors, (bytes.len(), 0, bytes.as_ptr())) };

    let spare = (mask.offset() + mask.len()).wrapping_neg() % 8;
    if shift == 0 && spare == 0 {
        return Some(in_bytes as usize);
    }
    let before = u32::from(bytes[0]) & !(!0 << shift);
    let after = u32::from(bytes[bytes.len() - 1]) << spare & !0xff;
    Some(in_bytes as usize - (before | after).count_ones() as usize)
}

/// `(len, a_shift, out, a, b, b_shift)`, indexed by `Logic`.
type Combine = Tiered<(usize, u32, *mut u8, *const u8, *const u8, u32)>;
const COMBINE: &[Combine; 4] = &[
    tiered!("bitmap_and"),
    tiered!("bitmap_or"),
    tiered!("bitmap_and_not"),
    tiered!("bitmap_not"),
];

/// `out = a LOGIC b`, where `None` for `a` means `out` itself.
#[inline(always)]
pub fn combine(
    kernels: Kernels,
    out: &mut [u8],
    a: Option<Mask<'_>>,
    logic: Logic,
    b: Mask<'_>,
) -> Option<()> {
    let bits = b.len();
    assert!(out.len() == bits.div_ceil(8) && a.is_none_or(|a| a.len() == bits));
    let vectors =
        Vectors::over::<u8>(kernels, out.len().checked_sub(1)?).filter(|_| bits > WORD_BITS)?;
    let ((a_bytes, a_shift), (b_bytes, b_shift)) =
        (a.map_or((&*out, 0), Mask::trimmed), b.trimmed());

    // A shifting routine reads a byte more than it writes, so then the last is made here, as it
    // is when it has spare bits.
    let is_ragged = a_shift != 0 || b_shift != 0 || bits % 8 != 0;
    let len = out.len() - usize::from(is_ragged);
    let byte_at_len = |bytes: &[u8], shift| {
        u64::from(u16::from_le_bytes([bytes[len], bytes[bytes.len() - 1]]) >> shift)
    };
    let last =
        is_ragged.then(|| logic.of(byte_at_len(a_bytes, a_shift), byte_at_len(b_bytes, b_shift)));

    let (a_start, address) = (a_bytes.as_ptr(), out.as_mut_ptr());
    let a_start = if a.is_some() { a_start } else { address.cast_const() };
    let args = (len, a_shift, address, a_start, b_bytes.as_ptr(), b_shift);
    // SAFETY: `out` and each mask have `len` bytes, and one more if either is shifted. `a` is `out`
    // only unshifted, and `len` is at least what `vectors` was made for.
    unsafe { COMBINE[logic as usize].call(vectors, args) };
    if let Some(last) = last {
        out[len] = last as u8 & 0xff >> (bits.wrapping_neg() % 8);
    }
    Some(())
}
