//! Which routines serve each element type.
//!
//! The tables are constants, so a call that names its kernel and type links no other's routines.

use super::bitmap::{Comparisons, comparisons};
use super::elementwise::{Elementwise, commutative, noncommutative};
use super::moves::{Gathers, Scatter, gathers, scatter};
use super::reduce::{Reduction, Sum, reduction};
use super::vector::by_size;

/// Arrays of three are indexed by `FloatOrder`.
pub trait NumberRoutines: Sized + 'static {
    const ADD_ROUTINES: &Elementwise<Self>;
    const SUB_ROUTINES: &Elementwise<Self>;
    const MAX_ROUTINES: &[&Elementwise<Self>; 3];
    const MIN_ROUTINES: &[&Elementwise<Self>; 3];
    const REDUCE_MAX_ROUTINES: &[&Reduction; 3];
    const REDUCE_MIN_ROUTINES: &[&Reduction; 3];
    /// Under IEEE 754, and under `Total`.
    const COMPARE_ROUTINES: &[&Comparisons; 2];
    const SUM_ROUTINES: &Sum;
    /// Indexed by `IndexRoutines::INDEX_SLOT`.
    const SCATTER_ADD_ROUTINES: &[Scatter; 2];
}

pub trait FloatRoutines: Sized + 'static {
    const MUL_ROUTINES: &Elementwise<Self>;
    const DIV_ROUTINES: &Elementwise<Self>;
    const FAST_MAX_ROUTINES: &Elementwise<Self>;
    const FAST_MIN_ROUTINES: &Elementwise<Self>;
}

pub trait IndexRoutines {
    const INDEX_SLOT: usize;
    const GATHER_ROUTINES: &[Gathers; 4];
}

/// `$declare!(piece, type)` for each `FloatOrder`. Integers have one routine for all three.
macro_rules! by_order {
    ($declare:ident!($piece:expr), [$t:expr]) => {
        &[&$declare!($piece, $t); 3]
    };
    ($declare:ident!($piece:expr), [$($t:expr),+]) => {
        &[$(&$declare!($piece, $t)),+]
    };
}

/// Each row names, as the assembly does: the type; the one that shares its arithmetic and equality;
/// the one that shares its bits; and itself under each order, and under `Total`.
macro_rules! numbers {
    ($($t:ident $alike:literal $bits:literal $ranked:tt $total:literal;)*) => {$(
        impl NumberRoutines for $t {
            const ADD_ROUTINES: &Elementwise<Self> = &commutative!("add_", $alike);
            const SUB_ROUTINES: &Elementwise<Self> = &noncommutative!("sub_", $alike);
            const MAX_ROUTINES: &[&Elementwise<Self>; 3] = by_order!(commutative!("max_"), $ranked);
            const MIN_ROUTINES: &[&Elementwise<Self>; 3] = by_order!(commutative!("min_"), $ranked);
            const REDUCE_MAX_ROUTINES: &[&Reduction; 3] =
                by_order!(reduction!("reduce_max_"), $ranked);
            const REDUCE_MIN_ROUTINES: &[&Reduction; 3] =
                by_order!(reduction!("reduce_min_"), $ranked);
            const COMPARE_ROUTINES: &[&Comparisons; 2] =
                &[&comparisons!($alike, stringify!($t)), &comparisons!($bits, $total)];
            const SUM_ROUTINES: &Sum = &reduction!("sum_", stringify!($t));
            const SCATTER_ADD_ROUTINES: &[Scatter; 2] =
                &[scatter!($alike, "u32"), scatter!($alike, "u64")];
        }
    )*};
}

numbers! {
    i8  "u8"  "u8"  ["i8"]  "i8";
    i16 "u16" "u16" ["i16"] "i16";
    i32 "u32" "u32" ["i32"] "i32";
    i64 "u64" "u64" ["i64"] "i64";
    u8  "u8"  "u8"  ["u8"]  "u8";
    u16 "u16" "u16" ["u16"] "u16";
    u32 "u32" "u32" ["u32"] "u32";
    u64 "u64" "u64" ["u64"] "u64";
    f32 "f32" "u32" ["f32", "f32_propagate", "f32_total"] "f32_total";
    f64 "f64" "u64" ["f64", "f64_propagate", "f64_total"] "f64_total";
}

macro_rules! floats {
    ($($t:ident)*) => {$(
        impl FloatRoutines for $t {
            const MUL_ROUTINES: &Elementwise<Self> = &commutative!("mul_", stringify!($t));
            const DIV_ROUTINES: &Elementwise<Self> = &noncommutative!("div_", stringify!($t));
            const FAST_MAX_ROUTINES: &Elementwise<Self> =
                &noncommutative!("fast_max_", stringify!($t));
            const FAST_MIN_ROUTINES: &Elementwise<Self> =
                &noncommutative!("fast_min_", stringify!($t));
        }
    )*};
}
floats!(f32 f64);

impl IndexRoutines for u32 {
    const INDEX_SLOT: usize = 0;
    const GATHER_ROUTINES: &[Gathers; 4] = &by_size!(gathers!("u32"));
}

impl IndexRoutines for u64 {
    const INDEX_SLOT: usize = 1;
    const GATHER_ROUTINES: &[Gathers; 4] = &by_size!(gathers!("u64"));
}
