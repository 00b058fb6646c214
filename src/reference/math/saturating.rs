//! The functions that level off at both ends. Each has one formula for all inputs, so that a vector
//! never computes two and picks.

use core::f32::consts::LOG2_E;

use super::exp::expm1;
use super::polynomials::{ERF_F32, SIGMOID_F32};
use super::{Format, fma, polynomial};

/// q / (q + 2), where q is e^2|x| - 1.
#[inline]
pub fn tanh(x: f32) -> f32 {
    let a = x.abs().clamp(0.0, 10.0);
    let q = expm1(a + a);
    (q / (q + 2.0)).copysign(x)
}

/// 1 - e^z, where z is ln(1 - erf |x|), which is nearly a parabola.
#[inline]
pub fn erf(x: f32) -> f32 {
    let a = x.abs().clamp(0.0, 4.0);
    expm1(fma(polynomial(a, ERF_F32), a, -a)).copysign(x)
}

/// 2^n / (2^n + e^-r), where x is n ln 2 + r. Both terms are scaled by 2^32, so that they are
/// normal even where the quotient is not.
#[inline]
pub fn sigmoid(x: f32) -> f32 {
    let x = x.clamp(-104.0, 20.0);
    let (n, exponent) = f32::nearest_product(x, LOG2_E);
    let [high, low] = f32::LN_2_PARTS;
    let r = fma(-n, low, fma(-n, high, x));
    let power = f32::power_of_two(exponent + 32);
    power / (power + polynomial(r, SIGMOID_F32))
}
