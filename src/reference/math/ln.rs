//! The natural logarithm.

use super::polynomials::{LN_F32, LN_F64};
use super::{Format, fma, polynomial};

macro_rules! ln {
    ($name:ident, $t:ident, $terms:ident) => {
        /// 1. Write x as 2^n (1 + f), with 1 + f from 0.75 up to 1.5.
        /// 2. With s = f / (2 + f), ln(1 + f) is 2 atanh(s), or f - s (f - s^2 P(s^2)). The leading
        ///    f is exact, so the errors of the rest count for little.
        /// 3. Add n ln 2, the small part first.
        #[inline]
        pub fn $name(x: $t) -> $t {
            const FRACTION_BITS: u32 = $t::MANTISSA_DIGITS - 1;
            const LEAST: $t = 0.75;

            let (normal, shift) =
                if x < $t::MIN_POSITIVE { (x / $t::EPSILON, FRACTION_BITS) } else { (x, 0) };
            let bits = normal.to_bits().wrapping_add($t::to_bits(1.0) - LEAST.to_bits());
            let f = $t::from_bits(bits % (1 << FRACTION_BITS) + LEAST.to_bits()) - 1.0;
            let n = match x {
                0.0 => $t::NEG_INFINITY,
                $t::INFINITY => x,
                0.0.. => ((bits >> FRACTION_BITS) as i32 - ($t::MAX_EXP - 1) - shift as i32) as $t,
                _ => $t::NAN,
            };

            let s = f / (f + 2.0);
            let square = s * s;
            let [high, low] = $t::LN_2_PARTS;
            let small = fma(fma(polynomial(square, $terms), square, -f), s, n * low);
            fma(n, high, small + f)
        }
    };
}
ln!(ln_f32, f32, LN_F32);
ln!(ln_f64, f64, LN_F64);
