//! The ways to write an instruction, and the limits that they share.

/// The most bytes that one instruction's text may have, with its comment.
pub const MAX_TEXT_LEN: usize = 4096;

/// The most parentheses and signs around a number, which bounds the recursion.
pub(super) const MAX_NESTING: usize = 32;

/// A way to write instructions. Letter case never matters.
///
/// See [`assemble`](super::assemble) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// Go's assembler: `VADDPD.BCST.Z 8(AX), Z2, K1, Z1`. Among legal encodings, the choice is Go's.
    Go,
    /// Intel's, as GNU as, objdump and LLVM write it: `vaddpd zmm1{k1}{z}, zmm2, [rax+8]{1to8}`.
    /// Numbers, precedence and the choice among legal encodings are those of GNU as.
    Intel,
    /// NASM's: `vaddpd zmm1{k1}{z}, [rax+1000b]{1to8}`. Numbers, precedence, shorthand and the
    /// choice among legal encodings are NASM's.
    Nasm,
    /// AT&T's, as GCC and objdump write it: `vaddpd 8(%rax){1to8}, %zmm2, %zmm1{%k1}{z}`. Among
    /// legal encodings, the choice is that of GNU as.
    Att,
}
