//! The first seven bytes of an instruction, as a little-endian word laid out for EVEX.
//!
//! ```text
//! byte  0    1             2           3               4       5           6
//! EVEX  62   R X B R'0 mmm W vvvv 1 pp z L'L b V' aaa  opcode  mod reg rm  ss index base
//! VEX   C4   R X B 0 0 mmm W vvvv L pp (dropped)       opcode  mod reg rm  ss index base
//! ```
//!
//! The two prefixes keep their register bits in the same places. A form's template has those bits
//! set, as they are stored inverted, and each operand flips its own with an exclusive or.

pub(super) const R: u64 = 0x80 << 8;
pub(super) const X: u64 = 0x40 << 8;
pub(super) const B: u64 = 0x20 << 8;
pub(super) const R_HIGH: u64 = 0x10 << 8;
pub(super) const MAP_SHIFT: u32 = 8;
pub(super) const MAP: u64 = 7 << MAP_SHIFT;

pub(super) const W_SHIFT: u32 = 23;
pub(super) const W: u64 = 1 << W_SHIFT;
pub(super) const VVVV_SHIFT: u32 = 19;
pub(super) const VEX_LENGTH_SHIFT: u32 = 18;
pub(super) const PP_SHIFT: u32 = 16;

pub(super) const ZEROING: u64 = 0x80 << 24;
pub(super) const LENGTH_SHIFT: u32 = 29;
pub(super) const LENGTH: u64 = 3 << LENGTH_SHIFT;
/// `EVEX.b`: a broadcast with memory, and rounding or SAE without.
pub(super) const CONTEXT: u64 = 0x10 << 24;
pub(super) const V_HIGH: u64 = 0x08 << 24;
pub(super) const MASK_SHIFT: u32 = 24;
pub(super) const MASK: u64 = 7 << MASK_SHIFT;

pub(super) const OPCODE_SHIFT: u32 = 32;
pub(super) const MOD_SHIFT: u32 = 46;
pub(super) const REG_SHIFT: u32 = 43;
pub(super) const RM_SHIFT: u32 = 40;
pub(super) const SCALE_SHIFT: u32 = 54;
pub(super) const INDEX_SHIFT: u32 = 51;
pub(super) const BASE_SHIFT: u32 = 48;

pub(super) const VEX_TEMPLATE: u64 = 0xc4 | R | X | B | 15 << VVVV_SHIFT;
pub(super) const EVEX_TEMPLATE: u64 =
    0x62 | R | X | B | R_HIGH | 15 << VVVV_SHIFT | 1 << VEX_LENGTH_SHIFT | V_HIGH;

/// A register's low three bits at `shift`, with the prefix bits that hold its fourth and fifth.
#[inline]
pub(super) const fn register(number: u8, shift: u32, fourth: u64, fifth: u64) -> u64 {
    let number = number as u64;
    (number & 7) << shift | ((number >> 3 & 1) * fourth) | ((number >> 4 & 1) * fifth)
}
