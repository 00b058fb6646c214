//! Decoding at any offset, and judging whether what decodes is code.

use std::ops::Range;

use iced_x86::{
    Code, CpuidFeature, Decoder, DecoderOptions, FlowControl, Instruction, Mnemonic, OpKind,
};

use super::regions::Region;
use super::tables;

pub struct Reader<'a> {
    pub code: &'a [u8],
    addresses: Range<u64>,
    strict: Decoder<'a>,
}

/// The offset in the region is the `ip` of an instruction.
#[derive(Clone, Copy)]
pub enum Decoded {
    Legal(Instruction),
    /// It is recognisable, but breaks a rule of VEX or EVEX.
    Illegal(Instruction),
    /// A VEX, EVEX or REX2 prefix that starts no instruction.
    Unknown,
    Nothing,
}

impl<'a> Reader<'a> {
    /// Reads `region` as far as the offset `end`.
    pub fn new(region: &Region<'a>, end: usize) -> Reader<'a> {
        let addresses = region.address..region.address.saturating_add(region.bytes.len() as u64);
        let code = &region.bytes[..end];
        Reader { code, addresses, strict: Decoder::new(64, code, DecoderOptions::NONE) }
    }

    /// The length of the jump table at `offset`, if there is one.
    pub fn table_at(&self, offset: usize) -> Option<usize> {
        tables::wide(&self.code[offset..], &self.addresses)
    }

    pub fn at(&mut self, offset: usize) -> Decoded {
        if self.strict.set_position(offset).is_err() {
            return Decoded::Nothing;
        }
        self.strict.set_ip(offset as u64);
        let (instruction, rest) = (self.strict.decode(), &self.code[offset..]);
        if !instruction.is_invalid() {
            return Decoded::Legal(instruction);
        }
        // In 64-bit mode these bytes mean nothing else.
        if !matches!(past_legacy_prefixes(rest), [0x62 | 0xc4 | 0xc5 | 0xd5, ..]) {
            return Decoded::Nothing;
        }
        let lenient =
            Decoder::with_ip(64, rest, offset as u64, DecoderOptions::NO_INVALID_CHECK).decode();
        if lenient.is_invalid() { Decoded::Unknown } else { Decoded::Illegal(lenient) }
    }

    /// Only the bytes after a call show whether it returns. Compilers put a trap, padding or a table
    /// after one that does not.
    pub fn ends_run(&self, instruction: &Instruction) -> bool {
        use FlowControl::{Exception, IndirectBranch, Return, UnconditionalBranch};
        let next = instruction.next_ip() as usize;
        match instruction.mnemonic() {
            Mnemonic::Int3 => true,
            Mnemonic::Call | Mnemonic::Nop => {
                matches!(self.code[next..], [0] | [0, 0, ..]) || self.table_at(next).is_some()
            }
            _ => matches!(
                instruction.flow_control(),
                Exception | IndirectBranch | Return | UnconditionalBranch
            ),
        }
    }

    /// Whether the faulty bytes at `offset` are more like an instruction than like data: they name
    /// an opcode map that exists, and code follows them, at some length that they could have.
    pub fn is_among_code(&mut self, offset: usize) -> bool {
        let has_map = match *past_legacy_prefixes(&self.code[offset..]) {
            [0x62, byte, ..] => byte & 7 != 0,
            [0xc4, byte, ..] => (1..8).contains(&(byte & 0x1f)),
            _ => true,
        };
        has_map && (3..=15).any(|len| self.starts_code(offset + len))
    }

    /// Whether likely instructions go on for long, or else to the end, and are then no mere padding.
    fn starts_code(&mut self, mut offset: usize) -> bool {
        let (far, mut has_end) = (offset + 64, false);
        while offset < far.min(self.code.len()) {
            match self.at(offset) {
                _ if has_end && self.code[offset] == 0 => return true,
                Decoded::Legal(it) if !is_unlikely(&it) => {
                    has_end |= it.mnemonic() != Mnemonic::Nop && self.ends_run(&it);
                    offset += it.len();
                }
                _ => return false,
            }
        }
        has_end || offset >= far && offset < self.code.len()
    }
}

/// Whether a table is more likely than a program to hold this. Opcode 0 is the usual sign of one.
pub fn is_unlikely(instruction: &Instruction) -> bool {
    instruction.is_privileged()
        || instruction.cpuid_features() == [CpuidFeature::D3NOW]
        || instruction.code() == Code::Add_rm8_r8 && instruction.op0_kind() == OpKind::Memory
}

fn past_legacy_prefixes(code: &[u8]) -> &[u8] {
    let is_prefix = |byte: &&u8| matches!(byte, 0x26 | 0x2e | 0x36 | 0x3e | 0x40..=0x4f | 0x64..=0x67 | 0xf0 | 0xf2 | 0xf3);
    &code[code.iter().take(14).take_while(is_prefix).count()..]
}
