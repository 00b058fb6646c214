//! The one list of operations, but for [casts](super::casts). Integers wrap.

use super::op::{Form, Op, Portable, families, rows};
use super::stages::{Stage, stage};
use crate::FloatOrder::{PropagateNan, SkipNan, Total};
use crate::reference::arithmetic::Extreme::{Max, Min};
use crate::reference::float::Ieee;
use crate::reference::kind::Kind;
use crate::reference::tile;

families! {
    load: Load for bits = MOVED;
    store: Store for bits = MOVED;
    stream: Stream for bits = MOVED;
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
    /// In a table of as many numbers as the first immediate says.
    search: Search for [U64: u64] = |args, _| tile::search::<T>(args);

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

/// The interpreter does these itself.
const MOVED: Portable = |_, _| 0;

const fn untyped(
    name: &'static str,
    form: Form,
    size: u8,
    portable: Portable,
    stage: Option<Stage>,
) -> Op {
    Op { name, form, sizes: [size; 2], portable, stage, ..*Op::NONE }
}

macro_rules! untyped {
    ($($constant:ident $name:literal $form:ident $size:literal = $portable:expr;)*) => {$(
        pub const $constant: &Op = &untyped($name, Form::$form, $size, $portable, stage!($name));
    )*};
}

untyped! {
    // These give any number, where there is no quotient.
    DIV_I64 "div_i64" Binary 8 = |args, out| tile::binary(args, out, |a: i64, b| a.checked_div(b).unwrap_or(0));
    DIV_U64 "div_u64" Binary 8 = |args, out| tile::binary(args, out, |a: u64, b| a.checked_div(b).unwrap_or(0));

    NEXT "next" Next 0 = MOVED;
    PREFETCH "prefetch" Prefetch 0 = MOVED;
    TURN "turn" Turn 0 = MOVED;
    SKIP "skip" Skip 0 = MOVED;
    AND "and" And 0 = MOVED;
    ANY "any" Any 0 = MOVED;
    LOAD_BITS "load_bits" LoadBits 8 = |args, _| tile::bits_at(args.operands[0], 0);
    LOAD_SHIFTED_BITS "load_shifted_bits" LoadBits 9 = |args, _| tile::bits_at(args.operands[0], args.imm[0]);
    STORE_BITS "store_bits" StoreBits 8 = MOVED;
    COUNT "count" Count 0 = |args, totals| {
        bytemuck::cast_slice_mut::<u8, u64>(totals)[0] += u64::from(args.truth.count_ones());
        0
    };
}

// These have no stage, so a pass that needs one is interpreted.

pub const DIV_I128: &Op = &untyped(
    "div_i128",
    Form::Binary,
    16,
    |args, out| tile::binary(args, out, |a: i128, b| a.checked_div(b).unwrap_or(0)),
    None,
);
pub const SHR_I128: &Op = &untyped(
    "shr_i128",
    Form::Unary,
    16,
    |args, out| tile::unary(args, out, |x: i128, by| x.wrapping_shr(by as u32)),
    None,
);
pub const SEARCH_U128: &Op =
    &untyped("search_u128", Form::Search, 16, |args, _| tile::search::<u128>(args), None);

/// The load and the store for elements of this size, which any plan may need.
#[inline]
pub fn moves(size: usize) -> (&'static Op, &'static Op) {
    const MOVES: [(&Op, &Op); 5] = {
        let (mut moves, mut log) = ([(Op::NONE, Op::NONE); 5], 0);
        while log < moves.len() {
            let kind = Kind::integer(1 << log, false);
            moves[log] = (load(kind), store(kind));
            log += 1;
        }
        moves
    };
    MOVES[size.ilog2() as usize]
}
