//! Writing an instruction's bytes, once its form is chosen.

use super::encoded::{Buffer, Encoded};
use super::instruction::IN_MEMORY;
use super::memory::{Address, Width};
use super::table::{Form, UNUSED};
use super::{Instruction, head};

const ADDRESS_SIZE_PREFIX: u8 = 0x67;

/// The bits of the [`head`] that an operand flips, by its slot and value. Memory flips none.
struct Flips {
    reg: [u64; 64],
    vvvv: [u64; 64],
    rm: [u64; 64],
}

static FLIPS: Flips = {
    let mut flips = Flips { reg: [0; 64], vvvv: [0; 64], rm: [0; 64] };
    let mut number = 0;
    while number < IN_MEMORY {
        let at = number as usize;
        flips.reg[at] = head::register(number, head::REG_SHIFT, head::R, head::R_HIGH);
        flips.vvvv[at] =
            head::register(number, head::VVVV_SHIFT, 8 << head::VVVV_SHIFT, head::V_HIGH);
        flips.rm[at] =
            head::register(number, head::RM_SHIFT, head::B, head::X) | 3 << head::MOD_SHIFT;
        number += 1;
    }
    flips
};

impl Instruction {
    #[inline]
    pub(super) fn value(&self, position: u8) -> u8 {
        self.values[usize::from(position) % self.values.len()]
    }

    pub(super) fn encode_as(&self, form: &Form) -> Encoded {
        let mut buffer = Buffer::default();
        let len = self.emit(form, &mut buffer) as u8;
        Encoded { buffer, len }
    }

    /// Writes the instruction in a `form` that it fits, and returns its length.
    ///
    /// Every part is stored whole, wanted or not, and the next part overwrites what is not.
    #[inline(always)]
    pub(super) fn emit(&self, form: &Form, out: &mut Buffer) -> usize {
        let flips = |slot: &[u64; 64], position| slot[usize::from(self.value(position)) % 64];
        let (mode, displacement, displacement_len) = self.address.compress(form);
        let head = (form.template & !self.cleared)
            ^ self.flipped
            ^ flips(&FLIPS.reg, form.reg)
            ^ flips(&FLIPS.vvvv, form.vvvv)
            ^ flips(&FLIPS.rm, form.rm)
            ^ mode << head::MOD_SHIFT;

        let (head, mut len) = if form.is_evex() { (head, 5) } else { self.pack_vex(head) };
        out[..8].copy_from_slice(&head.to_le_bytes());
        len += usize::from(form.rm != UNUSED) + usize::from(self.address.has_sib);
        out[len..][..4].copy_from_slice(&displacement.to_le_bytes());
        len += displacement_len;
        out[len] = self.value(form.immediate) << form.immediate_shift;
        len += usize::from(form.immediate != UNUSED);

        if self.address.is_32_bit || self.address.segment.is_some() {
            return self.address.prepend_prefixes(out, len);
        }
        len
    }

    /// Closes up a head around a VEX prefix. Also returns its length as far as the opcode.
    #[inline]
    fn pack_vex(&self, head: u64) -> (u64, usize) {
        const DROPPED: u64 = head::X | head::B | head::MAP | head::W;
        const IMPLIED: u64 = head::X | head::B | 1 << head::MAP_SHIFT;
        let from_opcode = head >> head::OPCODE_SHIFT;
        if head & DROPPED == IMPLIED && !self.three_byte_vex {
            // R takes the place of W.
            (0xc5 | head & head::R | head >> 8 & 0x7f00 | from_opcode << 16, 3)
        } else {
            (head & 0xff_ffff | from_opcode << 24, 4)
        }
    }
}

impl Address {
    /// `ModRM.mod`, the displacement as stored, and its length.
    #[inline]
    fn compress(&self, form: &Form) -> (u64, i32, usize) {
        match self.width {
            Width::Omitted => (0, 0, 0),
            Width::Baseless => (0, self.displacement, 4),
            Width::Shortest => {
                let shift = form.disp8_shift[usize::from(self.broadcast)];
                let units = i32::from((self.displacement >> shift) as i8);
                let exact = units << shift == self.displacement;
                if exact { (1, units, 1) } else { (2, self.displacement, 4) }
            }
        }
    }

    #[cold]
    fn prepend_prefixes(&self, out: &mut Buffer, mut len: usize) -> usize {
        let last_first = [self.is_32_bit.then_some(ADDRESS_SIZE_PREFIX), self.segment];
        for prefix in last_first.into_iter().flatten() {
            out.copy_within(..len, 1);
            out[0] = prefix;
            len += 1;
        }
        len
    }
}
