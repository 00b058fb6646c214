//! The typed API: an instruction, built up one part at a time.

use super::memory::{Address, Memory, Width};
use super::registers::Register;
use super::rule::{Culprit, Fault, Rule};
use super::shape::{MAX_OPERANDS, Shape, class, need};
use super::{Mnemonic, head};

/// An instruction to encode: a mnemonic, operands in Intel's order, and EVEX's modes.
///
/// Building one never fails and never allocates. [`encode`](Self::encode) checks every rule, and
/// chooses among legal encodings as GNU as does.
///
/// ```
/// use opmask::evex::registers::{RAX, k, zmm};
/// use opmask::evex::{Instruction, Memory, Mnemonic};
///
/// // vaddpd zmm1{k1}{z}, zmm2, [rax+8]{1to8}
/// let add = Instruction::new(Mnemonic::Vaddpd)
///     .operand(zmm(1))
///     .operand(zmm(2))
///     .operand(Memory::base(RAX).displacement(8).broadcast(8))
///     .mask(k(1))
///     .zeroing();
/// assert_eq!(add.encode()?.as_bytes(), [0x62, 0xf1, 0xed, 0xd9, 0x58, 0x48, 0x01]);
/// # Ok::<(), opmask::evex::Error>(())
/// ```
// Each method works out all that it can without knowing the form. Inlined into a caller, which
// knows the kinds of its operands, most of that folds away.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Instruction {
    pub(super) mnemonic: Mnemonic,
    pub(super) shape: Shape,
    count: u8,
    /// The number of each operand's register or vector index.
    pub(super) numbers: [u8; MAX_OPERANDS],
    pub(super) in_every_slot: [u32; MAX_OPERANDS],
    /// The bits of the form's [`head`] to keep, and then those to flip.
    pub(super) kept: u32,
    pub(super) flipped: u32,
    pub(super) address: Address,
    pub(super) opcode_to_sib_len: u8,
    pub(super) immediate: u8,
    pub(super) has_immediate: bool,
    pub(super) three_byte_vex: bool,
    /// Whether there is a legacy prefix or `three_byte_vex`, which the fast path leaves out.
    pub(super) is_unusual: bool,
    /// The first rule that building broke.
    pub(super) fault: Option<Fault>,
}

/// A rounding mode that overrides MXCSR for one instruction.
///
/// See [`Instruction::rounding`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// `{rn-sae}`: to the nearest, with ties to even.
    Nearest = 0,
    /// `{rd-sae}`: toward negative infinity.
    Down = 1,
    /// `{ru-sae}`: toward positive infinity.
    Up = 2,
    /// `{rz-sae}`: toward zero.
    TowardZero = 3,
}

/// The prefix to insist on, in place of the shortest that will do.
///
/// See [`Instruction::prefix`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prefix {
    /// `{vex}`: VEX, in two bytes or three.
    Vex,
    /// `{vex3}`: VEX, in three bytes.
    Vex3,
    /// `{evex}`
    Evex,
}

/// A [`Register`], a [`Memory`], or a `u8` immediate. The trait is sealed.
///
/// See [`Instruction::operand`] for an example.
pub trait Operand: sealed::Append {}

mod sealed {
    pub trait Append {
        fn append_to(self, instruction: &mut super::Instruction);
    }
}

impl Operand for Register {}
impl sealed::Append for Register {
    #[inline(always)]
    fn append_to(self, instruction: &mut Instruction) {
        if usize::from(instruction.count) == MAX_OPERANDS - 1 {
            // The manual's `/is4`.
            (instruction.immediate, instruction.has_immediate) = (self.number << 4, true);
        }
        instruction.push(
            self.class,
            self.number,
            head::IN_EVERY_SLOT[usize::from(self.number % 32)],
        );
    }
}

impl Operand for u8 {}
impl sealed::Append for u8 {
    #[inline(always)]
    fn append_to(self, instruction: &mut Instruction) {
        (instruction.immediate, instruction.has_immediate) = (self, true);
        instruction.push(class::IMMEDIATE, 0, 0);
    }
}

impl Operand for Memory {}
impl sealed::Append for Memory {
    #[inline(always)]
    fn append_to(self, instruction: &mut Instruction) {
        if let Err(rule) = self.check() {
            instruction.refuse(rule.by_operand(instruction.count.into()));
        }
        match self.vector_index() {
            Some(index) => instruction.push(class::indexed_by(index.class), index.number, 0),
            None => instruction.push(class::MEMORY, 0, 0),
        }
        let (bits, address) = self.lower();
        instruction.flipped |= bits;
        instruction.address = address;
        instruction.opcode_to_sib_len = 2 + u8::from(self.has_sib());
        instruction.is_unusual |= address.is_32_bit || address.segment.is_some();
        instruction.shape.needs |= self.needs();
        instruction.note_conflict();
    }
}

/// An example that compares an instruction on three registers, after some calls, with its text.
macro_rules! example {
    ($mnemonic:literal, $width:literal, $calls:literal, $text:literal) => {
        concat!(
            "```\n",
            "# use opmask::evex::{*, Mnemonic::*, registers::*};\n",
            "let [a, b, c] = [0, 1, 2].map(",
            $width,
            ");\n",
            "let typed = Instruction::new(",
            $mnemonic,
            ").operand(a).operand(b).operand(c)",
            $calls,
            ";\n",
            "assert_eq!(typed.encode()?, assemble(\"",
            $text,
            "\", Syntax::Intel)?);\n",
            "# Ok::<(), Error>(())\n",
            "```"
        )
    };
}

impl Instruction {
    /// An instruction with no operands yet.
    ///
    /// ```
    /// use opmask::evex::{Instruction, Mnemonic};
    ///
    /// assert_eq!(Instruction::new(Mnemonic::Vzeroupper).encode()?.as_bytes(), [0xc5, 0xf8, 0x77]);
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    #[inline]
    pub fn new(mnemonic: Mnemonic) -> Instruction {
        Instruction {
            mnemonic,
            shape: Shape { operands: Shape::NO_OPERANDS, needs: need::NO_MASK },
            count: 0,
            numbers: [0; MAX_OPERANDS],
            in_every_slot: [0; MAX_OPERANDS],
            kept: !0,
            flipped: 0,
            address: Address::default(),
            opcode_to_sib_len: 1,
            immediate: 0,
            has_immediate: false,
            three_byte_vex: false,
            is_unusual: false,
            fault: None,
        }
    }

    /// Appends an operand. The destination comes first, and a block of four registers is named by
    /// its first.
    ///
    #[doc = example!("Vshufps", "xmm", ".operand(0x1b)", "vshufps xmm0, xmm1, xmm2, 0x1b")]
    #[inline(always)]
    pub fn operand(mut self, operand: impl Operand) -> Instruction {
        operand.append_to(&mut self);
        self
    }

    /// Sets the write mask, one of K1 to K7. Lanes that it leaves out keep their old values.
    ///
    #[doc = example!("Vaddps", "zmm", ".mask(k(3))", "vaddps zmm0{k3}, zmm1, zmm2")]
    #[inline]
    pub fn mask(mut self, mask: Register) -> Instruction {
        if mask.class != class::K {
            self.refuse(Rule::MaskClass.by(Culprit::Mask));
        } else if mask.number == 0 {
            self.refuse(Rule::MaskK0.by(Culprit::Mask));
        }
        self.shape.needs = self.shape.needs & !need::NO_MASK | need::MASK;
        self.flipped = self.flipped & !head::MASK | u32::from(mask.number) << head::MASK_SHIFT;
        self.note_conflict();
        self
    }

    /// Zeroes the lanes that the write mask leaves out.
    ///
    #[doc = example!("Vaddps", "zmm", ".mask(k(3)).zeroing()", "vaddps zmm0{k3}{z}, zmm1, zmm2")]
    #[inline]
    pub fn zeroing(mut self) -> Instruction {
        self.shape.needs |= need::ZEROING;
        self.flipped |= head::ZEROING;
        self.note_conflict();
        self
    }

    /// Sets the rounding mode, which also suppresses floating-point exceptions.
    ///
    #[doc = example!("Vaddps", "zmm", ".rounding(Rounding::Up)", "vaddps zmm0, zmm1, zmm2{ru-sae}")]
    #[inline]
    pub fn rounding(self, rounding: Rounding) -> Instruction {
        self.replace_length(need::ROUNDING, rounding as u32)
    }

    /// Suppresses floating-point exceptions, in an instruction that has no rounding mode.
    ///
    #[doc = example!("Vmaxps", "zmm", ".sae()", "vmaxps zmm0, zmm1, zmm2{sae}")]
    #[inline]
    pub fn sae(self) -> Instruction {
        self.replace_length(need::SAE, 0)
    }

    /// Insists on a prefix. An instruction that cannot have it is refused.
    ///
    #[doc = example!("Vaddps", "xmm", ".prefix(Prefix::Evex)", "{evex} vaddps xmm0, xmm1, xmm2")]
    #[inline]
    pub fn prefix(mut self, prefix: Prefix) -> Instruction {
        self.shape.needs &= !(need::VEX | need::EVEX);
        self.shape.needs |= if prefix == Prefix::Evex { need::EVEX } else { need::VEX };
        self.three_byte_vex = prefix == Prefix::Vex3;
        self.is_unusual |= self.three_byte_vex;
        self
    }

    /// Leaves the vector length in its place under SAE.
    pub(super) fn keeping_length(self) -> Instruction {
        Instruction { kept: !0, ..self }
    }

    /// Makes a displacement from a base register no narrower than `least`.
    pub(super) fn widen_displacement(&mut self, least: Width) {
        if self.shape.find(class::ANY_MEMORY).is_some() && self.address.width < least {
            self.address.width = least;
            self.flipped |= if least == Width::Full { 2 << head::MOD_SHIFT } else { 0 };
        }
    }

    /// The operand at `position`, if it is a register.
    pub(super) fn register(&self, position: usize) -> Option<Register> {
        const REGISTER: u16 = class::VECTOR | class::K | class::R32 | class::R64;
        let is_register = self.shape.takes(REGISTER, position);
        is_register
            .then(|| Register { class: self.shape.class(position), number: self.numbers[position] })
    }

    #[inline(always)]
    fn push(&mut self, class: u16, number: u8, in_every_slot: u32) {
        let position = usize::from(self.count);
        if position == MAX_OPERANDS {
            return self.refuse(Rule::TooManyOperands.by(Culprit::Mnemonic));
        }
        self.shape.operands ^= u64::from(class::ABSENT | class) << (class::BITS * position);
        self.shape.needs |= u64::from(number) & need::HIGH_REGISTER;
        self.numbers[position] = number;
        self.in_every_slot[position] = in_every_slot;
        // Any operand brings a ModRM byte.
        self.opcode_to_sib_len = self.opcode_to_sib_len.max(2);
        self.count += 1;
    }

    #[inline]
    fn replace_length(mut self, mode: u64, bits: u32) -> Instruction {
        self.shape.needs = self.shape.needs & !(need::SAE | need::ROUNDING) | mode;
        self.kept = !head::LENGTH;
        self.flipped = self.flipped & !head::LENGTH | head::CONTEXT | bits << head::LENGTH_SHIFT;
        self.note_conflict();
        self
    }

    /// A mode that is wrong beside another part of the instruction, whatever the form.
    #[inline(always)]
    pub(super) fn conflict(&self) -> Option<Fault> {
        let shape = self.shape;
        if shape.needs & need::ZEROING != 0 {
            if shape.needs & need::NO_MASK != 0 {
                return Some(Rule::ZeroingWithoutMask.by_operand(0));
            }
            if shape.class(0) & class::ANY_MEMORY != 0 {
                return Some(Rule::ZeroingMemory.by_operand(0));
            }
        }
        if shape.needs & (need::SAE | need::ROUNDING) != 0 {
            return shape.find(class::ANY_MEMORY).map(|at| Rule::RoundingWithMemory.by_operand(at));
        }
        None
    }

    #[inline(always)]
    fn note_conflict(&mut self) {
        let conflict = if self.conflict().is_some() { need::CONFLICT } else { 0 };
        self.shape.needs = self.shape.needs & !need::CONFLICT | conflict;
    }

    #[inline(always)]
    fn refuse(&mut self, fault: Fault) {
        self.shape.needs |= need::FAULT;
        self.fault = self.fault.or(Some(fault));
    }
}
