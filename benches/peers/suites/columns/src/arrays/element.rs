//! The ten element types, and the libraries that take each.

use bytemuck::Pod;
use fastrand::Rng;

use super::*;
use harness::worker::Race;

pub trait Element: Pod + PartialOrd {
    const NAME: &str;
    const IS_FLOAT: bool;
    /// The machine epsilon of a mean of these, times their greatest magnitude.
    const ROUNDING: f64;

    /// Any integer, or a float between -1 and 1.
    fn random(rng: &mut Rng) -> Self;

    /// Enters every library that this worker has.
    fn enter<'a>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, Self>);
}

macro_rules! element {
    ($t:ident, $arrow:ident, $ours:ident, $is_float:expr, $rounding:expr, $random:expr) => {
        impl Element for $t {
            const NAME: &str = stringify!($t);
            const IS_FLOAT: bool = $is_float;
            const ROUNDING: f64 = $rounding;

            fn random(rng: &mut Rng) -> Self {
                $random(rng)
            }

            fn enter<'a>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, Self>) {
                #[cfg(feature = "ours")]
                ours::$ours(race, kernel, input);
                #[cfg(feature = "peers")]
                {
                    plain::enter(race, kernel, input);
                    arrow::enter::<arrow_array::types::$arrow>(race, kernel, input);
                    ndarray::enter(race, kernel, input);
                    bound::enter(race, kernel, input);
                }
                // These find vector instructions at run time, so they cannot face `portable`.
                #[cfg(all(feature = "peers", target_feature = "avx2"))]
                {
                    polars::enter(race, kernel, input);
                    argminmax::enter(race, kernel, input);
                }
            }
        }
    };
}

macro_rules! integers {
    ($($t:ident $arrow:ident),*) => {$(
        element!($t, $arrow, enter, false, f64::EPSILON * $t::MAX as f64, |rng: &mut Rng| rng.$t(..));
    )*};
}

macro_rules! floats {
    ($($t:ident $arrow:ident),*) => {$(
        element!($t, $arrow, enter_float, true, $t::EPSILON as f64, |rng: &mut Rng| 2.0 * rng.$t() - 1.0);
    )*};
}

integers!(i8 Int8Type, i16 Int16Type, i32 Int32Type, i64 Int64Type);
integers!(u8 UInt8Type, u16 UInt16Type, u32 UInt32Type, u64 UInt64Type);
floats!(f32 Float32Type, f64 Float64Type);
