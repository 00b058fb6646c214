//! Recognising a jump table among instructions. Read as code, its end could swallow the start of
//! the case that follows it.

use std::collections::BTreeSet;
use std::ops::Range;

use iced_x86::{Code, Decoder, DecoderOptions, Instruction, Mnemonic, Register};

/// The length of the table of offsets or addresses, of 32 or 64 bits, that `code` starts with.
/// `region` has the addresses that its entries may lead to.
pub fn wide(code: &[u8], region: &Range<u64>) -> Option<usize> {
    // The operand of a call or a jump has the shape of an entry, and LLVM puts tables after those.
    if !starts_wide(code, region)
        || matches!(code[0], 0xe8 | 0xe9) && starts_wide(&code[5..], region)
    {
        return None;
    }
    // So has the start of a case such as `mov eax, 1`.
    let len = 4 * entries(code, region).count();
    let last = Decoder::new(64, &code[len - 4..], DecoderOptions::NONE).decode();
    let is_case = last.len() > 4 && !last.is_invalid() && code[len] == code[len - 1];
    Some(if is_case { len - 4 } else { len })
}

/// The words at the start that are small, or in the region, or near the first, as MSVC's are.
fn entries(code: &[u8], region: &Range<u64>) -> impl Iterator<Item = u32> {
    let words = code.chunks_exact(4).map(|it| u32::from_le_bytes([it[0], it[1], it[2], it[3]]));
    let first = words.clone().next().filter(|word| word >> 24 == 0).unwrap_or(0);
    words.take_while(move |&word| {
        [0, 0xffff, first >> 16].contains(&(word >> 16)) || is_address(word, region)
    })
}

/// Only a program that is linked at a fixed place has any. A large region would take in any word.
fn is_address(word: u32, region: &Range<u64>) -> bool {
    region.start >= 0x40_0000
        && region.end - region.start < 1 << 16
        && region.contains(&word.into())
}

/// Immediates can look like entries, but a table that is read as code soon shows nonsense: opcode 0,
/// or one with an absolute address. Zeros show nothing, since they may be padding.
fn starts_wide(code: &[u8], region: &Range<u64>) -> bool {
    let mut set = entries(code, region).zip(1..=8).filter(|&(word, _)| word != 0);
    let (Some(first), Some(second)) = (set.next(), set.next()) else { return false };
    let (_, count) = set.last().unwrap_or(second);
    let instructions = Decoder::new(64, code, DecoderOptions::NONE).into_iter();
    let is_nonsense = |it: Instruction| {
        matches!(it.code(), Code::INVALID | Code::Add_rm8_r8)
            || matches!(code[it.ip() as usize], 0xa0..=0xa3)
    };
    is_address(first.0, region) && is_address(second.0, region)
        || instructions.take_while(|it| it.ip() < 4 * count).any(is_nonsense)
}

/// Code often passes for a table of 8-bit or 16-bit offsets, so only a load can show where one is.
#[derive(Default)]
pub struct NarrowLoads {
    /// The offsets that `lea` takes, and where it puts them.
    pointers: BTreeSet<(usize, Register)>,
    /// The registers that such entries are loaded through.
    bases: BTreeSet<Register>,
}

impl NarrowLoads {
    pub fn note(&mut self, it: &Instruction) {
        match it.mnemonic() {
            Mnemonic::Lea if it.is_ip_rel_memory_operand() => {
                self.pointers.insert((it.ip_rel_memory_address() as usize, it.op0_register()));
            }
            Mnemonic::Movzx | Mnemonic::Movsx if it.memory_index() != Register::None => {
                self.bases.extend([it.memory_base(), it.memory_index()]);
            }
            _ => {}
        }
    }

    pub fn tables(&self, code: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let loaded = self.pointers.iter().filter(|(_, register)| self.bases.contains(register));
        loaded.filter_map(|&(start, _)| Some(start..start + narrow(code.get(start..)?)?))
    }
}

/// The length of a table of offsets from itself: it ends where its least one leads.
fn narrow(code: &[u8]) -> Option<usize> {
    let mut least = usize::MAX;
    for (&byte, len) in code.iter().zip(1..256) {
        let offset = usize::from(byte);
        if offset != 0 {
            least = least.min(offset);
        }
        if offset >= code.len() || least < len {
            return None;
        } else if least == len {
            return Some(len);
        }
    }
    None
}
