//! [`Place`]: where an operand is.

use core::ptr::{self, NonNull};

use super::memory::Growing;
use crate::reference::tile::ROWS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A column that each run is given.
    Port,
    /// The same tile for all the rows, which no step writes.
    Constant,
    /// Holds a value for later steps of the same tile.
    Slot,
    /// Holds every tile of a run, for the caller to read.
    Buffer,
    /// What steps add to.
    Totals,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub(super) role: Role,
    /// In a tile, or in the totals.
    pub(super) bytes: usize,
    pub(super) is_read: bool,
    pub(super) is_written: bool,

    /// In the arena. A port has room there for a copy of its last, partial tile.
    pub(super) offset: usize,
    /// Its first tile, and the bytes from there to the next.
    pub(super) base: *mut u8,
    pub(super) stride: usize,

    /// Where a port's last, partial tile is, while `base` is its copy.
    pub(super) original: *mut u8,
    /// Which run a port was last given to.
    pub(super) run: u64,
    /// The bit of its first byte at which a bitmap starts.
    pub(super) shift: u8,
    /// Whether its steps take their unusual stages.
    pub(super) is_unusual: bool,
    /// The `Vec` whose spare room it is.
    pub(super) owner: Option<NonNull<dyn Growing>>,
}

// SAFETY: the pointers are followed only by a `Run`, which sets them and holds their borrows.
unsafe impl Send for Place {}
// SAFETY: likewise.
unsafe impl Sync for Place {}

impl Place {
    #[inline]
    pub fn new(role: Role, bytes: usize) -> Self {
        Self {
            role,
            bytes,
            is_read: false,
            is_written: false,
            offset: 0,
            base: ptr::null_mut(),
            stride: 0,
            original: ptr::null_mut(),
            run: 0,
            shift: 0,
            is_unusual: false,
            owner: None,
        }
    }

    #[inline]
    pub fn role(&self) -> Role {
        self.role
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The bytes of `count` tiles from `first`. Those of a constant are its one tile.
    #[inline(always)]
    pub(super) fn tiles(&self, first: usize, count: usize) -> *mut [u8] {
        let apart = if self.role == Role::Slot { self.bytes } else { self.stride };
        let start = self.base.wrapping_add(first * self.stride);
        ptr::slice_from_raw_parts_mut(start, self.bytes + (count - 1) * apart)
    }

    /// How many bytes hold its first `rows`.
    #[inline(always)]
    pub(super) fn extent(&self, rows: usize) -> usize {
        match self.bytes / ROWS {
            0 => rows / 8 + (rows % 8 + usize::from(self.shift)).div_ceil(8),
            size => rows.saturating_mul(size),
        }
    }
}

/// A place's position in its program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaceId(pub u32);

impl PlaceId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
