//! A case: one kernel on one type.

use std::{boxed::Box, string::String};

use super::trial::{Arena, Call, Placement, Shape, Trial};
use crate::Kernels;

/// Which part of a set a case exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Only the level matters. A length counts elements.
    Array,
    /// SHA-NI matters too. A length counts bytes.
    Sha1,
}

/// One kernel on one type. Its body draws data from a [`Trial`], and ends in [`Trial::run`].
pub struct Case {
    pub name: String,
    pub family: Family,
    body: Box<dyn Fn(&Trial<'_>)>,
}

impl Case {
    pub fn new(name: String, family: Family, body: impl Fn(&Trial<'_>) + 'static) -> Self {
        Self { name, family, body: Box::new(body) }
    }

    /// Gives `timer` the kernel, bound to typical data of the family's usual length.
    pub fn time(&self, mut timer: impl FnMut(&mut dyn FnMut(Kernels))) {
        let len = self.family.timed_len();
        let shape =
            Shape { seed: 0, round: 0, len, placement: Placement::Staggered, mask_offset: 0 };
        self.run(shape, &mut Arena::default(), &mut |call| timer(&mut |set| call.invoke(set)));
    }

    pub(super) fn run(
        &self,
        shape: Shape,
        arena: &mut Arena,
        runner: &mut dyn FnMut(&mut dyn Call),
    ) {
        // Each case and shape gets data of its own, whichever others run.
        let mix = |seed: u64, part: usize| (seed ^ part as u64).wrapping_mul(0x100_0000_01b3);
        let offset = if let Placement::Offset(offset) = shape.placement { offset + 1 } else { 0 };
        let parts = self.name.bytes().map(usize::from).chain([
            shape.round,
            shape.len,
            offset,
            shape.mask_offset,
        ]);
        let shape = Shape { seed: parts.fold(shape.seed, mix), ..shape };
        (self.body)(&Trial::new(shape, arena, runner));
    }
}

impl Family {
    pub fn timed_len(self) -> usize {
        match self {
            Self::Array => 8192,
            Self::Sha1 => 16384,
        }
    }

    /// The available sets that differ for this family, the reference first.
    pub fn distinct_sets(self) -> impl Iterator<Item = Kernels> {
        Kernels::available().filter(move |k| self == Self::Sha1 || !k.set.has_sha())
    }
}
