//! Seeded test data.

use core::cell::Cell;
use core::fmt::Debug;

use bytemuck::Pod;

/// SplitMix64: small, and cheap enough for an emulator.
pub struct Rng(Cell<u64>);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Cell::new(seed))
    }

    #[inline]
    pub fn bits(&self) -> u64 {
        let z = self.0.get().wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.0.set(z);
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// A number in `0..limit`.
    #[inline]
    pub fn below(&self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    #[inline]
    pub fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Fills `values` with picks from up to 256 choices, at a byte of chance each.
    pub fn pick_each<T: Copy>(&self, values: &mut [T], choices: &[T]) {
        for values in values.chunks_mut(8) {
            let mut bits = self.bits();
            for value in values {
                *value = choices[(usize::from(bits as u8) * choices.len()) >> 8];
                bits >>= 8;
            }
        }
    }

    /// An integer of any size and sign, at or beside a power of two or a tie of some float format.
    fn boundary(&self) -> i128 {
        let digits = self.pick(&[1, 1, 3, 9, 12, 25, 25, 54]);
        let odd = (self.bits() | 1 << 63) >> (64 - digits) | 1;
        let length = self.pick(&[8, 16, 32, 64, 64, 1 + self.below(66)]) - self.below(2);
        let size = (i128::from(odd) << length >> digits) + self.pick(&[-1, 0, 1]);
        self.pick(&[size, -size])
    }

    pub fn fill(&self, bytes: &mut [u8]) {
        let mut words = bytes.chunks_exact_mut(8);
        words.by_ref().for_each(|word| word.copy_from_slice(&self.bits().to_le_bytes()));
        words.into_remainder().fill_with(|| self.bits() as u8);
    }
}

/// An element of a test buffer.
pub trait Sample: Pod + Debug {
    /// The values where kernels go wrong. The first four are those that are hardest to rank.
    const EDGES: &[Self] = &[];

    /// Turns random bits into a value that arithmetic treats normally.
    fn ordinary(self) -> Self {
        self
    }

    /// Turns random bits into a value at which a rounding, a conversion or a carry is decided.
    fn boundary(self, _rng: &Rng) -> Self {
        self
    }

    /// Of an integer, its low `bits`, without a sign.
    fn small(self, _bits: u32) -> Self {
        self.ordinary()
    }

    fn is_nan(self) -> bool {
        false
    }

    /// With its top bit set.
    fn with_sign(mut self) -> Self {
        let top = if cfg!(target_endian = "little") { size_of::<Self>() - 1 } else { 0 };
        bytemuck::bytes_of_mut(&mut self)[top] |= 0x80;
        self
    }
}

impl<const N: usize> Sample for [u8; N] {}

macro_rules! integer_samples {
    ($($t:ty)*) => {$(
        impl Sample for $t {
            const EDGES: &[Self] =
                &[0, 1, !0, Self::MIN, Self::MIN + 1, Self::MAX, Self::MAX / 2, Self::MAX / 2 + 1];

            fn boundary(self, rng: &Rng) -> Self {
                rng.boundary() as Self
            }

            fn small(self, bits: u32) -> Self {
                self & Self::MAX & !(!0 as Self).checked_shl(bits).unwrap_or(0)
            }
        }
    )*};
}
integer_samples!(i8 i16 i32 i64 i128 u8 u16 u32 u64 usize);

macro_rules! float_samples {
    ($($t:ty)*) => {$(
        impl Sample for $t {
            const EDGES: &[Self] = {
                let subnormal = Self::from_bits(1);
                let signalling = Self::from_bits(Self::INFINITY.to_bits() + 1);
                &[
                    0.0, -0.0, Self::NAN, 1.0, 0.0, -0.0, -1.0, subnormal, -subnormal, Self::MAX, Self::MIN,
                    Self::INFINITY, Self::NEG_INFINITY, -Self::NAN, signalling,
                    -signalling, Self::from_bits(!0), Self::from_bits(!0 >> 1),
                ]
            };

            /// Of either sign, and inexact, so that the order of a sum shows in its result.
            fn ordinary(self) -> Self {
                self.to_bits() as i32 as Self / 3e6
            }

            fn boundary(self, rng: &Rng) -> Self {
                let scale = rng.pick(&[1.0, 1.0, 0.5, 1.0 / 65536.0, Self::from_bits(1)]);
                rng.boundary() as Self * scale
            }

            fn is_nan(self) -> bool {
                self.is_nan()
            }
        }
    )*};
}
float_samples!(f32 f64);

#[cfg(feature = "half")]
macro_rules! half_samples {
    ($($t:ty)*) => {$(
        impl Sample for $t {
            const EDGES: &[Self] = &[
                Self::ZERO, Self::NEG_ZERO, Self::NAN, Self::ONE, Self::NEG_ONE,
                Self::MIN_POSITIVE_SUBNORMAL, Self::MAX, Self::MIN, Self::INFINITY, Self::NEG_INFINITY,
            ];

            fn ordinary(self) -> Self {
                Self::from_f32(f32::from(self.to_bits() as i16) / 300.0)
            }

            fn is_nan(self) -> bool {
                self.is_nan()
            }
        }
    )*};
}
#[cfg(feature = "half")]
half_samples!(half::f16 half::bf16);

/// The kind of values in a trial. Each finds faults that the others hide: a NaN or an infinity
/// would swallow a wrong sum, and among many values a wrong zero never wins.
#[derive(Clone, Copy)]
pub enum Flavour {
    Ordinary,
    AnyBits,
    /// Ordinary values and a few edges.
    Sprinkled,
    /// Integers of as few bits as some stage has a short cut for, and a few that have more.
    Small,
    Edges,
    /// So few edges that every lane meets every pair of them, such as the two zeros.
    Ties,
    /// Edges, boundaries, ordinary values and any bits, side by side.
    Mixed,
    /// Two edges, the second rare, and nothing else.
    Pair,
}

impl Flavour {
    pub fn fill<T: Sample>(self, values: &mut [T], rng: &Rng) {
        if size_of_val(values) == 0 {
            return;
        }
        let sprinkle = |values: &mut [T], edge: &dyn Fn() -> T| {
            (0..rng.below(4)).for_each(|_| values[rng.below(values.len())] = edge());
        };
        let edge = || rng.pick(T::EDGES);
        match if T::EDGES.is_empty() { Self::AnyBits } else { self } {
            Self::AnyBits => rng.fill(bytemuck::cast_slice_mut(values)),
            Self::Ordinary => {
                Self::AnyBits.fill(values, rng);
                values.iter_mut().for_each(|value| *value = value.ordinary());
            }
            Self::Sprinkled => {
                Self::Ordinary.fill(values, rng);
                sprinkle(values, &edge);
            }
            Self::Small => {
                let bits = rng.pick(&[29, 32, 63]);
                Self::AnyBits.fill(values, rng);
                values.iter_mut().for_each(|value| *value = value.small(bits));
                sprinkle(values, &|| edge().small(bits + 1));
            }
            Self::Edges => rng.pick_each(values, T::EDGES),
            Self::Ties => rng.pick_each(values, &T::EDGES[..4]),
            Self::Mixed => {
                // Drawing each value would take longer than any kernel does.
                let mut pool = [T::zeroed(); 48];
                let pool = &mut pool[..values.len().min(48)];
                Self::AnyBits.fill(pool, rng);
                for (kind, value) in (rng.below(4)..).zip(&mut *pool) {
                    match kind % 4 {
                        0 => *value = edge(),
                        1 => *value = value.boundary(rng),
                        2 => *value = value.ordinary(),
                        _ => {}
                    }
                }
                rng.pick_each(values, pool);
            }
            Self::Pair => {
                let (common, rare) = (edge(), edge());
                values.fill(common);
                sprinkle(values, &|| rare);
            }
        }
    }
}
