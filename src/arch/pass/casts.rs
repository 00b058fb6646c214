//! The casts that are one operation.

use super::op::{Form, Op};
use super::stages::stage;
use crate::reference::kind::Kind::{self, *};
use crate::reference::tile;

/// `cast!(from to)` is Rust's `as`, with the stage `FROM_to_TO`.
macro_rules! cast {
    ($from:ident $to:ident) => {
        cast!(concat!(stringify!($from), "_to_", stringify!($to)), $from $to, |x| x as $to)
    };
    ($from:ident $to:ident without a stage) => {
        cast!(@ concat!(stringify!($from), "_to_", stringify!($to)), $from $to, |x| x as $to, None)
    };
    (@ $name:expr, $from:ident $to:ident, $row:expr, $stage:expr) => {
        const {
            &Op {
                name: $name,
                form: Form::Convert,
                sizes: [size_of::<$from>() as u8, size_of::<$to>() as u8],
                portable: |args, out| tile::convert::<$from, $to>(args, out, $row),
                stage: $stage,
                ..*Op::NONE
            }
        }
    };
    ($name:expr, $from:ident $to:ident, $row:expr) => {
        cast!(@ $name, $from $to, $row, stage!($name))
    };
}

pub const HIGH_HALF: &Op = cast!("high_half_u128", u128 u64, |x| (x >> 64) as u64);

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
        (I128, F32) => cast!(i128 f32 without a stage),
        (I128, F64) => cast!(i128 f64 without a stage),

        (F32, I32) => cast!(f32 i32),
        (F64, I32) => cast!(f64 i32),
        (F64, I64) => cast!(f64 i64),
        (F64, U64) => cast!(f64 u64),
        (F64, I128) => cast!(f64 i128 without a stage),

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
