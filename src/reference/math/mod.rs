//! Elementary functions, from operations that every CPU rounds alike.
//!
//! The assembly takes the same steps, so each of them decides results. docs/tensors.md has the
//! worst errors.

mod exp;
mod ln;
mod polynomials;
mod saturating;

pub use exp::softmax_weight;
pub use saturating::{erf, sigmoid, tanh};

use super::float::Ieee;

/// The functions that both formats have.
pub trait Elementary {
    fn exp(x: Self) -> Self;
    fn ln(x: Self) -> Self;
}

/// `a * b + c`, rounded once.
#[inline(always)]
fn fma<T: Ieee>(a: T, b: T, c: T) -> T {
    T::mul_add(a, b, c)
}

/// By Horner's rule.
#[inline(always)]
fn polynomial<T: Ieee, const N: usize>(x: T, terms: [T; N]) -> T {
    terms[..N - 1].iter().rfold(terms[N - 1], |higher, &term| fma(higher, x, term))
}

/// What the functions need to know of a format.
trait Format: Ieee {
    /// ln 2 in two positive parts. The first is so short that its product with an exponent is exact.
    const LN_2_PARTS: [Self; 2];

    /// `a * b`, rounded once to a small integer: as a float, and as itself.
    fn nearest_product(a: Self, b: Self) -> (Self, i32);

    /// 2^n if that is normal, and zero for the `n` just below those.
    fn power_of_two(n: i32) -> Self;
}

macro_rules! format {
    ($t:ident, $bits:ident, $exp:path, $ln:path, $ln_2_parts:expr) => {
        impl Elementary for $t {
            #[inline(always)]
            fn exp(x: Self) -> Self {
                $exp(x)
            }

            #[inline(always)]
            fn ln(x: Self) -> Self {
                $ln(x)
            }
        }

        impl Format for $t {
            const LN_2_PARTS: [Self; 2] =
                [Self::from_bits($ln_2_parts[0]), Self::from_bits($ln_2_parts[1])];

            #[inline(always)]
            fn nearest_product(a: Self, b: Self) -> (Self, i32) {
                /// Floats near this are one apart.
                const ROUNDER: $t = 1.5 / $t::EPSILON;
                let sum = fma(a, b, ROUNDER);
                (sum - ROUNDER, sum.to_bits() as i16 as i32)
            }

            #[inline(always)]
            fn power_of_two(n: i32) -> Self {
                Self::from_bits(((n + Self::MAX_EXP - 1) as $bits) << (Self::MANTISSA_DIGITS - 1))
            }
        }
    };
}
format!(f32, u32, exp::exp_f32, ln::ln_f32, [0x3f31_7200, 0x35bf_be8e]);
format!(f64, u64, exp::exp_f64, ln::ln_f64, [0x3fe6_2e42_fee0_0000, 0x3dea_39ef_3579_3c76]);
