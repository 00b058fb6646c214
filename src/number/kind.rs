//! The types that kernels and plans compute on, as data. A match on a constant one folds away.

/// A type's name. A value of any of them travels as the low bits of a `u128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "half"), allow(dead_code))]
pub enum Kind {
    Bool,
    I8,
    I16,
    I32,
    I64,
    I128,
    U8,
    U16,
    U32,
    U64,
    F16,
    Bf16,
    F32,
    F64,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        const NAMES: [&str; 14] = [
            "bool", "i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "f16", "bf16",
            "f32", "f64",
        ];
        NAMES[self as usize]
    }

    pub const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    pub const fn size(self) -> usize {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::Bf16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
            Self::I128 => 16,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::Bf16 | Self::F32 | Self::F64)
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::I128)
    }

    /// The type that its operations work in.
    pub const fn working(self) -> Self {
        if matches!(self, Self::F16 | Self::Bf16) { Self::F32 } else { self }
    }

    /// The integer of this size and signedness. All of 16 bytes are signed.
    pub const fn integer(size: usize, is_signed: bool) -> Self {
        let [signed, unsigned] = match size {
            1 => [Self::I8, Self::U8],
            2 => [Self::I16, Self::U16],
            4 => [Self::I32, Self::U32],
            8 => [Self::I64, Self::U64],
            _ => [Self::I128; 2],
        };
        if is_signed { signed } else { unsigned }
    }

    pub const fn all_bits(self) -> u128 {
        !0 >> (128 - 8 * self.size())
    }

    pub const fn sign_bit(self) -> u128 {
        1 << (8 * self.size() - 1)
    }

    /// The least and the greatest of an integer type.
    pub const fn range(self) -> [i128; 2] {
        let greatest = (self.all_bits() >> self.is_signed() as u32) as i128;
        [if self.is_signed() { !greatest } else { 0 }, greatest]
    }

    /// The integer that has these bits.
    pub const fn integer_of(self, bits: u128) -> i128 {
        let spare = 128 - 8 * self.size();
        if self.is_signed() { (bits << spare) as i128 >> spare } else { bits as i128 }
    }

    /// The `f32` or `f64` that has these bits.
    pub fn float_of(self, bits: u128) -> f64 {
        if self.is(Self::F32) {
            f32::from_bits(bits as u32).into()
        } else {
            f64::from_bits(bits as u64)
        }
    }

    /// The bits of the nearest `f32` or `f64`.
    pub fn float_bits(self, value: f64) -> u128 {
        if self.is(Self::F32) { (value as f32).to_bits().into() } else { value.to_bits().into() }
    }
}

/// The bits of the element that fills `bytes`.
#[inline]
pub fn bits_of(bytes: &[u8]) -> u128 {
    use bytemuck::pod_read_unaligned as read;
    match bytes.len() {
        1 => bytes[0].into(),
        2 => read::<u16>(bytes).into(),
        4 => read::<u32>(bytes).into(),
        8 => read::<u64>(bytes).into(),
        _ => read(bytes),
    }
}

/// The element that has these bits.
#[inline(always)]
pub fn element_of<T: bytemuck::Pod>(bits: u128) -> T {
    let start = if cfg!(target_endian = "big") { 16 - size_of::<T>() } else { 0 };
    bytemuck::pod_read_unaligned(&bits.to_ne_bytes()[start..][..size_of::<T>()])
}

/// Fills `out`, which is aligned for them, with elements of `size` bytes.
#[inline]
pub fn fill_with_bits(out: &mut [u8], size: usize, bits: u128) {
    use bytemuck::cast_slice_mut as elements;
    match size {
        1 => out.fill(bits as u8),
        2 => elements(out).fill(bits as u16),
        4 => elements(out).fill(bits as u32),
        8 => elements(out).fill(bits as u64),
        _ => elements(out).fill(bits),
    }
}
