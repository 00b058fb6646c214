//! The casts that are one operation.

use super::op::{Form, Op};
use super::stages::stage;
use crate::hint::out_of_line;
use crate::number::kind::Kind::{self, *};
use crate::reference::tile;

/// `cast!(from to)` is Rust's `as`, with the stage `FROM_to_TO`.
macro_rules! cast {
    ($from:ident $to:ident) => {
        cast!(concat!(stringify!($from), "_to_", stringify!($to)), $from $to, |x| x as $to)
    };
    (call $name:expr, $from:ident $to:ident, $row:expr) => {
        const {
            &Op::call($name, 1, [size_of::<$from>(), size_of::<$to>()], |_, args, out| {
                tile::wanted::<$from, $to>(args, out, $row)
            })
        }
    };
    ($name:expr, $from:ident $to:ident, $row:expr) => {
        const {
            &Op::new(
                $name,
                Form::Convert,
                [size_of::<$from>(), size_of::<$to>()],
                |args, out| tile::convert::<$from, $to>(args, out, $row),
                stage!($name),
            )
        }
    };
}

pub const HIGH_HALF: &Op = cast!("high_half_u128", u128 u64, |x| (x >> 64) as u64);

/// The cast of a long integer to an `f32` that is rounded to odd, and so becomes a `bf16` with one rounding.
#[inline]
pub const fn to_odd_f32(from: Kind) -> &'static Op {
    match from {
        I64 => cast!(call "i64_to_odd_f32", i64 f32, |x| odd_f32(x.into())),
        U64 => cast!(call "u64_to_odd_f32", u64 f32, |x| odd_f32(x.into())),
        _ => cast!(call "i128_to_odd_f32", i128 f32, odd_f32),
    }
}

#[inline]
fn odd_f32(x: i128) -> f32 {
    let magnitude = x.unsigned_abs();
    let lost = (u128::BITS - f32::MANTISSA_DIGITS).saturating_sub(magnitude.leading_zeros());
    let kept = (magnitude >> lost) as i32 | i32::from(magnitude.trailing_zeros() < lost);
    (kept * x.signum() as i32) as f32 * f32::from_bits((127 + lost) << 23)
}

#[inline]
pub const fn direct(from: Kind, to: Kind) -> Option<&'static Op> {
    Some(match (from, to) {
        (I8, I16 | U16) => cast!(i8 u16),
        (I8, I32 | U32) => cast!(i8 u32),
        (I8, I64 | U64) => cast!(i8 u64),
        (U8, I16 | U16) => cast!(u8 u16),
        (U8, I32 | U32) => cast!(u8 u32),
        (U8, I64 | U64) => cast!(u8 u64),
        (I16, I32 | U32) => cast!(i16 u32),
        (I16, I64 | U64) => cast!(i16 u64),
        (U16, I32 | U32) => cast!(u16 u32),
        (U16, I64 | U64) => cast!(u16 u64),
        (I32, I64 | U64) => cast!(i32 u64),
        (U32, I64 | U64) => cast!(u32 u64),
        (I64, I128) => cast!(i64 u128),
        (U64, I128) => cast!(u64 u128),

        (I16 | U16, I8 | U8) => cast!(u16 u8),
        (I32 | U32, I16 | U16) => cast!(u32 u16),
        (I64 | U64, I32 | U32) => cast!(u64 u32),
        (I128, I64 | U64) => cast!(u128 u64),

        (I32, F32) => cast!(i32 f32),
        (I32, F64) => cast!(i32 f64),
        (U32, F32) => cast!(u32 f32),
        (U32, F64) => cast!(u32 f64),
        (I64, F32) => cast!(i64 f32),
        (I64, F64) => cast!(i64 f64),
        (U64, F32) => cast!(u64 f32),
        (U64, F64) => cast!(u64 f64),
        // Converting an `i128` is a library call, which the small ones need not pay for.
        (I128, F32) => cast!(call "i128_to_f32", i128 f32, |x| {
            i64::try_from(x).map_or_else(|_| out_of_line(|| x as f32), |x| x as f32)
        }),
        (I128, F64) => cast!(call "i128_to_f64", i128 f64, |x| {
            i64::try_from(x).map_or_else(|_| out_of_line(|| x as f64), |x| x as f64)
        }),

        (F32, I32) => cast!(f32 i32),
        (F64, I32) => cast!(f64 i32),
        (F64, I64) => cast!(f64 i64),
        (F64, U64) => cast!(f64 u64),
        (F64, I128) => cast!(call "f64_to_i128", f64 i128, |x| x as i128),

        (F32, F64) => cast!(f32 f64),
        (F64, F32) => cast!(f64 f32),
        #[cfg(feature = "half")]
        (F16, F32) => cast!("f16_to_f32", u16 f32, |x| half::f16::from_bits(x).to_f32()),
        #[cfg(feature = "half")]
        (F32, F16) => cast!("f32_to_f16", f32 u16, |x| half::f16::from_f32(x).to_bits()),
        (Bf16, F32) => cast!("bf16_to_f32", u16 u32, |x| u32::from(x) << 16),
        #[cfg(feature = "half")]
        (F32, Bf16) => cast!("f32_to_bf16", f32 u16, |x| half::bf16::from_f32(x).to_bits()),
        _ => return None,
    })
}
