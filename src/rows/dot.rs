//! The product of a matrix and a vector.

use bytemuck::{cast, cast_slice};

use super::count_rows;
use crate::arch::RowRoutines;
use crate::number::kind::Kind;
use crate::operand::same_len;
use crate::reference::sum::left_of_pair;
use crate::{Dot, Kernels};

/// A row of this many `i8` repays a call of its own to `dot`, whose routine has VNNI.
const LONG_ROW: usize = 512;

/// # Dot products
impl Kernels {
    /// The dot product of `vector` with each row of `matrix`, whose rows are as long as it is.
    ///
    /// It is exact for `i8`. Floats are added in the order of [`sum`](Self::sum), each product in
    /// one rounding with its addition, and `f16` and `bf16` as `f32`. A float result is never -0.
    ///
    /// # Panics
    ///
    /// If `vector` is empty or its length does not divide that of `matrix`, or unless `out` has an
    /// element for each row.
    ///
    /// ```
    /// let mut scores = [0.0; 2];
    /// opmask::Kernels::detect().dot_rows(&mut scores, &[1.0f32, 2.0, 3.0, 4.0], &[10.0, 1.0]);
    /// assert_eq!(scores, [12.0, 34.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn dot_rows<T: Dot>(
        self,
        out: &mut (impl AsMut<[T::Product]> + ?Sized),
        matrix: &(impl AsRef<[T]> + ?Sized),
        vector: &(impl AsRef<[T]> + ?Sized),
    ) {
        let (out, matrix, vector) = (out.as_mut(), matrix.as_ref(), vector.as_ref());
        let rows = count_rows(matrix.len(), vector.len());
        same_len(("the output", out.len()), ("a column of the matrix", rows));
        let rows = matrix.chunks_exact(vector.len());
        if T::FACTOR_KIND.is(Kind::I8) && vector.len() >= LONG_ROW {
            let product = |row| self.dot(cast_slice(row), cast_slice(vector));
            out.iter_mut().zip(rows).for_each(|(out, row)| *out = cast(product(row)));
        } else if vector.len() <= T::DOT_BLOCK {
            self.dot_blocks(out, matrix, vector);
        } else {
            out.iter_mut().zip(rows).for_each(|(out, row)| *out = self.dot_pairwise(row, vector));
        }
    }

    fn dot_blocks<T: Dot>(self, out: &mut [T::Product], matrix: &[T], vector: &[T]) {
        if self.set.dot_rows(out, matrix, vector).is_none() {
            for (out, row) in out.iter_mut().zip(matrix.chunks_exact(vector.len())) {
                *out = T::dot_block(row, vector).into();
            }
        }
    }

    fn dot_pairwise<T: Dot>(self, a: &[T], b: &[T]) -> T::Product {
        if a.len() <= T::DOT_BLOCK {
            let mut product = [T::Product::default()];
            self.dot_blocks(&mut product, a, b);
            return product[0];
        }
        let left = left_of_pair(a.len(), T::DOT_BLOCK);
        self.dot_pairwise(&a[..left], &b[..left]) + self.dot_pairwise(&a[left..], &b[left..])
    }
}
