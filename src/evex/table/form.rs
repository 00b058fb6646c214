//! A row at one vector length, worked out at compile time into what the encoder needs.

use super::notation::{Cpu, Distinct, Length, Masking, Round, Row, Slot};
use crate::evex::head;
use crate::evex::shape::{MAX_OPERANDS, Shape, class, need};

/// The position of an operand that a form lacks. Its value is always zero.
pub(in crate::evex) const UNUSED: u8 = MAX_OPERANDS as u8;

#[derive(Clone, Copy)]
pub(in crate::evex) struct Form {
    pub offers: Shape,
    /// The [`head`] with every operand zero.
    pub template: u64,

    // The position of the operand in each slot, or `UNUSED`.
    pub reg: u8,
    pub vvvv: u8,
    pub rm: u8,
    pub immediate: u8,
    /// How far up the immediate byte its operand sits.
    pub immediate_shift: u8,

    /// The base-2 logarithm of an 8-bit displacement's unit, without and with a broadcast.
    pub disp8_shift: [u8; 2],
    pub distinct: Distinct,
    pub reversible: bool,
    pub go_suffix: Option<u8>,
    pub go_first: bool,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub cpu: Cpu,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub has_vector_length: bool,
}

impl Form {
    pub(super) const BLANK: Form = Form {
        offers: Shape { operands: Shape::NO_OPERANDS, needs: 0 },
        template: 0,
        reg: UNUSED,
        vvvv: UNUSED,
        rm: UNUSED,
        immediate: UNUSED,
        immediate_shift: 0,
        disp8_shift: [0; 2],
        distinct: Distinct::unconstrained,
        reversible: false,
        go_suffix: None,
        go_first: false,
        cpu: Cpu::AVX,
        has_vector_length: false,
    };

    pub(super) const fn new(row: &Row, length: Length) -> Form {
        let mut form = Form {
            template: template(row, length),
            distinct: row.distinct,
            reversible: row.reversible,
            go_suffix: match row.go[length.bits as usize].as_bytes() {
                [letter] => Some(*letter),
                _ => None,
            },
            go_first: row.go_first,
            cpu: row.cpu,
            has_vector_length: length.is_vector,
            ..Form::BLANK
        };

        let element = row.element / 8;
        let mut bytes = element;
        let (mut operands, mut position) = (row.operands, 0);
        while let [(slot, kinds), later @ ..] = operands {
            let (mut kinds, mut classes) = (*kinds, 0);
            while let [kind, others @ ..] = kinds {
                classes |= kind.class[length.bits as usize];
                if classes & class::MEMORY != 0 {
                    bytes = kind.memory_bytes[length.bits as usize];
                }
                kinds = others;
            }
            form.offers.operands ^= ((class::ABSENT | classes) as u64) << (16 * position);
            match slot {
                Slot::reg => form.reg = position,
                Slot::vvvv => form.vvvv = position,
                Slot::rm => form.rm = position,
                Slot::ib => form.immediate = position,
                Slot::is4 => (form.immediate, form.immediate_shift) = (position, 4),
            }
            (operands, position) = (later, position + 1);
        }

        form.offers.needs = need::UNSIZED | (bytes as u64) << need::SIZE_SHIFT | modes(row, length);
        if row.evex && bytes != 0 {
            form.disp8_shift[0] = if element != 0 { element } else { bytes }.trailing_zeros() as u8;
        }
        if row.bcst != 0 {
            let element = row.bcst / 8;
            form.disp8_shift[1] = element.trailing_zeros() as u8;
            form.offers.needs |= need::BROADCAST
                | (element as u64) << need::ELEMENT_SHIFT
                | ((bytes / element) as u64) << need::COUNT_SHIFT;
        }
        form
    }

    /// Whether only the size of a memory operand tells the two forms apart.
    pub(super) const fn differs_only_in_size(&self, other: &Form) -> bool {
        let (ours, theirs) = (self.offers.needs & need::SIZE, other.offers.needs & need::SIZE);
        ours != theirs
            && ours != 0
            && theirs != 0
            && self.rm == other.rm
            && (self.offers.operands ^ other.offers.operands) & !(0xffff << (16 * self.rm)) == 0
    }

    #[inline]
    pub fn is_evex(&self) -> bool {
        self.offers.needs & need::EVEX != 0
    }

    /// Whether the destination is in `ModRM.rm`.
    pub fn is_store(&self) -> bool {
        self.rm == 0
    }

    pub fn is_512_bit(&self) -> bool {
        self.template & head::LENGTH == 2 << head::LENGTH_SHIFT
    }
}

const fn template(row: &Row, length: Length) -> u64 {
    let prefix = if row.evex {
        head::EVEX_TEMPLATE | (length.bits as u64) << head::LENGTH_SHIFT
    } else {
        head::VEX_TEMPLATE | (length.bits as u64) << head::VEX_LENGTH_SHIFT
    };
    prefix
        | (row.map as u64) << head::MAP_SHIFT
        | (row.w as u64) << head::W_SHIFT
        | (row.pp as u64) << head::PP_SHIFT
        | (row.opcode as u64) << head::OPCODE_SHIFT
        | (row.digit as u64) << head::REG_SHIFT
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
