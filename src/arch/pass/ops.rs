//! The one list of operations, but for [casts](super::casts) and [calls](super::calls). Integers wrap.

use super::op::{BIT, Form, Op, Portable, families, rows};
use super::stages::stage;
use crate::FloatOrder::{PropagateNan, SkipNan, Total};
use crate::number::kind::Kind;
use crate::reference::arithmetic::Extreme::{Max, Min};
use crate::reference::divide::Divisor;
use crate::reference::float::Ieee;
use crate::reference::tile;

families! {
    load: Load for bits = MOVED;
    store: Store for bits = MOVED;
    stream: Store for bits = MOVED;
    select: Select swapped itself for bits = tile::select::<T>;

    add: Binary swapped itself for bits = rows!(binary, T::wrapping_add);
    sub: Binary swapped sub_reversed for bits = rows!(binary, T::wrapping_sub);
    sub_reversed: Binary for bits = rows!(binary, |a, b| b.wrapping_sub(a));
    mul: Binary swapped itself for bits = rows!(binary, T::wrapping_mul);
    and: Binary swapped itself for bits = rows!(binary, |a, b| a & b);
    or: Binary swapped itself for bits = rows!(binary, |a, b| a | b);
    xor: Binary swapped itself for bits = rows!(binary, |a, b| a ^ b);
    max: Binary swapped itself for integers = rows!(binary, Ord::max);
    min: Binary swapped itself for integers = rows!(binary, Ord::min);
    abs: Unary for [I8: i8, I16: i16, I32: i32, I64: i64] = rows!(unary, |x, _| x.wrapping_abs());
    /// By the first immediate. The second has the bits of a byte that are left.
    shl: Unary for [I8 U8: u8, I16 U16: u16, I32 U32: u32, I64 U64: u64] =
        rows!(unary, |x, by| x.wrapping_shl(by as u32));
    shr: Unary for integers = rows!(unary, |x, by| x.wrapping_shr(by as u32));

    add_floats: Binary as "add" swapped itself for floats = rows!(binary, |a, b| a + b);
    sub_floats: Binary as "sub" swapped sub_floats_reversed for floats = rows!(binary, |a, b| a - b);
    sub_floats_reversed: Binary as "sub_reversed" for floats = rows!(binary, |a, b| b - a);
    mul_floats: Binary as "mul" swapped itself for floats = rows!(binary, |a, b| a * b);
    div_floats: Binary as "div" swapped div_reversed for floats = rows!(binary, |a, b| a / b);
    div_reversed: Binary for floats = rows!(binary, |a, b| b / a);
    mul_add: Ternary swapped itself for floats = rows!(ternary, Ieee::mul_add);
    sqrt: Unary for floats = rows!(unary, |x, _| Ieee::sqrt(x));
    floor: Unary for floats = rows!(unary, |x, _| Ieee::floor(x));
    ceil: Unary for floats = rows!(unary, |x, _| Ieee::ceil(x));
    trunc: Unary for floats = rows!(unary, |x, _| Ieee::trunc(x));
    round_ties_even: Unary for floats = rows!(unary, |x, _| Ieee::round_ties_even(x));

    /// These are exact only beside certain constants, so the first immediate is their only operand.
    fast_max: Unary as "fast_max" + "_constant" for floats =
        rows!(binary, |a, b| if a > b { a } else { b });
    fast_min: Unary as "fast_min" + "_constant" for floats =
        rows!(binary, |a, b| if a < b { a } else { b });
    fast_max_reversed: Unary as "fast_max_reversed" + "_constant" for floats =
        rows!(binary, |a, b| if b > a { b } else { a });
    fast_min_reversed: Unary as "fast_min_reversed" + "_constant" for floats =
        rows!(binary, |a, b| if b < a { b } else { a });
    max_skip: Binary as "max" swapped itself for floats = rows!(binary, |a, b| Max.of(a, b, SkipNan));
    min_skip: Binary as "min" swapped itself for floats = rows!(binary, |a, b| Min.of(a, b, SkipNan));
    max_propagate: Binary as "max" + "_propagate" swapped itself for floats =
        rows!(binary, |a, b| Max.of(a, b, PropagateNan));
    min_propagate: Binary as "min" + "_propagate" swapped itself for floats =
        rows!(binary, |a, b| Min.of(a, b, PropagateNan));
    max_total: Binary as "max" + "_total" swapped itself for floats =
        rows!(binary, |a, b| Max.of(a, b, Total));
    min_total: Binary as "min" + "_total" swapped itself for floats =
        rows!(binary, |a, b| Min.of(a, b, Total));
    /// An `f64` rounded to odd, so that it becomes a half float by way of `f32` with one rounding.
    to_odd: Unary for [F64: u64] = rows!(unary, |x, _| (x | ((x & LOST_BITS) + LOST_BITS)) & !LOST_BITS);
    /// The bits of a signed integer that has the float's rank under `total_cmp`.
    total_key: Unary for floats = rows!(unary, |x, _| key!(x));
    /// The same, once the zeros are one and every NaN is the greatest.
    sql_key: Unary for floats =
        rows!(unary, |x, _| if x.is_nan() { T::from_bits(!0 >> 1) } else { key!(x + 0.0) });

    eq: Compare swapped itself for [
        I8 U8: u8, I16 U16: u16, I32 U32: u32, I64 U64: u64, I128: u128, F32: f32, F64: f64
    ] = rows!(compare, |a, b| a == b);
    lt: Compare swapped gt for ordered = rows!(compare, |a, b| a < b);
    gt: Compare for ordered = rows!(compare, |a, b| a > b);
    le: Compare swapped ge for floats = rows!(compare, |a, b| a <= b);
    ge: Compare for floats = rows!(compare, |a, b| a >= b);
    add_overflows: Compare swapped itself for signed = rows!(compare, |a, b| a.checked_add(b).is_none());
    sub_overflows: Compare for signed = rows!(compare, |a, b| a.checked_sub(b).is_none());
    mul_overflows: Compare swapped itself for [I64: i64, U64: u64, I128: i128] =
        rows!(compare, |a, b| a.checked_mul(b).is_none());
    /// Moving a range to the bottom of the signed integers leaves one end to test.
    outside: Test for [I8 U8: i8, I16 U16: i16, I32 U32: i32, I64 U64: i64] =
        rows!(test, |x, [bias, limit]| x.wrapping_add(bias as T) > limit as T);
    /// The same, of the nearest `i64`.
    nearest_outside: Test for [I128: i128] = rows!(test, |x, [bias, limit]| {
        (x.clamp(i64::MIN.into(), i64::MAX.into()) as i64).wrapping_add(bias as i64) > limit as i64
    });
    within: Test for floats =
        rows!(test, |x, [low, high]| (T::from_bits(low as _) <= x) & (x <= T::from_bits(high as _)));
    at_least: Test for floats = rows!(test, |x, [low, _]| x >= T::from_bits(low as _));
    at_most: Test for floats = rows!(test, |x, [_, high]| x <= T::from_bits(high as _));
    fits_i64: Test for [I128: i128] = rows!(test, |x, _| i64::try_from(x).is_ok());

    sum_floats: Sum as "sum" for floats = tile::sum_floats::<T>;
    sum_integers: Sum as "sum" for [I64: i64, U64: u64] = tile::sum_integers::<T>;
    /// For a few groups, from the key in the first immediate.
    sum_by: SumBy for [I64: i64, U64: u64] = tile::sum_by::<T>;
}

macro_rules! key {
    ($x:expr) => {{
        let bits = $x.to_bits();
        T::from_bits(bits ^ (bits >> (8 * size_of::<T>() - 1)).wrapping_neg() >> 1)
    }};
}
use key;

/// Those of an `f64` below its top 13.
const LOST_BITS: u64 = (1 << 40) - 1;

/// The interpreter does these itself.
const MOVED: Portable = |_, _| {};

macro_rules! untyped {
    ($($constant:ident $name:literal $form:ident $size:tt = $portable:expr;)*) => {$(
        pub const $constant: &Op = &Op::new($name, Form::$form, [$size; 2], $portable, stage!($name));
    )*};
}

untyped! {
    NEXT "next" Next BIT = MOVED;
    PREFETCH "prefetch" Prefetch BIT = MOVED;
    JUMP "jump" Jump BIT = MOVED;
    SKIP "skip" Skip BIT = MOVED;
    AND "and" And BIT = MOVED;
    STORE_BITS "store_bits" StoreBits BIT = MOVED;
    COUNT "count" Count BIT = |args, totals| {
        let rows: u64 = args.truths.iter().map(|truth| u64::from(truth.count_ones())).sum();
        bytemuck::cast_slice_mut::<u8, u64>(totals)[0] += rows;
    };
    COUNT_BY "count_by" CountBy 1 = tile::count_by;
}

pub const LOAD_BITS: &Op = &Op {
    unusual_stage: Some(&stage!("load_shifted_bits")),
    ..Op::new("load_bits", Form::LoadBits, [BIT; 2], MOVED, stage!("load_bits"))
};

/// Whether each byte's bit is set in the first 32 bytes of the second operand.
pub const IN_SET: &Op = &Op {
    operands: 2,
    ..Op::new("in_set_u8", Form::Test, [1; 2], tile::in_set, stage!("in_set_u8"))
};

/// Divides by the first immediate, for integers of 16 to 64 bits. The quotient wraps, and is any number
/// for zero.
#[inline]
pub const fn div(kind: Kind) -> &'static Op {
    macro_rules! div {
        ($t:ident) => {
            const {
                let name = concat!("div_", stringify!($t));
                let portable: Portable = |args, out| {
                    let divisor = Divisor::<{ $t::BITS }>::new((args.imm[0] as $t).into());
                    tile::unary(args, out, |x: $t, _| divisor.divide(x.into()) as $t)
                };
                &Op {
                    derive: Some(|bits| Divisor::<{ $t::BITS }>::constants((bits as $t).into())),
                    ..Op::new(
                        name,
                        Form::Unary,
                        [size_of::<$t>(); 2],
                        portable,
                        stage!("div_", stringify!($t)),
                    )
                }
            }
        };
    }
    match kind {
        Kind::I16 => div!(i16),
        Kind::U16 => div!(u16),
        Kind::I32 => div!(i32),
        Kind::U32 => div!(u32),
        Kind::I64 => div!(i64),
        Kind::U64 => div!(u64),
        _ => Op::NONE,
    }
}

/// The load and the store for elements of this size, which any plan may need.
#[inline]
pub fn moves(size: usize) -> (&'static Op, &'static Op) {
    const MOVES: &[(&Op, Op); 5] = &{
        let (mut moves, mut log) = ([(Op::NONE, *Op::NONE); 5], 0);
        while log < moves.len() {
            let kind = Kind::integer(1 << log, false);
            moves[log] =
                (load(kind), Op { unusual_stage: Some(&stream(kind).stage), ..*store(kind) });
            log += 1;
        }
        moves
    };
    let (load, store) = &MOVES[size.ilog2() as usize];
    (load, store)
}
