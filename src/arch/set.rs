//! [`Set`]: the proof of what this CPU runs.

use super::levels::{LEVELS, Level};
use super::tuning::Tuning;
use crate::FloatOrder;

/// A level, whether it has the SHA instructions, an order for floats, and the name of a [`Tuning`].
///
/// Only detection makes one above [`PORTABLE`](Self::PORTABLE), so the wrappers can trust it. One
/// byte stays in a register, where a struct of fields would be packed and unpacked on every call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set(u8);

/// Zero names this CPU's tuning, and the rest are the checker's.
const TUNING: u8 = 0b11;
const ORDER_SHIFT: u32 = 2;
const ORDER: u8 = 0b11 << ORDER_SHIFT;
const SHA: u8 = 1 << 4;
/// On top, so that one comparison tells whether a set runs a level.
const LEVEL_SHIFT: u32 = 5;

impl Set {
    pub const PORTABLE: Self = Self(0);

    /// # Safety
    ///
    /// If the CPU lacks the level or the SHA instructions, the set must not reach a wrapper.
    pub(super) const unsafe fn new(level: usize, has_sha: bool) -> Self {
        Self((level as u8) << LEVEL_SHIFT | if has_sha { SHA } else { 0 })
    }

    #[inline]
    pub(super) fn to_bits(self) -> u8 {
        self.0
    }

    /// # Safety
    ///
    /// The bits must come from a set that this CPU runs.
    #[inline]
    pub(super) unsafe fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Its row of `LEVELS`.
    #[inline(always)]
    pub(super) fn level(self) -> usize {
        usize::from(self.0 >> LEVEL_SHIFT)
    }

    #[inline(always)]
    pub(super) fn runs_level(self, level: usize) -> bool {
        cfg!(asm_kernels) && self.0 >= (level as u8) << LEVEL_SHIFT
    }

    #[inline(always)]
    #[allow(dead_code, reason = "not every architecture has levels")]
    pub(super) fn runs(self, level: Level) -> bool {
        self.runs_level(level as usize)
    }

    #[inline(always)]
    pub fn has_sha(self) -> bool {
        self.0 & SHA != 0
    }

    /// The width of a vector, or 0 if the set has no array routines.
    #[inline(always)]
    pub fn vector_bytes(self) -> usize {
        // Unlike an index, this folds to a comparison for each width.
        let levels = LEVELS.iter().enumerate();
        levels.fold(0, |bytes, (i, row)| if self.runs_level(i) { row.vector_bytes } else { bytes })
    }

    /// Each level up to this one, without the SHA instructions and, if this has them, with.
    pub fn and_below(self) -> impl Iterator<Item = Self> + Clone {
        let all = (0..=self.0 / SHA).map(|bits| Self(bits * SHA));
        all.filter(move |set| self.has_sha() || !set.has_sha())
    }

    pub fn name(self) -> &'static str {
        LEVELS[self.level()].names[usize::from(self.has_sha())]
    }

    #[inline(always)]
    pub const fn with_order(self, order: FloatOrder) -> Self {
        Self(self.0 & !ORDER | (order as u8) << ORDER_SHIFT)
    }

    #[inline(always)]
    pub fn order(self) -> FloatOrder {
        match (self.0 & ORDER) >> ORDER_SHIFT {
            0 => FloatOrder::SkipNan,
            1 => FloatOrder::PropagateNan,
            2 => FloatOrder::Total,
            _ => FloatOrder::Sql,
        }
    }

    #[inline(always)]
    pub fn tuning(self) -> &'static Tuning {
        Tuning::named(self.0 & TUNING)
    }

    /// Whether the checker made this set, and wants to see each routine that it calls.
    #[inline(always)]
    pub fn is_watched(self) -> bool {
        self.0 & TUNING != 0
    }

    /// The same set, watched, with one of up to three tunings.
    #[cfg(feature = "cli")]
    pub fn watched(self, tunings: &'static [Tuning], which: usize) -> Self {
        let name = which as u8 + 1;
        tunings[which].take_name(name);
        Self(self.0 & !TUNING | name)
    }
}
