//! [`Weights`].

use alloc::{vec, vec::Vec};
use core::fmt;

use super::scratch::{LINE_BYTES, to_next_line};
use crate::Error;
use crate::error::Cause;
use crate::operand::same_len;
use crate::reference::model::format::{Block, Format};
use crate::reference::model::panel::{self, ROWS};

/// A matrix with a row for each output, rearranged once for [`matmul`](crate::Kernels::matmul).
///
/// It takes the memory that GGUF does, or 3% more in Q4_K, once its rows are rounded up to 16. Every
/// set reads the same layout. Threads can share it, or each make their own of a range of the rows.
///
/// ```
/// use opmask::{Format, Weights};
///
/// let bytes = [1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0].map(f32::to_le_bytes);
/// let weights = Weights::new(Format::F32, bytes.as_flattened(), 2)?;
/// let mut row = [0.0; 2];
/// weights.read_row(&mut row, 1);
/// assert_eq!((weights.rows(), row), (3, [3.0, 4.0]));
/// # Ok::<(), opmask::Error>(())
/// ```
pub struct Weights {
    format: Format,
    rows: usize,
    width: usize,
    /// The panels start at the first cache line.
    bytes: Vec<u8>,
}

impl Weights {
    /// Copies rows of `width` weights, as GGUF stores them. Any bytes are valid weights.
    ///
    /// # Errors
    ///
    /// Unless `width` is one or more whole blocks of the format, and `bytes` is whole rows.
    #[inline]
    pub fn new(
        format: Format,
        bytes: &(impl AsRef<[u8]> + ?Sized),
        width: usize,
    ) -> Result<Self, Error> {
        Self::pack(format, bytes.as_ref(), width)
    }

    #[inline]
    fn pack(format: Format, source: &[u8], width: usize) -> Result<Self, Error> {
        let Block { name, weights: block, bytes: block_bytes, packed_bytes } = format.block();
        if width == 0 || width % block != 0 {
            return Err(Error(Cause::PartBlock { format: name, width, block }));
        }
        let (row_bytes, bytes) = ((width / block).saturating_mul(block_bytes), source.len());
        if bytes % row_bytes != 0 {
            return Err(Error(Cause::PartRow { format: name, width, row_bytes, bytes }));
        }
        let rows = bytes / row_bytes;
        let blocks = rows.next_multiple_of(ROWS) * (width / block);
        let mut bytes = vec![0; blocks.saturating_mul(packed_bytes).saturating_add(LINE_BYTES)];
        let start = to_next_line(&bytes);
        for (i, row) in source.chunks_exact(row_bytes).enumerate() {
            let at = start + i / ROWS * panel::panel_bytes(format, width);
            panel::pack(format, &mut bytes[at..], i % ROWS, row);
        }
        Ok(Self { format, rows, width, bytes })
    }

    /// How many outputs a token gets.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many activations a token has.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Writes the weights of a row, such as a token's embedding.
    ///
    /// # Panics
    ///
    /// If there is no such row, or `out` is not as long as it.
    #[track_caller]
    pub fn read_row(&self, out: &mut (impl AsMut<[f32]> + ?Sized), row: usize) {
        let out = out.as_mut();
        same_len(("the output", out.len()), ("a row of the weights", self.width));
        assert!(row < self.rows, "there is no row {row} in weights of {} rows", self.rows);
        panel::read_row(self.format, out, self.panel(row / ROWS), row % ROWS);
    }

    #[inline]
    pub(super) fn format(&self) -> Format {
        self.format
    }

    #[inline]
    pub(super) fn panel_bytes(&self) -> usize {
        panel::panel_bytes(self.format, self.width)
    }

    #[inline]
    pub(super) fn panels_from(&self, first: usize) -> &[u8] {
        &self.bytes[to_next_line(&self.bytes) + first * self.panel_bytes()..]
    }

    #[inline]
    pub(super) fn panel(&self, index: usize) -> &[u8] {
        &self.panels_from(index)[..self.panel_bytes()]
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, rows, width, .. } = self;
        write!(f, "Weights({rows} rows of {width} in {format:?})")
    }
}
