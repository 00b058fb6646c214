//! Numbers of twice the precision of `f64`, to measure its errors by.

use std::f64::consts::LN_2;

/// The sum of the two.
#[derive(Clone, Copy)]
pub struct Twofold(f64, f64);

impl Twofold {
    /// e^x, as a number near 1 and a power of two.
    pub fn exp(x: f64) -> (Self, i32) {
        const REST_OF_LN_2: f64 = 2.319_046_813_846_299_6e-17;

        let n = (x / LN_2).round();
        let r = Self(LN_2, REST_OF_LN_2).times(Self(-n, 0.0)).plus(x);
        let series = (1..24).rfold(Self(1.0, 0.0), |higher, k| higher.times(r).over(k).plus(1.0));
        (series, n as i32)
    }

    pub fn less(self, near: f64) -> f64 {
        self.0 - near + self.1
    }

    fn plus(self, other: f64) -> Self {
        let sum = self.0 + other;
        let taken = sum - self.0;
        let lost = (self.0 - (sum - taken)) + (other - taken) + self.1;
        Self(sum + lost, sum - (sum + lost) + lost)
    }

    fn times(self, other: Self) -> Self {
        let product = self.0 * other.0;
        Self(product, libm::fma(self.0, other.0, -product) + self.0 * other.1 + self.1 * other.0)
    }

    fn over(self, divisor: i32) -> Self {
        let (divisor, quotient) = (f64::from(divisor), self.0 / f64::from(divisor));
        Self(quotient, (libm::fma(quotient, -divisor, self.0) + self.1) / divisor)
    }
}
