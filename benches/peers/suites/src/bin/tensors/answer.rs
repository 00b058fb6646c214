//! Results that differ from library to library in their last bits.

use harness::outcome::{Answer, Outcome};

/// The answer is the output, give or take rounding.
pub struct Near;

impl<T: Copy + Into<f64>> Answer<T> for Near {
    fn outcome(self, out: &[T]) -> Outcome {
        weighted_sum(out.iter().map(|&x| x.into()), 2e-6)
    }
}

/// The weights tell one position from another. Each value may be off by `error` of itself.
pub fn weighted_sum(values: impl Iterator<Item = f64>, error: f64) -> Outcome {
    let terms = values.zip(0u32..).map(|(x, i)| x * f64::from(i.wrapping_mul(0x9e37_79b9) as i32));
    let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()));
    Outcome::Rounded { value: f64::to_bits(sum), bound: error * size }
}
