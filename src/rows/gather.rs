//! Picking rows by their numbers.

use bytemuck::Pod;

use super::count_rows;
use crate::operand::{Live, same_len};
use crate::{Error, Index, Kernels, Values};

/// # Gathering rows
impl Kernels {
    /// [`gather`](Self::gather) for rows of `width` elements, such as those of a table of embeddings.
    /// Where the indices are masked off, `out` gets a row of zeros.
    ///
    /// # Errors
    ///
    /// If a live index is not that of a row. The error names the first, and nothing is written.
    ///
    /// # Panics
    ///
    /// If `width` is zero or does not divide the length of `matrix`, or unless `out` has a row for
    /// each index.
    ///
    /// ```
    /// let mut out = [0; 4];
    /// opmask::Kernels::detect().gather_rows(&mut out, &[1, 2, 3, 4, 5, 6], &[2u32, 0], 2)?;
    /// assert_eq!(out, [5, 6, 1, 2]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn gather_rows<T: Pod, I: Index>(
        self,
        out: &mut (impl AsMut<[T]> + ?Sized),
        matrix: &(impl AsRef<[T]> + ?Sized),
        indices: impl Values<I>,
        width: usize,
    ) -> Result<(), Error> {
        let (out, matrix, indices) = (out.as_mut(), matrix.as_ref(), indices.column());
        let [rows, wanted] = [count_rows(matrix.len(), width), count_rows(out.len(), width)];
        same_len(("the indices", indices.values.len()), ("a column of the output", wanted));
        self.check_indices(indices, rows)?;
        if indices.mask.is_some() {
            out.fill(T::zeroed());
        }
        indices.for_each_live(|i, index| {
            let row = &matrix[I::widened(index) as usize * width..][..width];
            out[i * width..][..width].copy_from_slice(row);
        });
        Ok(())
    }
}
