//! asm/*/filter.inc and asm/avx2/indexed.inc.
//!
//! These routines trust a count or their indices, so each takes a type that proves them.

use bytemuck::{Pod, Zeroable};

use super::routine::{Routine, routine};
use super::vector::{RawMask, RawOperand, Tiered, Vectors, by_size, for_size_of, tiered};
use crate::cpu::Level;
use crate::operand::{Column, Source};
use crate::{Index, Kernels, Mask, Number};

/// A mask and how many of its bits are set.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    mask: Mask<'a>,
    kept: usize,
}

impl<'a> Counted<'a> {
    #[inline(always)]
    pub fn new(kernels: Kernels, mask: Mask<'a>) -> Self {
        Self { mask, kept: kernels.count(mask) }
    }

    #[inline(always)]
    pub fn kept(self) -> usize {
        self.kept
    }
}

#[inline(always)]
pub fn filter<T: Pod>(
    kernels: Kernels,
    out: &mut [T],
    values: &[T],
    mask: Counted<'_>,
) -> Option<()> {
    /// `(len, mask, out, values, kept)`
    type Args = (usize, *const RawMask, *mut u8, *const u8, usize);
    macro_rules! dense_and_sparse {
        ($t:expr) => {
            (tiered!("filter_", $t), routine!("filter_sparse_", $t, "_avx2"))
        };
    }
    const FILTER: &[(Tiered<Args>, Routine<Args>); 4] = &by_size!(dense_and_sparse!());

    let (len, Counted { mask, kept }) = (values.len(), mask);
    assert!(out.len() == kept);
    let (dense, sparse) = for_size_of::<T, _>(FILTER)?;
    let vectors = Vectors::over::<T>(kernels, len)?;
    // Vectors cost the same whatever they keep, and scalar code pays only for what it keeps.
    let lanes = (vectors.bytes() / size_of::<T>()).min(vectors.bytes() / 4);
    let mask = RawMask::new(mask, len);
    let args = (len, &raw const mask, out.as_mut_ptr().cast(), values.as_ptr().cast(), kept);
    // SAFETY: both routines are for this size, and `vectors` proves at least AVX2. The mask fits
    // the values, and `out` holds exactly its count.
    unsafe {
        if kept < len / (2 * lanes) {
            sparse.call(kernels, args)
        } else {
            dense.call(vectors, args)
        }
    };
    Some(())
}

/// Indices of which every live one is below `bound`.
#[derive(Clone, Copy)]
pub struct InRange<'a, I> {
    indices: Column<'a, I>,
    bound: usize,
}

impl<'a, I: Index> InRange<'a, I> {
    #[inline(always)]
    pub fn new(kernels: Kernels, indices: Column<'a, I>, bound: usize) -> Option<Self> {
        let highest = kernels.highest(indices);
        highest
            .is_none_or(|index| I::widened(index) < bound as u64)
            .then_some(Self { indices, bound })
    }

    /// The indices, if the scalar routines can take them for a slice of `len` elements.
    #[inline(always)]
    fn for_slice(self, kernels: Kernels, len: usize) -> Option<Column<'a, I>> {
        assert!(self.bound <= len);
        (kernels.runs(Level::Avx2) && !self.indices.values.is_empty()).then_some(self.indices)
    }
}

/// `(len, mask, out, indices, values)`, plain and masked.
type Indexed = [Routine<(usize, *const RawMask, *mut u8, *const u8, *const u8)>; 2];
pub type Gathers = Indexed;
/// Indexed by whether the update is a scalar.
pub type Scatter = [Indexed; 2];

macro_rules! indexed {
    ($($piece:expr),+) => {{
        use $crate::x86::routine::routine;
        [routine!($($piece),+, "_plain_avx2"), routine!($($piece),+, "_masked_avx2")]
    }};
}

macro_rules! gathers {
    ($index:expr, $t:expr) => {
        $crate::x86::moves::indexed!("gather_", $t, "_", $index)
    };
}

macro_rules! scatter {
    ($t:expr, $index:expr) => {
        [
            $crate::x86::moves::indexed!("scatter_add_", $t, "_", $index, "_v"),
            $crate::x86::moves::indexed!("scatter_add_", $t, "_", $index, "_s"),
        ]
    };
}
pub(super) use {gathers, indexed, scatter};

#[inline(always)]
pub fn gather<T: Pod, I: Index>(
    kernels: Kernels,
    out: &mut [T],
    values: &[T],
    indices: InRange<'_, I>,
) -> Option<()> {
    /// A block is cleared and then gathered into, while it is in the first cache.
    const MASKED_BLOCK: usize = 2048;

    let routines = for_size_of::<T, _>(I::GATHER_ROUTINES)?;
    let indices = indices.for_slice(kernels, values.len())?;
    let gather_into = |out: &mut [T], Column { values: indices, mask }: Column<'_, I>| {
        let (len, routine) = (indices.len(), &routines[usize::from(mask.is_some())]);
        assert!(out.len() == len);
        RawMask::with(mask, len, |mask| {
            let args = (
                len,
                mask,
                out.as_mut_ptr().cast(),
                indices.as_ptr().cast(),
                values.as_ptr().cast(),
            );
            // SAFETY: the level is there, and the routine is for these sizes. `len` is not zero
            // and fits `out` and the mask, and every live index is within `values`.
            unsafe { routine.call(kernels, args) };
        });
    };
    if indices.mask.is_none() {
        gather_into(out, indices);
    } else {
        for (out, (_, block)) in out.chunks_mut(MASKED_BLOCK).zip(indices.blocks(MASKED_BLOCK)) {
            kernels.fill(&mut *out, <T as Zeroable>::zeroed());
            gather_into(out, block);
        }
    }
    Some(())
}

#[inline(always)]
pub fn scatter_add<T: Number, I: Index>(
    kernels: Kernels,
    out: &mut [T],
    indices: InRange<'_, I>,
    updates: Source<'_, T>,
) -> Option<()> {
    let Column { values: indices, mask } = indices.for_slice(kernels, out.len())?;
    let len = indices.len();
    assert!(!matches!(updates, Source::InPlace));
    let updates = RawOperand::new(&updates, core::ptr::slice_from_raw_parts(out.as_ptr(), len));
    let forms = &T::SCATTER_ADD_ROUTINES[I::INDEX_SLOT];
    let routine = &forms[usize::from(updates.is_scalar)][usize::from(mask.is_some())];
    RawMask::with(mask, len, |mask| {
        let args = (len, mask, out.as_mut_ptr().cast(), indices.as_ptr().cast(), updates.address);
        // SAFETY: the level is there, and the routine is for these types and forms. `len` is not
        // zero and fits the mask and the updates, and every live index is within `out`.
        unsafe { routine.call(kernels, args) };
    });
    Some(())
}
