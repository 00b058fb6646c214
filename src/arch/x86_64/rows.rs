//! asm/x86_64/rows, whose contract is in batch.inc.

use core::mem::MaybeUninit;
use core::ops::Range;
use core::{ptr, slice};

use super::tiered::{Tiered, tiered};
use crate::Dot;
use crate::arch::levels::Level;
use crate::arch::rows::RowRoutines;
use crate::arch::set::Set;
use crate::number::kind::Kind;
use crate::reference::rows::Norm;

/// `(units, stride, scratch, input, output, more)`
type Rows = Tiered<(usize, usize, *mut Scratch, *const u8, *mut f32, *const u8)>;

/// A routine for each [`Width`].
type Routines = [Option<Rows>; 4];

macro_rules! by_width {
    ($name:literal, $packed:expr) => {
        &[
            $packed,
            Some(tiered!($name, "_one")),
            Some(tiered!($name, "_two")),
            Some(tiered!($name, "_many")),
        ]
    };
    ($name:literal) => {
        by_width!($name, Some(tiered!($name, "_packed")))
    };
}

#[derive(Clone, Copy, PartialEq)]
enum Width {
    Packed,
    One,
    Two,
    Many,
}

const MOST_UNITS: usize = 64;

/// A batch that is swept again stays in the first cache, beside its output and the next batch.
const SWEPT_BYTES: usize = 8192;

/// A longer row leaves no room there for a norm's scale and bias. So its batch stays in the second
/// cache, and shares them a strip at a time.
const STRIPPED_BYTES: usize = 128 << 10;

#[repr(C, align(64))]
struct Scratch {
    partials: MaybeUninit<[u8; 64 * MOST_UNITS]>,
    statistics: MaybeUninit<[u8; 64 * MOST_UNITS]>,
    spare: MaybeUninit<[u8; 64 * MOST_UNITS]>,
}

#[repr(C)]
struct RawNorm {
    scale: *const f32,
    bias: *const f32,
    width: f32,
    reciprocal: f32,
    epsilon: f32,
    mean_weight: f32,
}

/// A matrix as the assembly reads it, and the other two arguments.
struct Matrix {
    rows: Range<usize>,
    row_bytes: usize,
    /// How many bytes of a row make a vector of lanes.
    chunk: usize,
    batch_bytes: usize,
    input: *const u8,
    output: *mut f32,
    more: *const u8,
}

impl Matrix {
    /// # Panics
    ///
    /// Unless `out` is whole rows, and as long as `x`.
    #[inline]
    fn mapped(set: Set, out: &mut [f32], x: Option<&[f32]>, width: usize, more: *const u8) -> Self {
        assert!(out.len() % width == 0 && x.is_none_or(|x| x.len() == out.len()));
        let (rows, output) = (0..out.len() / width, out.as_mut_ptr());
        let input = x.map_or(output.cast_const(), <[f32]>::as_ptr).cast();
        // Only a matrix without rows can be too wide for this.
        let row_bytes = width.saturating_mul(size_of::<f32>());
        let (chunk, batch_bytes) = (set.vector_bytes(), SWEPT_BYTES);
        Self { rows, row_bytes, chunk, batch_bytes, input, output, more }
    }

    /// Runs a routine on each batch, and then gives `finish` its rows, its statistics and what the
    /// routine returned. Returns the first rows for which that is false, or else none.
    ///
    /// # Safety
    ///
    /// `set` must run `avx2`, and the routines must be able to take any of the rows.
    #[inline(always)]
    unsafe fn run(
        self,
        set: Set,
        routines: &Routines,
        mut finish: impl FnMut(Range<usize>, *const u8, u64) -> bool,
    ) -> Range<usize> {
        let Self { mut rows, row_bytes, chunk, batch_bytes, input, output, more } = self;
        let mut scratch = MaybeUninit::<Scratch>::uninit();
        let scratch = scratch.as_mut_ptr();
        let packs = routines[Width::Packed as usize].is_some() && row_bytes <= 16;
        let most_units = match rows.len().saturating_mul(row_bytes) {
            bytes if bytes <= batch_bytes => MOST_UNITS,
            _ => (batch_bytes / row_bytes).clamp(1, MOST_UNITS),
        };

        while !rows.is_empty() {
            let (width, log_rows) = match row_bytes {
                _ if packs && rows.len() >= chunk / 16 => (Width::Packed, (chunk / 16).ilog2()),
                bytes if bytes <= chunk => (Width::One, 0),
                bytes if bytes <= 2 * chunk => (Width::Two, 0),
                _ => (Width::Many, 0),
            };
            let routine = routines[width as usize].as_ref().expect("only packing is optional");
            let units = most_units.min(rows.len() >> log_rows);
            let (stride, at) = (row_bytes << log_rows, rows.start * row_bytes);
            let (input, output) = (input.wrapping_add(at), output.wrapping_byte_add(at));
            // SAFETY: the width suits the stride, and these are not too many units, all of which
            // are in the matrix.
            let result =
                unsafe { routine.call(set, (units, stride, scratch, input, output, more)) };

            let batch = rows.start..rows.start + (units << log_rows);
            // SAFETY: this only takes a field's address.
            if !finish(batch.clone(), unsafe { &raw const (*scratch).statistics }.cast(), result) {
                return batch;
            }
            rows.start = batch.end;
        }
        0..0
    }
}

impl RowRoutines for Set {
    #[inline]
    fn softmax(self, out: &mut [f32], x: Option<&[f32]>, width: usize) -> Option<()> {
        const SOFTMAX: &Routines = by_width!("softmax");

        self.runs(Level::Avx2).then(|| {
            let matrix = Matrix::mapped(self, out, x, width, ptr::null());
            // SAFETY: the matrix is whole rows of f32.
            unsafe { matrix.run(self, SOFTMAX, |_, _, _| true) };
        })
    }

    #[inline]
    fn normalise(self, out: &mut [f32], x: Option<&[f32]>, norm: Norm<'_>) -> Option<Range<usize>> {
        const LAYER_NORM: &Routines = by_width!("layer_norm");
        const RMS_NORM: &Routines = by_width!("rms_norm");

        let (Norm { scale, bias, epsilon }, width) = (norm, norm.scale.len());
        assert!(bias.is_none_or(|bias| bias.len() == width));
        let raw = RawNorm {
            scale: scale.as_ptr(),
            bias: bias.map_or(ptr::null(), <[f32]>::as_ptr),
            width: width as f32,
            reciprocal: 1.0 / width as f32,
            epsilon,
            mean_weight: norm.mean_weight(),
        };
        self.runs(Level::Avx2).then(|| {
            let mut matrix = Matrix::mapped(self, out, x, width, ptr::from_ref(&raw).cast());
            if matrix.row_bytes > SWEPT_BYTES {
                matrix.batch_bytes = STRIPPED_BYTES;
            }
            let routines = if bias.is_some() { LAYER_NORM } else { RMS_NORM };
            // SAFETY: the matrix is whole rows of f32, each as long as the scale and any bias.
            let refused = unsafe { matrix.run(self, routines, |_, _, refusal| refusal == 0) };
            refused.start * width..refused.end * width
        })
    }

    #[inline]
    fn dot_rows<T: Dot>(self, out: &mut [T::Product], matrix: &[T], vector: &[T]) -> Option<()> {
        /// What AVX2 reads at the end of a row of narrow elements.
        const WINDOW: usize = 16;

        let routines: &Routines = const {
            match T::FACTOR_KIND {
                Kind::F32 => by_width!("dot_rows_f32"),
                Kind::F64 => by_width!("dot_rows_f64", None),
                Kind::F16 => by_width!("dot_rows_f16", None),
                Kind::Bf16 => by_width!("dot_rows_bf16", None),
                Kind::I8 => by_width!("dot_rows_i8", None),
                _ => panic!("that is no `Dot`"),
            }
        };
        if !self.runs(Level::Avx2) {
            return None;
        }
        assert!((1..=T::DOT_BLOCK).contains(&vector.len()));
        assert!(out.len().checked_mul(vector.len()) == Some(matrix.len()));

        let (is_narrow, row_bytes) = (size_of::<T>() < 4, size_of_val(vector));
        let (mut rows, mut more) = (0..out.len(), vector.as_ptr().cast());
        let mut window = [0; WINDOW];
        if is_narrow && row_bytes < WINDOW && !self.runs(Level::Avx512) {
            window[WINDOW - row_bytes..].copy_from_slice(bytemuck::cast_slice(vector));
            more = window.as_ptr().wrapping_add(WINDOW - row_bytes);
            rows.start = out.len().min((WINDOW - 1) / row_bytes);
            for (out, row) in out[..rows.start].iter_mut().zip(matrix.chunks(vector.len())) {
                *out = T::dot_block(row, vector).into();
            }
        }

        let finish = |rows: Range<usize>, products: *const u8, _| {
            // SAFETY: the routine has left an aligned product there for each row.
            let products = unsafe { slice::from_raw_parts(products.cast::<T::Lane>(), rows.len()) };
            out[rows].iter_mut().zip(products).for_each(|(out, &product)| *out = product.into());
            true
        };
        let (input, output) = (matrix.as_ptr().cast(), ptr::null_mut());
        let chunk = self.vector_bytes() >> u8::from(is_narrow);
        let matrix =
            Matrix { rows, row_bytes, chunk, batch_bytes: usize::MAX, input, output, more };
        // SAFETY: the routines are for `T`, and each row is as long as the vector. Where they need
        // it, a whole window ends with the vector, and with each of these rows.
        unsafe { matrix.run(self, routines, finish) };
        Some(())
    }
}
