//! A contender's result, in a form that can be compared between processes.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Outcome {
    /// A hash of the output.
    Bytes(u64),
    /// The bits of an `f64`, and the error that rounding may have put in it.
    Rounded { value: u64, bound: f64 },
}

impl Outcome {
    /// Any one changed word changes the hash, and it keeps up with 128 MiB outputs.
    #[inline(never)]
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let mix =
            |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e3779b97f4a7c15);
        let (words, rest) = bytes.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        Self::Bytes(words.chain(rest.iter().map(|&byte| byte.into())).fold(bytes.len() as u64, mix))
    }

    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::Rounded { value: a, bound: x }, Self::Rounded { value: b, bound: y }) => {
                (f64::from_bits(a) - f64::from_bits(b)).abs() <= x.max(y)
            }
            _ => false,
        }
    }
}

/// What a contender returns. It becomes an [`Outcome`] outside the timed loop.
pub trait Answer<T> {
    fn outcome(self, out: &[T]) -> Outcome;
}

/// The answer is the whole output buffer.
impl<T: bytemuck::Pod> Answer<T> for () {
    fn outcome(self, out: &[T]) -> Outcome {
        Outcome::of_bytes(bytemuck::cast_slice(out))
    }
}

/// The answer is this many elements at the start of the output buffer.
pub struct Written(pub usize);

impl<T: bytemuck::Pod> Answer<T> for Written {
    fn outcome(self, out: &[T]) -> Outcome {
        ().outcome(&out[..self.0])
    }
}

/// The answer is a float, give or take this much.
pub struct Rounded(pub f64, pub f64);

impl<T> Answer<T> for Rounded {
    fn outcome(self, _: &[T]) -> Outcome {
        Outcome::Rounded { value: self.0.to_bits(), bound: self.1 }
    }
}

impl<T, V: bytemuck::Pod> Answer<T> for Option<V> {
    fn outcome(self, _: &[T]) -> Outcome {
        ().outcome(self.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome;

    #[test]
    fn a_changed_bit_or_length_disagrees() {
        let bytes = [0; 21];
        let outcome = Outcome::of_bytes(&bytes);
        assert!(outcome.agrees_with(outcome));
        assert!(!outcome.agrees_with(Outcome::of_bytes(&bytes[1..])));
        for bit in 0..8 * bytes.len() {
            let mut changed = bytes;
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(!outcome.agrees_with(Outcome::of_bytes(&changed)), "bit {bit}");
        }
    }

    #[test]
    fn floats_agree_within_the_bound_and_never_with_nan() {
        let rounded = |value: f64| Outcome::Rounded { value: value.to_bits(), bound: 0.5 };
        assert!(rounded(1.0).agrees_with(rounded(1.5)));
        assert!(!rounded(1.0).agrees_with(rounded(1.6)));
        assert!(!rounded(1.0).agrees_with(rounded(f64::NAN)));
    }
}
