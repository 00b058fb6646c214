//! Division of integers: by multiplying, and with each way to round.

/// A divisor of integers of `BITS`, as a product and two shifts. The method is Granlund and Montgomery's.
#[derive(Clone, Copy)]
pub struct Divisor<const BITS: u32> {
    magic: u64,
    shifts: [u32; 2],
    is_negative: bool,
}

impl<const BITS: u32> Divisor<BITS> {
    /// Zero is taken for one.
    #[inline]
    pub fn new(divisor: i128) -> Self {
        let magnitude = (divisor.unsigned_abs() as u64).max(1);
        let log = u64::BITS - (magnitude - 1).leading_zeros();
        let excess = (1u128 << log) - u128::from(magnitude);
        let magic = ((excess << BITS) / u128::from(magnitude)) as u64 + 1;
        Self { magic, shifts: [log.min(1), log.saturating_sub(1)], is_negative: divisor < 0 }
    }

    /// The low bits of the quotient, which goes towards zero.
    #[inline(always)]
    pub fn divide(self, x: i128) -> u64 {
        let magnitude = if x < 0 { (x as u64).wrapping_neg() } else { x as u64 };
        let high = match BITS {
            ..=32 => (self.magic * magnitude) >> BITS,
            _ => ((u128::from(self.magic) * u128::from(magnitude)) >> BITS) as u64,
        };
        let quotient = (high + ((magnitude - high) >> self.shifts[0])) >> self.shifts[1];
        if (x < 0) != self.is_negative { quotient.wrapping_neg() } else { quotient }
    }

    /// What asm/x86_64/pass/divide.inc takes. The reciprocal is rounded away from zero, so that its product
    /// with an integer of up to 50 bits has the quotient's whole part.
    #[inline]
    pub fn constants(divisor: i128) -> [u64; 5] {
        let Self { magic, shifts: [first, second], is_negative } = Self::new(divisor);
        let sign = u64::from(is_negative).wrapping_neg();
        let reciprocal = (1.0 / (divisor.unsigned_abs() as u64).max(1) as f64).to_bits() + 1;
        [magic, first.into(), second.into(), reciprocal | sign << 63, sign]
    }
}

/// What is wanted of a division.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Quotient,
    Remainder,
    /// A half goes away from zero.
    Nearest,
    EuclidQuotient,
    EuclidRemainder,
}

impl Answer {
    pub const ALL: [Self; 5] = [
        Self::Quotient,
        Self::Remainder,
        Self::Nearest,
        Self::EuclidQuotient,
        Self::EuclidRemainder,
    ];

    /// A quotient wraps, and is any number for a zero divisor.
    #[inline]
    pub fn of(self, a: i128, b: i128) -> i128 {
        let quotient = if b == 0 { return 0 } else { a.wrapping_div(b) };
        let rest = a.wrapping_sub(quotient.wrapping_mul(b));
        match self {
            Self::Quotient => quotient,
            Self::Remainder => rest,
            Self::Nearest => {
                let is_far = rest.unsigned_abs() >= b.unsigned_abs() - rest.unsigned_abs();
                quotient + if is_far { (a ^ b).signum() | 1 } else { 0 }
            }
            Self::EuclidQuotient => quotient - if rest < 0 { b.signum() } else { 0 },
            Self::EuclidRemainder => rest.wrapping_add(if rest < 0 { b.wrapping_abs() } else { 0 }),
        }
    }
}
