//! What reductions return.

use super::Element;
use harness::outcome::{Answer, Outcome};

/// A sum, and the bound on its rounding error if it is a float.
pub struct Sum<S>(pub S, pub f64);

pub trait Total {
    fn outcome(self, bound: f64) -> Outcome;
}

impl<T, S: Total> Answer<T> for Sum<S> {
    fn outcome(self, _: &[T]) -> Outcome {
        self.0.outcome(self.1)
    }
}

macro_rules! integer_totals {
    ($($t:ty),*) => {$(
        impl Total for $t {
            fn outcome(self, _: f64) -> Outcome {
                Outcome::Integer { value: self.into(), bits: Self::BITS }
            }
        }
    )*};
}
integer_totals!(i8, i16, i32, i64, i128, u8, u16, u32, u64);

impl Total for f32 {
    fn outcome(self, bound: f64) -> Outcome {
        f64::from(self).outcome(bound)
    }
}

impl Total for f64 {
    fn outcome(self, bound: f64) -> Outcome {
        Outcome::Rounded { value: self.to_bits(), bound }
    }
}

/// The mean of at least one value.
pub struct Mean(pub Option<f64>);

impl<T: Element> Answer<T> for Mean {
    fn outcome(self, _: &[T]) -> Outcome {
        self.0.unwrap_or(f64::NAN).outcome(4.0 * T::ROUNDING)
    }
}
