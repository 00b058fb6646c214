//! asm/x86_64/array/bitmap.inc and compare.inc, and asm/x86_64/avx2/list_bits.S.

use super::tiered::{Tiered, by_order, by_type, tiered, tiered_to_icl};
use super::vector::{RawMask, RawOperand, first_bit, long_enough};
use crate::arch::array::LIST_LEN;
use crate::arch::levels::Level;
use crate::arch::routine::{Routine, routine};
use crate::arch::set::Set;
use crate::arch::writer::Writer;
use crate::number::kind::Kind;
use crate::operand::Source;
use crate::reference::arithmetic::is_nan;
use crate::reference::bitmap::Logic;
use crate::{Cmp, FloatOrder, Mask, Number};

/// `(len, _, out, a, b)`
type Compare = Tiered<(usize, usize, *mut u8, *const u8, *const u8)>;

/// The comparisons of one type, indexed by `Cmp`.
struct Comparisons {
    /// Without `Gt` and `Ge`, which swap their operands.
    vectors: [Compare; 4],
    scalar: [Compare; 6],
}

/// `$equal` is the type whose equality is that of `$t`.
macro_rules! comparisons {
    ($equal:expr, $t:expr) => {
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
    };
}

/// For a scalar that is not NaN.
macro_rules! sql_comparisons {
    ($t:expr) => {
        Comparisons {
            vectors: [
                tiered!("compare_eq_", $t, "_sql_vv"),
                tiered!("compare_ne_", $t, "_sql_vv"),
                tiered!("compare_lt_", $t, "_sql_vv"),
                tiered!("compare_le_", $t, "_sql_vv"),
            ],
            scalar: [
                tiered!("compare_eq_", $t, "_vs"),
                tiered!("compare_ne_", $t, "_vs"),
                tiered!("compare_lt_", $t, "_vs"),
                tiered!("compare_le_", $t, "_vs"),
                tiered!("compare_not_le_", $t, "_vs"),
                tiered!("compare_not_lt_", $t, "_vs"),
            ],
        }
    };
}

/// What holds under `Sql` for the same values as `cmp` with a NaN, which lies just above infinity.
#[cold]
fn without_nan<T: Number>(cmp: Cmp) -> (Cmp, T) {
    let [lowest, highest] = T::order_bounds(FloatOrder::Sql);
    match cmp {
        Cmp::Eq | Cmp::Ge => (Cmp::Gt, highest),
        Cmp::Ne | Cmp::Lt => (Cmp::Le, highest),
        Cmp::Le => (Cmp::Ge, lowest),
        Cmp::Gt => (Cmp::Lt, lowest),
    }
}

#[inline]
const fn comparisons(element: Kind, order: FloatOrder) -> Comparisons {
    macro_rules! integers {
        ($t:expr, $alike:expr, $bits:expr) => {
            comparisons!($alike, $t)
        };
    }
    macro_rules! floats {
        ($t:expr, $alike:expr, $bits:expr) => {
            match order {
                FloatOrder::Total => comparisons!($bits, concat!($t, "_total")),
                FloatOrder::Sql => sql_comparisons!($t),
                _ => comparisons!($t, $t),
            }
        };
    }
    by_type!(element, integers: integers, floats: floats)
}

#[inline(always)]
pub fn compare<T: Number>(
    set: Set,
    out: &mut [u8],
    a: &[T],
    cmp: Cmp,
    b: Source<'_, T>,
) -> Option<()> {
    let len = a.len();
    assert!(out.len() == len.div_ceil(8));
    long_enough::<T>(set, len)?;
    let routines = if T::IS_FLOAT {
        by_order!(set, |order| comparisons(T::NUMBER_KIND, order))
    } else {
        const { &comparisons(T::NUMBER_KIND, FloatOrder::SkipNan) }
    };
    let (cmp, b) = match b {
        Source::Scalar(scalar) if is_nan(scalar) && set.order() == FloatOrder::Sql => {
            let (cmp, scalar) = without_nan(cmp);
            (cmp, Source::Scalar(scalar))
        }
        _ => (cmp, b),
    };
    let (b, a) = (RawOperand::new(&b, a), RawOperand::new(&Source::Slice(a), a));
    let (routine, a, b) = match cmp {
        _ if b.is_scalar => (&routines.scalar[cmp as usize], a, b),
        Cmp::Gt => (&routines.vectors[Cmp::Lt as usize], b, a),
        Cmp::Ge => (&routines.vectors[Cmp::Le as usize], b, a),
        _ => (&routines.vectors[cmp as usize], a, b),
    };
    // SAFETY: the routine is for `T` and this form, and takes this length. `out` has a bit for each.
    unsafe { routine.call(set, (len, 0, out.as_mut_ptr(), a.address, b.address)) };
    Some(())
}

#[inline(always)]
pub fn count(set: Set, bytes: &[u8]) -> Option<usize> {
    /// `(len, _, bytes) -> count`
    const COUNT: Tiered<(usize, usize, *const u8)> = tiered_to_icl!("bitmap_count");

    long_enough::<u8>(set, bytes.len())?;
    // SAFETY: it reads exactly these bytes, which are enough.
    Some(unsafe { COUNT.call(set, (bytes.len(), 0, bytes.as_ptr())) } as usize)
}

#[inline(always)]
pub fn list_bits(set: Set, list: &mut Writer<'_, u16>, mask: Mask<'_>) -> Option<usize> {
    /// `(len, mask, list, room) -> count | listed << 32`
    const LIST: Routine<(usize, *const RawMask, *mut u8, usize)> = routine!("list_bits_avx2");

    let (mask, room) = (mask.clipped(0, 1 << u16::BITS), list.room());
    (!mask.is_empty() && room >= LIST_LEN && set.runs(Level::Avx2)).then_some(())?;
    let raw = RawMask::new(mask, mask.len());
    // SAFETY: the level is there, the length is in range, and there is room enough. The routine
    // initialises as many as it counts.
    unsafe {
        let both = LIST.call(set, (mask.len(), &raw const raw, list.pass(0), room));
        list.pass(both as u32 as usize);
        Some((both >> 32) as usize)
    }
}

/// `(len, a_shift, out, a, b, b_shift)`, indexed by `Logic`.
type Combine = Tiered<(usize, u32, *mut u8, *const u8, *const u8, u32)>;
const COMBINE: &[Combine; 4] = &[
    tiered!("bitmap_and"),
    tiered!("bitmap_or"),
    tiered!("bitmap_and_not"),
    tiered!("bitmap_not"),
];

#[inline(always)]
pub fn combine(
    set: Set,
    out: &mut [u8],
    a: Option<Mask<'_>>,
    logic: Logic,
    b: Mask<'_>,
) -> Option<()> {
    let bits = b.len();
    assert!(out.len() == bits.div_ceil(8) && a.is_none_or(|a| a.len() == bits));
    // A byte may be kept back. For one word, the reference is quicker than a call.
    long_enough::<u8>(set, (bits / 8).saturating_sub(1)).filter(|_| bits > 64)?;
    let address = out.as_mut_ptr();
    let ((a_start, a_shift), (b_start, b_shift)) =
        (a.map_or((address.cast_const(), 0), first_bit), first_bit(b));

    // A shifting routine reads a byte more than it writes, so then the last is made here, as it
    // is when it has spare bits.
    let is_ragged = (a_shift | b_shift | (bits % 8) as u32) != 0;
    let len = out.len() - usize::from(is_ragged);
    // SAFETY: `out` and each mask have `len` bytes, and one more if either is shifted. `a` is `out`
    // only unshifted, and `len` is long enough.
    unsafe {
        COMBINE[logic as usize].call(set, (len, a_shift, address, a_start, b_start, b_shift))
    };
    if is_ragged {
        let spare = bits.wrapping_neg() % 8;
        let last_byte = |mask: Mask<'_>| mask.last_word() >> (56 + spare);
        out[len] =
            logic.of(a.map_or(out[len].into(), last_byte), last_byte(b)) as u8 & 0xff >> spare;
    }
    Some(())
}
