//! Every reason for a refusal, and its wording.

use core::fmt;

use super::names::nearest::nearest_mnemonic;
use super::shape::{MAX_OPERANDS, class};
use super::syntax::{MAX_NESTING, MAX_TEXT_LEN, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    // Operands.
    /// Bit `n` is set if a form takes `n` operands.
    OperandCount(u8),
    TooManyOperands,
    /// The classes that would fit.
    OperandClass(u16),
    MixedWidths(u16),
    HighRegister,
    GatherOverlap,
    DestinationOverlap,
    NoVexForm,
    NoEvexForm,

    // Masks.
    MaskK0,
    MaskClass,
    MaskRequired,
    NoMasking,
    NoZeroing,
    ZeroingWithoutMask,
    ZeroingMemory,
    ZeroingMaskRegister,

    // Rounding.
    RoundingWithMemory,
    RoundingShortVector,
    RoundingNeedsMode,
    OnlySae,
    NoRounding,

    // Memory.
    NoBroadcast,
    BroadcastWithoutMemory,
    /// Each of these three holds the values that would fit, which are powers of two, as a set.
    BroadcastCount(u8),
    ElementSize(u8),
    MemorySize(u8),
    AmbiguousSize,
    AddressRegisters,
    RipWithIndex,
    Scale,
    StackPointerIndex,

    // Text.
    Empty,
    TooLong,
    SecondInstruction,
    OpenComment,
    UnknownMnemonic(Syntax),
    UnknownName,
    FrameOffset,
    RegisterSize,
    UnknownPrefix,
    UnknownDecoration,
    UnknownSuffix,
    Repeated,
    MaskPosition,
    Expected(char),
    ExpectedValue,
    ExpectedEnd,
    Number,
    Arithmetic,
    TooDeep,
    ImmediateRange,
    DisplacementRange,
    AddressShape,
    SizeWithoutMemory,
    BlockShape,
    BlockRequired,
    NoBlock,
}

/// A broken rule, and the part of the instruction that breaks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub culprit: Culprit,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Culprit {
    Mnemonic,
    Mask,
    /// Counted in Intel's order, from zero.
    Operand(u8),
}

impl Rule {
    #[inline]
    pub fn by(self, culprit: Culprit) -> Fault {
        Fault { culprit, rule: self }
    }

    #[inline]
    pub fn by_operand(self, position: usize) -> Fault {
        self.by(Culprit::Operand(position as u8))
    }

    /// Words the rule, as broken by the text `subject`.
    pub fn describe(self, subject: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match self {
            Rule::OperandCount(counts) => {
                f.write_str("wrong number of operands: it takes ")?;
                list(f, (0..=MAX_OPERANDS).filter(|count| counts >> count & 1 != 0))?;
                ", not counting a write mask"
            }
            Rule::TooManyOperands => "too many operands",
            Rule::OperandClass(classes) => return expected(f, classes),
            Rule::MixedWidths(classes) => {
                f.write_str("mixed vector widths: ")?;
                return expected(f, classes);
            }
            Rule::HighRegister => "registers 16 to 31 need EVEX, and this form has only VEX",
            Rule::GatherOverlap => {
                "a gather's destination, index and mask must be different registers, or it faults"
            }
            Rule::DestinationOverlap => "a source must differ from the destination, or this faults",
            Rule::NoVexForm => "there is no VEX encoding with these operands",
            Rule::NoEvexForm => "there is no EVEX encoding with these operands",

            Rule::MaskK0 => "K0 cannot be a write mask: its number means no mask",
            Rule::MaskClass => "a write mask must be one of K1 to K7",
            Rule::MaskRequired => "a gather or scatter needs a write mask, K1 to K7",
            Rule::NoMasking => "this form takes no write mask",
            Rule::NoZeroing => "this form has no zeroing, only merging",
            Rule::ZeroingWithoutMask => "zeroing needs a write mask, K1 to K7",
            Rule::ZeroingMemory => "zeroing is not allowed into memory",
            Rule::ZeroingMaskRegister => "zeroing is not allowed into a mask register",

            Rule::RoundingWithMemory => "rounding and SAE are not allowed with a memory operand",
            Rule::RoundingShortVector => "rounding and SAE need 512-bit vectors",
            Rule::RoundingNeedsMode => "this form takes a rounding mode, not SAE alone",
            Rule::OnlySae => "this form takes SAE, but no rounding mode",
            Rule::NoRounding => "this form has neither rounding nor SAE",

            Rule::NoBroadcast => "this form has no broadcast",
            Rule::BroadcastWithoutMemory => "only a memory operand can be broadcast",
            Rule::BroadcastCount(counts) => {
                f.write_str("wrong broadcast count: expected ")?;
                return list(f, members(counts));
            }
            Rule::ElementSize(sizes) | Rule::MemorySize(sizes) => {
                let part = if self == Rule::ElementSize(sizes) { "element" } else { "memory" };
                write!(f, "wrong {part} size: expected a byte count of ")?;
                return list(f, members(sizes));
            }
            Rule::AmbiguousSize => "the size is ambiguous: state it, or the count of a broadcast",
            Rule::AddressRegisters => {
                "an address takes general-purpose registers of one width, and a vector only as index"
            }
            Rule::RipWithIndex => "a RIP-relative address cannot have an index",
            Rule::Scale => "the scale must be 1, 2, 4 or 8",
            Rule::StackPointerIndex => "RSP cannot be an index",

            Rule::Empty => "there is no instruction",
            Rule::TooLong => return write!(f, "longer than the limit of {MAX_TEXT_LEN} bytes"),
            Rule::SecondInstruction => "only one instruction is allowed, on one line",
            Rule::OpenComment => "a comment that starts with `/*` is never closed",
            Rule::UnknownMnemonic(syntax) => return unknown_mnemonic(f, subject, syntax),
            Rule::FrameOffset => {
                "the offset depends on the function's frame: give it from the hardware's SP, as in 8(SP)"
            }
            Rule::RegisterSize => "this instruction takes no register of that size here",
            Rule::UnknownName => "not a register or a number (there are no symbols or labels)",
            Rule::UnknownPrefix => {
                "expected {vex}, {vex2}, {vex3}, {evex}, {load}, {store}, {disp8} or {disp32}"
            }
            Rule::UnknownDecoration => {
                "braces hold a mask, z, 1to2 up to 1to32, sae, or rn-, rd-, ru- or rz-sae"
            }
            Rule::UnknownSuffix => {
                "the suffixes are one of BCST, SAE, RN_SAE, RD_SAE, RU_SAE and RZ_SAE, and then Z"
            }
            Rule::Repeated => "a mask, zeroing, broadcast, rounding or segment is given twice",
            Rule::MaskPosition => "a write mask and zeroing go on the destination",
            Rule::Expected(mark) => return write!(f, "expected `{mark}`"),
            Rule::ExpectedValue => "expected a register, a number or an address",
            Rule::ExpectedEnd => "unexpected text at the end of the operand",
            Rule::Number => "not a number, or out of range for 64 bits",
            Rule::Arithmetic => "the arithmetic is out of range, or divides by zero",
            Rule::TooDeep => return write!(f, "nested deeper than the limit of {MAX_NESTING}"),
            Rule::ImmediateRange => "the immediate is out of range: -128 to 255",
            Rule::DisplacementRange => "the displacement is out of range for 32 signed bits",
            Rule::AddressShape => "an address is the sum of a base, a scaled index and a number",
            Rule::SizeWithoutMemory => "only a memory operand takes a size or a segment",
            Rule::BlockShape => "a register range is four consecutive registers of one width",
            Rule::BlockRequired => "expected a range of four registers, such as [Z0-Z3]",
            Rule::NoBlock => "a register range is not allowed here",
        };
        f.write_str(sentence)
    }
}

/// Tells a slip of the fingers from an instruction of another kind, such as `ret` or `addps`.
fn unknown_mnemonic(f: &mut fmt::Formatter<'_>, name: &str, syntax: Syntax) -> fmt::Result {
    let (nearest, edits) = nearest_mnemonic(name, syntax);
    let is_slip = name.starts_with(['v', 'V', 'k', 'K']) && edits * 3 <= name.len();
    f.write_str("unknown mnemonic")?;
    if !is_slip {
        f.write_str(": only VEX and EVEX instructions are covered")?;
    }
    if is_slip || edits <= 1 { write!(f, "; the nearest is `{nearest}`") } else { Ok(()) }
}

fn expected(f: &mut fmt::Formatter<'_>, classes: u16) -> fmt::Result {
    const NAMES: [(u16, &str); 11] = [
        (class::XMM, "an XMM register"),
        (class::YMM, "a YMM register"),
        (class::ZMM, "a ZMM register"),
        (class::K, "a mask register"),
        (class::R32, "a 32-bit register"),
        (class::R64, "a 64-bit register"),
        (class::MEMORY, "memory"),
        (class::XMM_INDEXED, "memory with an XMM index"),
        (class::YMM_INDEXED, "memory with a YMM index"),
        (class::ZMM_INDEXED, "memory with a ZMM index"),
        (class::IMMEDIATE, "an immediate"),
    ];
    f.write_str("expected ")?;
    list(f, NAMES.iter().filter(|(class, _)| classes & class != 0).map(|(_, name)| name))
}

fn members(powers_of_two: u8) -> impl Iterator<Item = u8> {
    (0..u8::BITS).map(|bit| 1 << bit).filter(move |member| powers_of_two & member != 0)
}

fn list(f: &mut fmt::Formatter<'_>, items: impl Iterator<Item: fmt::Display>) -> fmt::Result {
    for (position, item) in items.enumerate() {
        write!(f, "{}{item}", if position == 0 { "" } else { " or " })?;
    }
    Ok(())
}
