//! Operands that are not laid out as the pass is. Only a block of one is ever copied, or a short
//! pattern that it repeats.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::graph::Ref;
use crate::arch::pass::{Lines, Machine, Memory, PlaceId, Port};
use crate::array::copies_to_align;
use crate::reference::tile::ROWS;
use crate::{Kernels, Mask};

/// A longer pattern is better read where it lies.
const LONGEST_PERIOD: usize = 4095;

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

/// A number of rows after which a walk repeats, if it soon does: at least a tile, and if that takes
/// few enough, whole cache lines of elements of this size.
pub fn period(axes: &[Axis], size: usize) -> Option<usize> {
    let [inner @ .., Axis { stride: 0, .. }] = axes else { return None };
    let period = inner.iter().map(|axis| axis.size).product::<usize>();
    let aligned = (period <= LONGEST_PERIOD).then(|| period * copies_to_align(period * size))?;
    Some(ROWS.next_multiple_of(if aligned <= LONGEST_PERIOD / 4 { aligned } else { period }))
}

#[derive(Clone, Copy)]
pub enum Source<'data> {
    Elements(&'data [u8]),
    /// Each is shown as a byte.
    Bits(Mask<'data>),
}

/// Copies a panel, whose first element is at an offset, into a buffer that it fills.
pub type CopyPanel = fn(Kernels, &mut [u8], Source<'_>, usize, [Axis; 2]);

pub struct View<'data> {
    /// A port, or a cycle if it has a period.
    pub node: Ref,
    source: Source<'data>,
    size: usize,
    /// Innermost first, and at least one.
    axes: Vec<Axis>,
    copy_panel: CopyPanel,
    pub period: Option<usize>,
    /// Holds the buffer while the port shows the source itself.
    idle: Lines,
}

impl<'data> View<'data> {
    pub fn new(
        node: Ref,
        period: Option<usize>,
        source: Source<'data>,
        size: usize,
        axes: Vec<Axis>,
        copy_panel: CopyPanel,
    ) -> Self {
        Self { node, source, size, axes, copy_panel, period, idle: Lines::default() }
    }

    /// Writes out the pattern of a cycle, from the tile before the first, since it starts with a turn.
    pub fn fill(&self, k: Kernels, machine: &mut Machine, slot: PlaceId, period: usize) {
        let rows = period - ROWS..2 * period;
        self.copy(k, machine.slot_mut(slot, rows.len() * self.size), rows);
    }

    /// Makes the port's window these rows.
    pub fn show(&mut self, k: Kernels, port: &mut Port<'data>, rows: Range<usize>) {
        if let Memory::Own(lines) = &mut port.memory {
            self.idle = mem::take(lines);
        }
        let run = self.axes[0];
        (port.memory, port.offset) = match self.source {
            Source::Elements(bytes)
                if run.stride == 1 && rows.start % run.size + rows.len() <= run.size =>
            {
                (Memory::Read(bytes), self.offset(rows.start) * self.size)
            }
            _ => {
                let (mut lines, bytes) = (mem::take(&mut self.idle), rows.len() * self.size);
                if lines.bytes().len() < bytes {
                    lines = Lines::zeroed(bytes);
                }
                self.copy(k, &mut lines.bytes_mut()[..bytes], rows);
                (Memory::Own(lines), 0)
            }
        };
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
    fn copy(&self, k: Kernels, mut out: &mut [u8], Range { mut start, end }: Range<usize>) {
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
            (self.copy_panel)(k, part, self.source, self.offset(start), panel);
            (out, start) = (rest, start + sizes[0] * sizes[1]);
        }
    }
}

pub fn copy_elements<T: Pod>(
    k: Kernels,
    out: &mut [u8],
    source: Source<'_>,
    offset: usize,
    [run, runs]: [Axis; 2],
) {
    let Source::Elements(source) = source else { unreachable!("this is for elements") };
    let (out, source): (&mut [T], &[T]) = (cast_slice_mut(out), &cast_slice(source)[offset..]);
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
    source: Source<'_>,
    offset: usize,
    [run, runs]: [Axis; 2],
) {
    let Source::Bits(mask) = source else { unreachable!("this is for bits") };
    for (nth, out) in out.chunks_exact_mut(run.size).enumerate() {
        for (at, byte) in out.iter_mut().enumerate() {
            *byte = mask.get(offset + nth * runs.stride + at * run.stride).into();
        }
    }
}
