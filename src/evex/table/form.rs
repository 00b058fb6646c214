//! A row at one vector length, worked out at compile time into what the encoder needs.

use super::notation::{Distinct, Length, Masking, Round, Row, Slot};
use crate::evex::feature::Features;
use crate::evex::head;
use crate::evex::shape::{MAX_OPERANDS, Shape, class, need};

#[derive(Clone, Copy)]
pub(in crate::evex) struct Form {
    /// Everything that an instruction in this form may be.
    pub offers: Shape,
    /// The complement of its [`Shape::key`], so that one `test` passes over a form.
    pub lacks: u64,
    /// The [`head`] with every operand zero.
    pub template: u32,
    /// The bits of the [`head`] that hold each operand. A fourth is always in the immediate byte.
    pub slots: [u32; MAX_OPERANDS - 1],
    pub opcode: u8,
    /// The base-2 logarithm of an 8-bit displacement's unit, without and with a broadcast.
    pub disp8_shift: [u8; 2],
    pub distinct: Distinct,
    pub reversible: bool,
    /// Whether either of the last two says anything.
    pub cares_for_numbers: bool,
    pub go_suffix: Option<u8>,
    pub go_first: bool,
    pub features: Features,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub has_vector_length: bool,
}

impl Form {
    pub(super) const fn new(row: &Row, length: Length) -> Form {
        let at_length = length.bits as usize;
        let element = row.element / 8;
        let (mut all_classes, mut slots, mut bytes) = (Shape::NO_OPERANDS, [0; 3], element);
        let (mut operands, mut position) = (row.operands, 0);
        while let [(slot, kinds), later @ ..] = operands {
            let (mut kinds, mut classes) = (*kinds, class::ABSENT);
            while let [kind, others @ ..] = kinds {
                classes |= kind.class[at_length];
                bytes |= kind.memory_bytes[at_length];
                kinds = others;
            }
            all_classes ^= (classes as u64) << (class::BITS * position);
            match slot {
                Slot::reg => slots[position] = head::REG,
                Slot::vvvv => slots[position] = head::VVVV,
                Slot::rm => slots[position] = head::RM,
                Slot::ib | Slot::is4 => {}
            }
            (operands, position) = (later, position + 1);
        }

        let mut needs = need::UNSIZED | (bytes as u64) << need::SIZE_SHIFT | modes(row, length);
        let mut disp8_shift = [0; 2];
        if row.evex && bytes != 0 {
            disp8_shift[0] = if element != 0 { element } else { bytes }.trailing_zeros() as u8;
        }
        if row.bcst != 0 {
            let element = row.bcst / 8;
            disp8_shift[1] = element.trailing_zeros() as u8;
            needs |= need::BROADCAST
                | (element as u64) << need::ELEMENT_SHIFT
                | ((bytes / element) as u64) << need::COUNT_SHIFT;
        }

        let offers = Shape { operands: all_classes, needs };
        Form {
            offers,
            lacks: !offers.key(),
            template: template(row, length),
            slots,
            opcode: row.opcode,
            disp8_shift,
            distinct: row.distinct,
            reversible: row.reversible,
            cares_for_numbers: row.reversible || !matches!(row.distinct, Distinct::unconstrained),
            go_suffix: row.go[at_length],
            go_first: row.go_first,
            features: Features { flag: row.cpu, is_evex: row.evex, is_shortened: false },
            has_vector_length: length.is_vector,
        }
    }

    /// Stops two forms from taking unsized memory, if only its size would tell them apart.
    pub(super) const fn disambiguate(&mut self, other: &mut Form) {
        let (ours, theirs) = (self.offers, other.offers);
        let memory = const { class::in_each(class::MEMORY) } & ours.operands & theirs.operands;
        let memory_operand = memory / class::MEMORY as u64 * class::ALL as u64;
        if memory != 0
            && (ours.operands ^ theirs.operands) & !memory_operand == 0
            && (ours.needs ^ theirs.needs) & need::SIZE != 0
        {
            self.require_size();
            other.require_size();
        }
    }

    const fn require_size(&mut self) {
        self.offers.needs &= !need::UNSIZED;
        self.lacks = !self.offers.key();
    }

    #[inline]
    pub fn is_evex(&self) -> bool {
        self.offers.needs & need::EVEX != 0
    }

    /// Whether the destination is in `ModRM.rm`.
    pub fn is_store(&self) -> bool {
        self.slots[0] == head::RM
    }

    /// AT&T's suffixes are Go's, and `L` too on the conversions where Go leaves it out.
    pub fn has_att_suffix(&self, letter: u8) -> bool {
        let is_conversion =
            matches!(self.opcode, 0x2c | 0x2d) && self.offers.class(0) == class::R32;
        self.go_suffix.or(is_conversion.then_some(b'L')) == Some(letter)
    }

    pub const fn is_512_bit(&self) -> bool {
        self.template & head::LENGTH == 2 << head::LENGTH_SHIFT
    }

    /// The bytes in all the elements of a gather or scatter.
    pub fn gathered_bytes(&self) -> u8 {
        let shift = if self.is_evex() { head::LENGTH_SHIFT } else { head::VEX_LENGTH_SHIFT };
        let vector = if self.is_512_bit() { 64 } else { 16 << (self.template >> shift & 1) };
        let element = (self.offers.needs >> need::SIZE_SHIFT) as u8;
        // The odd opcodes have 64-bit indices.
        vector / element.max(4 << (self.opcode & 1)) * element
    }
}

const fn template(row: &Row, length: Length) -> u32 {
    let prefix = if row.evex {
        head::EVEX_TEMPLATE | (length.bits as u32) << head::LENGTH_SHIFT
    } else {
        head::VEX_TEMPLATE | (length.bits as u32) << head::VEX_LENGTH_SHIFT
    };
    prefix
        | (row.map as u32) << head::MAP_SHIFT
        | (row.w as u32) << head::W_SHIFT
        | (row.pp as u32) << head::PP_SHIFT
        | (row.digit as u32) << head::REG_SHIFT
}

/// The prefix, masking and rounding that a row offers.
const fn modes(row: &Row, length: Length) -> u64 {
    let prefix = if row.evex { need::EVEX | need::HIGH_REGISTER } else { need::VEX };
    let masking = match row.mask {
        Masking::unmasked => need::NO_MASK,
        Masking::k1 => need::NO_MASK | need::MASK,
        Masking::kz => need::NO_MASK | need::MASK | need::ZEROING,
        Masking::required => need::MASK,
    };
    let rounding = match row.round {
        Round::er if length.rounds => need::ROUNDING,
        Round::sae if length.rounds => need::SAE,
        _ => 0,
    };
    prefix | masking | rounding
}
