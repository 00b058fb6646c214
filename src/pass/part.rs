//! [`Part`]: the rows of a batch that one block has, which may come from a list.

use alloc::vec;
use alloc::vec::Vec;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::contract::{Batch, Contract};
use super::graph::Ref;
use crate::arch::pass::Lines;
use crate::mask::ones;
use crate::{Kernels, Mask};

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub batch: &'a Batch<'a>,
    /// In the batch, or in the list.
    pub start: usize,
    pub len: usize,
    pub listed: Option<&'a Listed>,
}

impl<'a> Part<'a> {
    /// A source's elements, from the first of these rows.
    #[inline(always)]
    pub fn values(&self, source: usize) -> &'a [u8] {
        let whole = &self.batch.sources[source];
        let bytes = self.listed.map_or(whole.bytes, |listed| listed.columns[source][0].bytes());
        &bytes[self.start * whole.kind.size()..]
    }

    #[inline(always)]
    pub fn mask(&self, source: usize) -> Option<Mask<'a>> {
        let whole = self.batch.sources[source].mask?;
        Some(match self.listed {
            Some(listed) => Mask::new(listed.columns[source][1].bytes(), self.start, self.len),
            None => whole.clipped(self.start, self.len),
        })
    }

    /// The batch's rows from the first of these, if they come from a list.
    #[inline]
    pub fn list(&self) -> Option<&'a [u32]> {
        self.listed.map(|listed| &listed.rows()[self.start..])
    }
}

/// Some rows of a batch, and copies of what its sources have there.
#[derive(Clone)]
pub struct Listed {
    rows: Vec<u32>,
    len: usize,
    /// For each source, the values and the mask.
    columns: Vec<[Lines; 2]>,
}

impl Listed {
    pub fn new(contract: &Contract, most: usize) -> Self {
        Self {
            rows: vec![0; most],
            len: 0,
            columns: vec![Default::default(); contract.inlets.len()],
        }
    }

    #[inline]
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.len]
    }

    /// Lists the rows of a mask, which starts at the batch's row `start`.
    pub fn list(&mut self, k: Kernels, start: usize, kept: Mask<'_>) {
        self.len = k.positions(&mut self.rows, kept);
        self.rows[..self.len].iter_mut().for_each(|row| *row += start as u32);
    }

    /// Keeps the rows whose bits are set.
    pub fn retain(&mut self, kept: Mask<'_>) {
        self.len = 0;
        for (first, word) in (0..).step_by(64).zip(kept.words()) {
            for bit in ones(word) {
                self.rows[self.len] = self.rows[first + bit];
                self.len += 1;
            }
        }
    }

    /// Makes room for the sources that a sweep reads.
    pub fn reserve(&mut self, contract: &Contract, is_read: impl Fn(Ref) -> bool) {
        for (inlet, copies) in contract.inlets.iter().zip(&mut self.columns) {
            let Some(inlet) = inlet else { continue };
            let sizes = [self.rows.len() * inlet.kind.size(), self.rows.len().div_ceil(8)];
            for ((port, copy), bytes) in inlet.ports.into_iter().zip(copies).zip(sizes) {
                if is_read(port) && copy.bytes().is_empty() {
                    *copy = Lines::zeroed(bytes);
                }
            }
        }
    }

    /// Copies the listed rows of those sources.
    pub fn gather(
        &mut self,
        contract: &Contract,
        is_read: impl Fn(Ref) -> bool,
        batch: &Batch<'_>,
    ) {
        let rows = &self.rows[..self.len];
        for ((inlet, source), [values, bits]) in
            contract.inlets.iter().zip(batch.sources).zip(&mut self.columns)
        {
            let is_read = inlet.map_or([false; 2], |inlet| inlet.ports.map(&is_read));
            if is_read[0] {
                let gather =
                    [gather::<u8>, gather::<u16>, gather::<u32>, gather::<u64>, gather::<u128>];
                gather[source.kind.size().ilog2() as usize](values.bytes_mut(), source.bytes, rows);
            }
            if let Some(mask) = source.mask.filter(|_| is_read[1]) {
                for (byte, rows) in bits.bytes_mut().iter_mut().zip(rows.chunks(8)) {
                    *byte = rows
                        .iter()
                        .rev()
                        .fold(0, |later, &row| later << 1 | u8::from(mask.get(row as usize)));
                }
            }
        }
    }
}

/// The loads are independent and the loop is short, so the CPU has dozens under way at once.
fn gather<T: Pod>(out: &mut [u8], values: &[u8], rows: &[u32]) {
    let values: &[T] = cast_slice(values);
    cast_slice_mut::<u8, T>(out)
        .iter_mut()
        .zip(rows)
        .for_each(|(out, &row)| *out = values[row as usize]);
}
