//! What a plan asks of each batch, which is checked before anything is written.

use alloc::vec::Vec;

use super::graph::{FALSE, MOST_NODES, Ref, TRUE};
use super::target::{Holder, Target};
use crate::error::{Cause, Misfit, Side};
use crate::number::kind::Kind;
use crate::source::Sort;
use crate::{Error, Source};

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// The size of the first axis.
    pub len: usize,
    pub rows: usize,
    pub sources: &'a [Source<'a>],
}

/// How many elements a source or a target must have.
#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Any,
    Rows,
    Fixed(usize),
    /// For each step along the first axis.
    Each(usize),
    /// At least as many as these strides reach: that of the first axis, and the furthest of the others.
    Reach(usize, usize),
}

impl Length {
    #[inline(always)]
    fn check(self, len: usize, batch: &Batch<'_>) -> Result<(), Misfit> {
        let wanted = match self {
            Self::Rows => batch.rows,
            Self::Fixed(len) => len,
            Self::Each(len) => len.saturating_mul(batch.len),
            Self::Reach(stride, inner) if batch.rows > 0 => {
                let last = stride.saturating_mul(batch.len - 1).saturating_add(inner);
                let short = Misfit::Short { len, wanted: last.saturating_add(1) };
                return if last < len { Ok(()) } else { Err(short) };
            }
            Self::Any | Self::Reach(..) => len,
        };
        if len == wanted { Ok(()) } else { Err(Misfit::Length { len, wanted }) }
    }
}

/// A source, as it is declared.
#[derive(Clone, Copy, PartialEq)]
pub struct Inlet {
    pub sort: Sort,
    pub kind: Kind,
    pub takes_mask: bool,
    pub length: Length,
    /// The ports of its values and of its mask, where steps read those row by row.
    pub ports: [Ref; 2],
}

impl Inlet {
    #[inline]
    pub fn new(sort: Sort, kind: Kind, takes_mask: bool, length: Length) -> Self {
        Self { sort, kind, takes_mask, length, ports: [FALSE; 2] }
    }

    #[inline(always)]
    fn check(&self, source: &Source<'_>, batch: &Batch<'_>) -> Result<(), Misfit> {
        if (source.sort, source.kind) != (self.sort, self.kind) {
            return Err(Misfit::Type(
                [source.sort.name(), self.sort.name()],
                [source.kind, self.kind],
            ));
        }
        if source.mask.is_some() && !self.takes_mask {
            return Err(Misfit::HasNulls);
        }
        self.length.check(source.len, batch)
    }
}

/// What goes to a target.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Rows,
    Update,
    Kept,
    Positions,
    Bits,
    Total,
    Cells,
}

/// What becomes of a target's validity.
#[derive(Clone, Copy, PartialEq)]
pub enum Nulls {
    /// There are none, so the runner sets any validity.
    None,
    /// A sink keeps the validity, if there is any.
    Noted,
    /// A sink keeps it, and without it a null would pass for a value.
    Possible,
}

/// A target, as it is declared.
#[derive(Clone, Copy, PartialEq)]
pub struct Outlet {
    pub purpose: Purpose,
    pub kind: Kind,
    pub nulls: Nulls,
    pub length: Length,
    /// Where steps store to it, if they do.
    pub port: Ref,
    /// The late node that holds keys to its length, if it has any.
    pub bound: Ref,
    /// Whether its length decides the method for groups.
    pub picks_method: bool,
    /// The rows that can change it.
    pub wanted: Ref,
}

impl Outlet {
    #[inline]
    pub fn new(purpose: Purpose, kind: Kind, nulls: Nulls, length: Length) -> Self {
        Self {
            purpose,
            kind,
            nulls,
            length,
            port: FALSE,
            bound: FALSE,
            picks_method: false,
            wanted: TRUE,
        }
    }

    #[inline(always)]
    fn check(&self, target: &mut Target<'_>, batch: &Batch<'_>) -> Result<(), Misfit> {
        let (holder, len) = (target.holder(), target.begin(batch.rows));
        let (suits, wanted) = match self.purpose {
            Purpose::Rows => (matches!(holder, Holder::Slice | Holder::Vec), "a slice or a Vec"),
            Purpose::Update | Purpose::Cells => (holder == Holder::Slice, Holder::Slice.name()),
            Purpose::Kept | Purpose::Positions => (holder == Holder::Vec, Holder::Vec.name()),
            Purpose::Bits => (holder == Holder::Bits, Holder::Bits.name()),
            Purpose::Total => {
                (matches!(holder, Holder::Total | Holder::Slice), Holder::Total.name())
            }
        };
        let has_long_positions = self.purpose == Purpose::Positions && target.kind() == Kind::U64;
        if !suits || target.kind() != self.kind && !has_long_positions {
            return Err(Misfit::Type([holder.name(), wanted], [target.kind(), self.kind]));
        }
        match holder {
            Holder::Slice => self.length.check(len, batch)?,
            Holder::Bits if len < batch.rows => {
                return Err(Misfit::Short { len, wanted: batch.rows });
            }
            _ => {}
        }
        if self.purpose == Purpose::Positions && !has_long_positions && batch.rows as u64 > 1 << 32
        {
            return Err(Misfit::Positions { rows: batch.rows });
        }
        match target.validity_bytes() {
            None if self.nulls == Nulls::Possible => Err(Misfit::LacksValidity),
            None => Ok(()),
            Some(_) if self.purpose == Purpose::Update => Err(Misfit::HasValidity),
            Some(bytes) => {
                let wanted = len.div_ceil(8);
                let fits = if holder == Holder::Vec { bytes == wanted } else { bytes >= wanted };
                if fits { Ok(()) } else { Err(Misfit::ValidityBytes { len: bytes, wanted }) }
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Contract {
    pub inlets: Vec<Option<Inlet>>,
    pub outlets: Vec<Option<Outlet>>,
}

impl Contract {
    pub fn declare_source(&mut self, number: usize, inlet: Inlet) -> Result<(), Error> {
        let declared = entry(&mut self.inlets, Side::Source, number)?.get_or_insert(inlet);
        if *declared == inlet {
            Ok(())
        } else {
            Err(misfit(Side::Source, number, Misfit::DeclaredTwice))
        }
    }

    pub fn declare_target(&mut self, number: usize, outlet: Outlet) -> Result<(), Error> {
        match entry(&mut self.outlets, Side::Target, number)?.replace(outlet) {
            None => Ok(()),
            Some(_) => Err(misfit(Side::Target, number, Misfit::DeclaredTwice)),
        }
    }

    #[inline(always)]
    pub fn check(&self, batch: &Batch<'_>, targets: &mut [Target<'_>]) -> Result<(), Error> {
        check_count(Side::Source, batch.sources.len(), self.inlets.len())?;
        check_count(Side::Target, targets.len(), self.outlets.len())?;
        for (number, (inlet, source)) in self.inlets.iter().zip(batch.sources).enumerate() {
            if let Some(Err(how)) = inlet.as_ref().map(|inlet| inlet.check(source, batch)) {
                return Err(misfit(Side::Source, number, how));
            }
        }
        for (number, (outlet, target)) in self.outlets.iter().zip(targets).enumerate() {
            if let Some(Err(how)) = outlet.as_ref().map(|outlet| outlet.check(target, batch)) {
                return Err(misfit(Side::Target, number, how));
            }
        }
        Ok(())
    }

    /// Each declared target, beside its declaration.
    #[inline(always)]
    pub fn declared<T>(
        &self,
        targets: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (&Outlet, T)> {
        self.outlets
            .iter()
            .zip(targets)
            .filter_map(|(outlet, target)| Some((outlet.as_ref()?, target)))
    }
}

#[inline]
fn entry<T>(all: &mut Vec<Option<T>>, side: Side, number: usize) -> Result<&mut Option<T>, Error> {
    if number >= MOST_NODES {
        return Err(misfit(side, number, Misfit::NumberTooHigh { limit: MOST_NODES - 1 }));
    }
    if number >= all.len() {
        // One allocation serves most plans.
        all.reserve(8);
        all.resize_with(number + 1, || None);
    }
    Ok(&mut all[number])
}

#[inline(always)]
fn check_count(side: Side, given: usize, wanted: usize) -> Result<(), Error> {
    if given == wanted { Ok(()) } else { Err(Error(Cause::Count { side, given, wanted })) }
}

#[cold]
fn misfit(side: Side, number: usize, misfit: Misfit) -> Error {
    Error(Cause::Misfit { side, number, misfit })
}
