//! The bytes of one instruction.

use core::fmt;

use super::feature::{Feature, Features};

/// Room for any instruction, and for the whole words that the encoder writes it in.
pub(super) type Buffer = [u8; 16];

/// The bytes of one instruction. It displays as one word of hex.
///
/// ```
/// use opmask::evex::{Syntax, assemble};
///
/// assert_eq!(assemble("VZEROUPPER", Syntax::Go)?.to_string(), "c5f877");
/// # Ok::<(), opmask::evex::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Encoded {
    pub(super) buffer: Buffer,
    pub(super) len: u8,
    pub(super) features: Features,
}

impl Encoded {
    /// The machine code.
    ///
    /// ```
    /// use opmask::evex::{Syntax, assemble};
    ///
    /// assert_eq!(assemble("kmovw k1, eax", Syntax::Intel)?.as_bytes(), [0xc5, 0xf8, 0x92, 0xc8]);
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.buffer[..self.len.into()]
    }

    /// The CPU features that these bytes need, with the instruction's own extension first.
    ///
    /// They depend on the encoding: one more register or a mask can turn AVX2 into AVX-512.
    ///
    /// ```
    /// use opmask::evex::{Feature, Syntax, assemble};
    ///
    /// let low = assemble("vpaddb ymm0, ymm1, ymm15", Syntax::Intel)?;
    /// assert!(low.features().eq([Feature::AVX2]));
    /// let high = assemble("vpaddb ymm0, ymm1, ymm16", Syntax::Intel)?;
    /// assert!(high.features().eq([Feature::AVX512BW, Feature::AVX512VL]));
    /// # Ok::<(), opmask::evex::Error>(())
    /// ```
    pub fn features(&self) -> impl Iterator<Item = Feature> + use<> {
        self.features.iter()
    }
}

impl AsRef<[u8]> for Encoded {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl PartialEq for Encoded {
    fn eq(&self, other: &Encoded) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Encoded {}

impl fmt::Display for Encoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Encoded({self})")
    }
}
