//! asm/array/elementwise.inc.

use core::marker::PhantomData;
use core::ptr;

use bytemuck::Pod;

use super::vector::{RawMask, RawOperand, Tiered, Vectors, by_size, for_size_of, tiered};
use crate::operand::{Source, Target, Unselected};
use crate::{Kernels, Mask};

/// `(len, mask, out, a, b)`
type Routine = Tiered<(usize, *const RawMask, *mut u8, *const u8, *const u8)>;

/// One operation on `T`. Each form has a plain, a merging and a zeroing routine.
pub struct Elementwise<T> {
    pub(super) vectors: [Routine; 3],
    pub(super) scalar_right: [Routine; 3],
    /// `None` if the operation commutes.
    pub(super) scalar_left: Option<[Routine; 3]>,
    pub(super) element: PhantomData<T>,
}

macro_rules! maskings {
    ($($piece:expr),+) => {{
        use $crate::x86::vector::tiered;
        [tiered!($($piece),+, "_plain"), tiered!($($piece),+, "_merge"), tiered!($($piece),+, "_zero")]
    }};
}

macro_rules! commutative {
    ($op:expr, $t:expr) => {
        Elementwise {
            vectors: $crate::x86::elementwise::maskings!($op, $t, "_vv"),
            scalar_right: $crate::x86::elementwise::maskings!($op, $t, "_vs"),
            scalar_left: None,
            element: core::marker::PhantomData,
        }
    };
}

macro_rules! noncommutative {
    ($op:expr, $t:expr) => {
        Elementwise {
            scalar_left: Some($crate::x86::elementwise::maskings!($op, $t, "_sv")),
            ..commutative!($op, $t)
        }
    };
}
pub(super) use {commutative, maskings, noncommutative};

impl<T: Pod> Elementwise<T> {
    #[inline(always)]
    pub(crate) fn apply(
        &self,
        kernels: Kernels,
        out: &mut Target<'_, T>,
        a: Source<'_, T>,
        b: Source<'_, T>,
    ) -> Option<()> {
        let len = out.values.len();
        let vectors = Vectors::over::<T>(kernels, len)?;
        let values = ptr::from_mut(out.values);
        let (a, b) = (RawOperand::new(&a, values), RawOperand::new(&b, values));
        let (form, a, b) = match (a.is_scalar, b.is_scalar, &self.scalar_left) {
            (false, false, _) => (&self.vectors, a, b),
            (false, true, _) => (&self.scalar_right, a, b),
            (true, false, Some(form)) => (form, a, b),
            (true, false, None) => (&self.scalar_right, b, a),
            (true, true, _) => return None,
        };
        let routine = match out.mask {
            None => &form[0],
            Some((_, Unselected::Kept)) => &form[1],
            Some((_, Unselected::Zeroed)) => &form[2],
        };
        // SAFETY: the routine is for `T`, these forms and this masking. Each vector operand has
        // `len` elements, and only `InPlace` can alias `out`.
        unsafe { call(*routine, vectors, values, out.mask.map(|(mask, _)| mask), [a, b]) };
        Some(())
    }
}

#[inline(always)]
pub fn select<T: Pod>(
    kernels: Kernels,
    out: &mut [T],
    mask: Mask<'_>,
    a: Source<'_, T>,
    b: Source<'_, T>,
) -> Option<()> {
    macro_rules! forms {
        ($op:expr, $t:expr) => {
            [
                [tiered!($op, $t, "_vv_masked"), tiered!($op, $t, "_vs_masked")],
                [tiered!($op, $t, "_sv_masked"), tiered!($op, $t, "_ss_masked")],
            ]
        };
    }
    const SELECT: &[[[Routine; 2]; 2]; 4] = &by_size!(forms!("select_"));

    let len = out.len();
    let forms = for_size_of::<T, _>(SELECT)?;
    let vectors = Vectors::over::<T>(kernels, len)?;
    let out = ptr::from_mut(out);
    let (a, b) = (RawOperand::new(&a, out), RawOperand::new(&b, out));
    let routine = forms[usize::from(a.is_scalar)][usize::from(b.is_scalar)];
    // SAFETY: as in `apply`. It moves bytes without regard to alignment, and any make a `Pod`.
    unsafe { call(routine, vectors, out, Some(mask), [a, b]) };
    Some(())
}

/// Aligns the output, which usually aligns the inputs too, since one allocator placed them all.
///
/// # Safety
///
/// The routine's contract must hold for the whole of `out`, which `vectors` was made for.
#[inline(always)]
unsafe fn call<T>(
    routine: Routine,
    vectors: Vectors,
    out: *mut [T],
    mask: Option<Mask<'_>>,
    [a, b]: [RawOperand; 2],
) {
    vectors.in_parts(
        out,
        mask,
        #[inline(always)]
        move |start, len, mask| {
            let out = out.cast::<T>().wrapping_add(start).cast();
            // SAFETY: what holds for the whole holds for a part that is long enough, with its mask.
            unsafe { routine.call(vectors, (len, mask, out, a.at::<T>(start), b.at::<T>(start))) };
        },
        |(), ()| (),
    );
}
