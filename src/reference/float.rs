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
    ($t:ident: $($name:ident($($arg:ident),+) or $libm:ident),+) => {
        impl Ieee for $t {$(
            #[inline(always)]
            fn $name($($arg: Self),+) -> Self {
                #[cfg(feature = "std")]
                return $t::$name($($arg),+);
                #[cfg(not(feature = "std"))]
                return libm::$libm($($arg),+);
            }
        )+}
    };
}

// `rint` rounds as `round_ties_even` does, because Rust never leaves the default rounding mode.
ieee! {
    f32: sqrt(x) or sqrtf, mul_add(a, b, c) or fmaf,
    floor(x) or floorf, ceil(x) or ceilf, trunc(x) or truncf, round_ties_even(x) or rintf
}
ieee! {
    f64: sqrt(x) or sqrt, mul_add(a, b, c) or fma,
    floor(x) or floor, ceil(x) or ceil, trunc(x) or trunc, round_ties_even(x) or rint
}
