//! Rotary position embeddings.

use crate::Kernels;
use crate::arch::model::ModelRoutines;
use crate::operand::same_len;
use crate::reference::model::rope::{Pairing, rope};
use crate::rows::count_rows;

/// # Models
impl Kernels {
    /// Turns each pair `(a, b)` of each head into `(a * cos - b * sin, b * cos + a * sin)`.
    ///
    /// `x` is `[token, head, width]`. `cosines` and `sines` are `[token, width / 2]`, so the angles,
    /// and any scaling of them, are the caller's. Each product is rounded.
    ///
    /// # Panics
    ///
    /// If `width` is odd or zero, or the lengths do not fit those shapes.
    ///
    /// ```
    /// use opmask::{Kernels, Pairing};
    ///
    /// let mut x = [1.0, 2.0, 3.0, 4.0]; // two heads, and a quarter of a turn
    /// Kernels::detect().rope(&mut x, &[0.0], &[1.0], 2, Pairing::Neighbours);
    /// assert_eq!(x, [-2.0, 1.0, -4.0, 3.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn rope(
        self,
        x: &mut (impl AsMut<[f32]> + ?Sized),
        cosines: &(impl AsRef<[f32]> + ?Sized),
        sines: &(impl AsRef<[f32]> + ?Sized),
        width: usize,
        pairing: Pairing,
    ) {
        let (x, cosines, sines) = (x.as_mut(), cosines.as_ref(), sines.as_ref());
        assert!(width % 2 == 0, "a head of width {width} cannot be cut into pairs");
        same_len(("the cosines", cosines.len()), ("the sines", sines.len()));
        let (heads, tokens) = (count_rows(x.len(), width), count_rows(sines.len(), width / 2));
        if heads == 0 {
            return;
        }
        assert!(
            heads.checked_rem(tokens) == Some(0),
            "{heads} heads cannot be shared among the angles' {tokens} tokens"
        );
        let angles = cosines.chunks_exact(width / 2).zip(sines.chunks_exact(width / 2));
        for (x, (cosines, sines)) in x.chunks_exact_mut(heads / tokens * width).zip(angles) {
            if self.set.rope(x, cosines, sines, pairing).is_none() {
                rope(x, cosines, sines, pairing);
            }
        }
    }
}
