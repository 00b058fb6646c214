//! asm/x86_64/model.

mod attention;
mod products;

use super::tiered::{Tiered, tiered};
use crate::Dot;
use crate::arch::levels::Level;
use crate::arch::model::{ModelRoutines, Scores, Strip};
use crate::arch::set::Set;
use crate::reference::model::attention::Head;
use crate::reference::model::format::Format;
use crate::reference::model::rope::Pairing;

impl ModelRoutines for Set {
    #[inline]
    fn tile_tokens(self, format: Format, tokens: usize) -> Option<usize> {
        products::tile(self, format, tokens).map(|tile| tile.tokens)
    }

    #[inline]
    fn prepare(self, format: Format, out: &mut [f32], x: &[f32]) -> Option<()> {
        products::prepare(self, format, out, x)
    }

    #[inline]
    fn multiply(self, sums: &mut [f32], stride: usize, strip: &Strip<'_>) -> Option<()> {
        products::multiply(self, sums, stride, strip)
    }

    #[inline]
    fn score<T: Dot>(
        self,
        scores: Scores<&mut [f32]>,
        queries: &[f32],
        keys: Head<'_, T>,
        later: &[T],
    ) -> Option<()> {
        attention::score(self, scores, queries, keys, later)
    }

    #[inline]
    fn mix<T: Dot>(
        self,
        sums: &mut [f32],
        shares: Scores<&[f32]>,
        values: Head<'_, T>,
        later: &[T],
    ) -> Option<()> {
        attention::mix(self, sums, shares, values, later)
    }

    #[inline]
    fn rope(self, x: &mut [f32], cosines: &[f32], sines: &[f32], pairing: Pairing) -> Option<()> {
        /// `(x, cosines, sines, pairs, heads)`
        type Rope = Tiered<(*mut f32, *const f32, *const f32, usize, usize)>;

        let routine: &Rope = match pairing {
            Pairing::Halves => const { &tiered!("rope_halves") },
            Pairing::Neighbours => const { &tiered!("rope_neighbours") },
        };
        let pairs = cosines.len();
        (self.runs(Level::Avx2) && pairs % 4 == 0).then(|| {
            let heads = x.len() / (2 * pairs);
            assert!(heads > 0 && sines.len() == pairs);
            // SAFETY: there are as many sines as cosines, whole fours, and `x` has that many heads.
            unsafe {
                routine.call(self, (x.as_mut_ptr(), cosines.as_ptr(), sines.as_ptr(), pairs, heads))
            };
        })
    }
}

/// Whether `count` pieces of `len`, at least one and each `stride` after the last, lie within `room`.
#[inline]
fn fits(count: usize, stride: usize, len: usize, room: usize) -> bool {
    (count - 1).saturating_mul(stride).saturating_add(len) <= room
}
