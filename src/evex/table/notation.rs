//! The words that rows are written in. They follow the opcode tables of Intel's manual, volume 2.
//!
//! ```text
//! Vaddpd
//! | EVEX [128 256 512] 66 0F W1 0x58 (reg: vec, vvvv: vec, rm: vec/mem), cpu: AVX512F, mask: kz, bcst: 64, round: er
//! ```
//!
//! is the manual's `EVEX.512.66.0F.W1 58 /r  VADDPD zmm1 {k1}{z}, zmm2, zmm3/m512/m64bcst{er}` and
//! the two narrower lines above it. Each operand is the [`Slot`] that holds it and the [`Kind`]s
//! that it may be. The named fields after the operands are those of [`Row`].
//!
//! There is no column for the tuple type, because the operands already say it. A compressed
//! displacement counts in units of what the instruction reads or writes: the memory operand, or one
//! element under a broadcast. The few rows where that is not so give their `element`.
//!
//! | tuple type | in a row | unit at 128, 256, 512 bits |
//! | --- | --- | --- |
//! | Full, Full Mem | `mem` | 16, 32, 64 |
//! | Half, Half Mem | `m_half` | 8, 16, 32 |
//! | Quarter, Quarter Mem | `m_quarter` | 4, 8, 16 |
//! | Eighth Mem | `m_eighth` | 2, 4, 8 |
//! | any of those under a broadcast | `bcst` | one element |
//! | Tuple1 Scalar and Fixed, Tuple2, 4 and 8, Mem128, Tuple1_4X | `m8` to `m256` | that size |
//! | Tuple1 Scalar of a gather, scatter, compress or expand | `element` | one element |
//! | MOVDDUP | `m64`, then `mem` | 8, 32, 64 |

#![allow(non_camel_case_types, non_upper_case_globals)]

pub(super) use self::{Distinct::*, Masking::*, Round::*, Slot::*};
pub(super) use crate::evex::feature::Feature::{self, *};
use crate::evex::shape::class::*;

/// One line of the table: an opcode at up to three vector lengths.
pub(super) struct Row {
    pub evex: bool,
    pub lengths: &'static [Length],
    pub pp: u8,
    pub map: u8,
    pub w: u8,
    pub opcode: u8,
    /// The manual's `/digit`: more of the opcode, in `ModRM.reg`.
    pub digit: u8,
    pub operands: &'static [(Slot, &'static [Kind])],

    /// The CPUID flag. An EVEX row with shorter siblings needs AVX512VL for those too.
    pub cpu: Feature,
    pub mask: Masking,
    /// The bits in a broadcast element: 64 for `m64bcst`.
    pub bcst: u8,
    /// Applies at 512 bits, and to scalars.
    pub round: Round,
    /// The bits in an element, for a Tuple1 Scalar whose memory operand is several of them:
    /// gathers, scatters, compress and expand.
    pub element: u8,
    pub distinct: Distinct,
    /// Whether a later row moves between the same registers in the other direction.
    pub reversible: bool,
    /// The letter that Go adds to the mnemonic, at each length.
    pub go: [Option<u8>; 3],
    /// Whether Go takes this row over an earlier one that also fits.
    pub go_first: bool,
}

/// What a row says by leaving a field out.
pub(super) const PLAIN: Row = Row {
    evex: false,
    lengths: &[],
    pp: 0,
    map: 0,
    w: 0,
    opcode: 0,
    digit: 0,
    operands: &[],
    cpu: AVX,
    mask: unmasked,
    bcst: 0,
    round: fixed,
    element: 0,
    distinct: unconstrained,
    reversible: false,
    go: [None; 3],
    go_first: false,
};

#[derive(Clone, Copy)]
pub(super) struct Length {
    /// The value of `L` or `L'L`.
    pub bits: u8,
    pub is_vector: bool,
    /// Whether `{er}` and `{sae}`, which take the place of `L'L`, imply this length.
    pub rounds: bool,
}

/// Where in the encoding an operand goes.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    reg,
    vvvv,
    rm,
    /// The immediate byte.
    ib,
    /// A register in the upper half of the immediate byte.
    is4,
}

/// A thing that an operand may be, at 128, 256 and 512 bits.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub class: [u16; 3],
    pub memory_bytes: [u8; 3],
}

const fn by_length(class: [u16; 3]) -> Kind {
    Kind { class, memory_bytes: [0; 3] }
}

const fn memory(memory_bytes: [u8; 3]) -> Kind {
    Kind { class: [MEMORY; 3], memory_bytes }
}

pub(super) const vec: Kind = by_length([XMM, YMM, ZMM]);
pub(super) const half: Kind = by_length([XMM, XMM, YMM]);
pub(super) const xmm: Kind = by_length([XMM; 3]);
pub(super) const ymm: Kind = by_length([YMM; 3]);
pub(super) const zmm: Kind = by_length([ZMM; 3]);
pub(super) const k: Kind = by_length([K; 3]);
pub(super) const r32: Kind = by_length([R32; 3]);
pub(super) const r64: Kind = by_length([R64; 3]);
pub(super) const imm8: Kind = by_length([IMMEDIATE; 3]);

// The manual's `xmm2+3`: four registers in a row.
pub(super) const xmm_block: Kind = by_length([XMM | BLOCK; 3]);
pub(super) const zmm_block: Kind = by_length([ZMM | BLOCK; 3]);

// The manual's `vm32x` to `vm64z`, named by the index register.
pub(super) const vm_vec: Kind = by_length([XMM_INDEXED, YMM_INDEXED, ZMM_INDEXED]);
pub(super) const vm_half: Kind = by_length([XMM_INDEXED, XMM_INDEXED, YMM_INDEXED]);
pub(super) const vm_xmm: Kind = by_length([XMM_INDEXED; 3]);
pub(super) const vm_ymm: Kind = by_length([YMM_INDEXED; 3]);
pub(super) const vm_zmm: Kind = by_length([ZMM_INDEXED; 3]);

pub(super) const mem: Kind = memory([16, 32, 64]);
pub(super) const m_half: Kind = memory([8, 16, 32]);
pub(super) const m_quarter: Kind = memory([4, 8, 16]);
pub(super) const m_eighth: Kind = memory([2, 4, 8]);
pub(super) const m8: Kind = memory([1; 3]);
pub(super) const m16: Kind = memory([2; 3]);
pub(super) const m32: Kind = memory([4; 3]);
pub(super) const m64: Kind = memory([8; 3]);
pub(super) const m128: Kind = memory([16; 3]);
pub(super) const m256: Kind = memory([32; 3]);
pub(super) const m512: Kind = memory([64; 3]);

pub(super) const XY: [Option<u8>; 3] = [Some(b'X'), Some(b'Y'), None];
pub(super) const XYZ: [Option<u8>; 3] = [Some(b'X'), Some(b'Y'), Some(b'Z')];
pub(super) const L: [Option<u8>; 3] = [Some(b'L'); 3];
pub(super) const Q: [Option<u8>; 3] = [Some(b'Q'); 3];

#[derive(Clone, Copy)]
pub(super) enum Masking {
    unmasked,
    /// `{k1}`
    k1,
    /// `{k1}{z}`
    kz,
    /// `{k1}`, and a fault without it.
    required,
}

#[derive(Clone, Copy)]
pub(super) enum Round {
    fixed,
    /// `{er}`
    er,
    /// `{sae}`
    sae,
}

/// Which registers must differ, on pain of a fault.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::evex) enum Distinct {
    unconstrained,
    /// The destination, from every source.
    destination,
    /// Every vector register, the index included, from every other.
    all,
}

/// The value of a word in one of the leading columns.
#[rustfmt::skip]
macro_rules! word {
    (VEX) => { false };
    (EVEX) => { true };

    (128) => { Length { bits: 0, is_vector: true, rounds: false } };
    (256) => { Length { bits: 1, is_vector: true, rounds: false } };
    (512) => { Length { bits: 2, is_vector: true, rounds: true } };
    (LIG) => { Length { bits: 0, is_vector: false, rounds: true } };
    (LZ) => { word!(L0) };
    (L0) => { Length { bits: 0, is_vector: false, rounds: false } };
    (L1) => { Length { bits: 1, is_vector: false, rounds: false } };

    (NP) => { 0 };
    (66) => { 1 };
    (F3) => { 2 };
    (F2) => { 3 };

    (0F) => { 1 };
    (0F38) => { 2 };
    (0F3A) => { 3 };
    (MAP5) => { 5 };
    (MAP6) => { 6 };

    (WIG) => { 0 };
    (W0) => { 0 };
    (W1) => { 1 };
}

/// Declares `Mnemonic`, and each one's name and rows in the same order.
macro_rules! instructions {
    ($(
        $mnemonic:ident
        $(| $prefix:ident [$($length:tt)+] $pp:tt $map:tt $w:ident $opcode:literal $(/ $digit:literal)?
            ($($slot:ident: $($kind:ident)/+),*) $(, $field:ident: $value:tt)+
        )+
    )+) => {
        /// An instruction's name in Intel's manual. Each lists its opcodes.
        ///
        /// Aliases that stand for an immediate, such as `vpcmpltub`, exist only in text.
        ///
        /// ```
        /// use opmask::evex::Mnemonic;
        ///
        /// assert_eq!(Mnemonic::Vpternlogd.to_string(), "vpternlogd");
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Mnemonic {
            $(
                $(#[doc = concat!("- `", stringify!($prefix [$($length)+] $pp $map $w $opcode), "`")])+
                $mnemonic,
            )+
        }

        pub(super) const COUNT: usize = [$(stringify!($mnemonic)),+].len();
        pub(super) static NAMES: [(&str, Mnemonic); COUNT] =
            [$((stringify!($mnemonic), Mnemonic::$mnemonic)),+];

        // The compiler checks many small constants far sooner than one large one.
        pub(super) static ROWS: [&[Row]; COUNT] = [$({ const ROWS: &[Row] = &[$(Row {
            evex: word!($prefix),
            lengths: &[$(word!($length)),+],
            pp: word!($pp),
            map: word!($map),
            w: word!($w),
            opcode: $opcode,
            $(digit: $digit,)?
            operands: &[$(($slot, &[$($kind),+])),*],
            $($field: $value,)+
            ..PLAIN
        }),+]; ROWS }),+];
    };
}

pub(super) use {instructions, word};
