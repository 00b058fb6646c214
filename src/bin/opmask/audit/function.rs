//! Auditing one function.

use iced_x86::{
    CpuidFeature, EncodingKind, Formatter, Instruction, MemorySizeOptions, Mnemonic, NasmFormatter,
};
use opmask::evex::{Syntax, assemble, inspect};

use super::features::Features;
use super::level::{self, Policy};
use super::names;
use super::regions::{Kind, Region};
use super::report::{Finding, Function, Note, Span};
use super::walk::{Found, walk};

pub struct Auditor<'a> {
    policy: &'a Policy,
    formatter: NasmFormatter,
}

/// The instructions in a function that need one set of features.
struct Use {
    features: Features,
    /// They may be in a nameless function after this one, and so get nothing by its name.
    is_stray: bool,
    first: Instruction,
    count: usize,
}

impl Auditor<'_> {
    pub fn new(policy: &Policy) -> Auditor<'_> {
        // Of iced-x86's dialects, only this one says all that our Intel syntax needs.
        let mut formatter = NasmFormatter::new();
        let options = formatter.options_mut();
        options.set_memory_size_options(MemorySizeOptions::Always);
        options.set_rip_relative_addresses(true);
        options.set_space_after_operand_separator(true);
        options.set_hex_prefix("0x");
        options.set_hex_suffix("");
        options.set_uppercase_hex(false);
        // Aliases lose information: `vpcmpb` with 0 would read as `vpcmpeqb`, another opcode.
        options.set_use_pseudo_ops(false);
        Auditor { policy, formatter }
    }

    /// `None` for the padding between functions. Mach-O puts an underscore before every name.
    pub fn audit(&mut self, region: &Region, has_underscores: bool) -> Option<Function> {
        let is_named = region.kind != Kind::Unnamed;
        let mut function =
            Function { address: region.address, size: region.bytes.len(), ..Function::default() };
        let (mut uses, mut is_padding) = (Vec::new(), !is_named);
        walk(region, &mut |found, is_reachable| {
            is_padding &= matches!(found, Found::Instruction(it) if matches!(it.mnemonic(), Mnemonic::Nop | Mnemonic::Int3));
            if let Some(instruction) = self.record(found, region.bytes, &mut function) {
                add_use(&mut uses, instruction, region.is_open_ended && !is_reachable);
            }
        });
        if is_padding {
            return None;
        }
        let needs = uses.iter().fold(Features::default(), |all, it| all | it.features);

        // A caller may come by any of its names, so the strictest decides.
        let by_name = region.names.iter().rev().map(|symbol| {
            let mut spellings = names::spellings(symbol, has_underscores && is_named);
            (self.policy.limit(&spellings), spellings.swap_remove(0), symbol)
        });
        let strictest = by_name.max_by_key(|(limit, ..)| limit.map(|limit| (needs - limit).len()));
        let (limit, name, symbol) = strictest.expect("a region has a name");
        for Use { features, is_stray, first, count } in uses {
            let limit = if is_stray { self.policy.limit(&[]) } else { limit };
            let missing = limit.map(|limit| (features - limit).names()).unwrap_or_default();
            if !missing.is_empty() {
                let place = if is_stray { ", in code that has no name" } else { "" };
                let reason = format!("needs {}{place}", missing.join(" and "));
                function.findings.push(Finding { note: self.note(&first), reason, missing, count });
            }
        }
        function.findings.sort_by_key(|finding| finding.note.offset);
        function.undecoded.sort_by_key(|span| span.offset);
        if limit.is_none_or(|limit| limit.has(CpuidFeature::BMI1)) {
            function.tzcnt_as_bsf = 0;
        }
        let symbol = is_named.then(|| symbol.to_string());
        Some(Function { name, symbol, level: level::describe(needs), features: needs, ..function })
    }

    /// Returns the instruction, if `found` is one.
    fn record(
        &mut self,
        found: Found,
        code: &[u8],
        function: &mut Function,
    ) -> Option<Instruction> {
        let instruction = match found {
            Found::Instruction(instruction) => {
                if matches!(instruction.encoding(), EncodingKind::VEX | EncodingKind::EVEX) {
                    self.encode_again(&instruction, code, function);
                }
                instruction
            }
            Found::Illegal(instruction) => {
                let note = self.note(&instruction);
                let reason = match assemble(&note.instruction, Syntax::Intel) {
                    Err(error) if is_covered(&instruction) => error.to_string(),
                    _ => {
                        "it has a reserved bit, a prefix or an operand that the CPU refuses".into()
                    }
                };
                function.findings.push(Finding::fault(note, &reason));
                instruction
            }
            Found::Unknown(offset) => {
                let bytes = code[offset..].iter().take(6).map(|byte| format!("{byte:02x}"));
                let note = Note { offset, instruction: Vec::from_iter(bytes).join(" ") };
                let reason = "it starts with VEX, EVEX or REX2, but is no known instruction";
                function.findings.push(Finding::fault(note, reason));
                return None;
            }
            Found::Undecoded(range) => {
                match function.undecoded.last_mut() {
                    Some(last) if last.offset + last.size == range.start => {
                        last.size += range.len()
                    }
                    _ => function.undecoded.push(Span { offset: range.start, size: range.len() }),
                }
                return None;
            }
        };
        function.tzcnt_as_bsf += usize::from(instruction.mnemonic() == Mnemonic::Tzcnt);
        Some(instruction)
    }

    fn encode_again(&mut self, instruction: &Instruction, code: &[u8], function: &mut Function) {
        let note = self.note(instruction);
        if !is_covered(instruction) {
            return function.beyond_encoder.push(note);
        }
        let bytes = &code[note.offset..][..instruction.len()];
        // Any fitting form will do, because assemblers prefer different ones.
        match inspect::every_encoding(&note.instruction, Syntax::Intel) {
            Ok(ours) if ours.iter().any(|ours| ours.as_bytes() == bytes) => {
                function.encoded_alike += 1
            }
            Ok(_) => function.encoded_otherwise.push(note),
            Err(error) => function.findings.push(Finding::fault(note, &error.to_string())),
        }
    }

    fn note(&mut self, instruction: &Instruction) -> Note {
        let mut text = String::new();
        self.formatter.format(instruction, &mut text);
        Note { offset: instruction.ip() as usize, instruction: text }
    }
}

fn add_use(uses: &mut Vec<Use>, instruction: Instruction, is_stray: bool) {
    let features = Features::needed_by(&instruction);
    match uses.iter_mut().find(|it| (it.features, it.is_stray) == (features, is_stray)) {
        Some(known) => {
            known.count += 1;
            if instruction.ip() < known.first.ip() {
                known.first = instruction;
            }
        }
        None => uses.push(Use { features, is_stray, first: instruction, count: 1 }),
    }
}

/// Whether our encoder has the instruction. It lacks AMX and FMA4, for example.
fn is_covered(instruction: &Instruction) -> bool {
    inspect::mnemonic(&format!("{:?}", instruction.mnemonic())).is_some()
}
