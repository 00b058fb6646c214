//! Telling the instructions in a region from the tables that some programs keep among them.
//!
//! What branches reach from a function's entry is code for certain. The rest is read in runs, each
//! as far as a return or a jump. A run is code if all of it decodes, which covers the targets of
//! jump tables and code without symbols. Tables hold short runs that decode by chance, so one that
//! is near undecoded bytes must also look like code.

use std::ops::Range;

use iced_x86::{EncodingKind, FlowControl, Instruction, Mnemonic};

use super::reader::{Decoded, Reader, is_unlikely};
use super::regions::{Kind, Region};
use super::tables::NarrowLoads;

/// How far past an undecoded byte a table is thought to go on.
const TABLE_REACH: usize = 256;

pub enum Found {
    /// Its `ip` is its offset in the region.
    Instruction(Instruction),
    /// An instruction that is recognisable, but breaks a rule of VEX or EVEX.
    Illegal(Instruction),
    /// The offset of a VEX, EVEX or REX2 prefix that a branch reaches, and that starts no instruction.
    Unknown(usize),
    Undecoded(Range<usize>),
}

/// `visit` is also told whether the entry may lead to what was found.
pub fn walk(region: &Region, visit: &mut impl FnMut(Found, bool)) {
    let len = region.bytes.len();
    let mut walk = Walk { is_typed: region.kind == Kind::Function, is_read: vec![false; len] };
    let mut has_switch = false;
    if matches!(region.kind, Kind::Function | Kind::Global) {
        has_switch =
            walk.follow_branches(Reader::new(region, len), &mut |found| visit(found, true));
    }
    let mut start = 0;
    for stretch in walk.is_read.chunk_by(bool::eq) {
        let end = start + stretch.len();
        if !stretch[0] {
            walk.read_runs(Reader::new(region, end), start, &mut |found| visit(found, has_switch));
        }
        start = end;
    }
}

struct Walk {
    /// Whether the region is known to be a function.
    is_typed: bool,
    is_read: Vec<bool>,
}

impl Walk {
    /// Under a symbol that may be data, a fault counts only where it has code around it.
    fn decode(&self, reader: &mut Reader, offset: usize) -> Decoded {
        match reader.at(offset) {
            Decoded::Illegal(_) | Decoded::Unknown
                if !self.is_typed && !reader.is_among_code(offset) =>
            {
                Decoded::Nothing
            }
            decoded => decoded,
        }
    }

    /// Returns whether it met a computed jump, which may lead anywhere in the region.
    fn follow_branches(&mut self, mut reader: Reader, visit: &mut impl FnMut(Found)) -> bool {
        let (mut pending, mut loads, mut has_switch) = (vec![0], NarrowLoads::default(), false);
        while let Some(offset) = pending.pop() {
            if self.is_read.get(offset) != Some(&false) {
                continue;
            }
            let (instruction, found) = match self.decode(&mut reader, offset) {
                Decoded::Legal(it) => (it, Found::Instruction(it)),
                Decoded::Illegal(it) => (it, Found::Illegal(it)),
                Decoded::Unknown => {
                    self.is_read[offset] = true;
                    visit(Found::Unknown(offset));
                    continue;
                }
                Decoded::Nothing => continue,
            };
            let next = offset + instruction.len();
            self.is_read[offset..next].fill(true);
            visit(found);
            loads.note(&instruction);
            has_switch |= instruction.flow_control() == FlowControl::IndirectBranch
                && !instruction.is_ip_rel_memory_operand();
            // Until it is linked, a jump to another function looks like one to the next instruction.
            let target = instruction.near_branch_target() as usize;
            if target != next && instruction.flow_control() != FlowControl::Call {
                pending.push(target);
            }
            if !reader.ends_run(&instruction) {
                pending.push(next);
            }
        }
        for table in loads.tables(reader.code).filter(|_| has_switch) {
            if !self.is_read[table.clone()].contains(&true) {
                self.is_read[table.clone()].fill(true);
                visit(Found::Undecoded(table));
            }
        }
        has_switch
    }

    fn read_runs(&self, mut reader: Reader, mut start: usize, visit: &mut impl FnMut(Found)) {
        let (code, mut table_end) = (reader.code, 0);
        while start < code.len() {
            if let Some(len) = reader.table_at(start) {
                visit(Found::Undecoded(start..start + len));
                start += len;
                continue;
            }
            // An odd number of zeros between functions would swallow the start of the next.
            let zeros = code[start..].iter().take_while(|&&byte| byte == 0).count();
            if zeros > 1 || start + zeros == code.len() {
                start += zeros;
                continue;
            }
            let (end, bad) = self.measure_run(&mut reader, start, start < table_end);
            while start < end {
                let (instruction, found) = match reader.at(start) {
                    Decoded::Legal(it) => (it, Found::Instruction(it)),
                    Decoded::Illegal(it) => (it, Found::Illegal(it)),
                    _ => unreachable!("the run has been decoded once"),
                };
                start += instruction.len();
                visit(found);
            }
            if let Some(bad) = bad {
                visit(Found::Undecoded(start..bad + 1));
                (start, table_end) = (bad + 1, bad + TABLE_REACH);
            }
        }
    }

    /// Where a run's code ends, and the first byte that is not code, if it meets one. Away from
    /// tables, such a run is still code as far as its last call or vector instruction.
    fn measure_run(
        &self,
        reader: &mut Reader,
        mut offset: usize,
        is_suspect: bool,
    ) -> (usize, Option<usize>) {
        let mut sure_end = offset;
        while offset < reader.code.len() {
            let instruction = match self.decode(reader, offset) {
                Decoded::Legal(it) if !(is_suspect && is_unlikely(&it)) => it,
                Decoded::Illegal(it) if !is_suspect => it,
                _ => return (sure_end, Some(offset)),
            };
            offset += instruction.len();
            if reader.ends_run(&instruction) || reader.code[offset..].starts_with(&[0, 0]) {
                break;
            }
            let is_vector =
                matches!(instruction.encoding(), EncodingKind::VEX | EncodingKind::EVEX);
            if !is_suspect && (is_vector || instruction.mnemonic() == Mnemonic::Call) {
                sure_end = offset;
            }
        }
        (offset, None)
    }
}
