//! e^x.

use super::polynomials::{EXP_F32, EXP_F64, EXP2_F32, EXPM1_F32};
use super::{Format, fma, polynomial};

macro_rules! exp {
    ($name:ident, $t:ident, $terms:ident, $zero_from:literal, $infinite_from:literal) => {
        /// 1. Write x as n ln 2 + r, with the nearest integer n.
        /// 2. A polynomial gives e^r.
        /// 3. Scale by 2^n in two halves, so that only the second can overflow or round.
        #[inline]
        pub fn $name(x: $t) -> $t {
            let x = x.clamp($zero_from, $infinite_from);
            let (n, exponent) = $t::nearest_product(x, core::$t::consts::LOG2_E);
            let [high, low] = $t::LN_2_PARTS;
            let r = fma(-n, low, fma(-n, high, x));
            let half = exponent >> 1;
            polynomial(r, $terms) * $t::power_of_two(half) * $t::power_of_two(exponent - half)
        }
    };
}
exp!(exp_f32, f32, EXP_F32, -104.0, 89.0);
exp!(exp_f64, f64, EXP_F64, -746.0, 710.0);

/// e^x - 1 for |x| up to 20, as 2^n (e^r - 1) + (2^n - 1), which does not cancel near zero.
#[inline(always)]
pub fn expm1(x: f32) -> f32 {
    use core::f32::consts::{LN_2, LOG2_E};

    let (n, exponent) = f32::nearest_product(x, LOG2_E);
    let r = fma(-n, LN_2, x);
    let scale = f32::power_of_two(exponent);
    fma(fma(polynomial(r, EXPM1_F32) * r, r, r), scale, scale - 1.0)
}

/// e^x for an x that is not positive, and zero from about -87.7 down.
///
/// It takes fewer steps than [`exp_f32`], and its error grows with |x|. But x is a rounded
/// difference, which has already lost more.
#[inline]
pub fn softmax_weight(x: f32) -> f32 {
    use core::f32::consts::LOG2_E;

    let x = if x < -88.0 { -88.0 } else { x };
    let (n, exponent) = f32::nearest_product(x, LOG2_E);
    polynomial(fma(x, LOG2_E, -n), EXP2_F32) * f32::power_of_two(exponent)
}
