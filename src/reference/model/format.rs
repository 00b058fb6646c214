//! GGUF's formats of weights.

/// How GGUF stores a row of weights: as blocks of little-endian fields, in the order given here.
///
/// `d` and `m` are `f16`, and the rest are integers.
#[allow(non_camel_case_types, reason = "these are GGUF's names")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// IEEE single precision.
    F32,
    /// IEEE half precision.
    F16,
    /// The upper half of an `f32`.
    BF16,
    /// `d * q`. 32 weights in 34 bytes: `d`, and a signed byte `q` for each.
    Q8_0,
    /// `d * (q - 8)`. 32 weights in 18 bytes: `d`, and four bits of `q` for each.
    Q4_0,
    /// `d * scale * q - m * minimum`. 256 weights in 144 bytes: `d`, `m`, six bits of `scale` and of
    /// `minimum` for each 32, and four bits of `q` for each.
    Q4_K,
    /// `d * scale * (q - 32)`. 256 weights in 210 bytes: six bits of `q` for each, a signed byte
    /// `scale` for each 16, and `d`.
    Q6_K,
}

/// What one block holds.
pub struct Block {
    pub name: &'static str,
    pub weights: usize,
    /// As GGUF stores it.
    pub bytes: usize,
    /// As a panel stores it, for each of its rows.
    pub packed_bytes: usize,
}

impl Format {
    #[inline]
    pub(crate) const fn block(self) -> Block {
        let (name, weights, bytes, packed_bytes) = match self {
            Self::F32 => ("F32", 1, 4, 4),
            Self::F16 => ("F16", 1, 2, 2),
            Self::BF16 => ("BF16", 1, 2, 2),
            Self::Q8_0 => ("Q8_0", 32, 34, 34),
            Self::Q4_0 => ("Q4_0", 32, 18, 18),
            Self::Q4_K => ("Q4_K", 256, 144, 148),
            Self::Q6_K => ("Q6_K", 256, 210, 210),
        };
        Block { name, weights, bytes, packed_bytes }
    }

    #[inline]
    pub(crate) const fn is_quantised(self) -> bool {
        self.block().weights > 1
    }
}

/// Widens an `f16`. Weights need this without the `half` feature.
#[inline]
pub fn widen_f16(bytes: [u8; 2]) -> f32 {
    let bits = u32::from(u16::from_le_bytes(bytes));
    let magnitude = match bits & 0x7fff {
        subnormal @ ..0x400 => (subnormal as f32 / (1 << 24) as f32).to_bits(),
        normal @ ..0x7c00 => (normal << 13) + ((127 - 15) << 23),
        not_finite => not_finite << 13 | f32::INFINITY.to_bits(),
    };
    f32::from_bits(bits >> 15 << 31 | magnitude)
}

/// The scale and the minimum of run `run` of a Q4_K block, from their twelve bytes.
#[inline]
pub fn q4_k_factors(bytes: &[u8], run: usize) -> [u8; 2] {
    if run < 4 {
        return [bytes[run] & 63, bytes[run + 4] & 63];
    }
    let low = bytes[run + 4];
    [low & 15 | bytes[run - 4] >> 6 << 4, low >> 4 | bytes[run] >> 6 << 4]
}

/// Weights `32 * part..` of a Q4_K block, from their 128 bytes.
#[inline]
pub fn q4_k_weights(bytes: &[u8], part: usize) -> [u8; 32] {
    let bytes = &bytes[part / 2 * 32..][..32];
    core::array::from_fn(|i| bytes[i] >> (part % 2 * 4) & 15)
}

/// Weights `32 * part..` of a Q6_K block, from their 128 bytes of low bits and 64 of high.
#[inline]
pub fn q6_k_weights(bytes: &[u8], part: usize) -> [u8; 32] {
    let (half, quarter) = (part / 4, part % 4);
    let low = &bytes[64 * half + quarter % 2 * 32..][..32];
    let high = &bytes[128 + 32 * half..][..32];
    core::array::from_fn(|i| low[i] >> (quarter / 2 * 4) & 15 | (high[i] >> (2 * quarter) & 3) << 4)
}
