//! Memory operands, and the ModRM and SIB bits that address them.

use super::head;
use super::registers::{RBP, RSP, Register};
use super::rule::Rule;
use super::shape::{class, need};

/// A memory operand: `[base + index * scale + displacement]`.
///
/// Building one never fails. An address that cannot exist is refused by
/// [`Instruction::encode`](super::Instruction::encode).
///
/// ```
/// use opmask::evex::registers::{RAX, RCX, zmm};
/// use opmask::evex::{Instruction, Memory, Mnemonic};
///
/// let source = Memory::base(RAX).index(RCX, 8).displacement(128);
/// let load = Instruction::new(Mnemonic::Vmovupd).operand(zmm(0)).operand(source);
/// assert_eq!(load.encode()?.to_string(), "62f1fd481044c802");
/// # Ok::<(), opmask::evex::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Memory {
    pub(super) base: Base,
    pub(super) index: Option<(Register, u8)>,
    pub(super) displacement: i32,
    /// The segment's prefix byte.
    pub(super) segment: Option<u8>,
    /// In bytes, or zero if not stated.
    pub(super) size: u8,
    /// The count, or zero if not stated.
    pub(super) broadcast: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Base {
    None,
    Register(Register),
    Rip,
    Eip,
}

// RSP's and RBP's numbers are escapes: to a SIB byte or no index, and to RIP or no base.
const SIB: u8 = RSP.number;
const NO_INDEX: u8 = RSP.number;
const NO_BASE: u8 = RBP.number;

/// The number of `riz`, which asks for a SIB byte with no index. It encodes as RSP's does.
pub(super) const ZERO_INDEX: u8 = 32 + NO_INDEX;

pub(super) const FS: u8 = 0x64;
pub(super) const GS: u8 = 0x65;

/// An example that compares an instruction built around a memory operand with its text.
macro_rules! example {
    ($mnemonic:literal, $memory:literal, $text:literal) => {
        concat!(
            "```\n",
            "# use opmask::evex::{Instruction, Memory, Mnemonic::*, Syntax, assemble, registers::*};\n",
            "let source = ", $memory, ";\n",
            "let typed = Instruction::new(", $mnemonic, ").operand(xmm(0)).operand(source);\n",
            "assert_eq!(typed.encode()?, assemble(\"", $text, "\", Syntax::Intel)?);\n",
            "# Ok::<(), opmask::evex::Error>(())\n",
            "```"
        )
    };
}

impl Memory {
    /// `[base]`, for a 64-bit or 32-bit general-purpose register.
    ///
    #[doc = example!("Vmovups", "Memory::base(RSI)", "vmovups xmm0, [rsi]")]
    #[inline]
    pub const fn base(base: Register) -> Memory {
        Memory { base: Base::Register(base), ..Memory::absolute(0) }
    }

    /// `[rip + displacement]`, counted from the end of the instruction. The instruction's length
    /// does not depend on the displacement.
    ///
    #[doc = example!("Vmovups", "Memory::rip(-64)", "vmovups xmm0, [rip-64]")]
    #[inline]
    pub const fn rip(displacement: i32) -> Memory {
        Memory { base: Base::Rip, ..Memory::absolute(displacement) }
    }

    /// `[address]`, with no base. The CPU sign-extends the address.
    ///
    #[doc = example!("Vmovups", "Memory::absolute(4096)", "vmovups xmm0, [4096]")]
    #[inline]
    pub const fn absolute(address: i32) -> Memory {
        let base = Base::None;
        Memory { base, index: None, displacement: address, segment: None, size: 0, broadcast: None }
    }

    /// Sets the index, and its scale of 1, 2, 4 or 8. Gathers and scatters take a vector register.
    ///
    #[doc = example!("Vmovups", "Memory::base(RSI).index(R9, 4)", "vmovups xmm0, [rsi+r9*4]")]
    #[inline]
    pub const fn index(self, index: Register, scale: u8) -> Memory {
        Memory { index: Some((index, scale)), ..self }
    }

    /// Sets the displacement, in bytes. The encoder compresses it where it can.
    ///
    #[doc = example!("Vmovups", "Memory::base(RSP).displacement(-8)", "vmovups xmm0, [rsp-8]")]
    #[inline]
    pub const fn displacement(self, displacement: i32) -> Memory {
        Memory { displacement, ..self }
    }

    /// Makes the address relative to the FS segment.
    ///
    #[doc = example!("Vmovups", "Memory::absolute(16).fs()", "vmovups xmm0, fs:[16]")]
    #[inline]
    pub const fn fs(self) -> Memory {
        Memory { segment: Some(FS), ..self }
    }

    /// Makes the address relative to the GS segment.
    ///
    #[doc = example!("Vmovups", "Memory::base(RAX).gs()", "vmovups xmm0, gs:[rax]")]
    #[inline]
    pub const fn gs(self) -> Memory {
        Memory { segment: Some(GS), ..self }
    }

    /// States the operand's size in bytes, or one element's for a broadcast, gather or scatter.
    ///
    /// It is needed only where the other operands leave it open. Elsewhere it is checked, unless
    /// it is zero.
    ///
    #[doc = example!("Vcvtpd2ps", "Memory::base(RAX).size(32)", "vcvtpd2ps xmm0, yword [rax]")]
    #[inline]
    pub const fn size(self, bytes: u8) -> Memory {
        Memory { size: bytes, ..self }
    }

    /// Reads one element and repeats it: `{1to<count>}`. Zero leaves the count to the instruction.
    ///
    #[doc = example!("Vsqrtps", "Memory::base(RAX).broadcast(4)", "vsqrtps xmm0, [rax]{1to4}")]
    #[inline]
    pub const fn broadcast(self, count: u8) -> Memory {
        Memory { broadcast: Some(count), ..self }
    }

    #[inline]
    pub(super) fn vector_index(&self) -> Option<Register> {
        self.index.map(|(index, _)| index).filter(|index| index.class & class::VECTOR != 0)
    }

    #[inline]
    pub(super) fn needs(&self) -> u64 {
        let size = u64::from(self.size);
        let (stated, needs) = match self.broadcast.map(u64::from) {
            None => (size, size << need::SIZE_SHIFT),
            Some(count) => {
                (count, need::BROADCAST | size << need::ELEMENT_SHIFT | count << need::COUNT_SHIFT)
            }
        };
        if stated == 0 { needs | need::UNSIZED } else { needs }
    }

    /// The classes of the registers that set the address's width.
    #[inline]
    pub(super) fn widths(&self) -> u16 {
        let base = match self.base {
            Base::None => 0,
            Base::Register(base) => base.class,
            Base::Rip => class::R64,
            Base::Eip => class::R32,
        };
        base | self.index.map_or(0, |(index, _)| index.class & !class::VECTOR)
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), Rule> {
        if !matches!(self.widths(), 0 | class::R32 | class::R64) {
            return Err(Rule::AddressRegisters);
        }
        match self.index {
            Some(_) if matches!(self.base, Base::Rip | Base::Eip) => Err(Rule::RipWithIndex),
            Some((_, scale)) if !matches!(scale, 1 | 2 | 4 | 8) => Err(Rule::Scale),
            Some((index, _)) if index.number == RSP.number && self.vector_index().is_none() => {
                Err(Rule::StackPointerIndex)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn has_sib(&self) -> bool {
        match self.base {
            Base::None => true,
            Base::Register(base) => self.index.is_some() || base.number & 7 == SIB,
            Base::Rip | Base::Eip => false,
        }
    }

    /// The bits of the [`head`] that the operand flips, and the rest of its encoding.
    #[inline]
    pub(super) fn lower(&self) -> (u32, Address) {
        let (base, width) = match self.base {
            Base::None | Base::Rip | Base::Eip => (NO_BASE, Width::Full),
            Base::Register(Register { number, .. }) => {
                let omitted = self.displacement == 0 && number & 7 != NO_BASE;
                (number, if omitted { Width::Omitted } else { Width::ByteIfExact })
            }
        };
        let (index, scale) = self.index.map_or((NO_INDEX, 1), |(index, by)| (index.number, by));
        let bits = u32::from(if self.has_sib() { SIB } else { base & 7 })
            | head::extension(base, head::B, 0)
            | head::extension(index, head::X, head::V_HIGH);
        let broadcast = self.broadcast.is_some();
        let address = Address {
            displacement: self.displacement,
            width,
            sib: (scale.trailing_zeros() as u8) << 6 | (index & 7) << 3 | base & 7,
            broadcast,
            segment: self.segment,
            is_32_bit: self.widths() == class::R32,
        };
        (if broadcast { bits | head::CONTEXT } else { bits }, address)
    }
}

/// The part of a memory operand's encoding that is outside the [`head`], or depends on the form.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Address {
    pub displacement: i32,
    pub width: Width,
    pub sib: u8,
    pub broadcast: bool,
    pub segment: Option<u8>,
    pub is_32_bit: bool,
}

/// How wide a displacement is. The value is its least length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub(super) enum Width {
    #[default]
    Omitted = 0,
    /// One byte if that holds it in the form's unit, or else four. `ModRM.mod` says which.
    ByteIfExact = 1,
    /// Four bytes, because there is no base register, or because the text asks for them.
    Full = 4,
}
