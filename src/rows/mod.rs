//! The public row kernels. Each takes a whole matrix, whose rows lie one after another.

mod dot;
mod gather;
mod norms;
mod softmax;

use crate::operand::Source;

/// How many rows of `width` make `len` elements.
#[inline]
#[track_caller]
pub(crate) fn count_rows(len: usize, width: usize) -> usize {
    #[cold]
    #[track_caller]
    fn ragged(len: usize, width: usize) -> ! {
        panic!("{len} elements cannot be cut into rows of width {width}")
    }

    if width == 0 || len % width != 0 {
        ragged(len, width);
    }
    len / width
}

/// Checks that `x` and `out` are the same whole number of rows.
#[inline]
#[track_caller]
fn check_matrix(out: &[f32], x: Source<'_, f32>, width: usize) {
    x.check_len("the input", ("the output", out.len()));
    count_rows(out.len(), width);
}

/// The input, unless it is now in `out`.
#[inline]
fn apart<'a>(out: &mut [f32], x: Source<'a, f32>) -> Option<&'a [f32]> {
    match x {
        Source::Slice(x) => return Some(x),
        Source::Scalar(value) => out.fill(value),
        Source::InPlace => {}
    }
    None
}

/// Has the reference change each row of `out` in place, once it holds the input.
fn each_row(out: &mut [f32], x: Option<&[f32]>, width: usize, change: impl Fn(&mut [f32])) {
    for (i, row) in out.chunks_exact_mut(width).enumerate() {
        if let Some(x) = x {
            row.copy_from_slice(&x[i * width..][..width]);
        }
        change(row);
    }
}
