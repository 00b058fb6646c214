//! A sample, in each syntax.

use iced_x86::{OpCodeOperandKind, Register, RoundingControl};

use super::sample::{Address, Operand, Sample};

/// The two ways to write sizes and rounding in Intel syntax.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Gnu,
    Nasm,
}

impl Sample {
    pub fn name(&self) -> String {
        format!("{:?}", self.code.mnemonic())
            .to_lowercase()
            .replace("stri64", "striq")
            .replace("strm64", "strmq")
    }

    pub fn intel(&self, dialect: Dialect) -> String {
        let operand = |operand: &Operand| match *operand {
            Operand::Register(register) => intel_register(register),
            Operand::Memory(address) => self.intel_memory(address, dialect),
            Operand::Immediate(value) => format!("{value:#x}"),
        };
        let mut pieces: Vec<String> = self.operands.iter().map(operand).collect();
        if self.mask != 0 {
            pieces[0] += &format!("{{k{}}}", self.mask);
        }
        if self.zeroing {
            pieces[0] += "{z}";
        }
        if let Some(mode) = self.mode() {
            let has_immediate = matches!(self.operands.last(), Some(Operand::Immediate(_)));
            let is_integer =
                matches!(self.operands[..], [_, _, Operand::Register(last)] if last.is_gpr());
            let is_last = !(has_immediate || is_integer && dialect == Dialect::Nasm);
            let mode = format!("{{{}}}", mode.to_lowercase().replace('_', "-"));
            pieces.insert(pieces.len() - usize::from(!is_last), mode);
        }
        format!("{} {}", self.name(), pieces.join(", "))
    }

    /// `letter` is what Go adds to the mnemonic. `None` if Go cannot write the address.
    pub fn go(&self, letter: &str) -> Option<String> {
        let is_block = |position| {
            use OpCodeOperandKind::{xmmp3_vvvv, zmmp3_vvvv};
            matches!(self.info().op_kinds()[position], xmmp3_vvvv | zmmp3_vvvv)
        };
        let operand = |(position, operand): (usize, &Operand)| match *operand {
            Operand::Register(first) if is_block(position) => {
                Some(format!("[{}-{}]", go_register(first), go_register(first + 3)))
            }
            Operand::Register(register) => Some(go_register(register)),
            Operand::Memory(address) => go_memory(address),
            Operand::Immediate(value) => Some(format!("${value}")),
        };
        let mut pieces: Vec<String> =
            self.operands.iter().enumerate().map(operand).collect::<Option<_>>()?;
        if self.mask != 0 {
            pieces.insert(1, format!("K{}", self.mask));
        }
        pieces.reverse();
        let broadcast = self.address().filter(|address| address.broadcast).map(|_| "BCST");
        let name = self.name().to_uppercase() + letter;
        let words = [Some(&*name), broadcast, self.mode(), self.zeroing.then_some("Z")];
        let mnemonic = words.into_iter().flatten().collect::<Vec<_>>().join(".");
        Some(format!("{mnemonic} {}", pieces.join(", ")))
    }

    fn mode(&self) -> Option<&'static str> {
        match self.rounding {
            RoundingControl::None => self.sae.then_some("SAE"),
            rounding => Some(["RN_SAE", "RD_SAE", "RU_SAE", "RZ_SAE"][rounding as usize - 1]),
        }
    }

    fn intel_memory(&self, address: Address, dialect: Dialect) -> String {
        let sizes = match dialect {
            Dialect::Gnu => ["BYTE", "WORD", "DWORD", "QWORD", "XMMWORD", "YMMWORD", "ZMMWORD"],
            Dialect::Nasm => ["byte", "word", "dword", "qword", "oword", "yword", "zword"],
        };
        let mut text = sizes[self.memory_size().ilog2() as usize].to_string();
        text += if dialect == Dialect::Gnu { " PTR " } else { " " };

        let mut sum = String::new();
        if address.base != Register::None {
            sum += &intel_register(address.base);
        }
        if address.index != Register::None {
            sum += &format!("+{}*{}", intel_register(address.index), address.scale);
        }
        sum += &format!("{:+}", address.displacement);
        // GNU as takes a decoration after an absolute address only if it has a segment.
        if (address.base, address.index) == (Register::None, Register::None)
            && dialect == Dialect::Gnu
        {
            text += "ds:";
        }
        text += &format!("[{}]", sum.trim_start_matches('+'));
        if address.broadcast {
            text += &format!("{{1to{}}}", self.broadcast_count());
        }
        text
    }
}

fn intel_register(register: Register) -> String {
    format!("{register:?}").to_lowercase()
}

fn go_register(register: Register) -> String {
    let name = format!("{:?}", if register.is_gpr() { register.full_register() } else { register });
    match name.strip_prefix('R') {
        Some(legacy) if register.number() < 8 => legacy.into(),
        _ => name.replace("MM", ""),
    }
}

fn go_memory(Address { base, index, scale, displacement, .. }: Address) -> Option<String> {
    if base == Register::RIP || base.is_gpr32() || index.is_gpr32() {
        return None;
    }
    let mut text = displacement.to_string();
    if base != Register::None {
        text += &format!("({})", go_register(base));
    }
    if index != Register::None {
        text += &format!("({}*{scale})", go_register(index));
    }
    Some(text)
}
