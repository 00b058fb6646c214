//! asm/x86_64/array/elementwise.inc.

use core::ptr;

use bytemuck::Pod;

use super::doubled;
use super::tiered::{Tiered, by_order, by_size, by_type, tiered};
use super::vector::{RawMask, RawOperand, long_enough};
use crate::arch::set::Set;
use crate::arch::tuning::Tuning;
use crate::number::kind::Kind;
use crate::operand::{Source, Target, Unselected};
use crate::reference::arithmetic::{Binary, Extreme, Operation, each_operation};
use crate::{FloatOrder, Mask, Number};

/// `(len, mask, out, a, b, stores)`
type Routine = Tiered<(usize, *const RawMask, *mut u8, *const u8, *const u8, u32)>;

/// What becomes of the output's old values.
enum Old {
    /// They stay where the mask is clear.
    Kept,
    Read,
    Ignored,
}

/// A routine's last argument.
#[inline(always)]
fn stores<T>(set: Set, out: *mut [T], old: Old) -> u32 {
    const MASKED: u32 = 1;
    const STREAMING: u32 = 2;

    let bytes = out.len() * size_of::<T>();
    let is_aligned = || out.addr() & (set.vector_bytes() - 1) == 0;
    match old {
        _ if bytes < Tuning::SHORT_BYTES => 0,
        Old::Kept if size_of::<T>() >= 4 && set.tuning().masks_stores => MASKED,
        Old::Ignored if bytes >= set.tuning().streaming_bytes && is_aligned() => STREAMING,
        _ => 0,
    }
}

/// One operation on one type. Each form has a plain, a merging and a zeroing routine.
struct Forms {
    vectors: [Routine; 3],
    scalar_right: [Routine; 3],
    /// `None` if the operation commutes.
    scalar_left: Option<[Routine; 3]>,
}

macro_rules! maskings {
    ($($piece:expr),+) => {
        [tiered!($($piece),+, "_plain"), tiered!($($piece),+, "_merge"), tiered!($($piece),+, "_zero")]
    };
}

macro_rules! commutative {
    ($($piece:expr),+) => {
        Forms {
            vectors: maskings!($($piece),+, "_vv"),
            scalar_right: maskings!($($piece),+, "_vs"),
            scalar_left: None,
        }
    };
}

macro_rules! noncommutative {
    ($($piece:expr),+) => {
        Forms { scalar_left: Some(maskings!($($piece),+, "_sv")), ..commutative!($($piece),+) }
    };
}

#[inline]
const fn forms(operation: Operation, element: Kind, order: FloatOrder) -> Forms {
    let which = if matches!(operation, Operation::Max) { Extreme::Max } else { Extreme::Min };
    macro_rules! wrapping {
        ($forms:ident, $op:expr) => {{
            macro_rules! shared {
                ($t:expr, $alike:expr, $bits:expr) => {
                    $forms!($op, $alike)
                };
            }
            by_type!(element, integers: shared, floats: shared)
        }};
    }
    macro_rules! ranked {
        ($forms:ident, $op:expr) => {{
            macro_rules! own {
                ($t:expr, $alike:expr, $bits:expr) => {
                    $forms!($op, $t)
                };
            }
            macro_rules! for_order {
                ($t:expr, $alike:expr, $bits:expr) => {
                    match which.for_values(order) {
                        FloatOrder::PropagateNan => $forms!($op, $t, "_propagate"),
                        FloatOrder::Total => $forms!($op, $t, "_total"),
                        _ => $forms!($op, $t),
                    }
                };
            }
            by_type!(element, integers: own, floats: for_order)
        }};
    }
    macro_rules! floats {
        ($forms:ident, $op:expr) => {
            match element {
                Kind::F32 => $forms!($op, "f32"),
                Kind::F64 => $forms!($op, "f64"),
                _ => panic!("only floats have this kernel"),
            }
        };
    }
    macro_rules! declare {
        ($($name:ident $op:literal $types:ident $forms:ident: $bound:ident = $definition:expr;)*) => {
            match operation {
                $(Operation::$name => $types!($forms, $op),)*
            }
        };
    }
    each_operation!(declare)
}

#[inline(always)]
pub fn apply<T: Number, O: Binary<T>>(
    set: Set,
    out: Target<'_, T>,
    a: Source<'_, T>,
    b: Source<'_, T>,
) -> Option<()> {
    let len = out.values.len();
    long_enough::<T>(set, len)?;
    let forms = if const { T::IS_FLOAT && matches!(O::OPERATION, Operation::Max | Operation::Min) }
    {
        by_order!(set, |order| forms(O::OPERATION, T::NUMBER_KIND, order))
    } else {
        const { &forms(O::OPERATION, T::NUMBER_KIND, FloatOrder::SkipNan) }
    };
    let old = match (out.mask, a, b) {
        (Some((_, Unselected::Kept)), ..) => Old::Kept,
        (_, Source::InPlace, _) | (.., Source::InPlace) => Old::Read,
        _ => Old::Ignored,
    };
    let values = ptr::from_mut(out.values);
    let (a, b) = (RawOperand::new(&a, values), RawOperand::new(&b, values));
    let stores = stores(set, values, old);
    let (form, a, b) = match (a.is_scalar, b.is_scalar, &forms.scalar_left) {
        (false, false, _) => (&forms.vectors, a, b),
        (false, true, _) => (&forms.scalar_right, a, b),
        (true, false, Some(form)) => (form, a, b),
        (true, false, None) => (&forms.scalar_right, b, a),
        (true, true, _) => return None,
    };
    let routine = match out.mask {
        None => &form[0],
        Some((_, Unselected::Kept)) => &form[1],
        Some((_, Unselected::Zeroed)) => &form[2],
    };
    RawMask::with(out.mask.map(|(mask, _)| mask), len, |mask| {
        // SAFETY: the routine is for `T`, these forms and this masking, and takes this length. Each
        // vector operand has `len` elements, only `InPlace` can alias `out`, and `stores` suits them.
        unsafe { routine.call(set, (len, mask, values.cast(), a.address, b.address, stores)) }
    });
    Some(())
}

#[inline(always)]
pub fn select<T: Pod>(
    set: Set,
    out: &mut [T],
    mask: Mask<'_>,
    a: Source<'_, T>,
    b: Source<'_, T>,
) -> Option<()> {
    macro_rules! forms {
        ($t:expr) => {
            [
                [tiered!("select_", $t, "_vv_masked"), tiered!("select_", $t, "_vs_masked")],
                [tiered!("select_", $t, "_sv_masked"), tiered!("select_", $t, "_ss_masked")],
            ]
        };
    }
    let forms: &[[Routine; 2]; 2] = const {
        &match size_of::<T>() {
            16 => Some(forms!("u128")),
            size => by_size!(size, forms!()),
        }
    }
    .as_ref()?;
    let len = out.len();
    long_enough::<T>(set, len)?;
    let old = match (a, b) {
        (_, Source::InPlace) => Old::Kept,
        (Source::InPlace, _) => Old::Read,
        _ => Old::Ignored,
    };
    let out = ptr::from_mut(out);
    let (a, b) = (RawOperand::new(&a, out), RawOperand::new(&b, out));
    let routine = &forms[usize::from(a.is_scalar)][usize::from(b.is_scalar)];
    if size_of::<T>() != 16 {
        let (mask, stores) = (RawMask::new(mask, len), stores(set, out, old));
        // SAFETY: as in `apply`. It moves bytes without regard to alignment, and any make a `Pod`.
        unsafe {
            routine.call(set, (len, &raw const mask, out.cast(), a.address, b.address, stores))
        };
        return Some(());
    }
    assert!(mask.len() == len);
    // SAFETY: the same, for each block, which lies within the operands and fills a vector if they do.
    unsafe {
        doubled::for_each_block(set, mask, |start, len, mask| {
            let from = |x: RawOperand| x.address.add(if x.is_scalar { 0 } else { 8 * start });
            routine.call(set, (len, mask, out.cast::<u8>().add(8 * start), from(a), from(b), 0));
        });
    }
    Some(())
}

#[inline(always)]
pub fn unpack_bools(set: Set, out: &mut [bool], mask: Mask<'_>) -> Option<()> {
    // SAFETY: a `bool` is a byte, and each of these becomes 0 or 1.
    let bytes = unsafe { &mut *(ptr::from_mut(out) as *mut [u8]) };
    select(set, bytes, mask, Source::Scalar(1), Source::Scalar(0))
}
