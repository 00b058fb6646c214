//! The typed API: an instruction, built up one part at a time.

use super::encoded::{Buffer, Encoded};
use super::memory::{Address, Memory};
use super::registers::Register;
use super::rule::{Culprit, Fault, Rule};
use super::shape::{MAX_OPERANDS, Shape, class, need};
use super::{Error, Mnemonic, head};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Instruction {
    pub(super) mnemonic: Mnemonic,
    pub(super) shape: Shape,
    /// Each operand's register number, immediate or [`IN_MEMORY`]. The spare entries stay zero,
    /// and let a masked position index this without a bounds check.
    pub(super) values: [u8; 2 * MAX_OPERANDS],
    count: u8,
    /// The bits of the form's [`head`] to clear, and then those to flip.
    pub(super) cleared: u64,
    pub(super) flipped: u64,
    pub(super) address: Address,
    pub(super) three_byte_vex: bool,
    /// The first rule that building broke.
    pub(super) fault: Option<Fault>,
}

/// The value of a memory operand, above every register's. A vector index adds its number.
pub(super) const IN_MEMORY: u8 = 32;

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
        fn append_to(self, instruction: super::Instruction) -> super::Instruction;
    }
}

impl Operand for Register {}
impl sealed::Append for Register {
    #[inline]
    fn append_to(self, instruction: Instruction) -> Instruction {
        instruction.reaching(self).push(self.class, self.number)
    }
}

impl Operand for u8 {}
impl sealed::Append for u8 {
    #[inline]
    fn append_to(self, instruction: Instruction) -> Instruction {
        instruction.push(class::IMMEDIATE, self)
    }
}

impl Operand for Memory {}
impl sealed::Append for Memory {
    #[inline]
    fn append_to(self, mut instruction: Instruction) -> Instruction {
        match self.lower() {
            Ok((bits, address)) => {
                instruction.flipped |= bits;
                instruction.address = address;
            }
            Err(rule) => {
                instruction = instruction.refuse(rule.by_operand(instruction.count.into()))
            }
        }
        instruction.shape.needs |= self.needs();
        match self.vector_index() {
            Some(index) => instruction
                .reaching(index)
                .push(class::indexed_by(index.class), IN_MEMORY + index.number),
            None => instruction.push(class::MEMORY, IN_MEMORY),
        }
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
            values: [0; 2 * MAX_OPERANDS],
            count: 0,
            cleared: 0,
            flipped: 0,
            address: Address::default(),
            three_byte_vex: false,
            fault: None,
        }
    }

    /// Appends an operand. The destination comes first, and a block of four registers is named by
    /// its first.
    ///
    #[doc = example!("Vshufps", "xmm", ".operand(0x1b)", "vshufps xmm0, xmm1, xmm2, 0x1b")]
    #[inline]
    pub fn operand(self, operand: impl Operand) -> Instruction {
        operand.append_to(self)
    }

    /// Sets the write mask, one of K1 to K7. Lanes that it leaves out keep their old values.
    ///
    #[doc = example!("Vaddps", "zmm", ".mask(k(3))", "vaddps zmm0{k3}, zmm1, zmm2")]
    #[inline]
    pub fn mask(mut self, mask: Register) -> Instruction {
        if mask.class != class::K {
            return self.refuse(Rule::MaskClass.by(Culprit::Mask));
        }
        if mask.number == 0 {
            return self.refuse(Rule::MaskK0.by(Culprit::Mask));
        }
        self.shape.needs = self.shape.needs & !need::NO_MASK | need::MASK;
        self.flipped = self.flipped & !head::MASK | u64::from(mask.number) << head::MASK_SHIFT;
        self
    }

    /// Zeroes the lanes that the write mask leaves out.
    ///
    #[doc = example!("Vaddps", "zmm", ".mask(k(3)).zeroing()", "vaddps zmm0{k3}{z}, zmm1, zmm2")]
    #[inline]
    pub fn zeroing(mut self) -> Instruction {
        self.shape.needs |= need::ZEROING;
        self.flipped |= head::ZEROING;
        self
    }

    /// Sets the rounding mode, which also suppresses floating-point exceptions.
    ///
    #[doc = example!("Vaddps", "zmm", ".rounding(Rounding::Up)", "vaddps zmm0, zmm1, zmm2{ru-sae}")]
    #[inline]
    pub fn rounding(self, rounding: Rounding) -> Instruction {
        self.replace_length(need::ROUNDING, rounding as u64)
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
        self
    }

    /// Encodes the instruction.
    ///
    /// # Errors
    ///
    /// If no form takes these operands and modes, or if the instruction would fault.
    ///
    /// ```
    /// use opmask::evex::{Instruction, Mnemonic, registers::zmm};
    ///
    /// let copy = Instruction::new(Mnemonic::Vmovaps).operand(zmm(0)).operand(zmm(1));
    /// assert_eq!(copy.encode()?.to_string(), "62f17c4828c1");
    /// let error = copy.zeroing().encode().unwrap_err();
    /// assert_eq!(error.to_string(), "operand 1, `zmm0`: zeroing needs a write mask, K1 to K7");
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    #[inline]
    pub fn encode(&self) -> Result<Encoded, Error> {
        let mut buffer = Buffer::default();
        let len = self.encode_into(&mut buffer)? as u8;
        Ok(Encoded { buffer, len })
    }

    /// Encodes the instruction at the start of `out`, and returns its length. This is the fastest
    /// way to fill a code buffer. The rest of `out` may be overwritten with anything.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode), and then `out` is unchanged.
    ///
    /// ```
    /// use opmask::evex::{Instruction, Mnemonic, registers::ymm};
    ///
    /// let (mut code, mut len) = ([0; 64], 0);
    /// for register in [ymm(0), ymm(1)] {
    ///     let root = Instruction::new(Mnemonic::Vsqrtps).operand(register).operand(register);
    ///     len += root.encode_into(code[len..].first_chunk_mut().expect("room for 16 bytes"))?;
    /// }
    /// assert_eq!(code[..len], [0xc5, 0xfc, 0x51, 0xc0, 0xc5, 0xfc, 0x51, 0xc9]);
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    pub fn encode_into(&self, out: &mut [u8; 16]) -> Result<usize, Error> {
        match self.select(|_| true) {
            Some(form) => Ok(self.emit(self.shorten(form), out)),
            None => Err(self.refusal()),
        }
    }

    /// Leaves the vector length in its place under SAE.
    pub(super) fn keeping_length(self) -> Instruction {
        Instruction { cleared: 0, ..self }
    }

    #[cold]
    fn refusal(&self) -> Error {
        let Fault { culprit, rule } = self.diagnose(&|_| true);
        let Culprit::Operand(position) = culprit else {
            return Error::new(None, &self.mnemonic, rule);
        };
        match self.register(position.into()) {
            Some(register) => Error::new(Some(position + 1), &register, rule),
            None => Error::new(Some(position + 1), &"", rule),
        }
    }

    /// The operand at `position`, if it is a register.
    pub(super) fn register(&self, position: usize) -> Option<Register> {
        const REGISTER: u16 = class::VECTOR | class::K | class::R32 | class::R64;
        let is_register = self.shape.takes(REGISTER, position);
        is_register
            .then(|| Register { class: self.shape.class(position), number: self.values[position] })
    }

    #[inline]
    fn push(mut self, class: u16, value: u8) -> Instruction {
        let position = usize::from(self.count);
        if position == MAX_OPERANDS {
            return self.refuse(Rule::TooManyOperands.by(Culprit::Mnemonic));
        }
        self.shape.operands ^= u64::from(class::ABSENT | class) << (16 * position);
        self.values[position] = value;
        self.count += 1;
        self
    }

    /// Notes that the prefix must be able to name `register`.
    #[inline]
    fn reaching(mut self, register: Register) -> Instruction {
        self.shape.needs |= if register.number >= 16 { need::HIGH_REGISTER } else { 0 };
        self
    }

    #[inline]
    fn replace_length(mut self, mode: u64, bits: u64) -> Instruction {
        self.shape.needs = self.shape.needs & !(need::SAE | need::ROUNDING) | mode;
        self.cleared = head::LENGTH;
        self.flipped = self.flipped & !head::LENGTH | head::CONTEXT | bits << head::LENGTH_SHIFT;
        self
    }

    #[inline]
    fn refuse(mut self, fault: Fault) -> Instruction {
        self.shape.needs |= need::IMPOSSIBLE;
        self.fault = self.fault.or(Some(fault));
        self
    }
}
