//! Operands that are not laid out as the plan is. Only a block of one is ever copied, or a short
//! pattern that it repeats.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, cast_slice_mut};

use super::contract::Batch;
use super::graph::Ref;
use crate::arch::pass::Lines;
use crate::array::copies_to_align;
use crate::reference::tile::ROWS;
use crate::{Kernels, Source};

/// This many rows repay the start of a block. A run so long is read where it lies, and a shorter
/// pattern is written out until it is.
const LONG: usize = 2048;

/// A copy of a block stays in the first cache.
const COPY_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub size: usize,
    pub stride: usize,
}

/// The same walk in the fewest axes. Both lists have the innermost first, and no size is zero.
pub fn merged(axes: impl Iterator<Item = Axis>) -> Vec<Axis> {
    let mut merged = Vec::<Axis>::new();
    for axis in axes.filter(|axis| axis.size > 1) {
        match merged.last_mut() {
            Some(inner) if inner.stride.checked_mul(inner.size) == Some(axis.stride) => {
                inner.size *= axis.size
            }
            _ => merged.push(axis),
        }
    }
    merged
}

/// Copies a panel, whose first element is at an offset, into a buffer that it fills.
pub type CopyPanel = fn(Kernels, &mut [u8], &Source<'_>, usize, [Axis; 2]);

#[derive(Clone, Copy)]
enum Method {
    /// The buffer has all the rows that a block may show, from any of the first `period`.
    Pattern {
        period: usize,
    },
    /// Whole tiles of a run are read in place, and one that is in two runs is copied.
    Runs,
    Copies,
}

#[derive(Clone)]
pub struct View {
    pub port: Ref,
    source: usize,
    /// Of an element. A bit of a mask is shown as a byte.
    size: usize,
    /// Innermost first, and at least one.
    axes: Vec<Axis>,
    copy_panel: CopyPanel,
    method: Method,
    buffer: Lines,
    /// Whether the block is in the buffer or in the source, and the byte at which it starts.
    shown: (bool, usize),
}

impl View {
    /// Unless it `is_of_values`, it cannot be read in place.
    pub fn new(
        port: Ref,
        source: usize,
        (size, is_of_values): (usize, bool),
        axes: Vec<Axis>,
        copy_panel: CopyPanel,
    ) -> Self {
        let period = axes.split_last().filter(|(outermost, _)| outermost.stride == 0);
        let period = period.map(|(_, inner)| inner.iter().map(|axis| axis.size).product::<usize>());
        let method = match (axes[0], period) {
            (Axis { size: LONG.., stride: 1 }, _) if is_of_values => Method::Runs,
            (_, Some(period @ ..LONG)) => {
                let aligned = period * copies_to_align(period * size);
                Method::Pattern { period: if aligned <= LONG / 2 { aligned } else { period } }
            }
            _ => Method::Copies,
        };
        Self {
            port,
            source,
            size,
            axes,
            copy_panel,
            method,
            buffer: Lines::default(),
            shown: (true, 0),
        }
    }

    pub fn start(&mut self, k: Kernels, batch: &Batch<'_>) {
        let rows = batch.rows.min(match self.method {
            Method::Pattern { period } => LONG.next_multiple_of(period) + ROWS,
            Method::Runs => ROWS,
            Method::Copies => COPY_BYTES / self.size,
        });
        if self.buffer.bytes().len() < rows * self.size {
            self.buffer = Lines::zeroed(rows * self.size);
        }
        if let Method::Pattern { .. } = self.method {
            self.copy(k, batch, 0..rows);
        }
    }

    /// The most rows that it can show at once from `start`, which are whole tiles.
    #[inline]
    fn reach(&self, start: usize) -> usize {
        let rows = match self.method {
            Method::Pattern { period } => LONG.next_multiple_of(period) + ROWS - start % period,
            Method::Runs => self.axes[0].size - start % self.axes[0].size,
            Method::Copies => COPY_BYTES / self.size,
        };
        (rows / ROWS).max(1) * ROWS
    }

    /// Makes these rows its window.
    #[inline]
    fn show(&mut self, k: Kernels, batch: &Batch<'_>, rows: Range<usize>) {
        let run = self.axes[0].size;
        self.shown = match self.method {
            Method::Pattern { period } => (true, rows.start % period * self.size),
            Method::Runs if rows.start % run + rows.len() <= run => {
                (false, self.offset(rows.start) * self.size)
            }
            _ => {
                self.copy(k, batch, rows);
                (true, 0)
            }
        };
    }

    #[inline]
    pub fn window<'a>(&'a self, batch: &Batch<'a>) -> &'a [u8] {
        let (is_copy, start) = self.shown;
        &(if is_copy { self.buffer.bytes() } else { batch.sources[self.source].bytes })[start..]
    }

    fn offset(&self, mut row: usize) -> usize {
        let steps = self.axes.iter().map(|axis| {
            let index = row % axis.size;
            row /= axis.size;
            index * axis.stride
        });
        steps.sum()
    }

    /// Copies in panels of the two innermost axes, so that a short last axis costs no call of its own.
    fn copy(&mut self, k: Kernels, batch: &Batch<'_>, Range { mut start, end }: Range<usize>) {
        let mut buffer = core::mem::take(&mut self.buffer);
        let mut out = buffer.bytes_mut();
        let (run, runs) = (self.axes[0], *self.axes.get(1).unwrap_or(&Axis { size: 1, stride: 0 }));
        while start < end {
            let (at, left) = (start % run.size, end - start);
            let sizes = match left / run.size {
                whole @ 1.. if at == 0 => {
                    [run.size, whole.min(runs.size - start / run.size % runs.size)]
                }
                _ => [left.min(run.size - at), 1],
            };
            let panel = [Axis { size: sizes[0], ..run }, Axis { size: sizes[1], ..runs }];
            let (part, rest) = out.split_at_mut(sizes[0] * sizes[1] * self.size);
            (self.copy_panel)(k, part, &batch.sources[self.source], self.offset(start), panel);
            (out, start) = (rest, start + sizes[0] * sizes[1]);
        }
        self.buffer = buffer;
    }
}

/// Has the views show as many of `len` rows as they all can, and returns how many that is.
pub fn show(k: Kernels, views: &mut [View], batch: &Batch<'_>, start: usize, len: usize) -> usize {
    let len = views.iter().map(|view| view.reach(start)).fold(len, usize::min);
    views.iter_mut().for_each(|view| view.show(k, batch, start..start + len));
    len
}

pub fn copy_elements<T: Pod>(
    k: Kernels,
    out: &mut [u8],
    source: &Source<'_>,
    offset: usize,
    [run, runs]: [Axis; 2],
) {
    let (out, source): (&mut [T], &[T]) = (cast_slice_mut(out), &source.values()[offset..]);
    let mut broadcast = |shape: [usize; 2]| {
        let source = &source[..shape[0] * shape[1]];
        k.broadcast(out, &[runs.size, run.size], source, &shape).expect("the shapes agree");
    };
    match (runs.stride, run.stride) {
        (0, 1) => broadcast([1, run.size]),
        (1, 0) => broadcast([runs.size, 1]),
        (_, stride) => {
            for (nth, out) in out.chunks_exact_mut(run.size).enumerate() {
                let source = &source[nth * runs.stride..][..=(run.size - 1) * stride];
                match stride {
                    0 => out.fill(source[0]),
                    1 => out.copy_from_slice(source),
                    _ => out
                        .iter_mut()
                        .zip(source.chunks(stride))
                        .for_each(|(out, step)| *out = step[0]),
                }
            }
        }
    }
}

pub fn copy_bits(
    _: Kernels,
    out: &mut [u8],
    source: &Source<'_>,
    offset: usize,
    [run, runs]: [Axis; 2],
) {
    let Some(mask) = source.mask else { return out.fill(1) };
    for (nth, out) in out.chunks_exact_mut(run.size).enumerate() {
        for (at, byte) in out.iter_mut().enumerate() {
            *byte = mask.get(offset + nth * runs.stride + at * run.stride).into();
        }
    }
}
