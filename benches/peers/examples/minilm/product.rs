//! Matrix products, by the `gemm` crate on one thread.

use std::time::{Duration, Instant};

/// Where a matrix lies in a slice: its rows and columns, each as a count and a stride.
#[derive(Clone, Copy)]
pub struct Layout([(usize, usize); 2]);

impl Layout {
    pub fn strided(rows: usize, columns: usize, row_stride: usize) -> Self {
        Self([(rows, row_stride), (columns, 1)])
    }

    pub fn dense(rows: usize, columns: usize) -> Self {
        Self::strided(rows, columns, columns)
    }

    pub fn transposed(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// Its counts and its strides, once it is known to fit in `len` elements.
    fn within(self, len: usize) -> ([usize; 2], [isize; 2]) {
        assert!(self.0.iter().map(|(count, stride)| (count - 1) * stride).sum::<usize>() < len);
        (self.0.map(|axis| axis.0), self.0.map(|axis| axis.1 as isize))
    }
}

/// Adds up the time that it takes.
#[derive(Default)]
pub struct Products {
    pub time: Duration,
}

impl Products {
    /// `out = factor * a * b`
    pub fn multiply(
        &mut self,
        (out, out_layout): (&mut [f32], Layout),
        factor: f32,
        (a, a_layout): (&[f32], Layout),
        (b, b_layout): (&[f32], Layout),
    ) {
        let ([m, n], out_strides) = out_layout.within(out.len());
        let ((a_shape, a_strides), (b_shape, b_strides)) =
            (a_layout.within(a.len()), b_layout.within(b.len()));
        let depth = a_shape[1];
        assert_eq!([a_shape, b_shape], [[m, depth], [depth, n]]);

        let start = Instant::now();
        // SAFETY: each matrix lies within its slice, and their shapes agree.
        #[rustfmt::skip]
        unsafe {
            gemm::gemm(
                m, n, depth,
                out.as_mut_ptr(), out_strides[1], out_strides[0], false,
                a.as_ptr(), a_strides[1], a_strides[0],
                b.as_ptr(), b_strides[1], b_strides[0],
                0.0, factor, false, false, false, gemm::Parallelism::None,
            )
        };
        self.time += start.elapsed();
    }
}
