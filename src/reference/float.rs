//! The exactly rounded operations that `core` lacks: from `std`, or else from `libm`.

pub trait Ieee: Copy {
    fn sqrt(x: Self) -> Self;
    /// `a * b + c`, rounded once.
    fn mul_add(a: Self, b: Self, c: Self) -> Self;
    fn floor(x: Self) -> Self;
    fn ceil(x: Self) -> Self;
    fn trunc(x: Self) -> Self;
    fn round_ties_even(x: Self) -> Self;
}

macro_rules! ieee {
    ($t:ident: mul_add or $fma:ident, $($name:ident or $libm:ident),+) => {
        impl Ieee for $t {
            // Without the instruction, `std` calls the C library, and MinGW's rounds more than once.
            #[inline(always)]
            fn mul_add(a: Self, b: Self, c: Self) -> Self {
                #[cfg(all(feature = "std", any(target_feature = "fma", target_arch = "aarch64")))]
                return $t::mul_add(a, b, c);
                #[cfg(not(all(feature = "std", any(target_feature = "fma", target_arch = "aarch64"))))]
                return libm::$fma(a, b, c);
            }

            $(#[inline(always)]
            fn $name(x: Self) -> Self {
                #[cfg(feature = "std")]
                return $t::$name(x);
                #[cfg(not(feature = "std"))]
                return libm::$libm(x);
            })+
        }
    };
}

// `rint` rounds as `round_ties_even` does, because Rust never leaves the default rounding mode.
ieee! {
    f32: mul_add or fmaf, sqrt or sqrtf,
    floor or floorf, ceil or ceilf, trunc or truncf, round_ties_even or rintf
}
ieee! {
    f64: mul_add or fma, sqrt or sqrt,
    floor or floor, ceil or ceil, trunc or trunc, round_ties_even or rint
}
