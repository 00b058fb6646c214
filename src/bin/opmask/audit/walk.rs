//! Telling the instructions in a region from the tables that some programs keep among them.
//!
//! What branches reach from a function's entry is code for certain. The rest is read in runs, each
//! as far as a return or a jump. A run is code if all of it decodes, which covers the targets of
//! jump tables and code without symbols. Tables hold short runs that decode by chance, so one that
//! is near undecoded bytes must also look like code.

use std::ops::Range;

use iced_x86::{CpuidFeature, Decoder, DecoderOptions, FlowControl, Instruction, Mnemonic};

/// How far past an undecoded byte a table is thought to go on.
const TABLE_REACH: usize = 256;

pub enum Found {
    /// Its `ip` is its offset in the region.
    Instruction(Instruction),
    /// An instruction that is recognisable, but breaks a rule of VEX or EVEX.
    Illegal(Instruction),
    /// The offset of a VEX or EVEX prefix that a branch reaches, and that starts no instruction.
    Unknown(usize),
    Undecoded(Range<usize>),
}

pub fn walk(code: &[u8], starts_with_entry: bool, visit: &mut impl FnMut(Found)) {
    let mut is_reached = vec![false; code.len()];
    if starts_with_entry {
        follow_branches(code, &mut is_reached, visit);
    }
    let mut start = 0;
    for stretch in is_reached.chunk_by(bool::eq) {
        let end = start + stretch.len();
        if !stretch[0] {
            read_runs(&code[..end], start, visit);
        }
        start = end;
    }
}

fn follow_branches(code: &[u8], is_reached: &mut [bool], visit: &mut impl FnMut(Found)) {
    let (mut reader, mut pending) = (Reader::new(code), vec![0]);
    while let Some(offset) = pending.pop() {
        if is_reached.get(offset) != Some(&false) {
            continue;
        }
        let Some((instruction, found)) = reader.at(offset) else {
            if starts_with_vector_prefix(&code[offset..]) {
                is_reached[offset] = true;
                visit(Found::Unknown(offset));
            }
            continue;
        };
        let next = offset + instruction.len();
        is_reached[offset..next].fill(true);
        visit(found(instruction));
        // Until it is linked, a jump to another function looks like one to the next instruction.
        let target = instruction.near_branch_target() as usize;
        if target != next && instruction.flow_control() != FlowControl::Call {
            pending.push(target);
        }
        if !ends_run(&instruction, &code[next..]) {
            pending.push(next);
        }
    }
}

fn read_runs(code: &[u8], mut start: usize, visit: &mut impl FnMut(Found)) {
    let (mut reader, mut table_end) = (Reader::new(code), 0);
    while start < code.len() {
        if let Some(len) = jump_table(&code[start..]) {
            visit(Found::Undecoded(start..start + len));
            start += len;
            continue;
        }
        // An odd number of zeros between functions would swallow the start of the next.
        let zeros = code[start..].iter().take_while(|&&byte| byte == 0).count();
        if zeros > 1 || start + zeros == code.len() {
            start += zeros;
        }
        match reader.end_of_run(start, start < table_end) {
            Ok(end) => {
                while let Some((instruction, found)) = reader.at(start).filter(|_| start < end) {
                    start += instruction.len();
                    visit(found(instruction));
                }
            }
            Err(bad) => {
                visit(Found::Undecoded(start..bad + 1));
                (start, table_end) = (bad + 1, bad + TABLE_REACH);
            }
        }
    }
}

/// Only the bytes `after` a call show whether it returns. Compilers put a trap, padding or a table
/// after one that does not.
fn ends_run(instruction: &Instruction, after: &[u8]) -> bool {
    use FlowControl::{Exception, IndirectBranch, Return, UnconditionalBranch};
    match instruction.mnemonic() {
        Mnemonic::Int3 => true,
        Mnemonic::Call | Mnemonic::Nop => {
            matches!(after, [0] | [0, 0, ..]) || jump_table(after).is_some()
        }
        _ => matches!(
            instruction.flow_control(),
            Exception | IndirectBranch | Return | UnconditionalBranch
        ),
    }
}

/// The length of the jump table that `code` starts with, if it does.
///
/// For Mach-O and COFF, LLVM puts one after its function: four or more 32-bit offsets back into it.
/// Each ends in `ff ff`, which no code does so regularly. One may be zero, for an impossible case.
fn jump_table(code: &[u8]) -> Option<usize> {
    let is_entry = |word: &&[u8]| matches!(word, [.., 0xff, 0xff] | [0, 0, 0, 0]);
    let has_offset = code.chunks_exact(4).take(4).any(|word| word[3] == 0xff);
    let entries = has_offset.then(|| code.chunks_exact(4).take_while(is_entry).count())?;
    (entries >= 4).then_some(4 * entries)
}

/// In 64-bit mode these three bytes mean nothing else, whatever legacy prefixes come first.
fn starts_with_vector_prefix(code: &[u8]) -> bool {
    let is_legacy_prefix = |byte: &&u8| matches!(byte, 0x26 | 0x2e | 0x36 | 0x3e | 0x40..=0x4f | 0x64..=0x67 | 0xf0 | 0xf2 | 0xf3);
    matches!(code.iter().take(15).find(|byte| !is_legacy_prefix(byte)), Some(0x62 | 0xc4 | 0xc5))
}

/// Decodes at any offset.
struct Reader<'a> {
    code: &'a [u8],
    strict: Decoder<'a>,
}

type Verdict = fn(Instruction) -> Found;

impl<'a> Reader<'a> {
    fn new(code: &'a [u8]) -> Reader<'a> {
        Reader { code, strict: Decoder::new(64, code, DecoderOptions::NONE) }
    }

    fn at(&mut self, offset: usize) -> Option<(Instruction, Verdict)> {
        self.strict.set_position(offset).ok()?;
        self.strict.set_ip(offset as u64);
        let instruction = self.strict.decode();
        if !instruction.is_invalid() {
            return Some((instruction, Found::Instruction));
        }
        let rest = Some(&self.code[offset..]).filter(|rest| starts_with_vector_prefix(rest))?;
        let lenient =
            Decoder::with_ip(64, rest, offset as u64, DecoderOptions::NO_INVALID_CHECK).decode();
        (!lenient.is_invalid()).then_some((lenient, Found::Illegal))
    }

    /// Or else the offset of the first byte that does not decode.
    fn end_of_run(&mut self, mut offset: usize, is_suspect: bool) -> Result<usize, usize> {
        while offset < self.code.len() {
            let (instruction, found) = self.at(offset).ok_or(offset)?;
            let is_unlikely = || {
                matches!(found(instruction), Found::Illegal(_))
                    || instruction.is_privileged()
                    || instruction.cpuid_features() == [CpuidFeature::D3NOW]
            };
            if is_suspect && is_unlikely() {
                return Err(offset);
            }
            offset += instruction.len();
            if ends_run(&instruction, &self.code[offset..]) {
                break;
            }
        }
        Ok(offset)
    }
}
