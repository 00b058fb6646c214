//! The prefix's payload and the ModRM byte, as one little-endian word: all that a register can set.
//!
//! ```text
//! byte  0           1               2            3
//! EVEX  mod reg rm  R X B R' 0 mmm  W vvvv 1 pp  z L'L b V' aaa
//! VEX   mod reg rm  R X B 0  0 mmm  W vvvv L pp
//! ```
//!
//! ModRM borrows the place of the prefix's first byte, which is constant. The two prefixes keep
//! their register bits in the same places. A form's template has those bits set, as they are stored
//! inverted, and each operand flips its own with an exclusive or.

pub(super) const MOD_SHIFT: u32 = 6;
pub(super) const REG_SHIFT: u32 = 3;

pub(super) const R: u32 = 0x80 << 8;
pub(super) const X: u32 = 0x40 << 8;
pub(super) const B: u32 = 0x20 << 8;
pub(super) const R_HIGH: u32 = 0x10 << 8;
pub(super) const MAP_SHIFT: u32 = 8;
pub(super) const MAP: u32 = 7 << MAP_SHIFT;

pub(super) const W_SHIFT: u32 = 23;
pub(super) const W: u32 = 1 << W_SHIFT;
pub(super) const VVVV_SHIFT: u32 = 19;
pub(super) const VEX_LENGTH_SHIFT: u32 = 18;
pub(super) const PP_SHIFT: u32 = 16;

pub(super) const ZEROING: u32 = 0x80 << 24;
pub(super) const LENGTH_SHIFT: u32 = 29;
pub(super) const LENGTH: u32 = 3 << LENGTH_SHIFT;
/// `EVEX.b`: a broadcast with memory, and rounding or SAE without.
pub(super) const CONTEXT: u32 = 0x10 << 24;
pub(super) const V_HIGH: u32 = 0x08 << 24;
pub(super) const MASK_SHIFT: u32 = 24;
pub(super) const MASK: u32 = 7 << MASK_SHIFT;

pub(super) const VEX_TEMPLATE: u32 = R | X | B | 15 << VVVV_SHIFT;
pub(super) const EVEX_TEMPLATE: u32 = VEX_TEMPLATE | R_HIGH | 1 << VEX_LENGTH_SHIFT | V_HIGH;

// The bits of each slot that a register can go in. No two slots share one.
pub(super) const REG: u32 = in_reg(31);
pub(super) const VVVV: u32 = in_vvvv(31);
pub(super) const RM: u32 = in_rm(31);

/// The bits that each register would flip in every slot at once. A form masks out the one it uses.
pub(super) const IN_EVERY_SLOT: [u32; 32] = {
    let mut bits = [0; 32];
    let mut number = 0;
    while number < 32 {
        bits[number as usize] = in_reg(number) | in_vvvv(number) | in_rm(number);
        number += 1;
    }
    bits
};

const fn in_reg(number: u8) -> u32 {
    (number as u32 & 7) << REG_SHIFT | extension(number, R, R_HIGH)
}

const fn in_vvvv(number: u8) -> u32 {
    (number as u32 & 15) << VVVV_SHIFT | extension(number, 0, V_HIGH)
}

const fn in_rm(number: u8) -> u32 {
    3 << MOD_SHIFT | number as u32 & 7 | extension(number, B, X)
}

/// The prefix bits that hold the `fourth` and `fifth` bits of a register's number.
#[inline]
pub(super) const fn extension(number: u8, fourth: u32, fifth: u32) -> u32 {
    ((number as u32 >> 3 & 1) * fourth) | ((number as u32 >> 4 & 1) * fifth)
}
