//! asm/x86_64/model/attention.inc.

use super::fits;
use crate::Dot;
use crate::arch::levels::Level;
use crate::arch::model::{QUERIES, Scores};
use crate::arch::native::tiered::{Tiered, tiered};
use crate::arch::set::Set;
use crate::number::kind::Kind;
use crate::reference::model::attention::{Head, LANES};

#[repr(C)]
struct RawHead {
    vectors: *mut f32,
    scores: *mut f32,
    pitch: usize,
    first: *const u8,
    last: *const u8,
    stride: usize,
    width: usize,
}

/// `(head, ahead)`, for each number of queries.
type Routines = [Tiered<(*const RawHead, *const u8)>; QUERIES];

macro_rules! routines {
    ($name:literal, $t:ty) => {
        const {
            match <$t>::FACTOR_KIND {
                Kind::F32 => Some(routines!(@ $name, "_f32")),
                Kind::F16 => Some(routines!(@ $name, "_f16")),
                Kind::Bf16 => Some(routines!(@ $name, "_bf16")),
                _ => None,
            }
        }
    };
    (@ $($piece:literal),+) => {
        const { &[tiered!($($piece),+, "_x1"), tiered!($($piece),+, "_x2"), tiered!($($piece),+, "_x3")] }
    };
}

#[inline]
pub fn score<T: Dot>(
    set: Set,
    Scores { rows, pitch }: Scores<&mut [f32]>,
    queries: &[f32],
    keys: Head<'_, T>,
    later: &[T],
) -> Option<()> {
    let scores = Scores { rows: &raw mut *rows, pitch };
    let queries = (&raw const *queries).cast_mut();
    // SAFETY: the routines are for `T`, and only read the queries.
    unsafe { run(set, routines!("score", T)?, queries, scores, LANES, keys, later) }
}

#[inline]
pub fn mix<T: Dot>(
    set: Set,
    sums: &mut [f32],
    Scores { rows, pitch }: Scores<&[f32]>,
    values: Head<'_, T>,
    later: &[T],
) -> Option<()> {
    let shares = Scores { rows: (&raw const *rows).cast_mut(), pitch };
    // SAFETY: the routines are for `T`, and only read the shares, one for each position.
    unsafe { run(set, routines!("mix", T)?, sums, shares, 1, values, later) }
}

/// # Safety
///
/// The routines must be for `T`, and touch scores up to a multiple of `rounding` at most. `vectors`
/// and `scores` must be valid for what they do.
#[inline]
unsafe fn run<T>(
    set: Set,
    routines: &Routines,
    vectors: *mut [f32],
    Scores { rows, pitch }: Scores<*mut [f32]>,
    rounding: usize,
    Head { cache, positions, width, stride }: Head<'_, T>,
    later: &[T],
) -> Option<()> {
    if !set.runs(Level::Avx2) || width % LANES != 0 {
        return None;
    }
    let queries = vectors.len() / width;
    assert!(positions > 0 && stride > 0 && fits(positions, stride, width, cache.len()));
    assert!(queries > 0 && fits(queries, pitch, positions.next_multiple_of(rounding), rows.len()));
    let head = RawHead {
        vectors: vectors.cast(),
        scores: rows.cast(),
        pitch: pitch.wrapping_mul(size_of::<f32>()),
        first: cache.as_ptr().cast(),
        last: cache[(positions - 1) * stride..].as_ptr().cast(),
        // Only a lone position can have a longer stride, which could make an address wrap.
        stride: stride.min(cache.len()) * size_of::<T>(),
        width,
    };
    // SAFETY: the set runs AVX2, and the width is whole lanes. The positions, and this many queries'
    // vectors and scores, fit their slices.
    unsafe { routines[queries - 1].call(set, (&head, later.as_ptr().cast())) };
    Some(())
}
