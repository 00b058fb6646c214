//! A program as its stages read it: asm/x86_64/pass/stage.inc.

use core::ops::Range;

use super::op::Op;
use crate::arch::routine::Entry;

#[repr(C)]
pub struct Step {
    pub stage: Option<Entry>,
    pub imm: [u64; 2],
    /// All ones, if its truth is negated before it is kept.
    pub flip: u64,
    /// Zero if it reads the last truth made, which is in a register. `truth` is then [`EXISTING`].
    pub stale: u64,
    pub operands: [PlaceId; 2],
    /// The word that it reads, or that it joins its own to.
    pub truth: u32,
    /// The even word that it writes. The next gets the complement.
    pub result: u32,
    pub op: &'static Op,
}

/// Where an operand is.
#[repr(C)]
pub struct Place {
    pub base: *mut u8,
    /// Zero, unless it advances with the rows.
    pub row_mask: usize,
    /// How many bytes the operations touch for one tile.
    pub bytes: usize,
    /// Of a slot, where in the arena it is now.
    pub offset: u32,
    pub role: Role,
    pub is_read: bool,
    pub is_written: bool,
    /// Of a window, whether a byte follows its rows.
    pub has_spare_byte: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A port's window.
    Port,
    Slot,
    /// A slot that steps add to.
    Totals,
}

impl Place {
    #[inline]
    pub fn in_arena(&self) -> Range<usize> {
        assert!(self.role != Role::Port);
        self.offset as usize..self.offset as usize + self.bytes
    }

    /// How far a window moves for each tile. A shifted bitmap's tiles share a byte.
    #[inline]
    pub fn stride(&self) -> usize {
        self.bytes & !1
    }
}

/// A place's offset in the table of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct PlaceId(u32);

impl PlaceId {
    /// The ports are the first places.
    #[inline]
    pub fn nth(index: usize) -> Self {
        Self(u32::try_from(index * size_of::<Place>()).expect("a graph is limited"))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize / size_of::<Place>()
    }
}

/// The arena starts with room to park a tile, and the truths follow.
pub const PARKING_BYTES: usize = 1024;

/// The word that has the rows which exist.
pub const EXISTING: usize = 1;
