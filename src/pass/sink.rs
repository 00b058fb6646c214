//! Outputs that are finished a block at a time, from what the stages leave in the first cache.

use core::any::Any;

use bytemuck::Pod;

use super::graph::Ref;
use super::planner::Layout;
use crate::arch::pass::{Machine, Port};
use crate::operand::Column;
use crate::{Error, Kernels, Mask};

pub trait Sink {
    /// For a pass's `Debug`.
    fn name(&self) -> &'static str;

    /// Comes once the pass is sure to run.
    fn start(&mut self, _out: &mut Out<'_>) {}

    /// The blocks come in order, and none has a row that failed.
    fn take(&mut self, block: &Block<'_, '_>, out: &mut Out<'_>);

    fn finish(&mut self, _out: &mut Out<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Comes if the pass fails after it started.
    fn undo(&mut self, _out: &mut Out<'_>) {}
}

/// What a sink writes to. The sink knows its type.
pub enum Out<'data> {
    Elements(&'data mut [u8]),
    Other(&'data mut dyn Any),
}

impl<'data> Out<'data> {
    #[inline]
    pub fn of<T: Pod>(elements: &'data mut [T]) -> Self {
        Self::Elements(bytemuck::cast_slice_mut(elements))
    }

    #[inline]
    pub fn elements<T: Pod>(&mut self) -> &mut [T] {
        let Self::Elements(bytes) = self else { unreachable!("a sink knows its output") };
        bytemuck::cast_slice_mut(bytes)
    }

    #[inline]
    pub fn other<T: Any>(&mut self) -> &mut T {
        let Self::Other(any) = self else { unreachable!("a sink knows its output") };
        any.downcast_mut().expect("a sink knows its output")
    }
}

/// The ports that have a block's values, and which of them are live.
#[derive(Clone, Copy)]
pub struct Staged {
    pub values: Ref,
    pub mask: Option<Ref>,
}

/// Some rows that the stages have just run.
pub struct Block<'a, 'data> {
    pub kernels: Kernels,
    pub start: usize,
    pub len: usize,
    /// Whether the totals are cleared after this block.
    pub ends_totals: bool,
    pub machine: &'a Machine,
    pub layout: &'a Layout,
    pub ports: &'a [Port<'data>],
}

impl<'a> Block<'a, '_> {
    #[inline]
    pub fn column<T: Pod>(&self, Staged { values, mask }: Staged) -> Column<'a, T> {
        let window = |port| self.ports[self.layout.place(port).index()].window();
        Column {
            values: bytemuck::cast_slice(&window(values)[..self.len * size_of::<T>()]),
            mask: mask.map(|port| Mask::new(window(port), 0, self.len)),
        }
    }

    /// What a node has added up, if it is time to collect that.
    #[inline]
    pub fn totals(&self, node: Ref) -> Option<&'a [u8]> {
        self.ends_totals.then(|| self.machine.slot(self.layout.place(node)))
    }
}
