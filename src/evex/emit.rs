//! Writing an instruction's bytes, once its form is chosen.

use super::encoded::{Buffer, Encoded};
use super::memory::Width;
use super::table::Form;
use super::{Instruction, head};

const EVEX: u8 = 0x62;
const VEX3: u8 = 0xc4;
const VEX2: u8 = 0xc5;
const ADDRESS_SIZE: u8 = 0x67;

impl Instruction {
    /// Encodes the instruction in a `form` that it fits.
    pub(super) fn encode_as(&self, form: &Form) -> Encoded {
        let mut buffer = Buffer::default();
        let mut len = self.emit(form, self.three_byte_vex, &mut buffer);
        let last_first = [self.address.is_32_bit.then_some(ADDRESS_SIZE), self.address.segment];
        for prefix in last_first.into_iter().flatten() {
            buffer.copy_within(..len, 1);
            buffer[0] = prefix;
            len += 1;
        }
        Encoded { buffer, len: len as u8, features: form.features }
    }

    /// Writes all but the legacy prefixes, and returns the length.
    ///
    /// Each part is stored whether it is wanted or not, and the next overwrites what is not.
    #[inline(always)]
    pub(super) fn emit(&self, form: &Form, three_byte_vex: bool, out: &mut Buffer) -> usize {
        let mut head = (form.template & self.kept)
            ^ self.flipped
            ^ (self.in_every_slot[0] & form.slots[0])
            ^ (self.in_every_slot[1] & form.slots[1])
            ^ (self.in_every_slot[2] & form.slots[2]);

        let mut displacement = self.address.displacement;
        let mut displacement_len = self.address.width as usize;
        if self.address.width == Width::ByteIfExact {
            let shift = form.disp8_shift[usize::from(self.address.broadcast)];
            let units = i32::from((displacement >> shift) as i8);
            if units << shift == displacement {
                displacement = units;
                head |= 1 << head::MOD_SHIFT;
            } else {
                displacement_len = 4;
                head |= 2 << head::MOD_SHIFT;
            }
        }

        let opcode_at = write_prefix(head, form.is_evex(), three_byte_vex, out);
        out[opcode_at] = form.opcode;
        out[opcode_at + 1] = head as u8;
        out[opcode_at + 2] = self.address.sib;
        let mut len = opcode_at + usize::from(self.opcode_to_sib_len % 4);
        out[len..][..4].copy_from_slice(&displacement.to_le_bytes());
        len += displacement_len;
        out[len] = self.immediate;
        len + usize::from(self.has_immediate)
    }
}

/// Returns the prefix's length.
#[inline(always)]
fn write_prefix(head: u32, is_evex: bool, three_byte_vex: bool, out: &mut Buffer) -> usize {
    const ONLY_IN_VEX3: u32 = head::X | head::B | head::MAP | head::W;
    const IMPLIED_BY_VEX2: u32 = head::X | head::B | 1 << head::MAP_SHIFT;

    out[..4].copy_from_slice(&head.to_le_bytes());
    if is_evex {
        out[0] = EVEX;
        4
    } else if three_byte_vex || head & ONLY_IN_VEX3 != IMPLIED_BY_VEX2 {
        out[0] = VEX3;
        3
    } else {
        // R takes the place of W.
        out[0] = VEX2;
        out[1] = ((head & head::R) >> 8 | head >> 16) as u8;
        2
    }
}
