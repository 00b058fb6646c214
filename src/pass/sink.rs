//! Outputs that are finished a block at a time, from what the stages leave in the first cache.

use alloc::boxed::Box;

use bytemuck::Pod;

use super::contract::Batch;
use super::graph::{Action, Node, Origin, Ref, When};
use super::part::Part;
use super::planner::Homes;
use super::target::Target;
use super::view::View;
use crate::arch::pass::Machine;
use crate::operand::Column;
use crate::{Error, Kernels, Mask};

/// A run starts its sinks, and gives them its blocks. Then it commits them all if each passes its check,
/// or else undoes them all.
pub trait Sink: Duplicate + Send + Sync + 'static {
    /// For a plan's `Debug`.
    fn name(&self) -> &'static str;

    /// Whether `check` can return an error.
    fn can_fail(&self) -> bool {
        false
    }

    fn start(&mut self, _batch: &Batch<'_>, _may_undo: bool, _target: &mut Target<'_>) {}

    /// The blocks come in order, and none has a row that failed.
    fn take(&mut self, block: &Block<'_>, target: &mut Target<'_>);

    fn check(&self, _target: &Target<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn commit(&mut self, _target: &mut Target<'_>) {}

    /// The runner shortens a `Vec` itself.
    fn undo(&mut self, _target: &mut Target<'_>) {}
}

pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Sink>;
}

impl<S: Sink + Clone> Duplicate for S {
    fn duplicate(&self) -> Box<dyn Sink> {
        Box::new(self.clone())
    }
}

pub struct Attached {
    pub target: usize,
    pub when: When,
    pub sink: Box<dyn Sink>,
}

impl Clone for Attached {
    fn clone(&self) -> Self {
        Self { sink: self.sink.duplicate(), ..*self }
    }
}

/// The port or buffer that has a block's values, and the buffer that says which of them are live.
#[derive(Clone, Copy)]
pub struct Staged {
    pub values: Ref,
    pub mask: Option<Ref>,
}

/// Some rows that the stages have just run.
pub struct Block<'a> {
    pub kernels: Kernels,
    pub part: Part<'a>,
    /// Whether the totals are cleared after this block.
    pub ends_totals: bool,
    pub nodes: &'a [Node],
    pub views: &'a [View],
    pub machine: &'a Machine,
    pub homes: &'a Homes,
}

impl<'a> Block<'a> {
    #[inline]
    pub fn column<T: Pod>(&self, Staged { values, mask }: Staged) -> Column<'a, T> {
        let bytes = &self.window(values)[..self.part.len * size_of::<T>()];
        Column { values: bytemuck::cast_slice(bytes), mask: self.mask(mask) }
    }

    #[inline]
    pub fn mask(&self, buffer: Option<Ref>) -> Option<Mask<'a>> {
        buffer.map(|buffer| Mask::new(self.window(buffer), 0, self.part.len))
    }

    /// What a node has added up, if it is time to collect that.
    #[inline]
    pub fn totals(&self, node: Ref) -> Option<&'a [u8]> {
        self.ends_totals.then(|| self.window(node))
    }

    fn window(&self, node: Ref) -> &'a [u8] {
        let Node { action, imm: [number, _], .. } = self.nodes[node.node()];
        match action {
            Action::Port(_, Origin::View) => self.views[number as usize].window(self.part.batch),
            Action::Port(..) => self.part.values(number as usize),
            _ => self.machine.bytes(self.homes.place(node)),
        }
    }
}

/// The sinks of a sweep.
#[inline(always)]
pub fn each(sinks: &mut [Attached], when: When) -> impl Iterator<Item = &mut Attached> {
    sinks.iter_mut().filter(move |attached| attached.when.meets(when))
}
