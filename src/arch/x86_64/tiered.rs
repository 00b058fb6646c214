//! A routine at every level, and tables of them.

use crate::arch::levels::{LEVELS, Level};
use crate::arch::routine::{Arguments, Routine};
use crate::arch::set::Set;

/// The best routine for each level from `avx2` up.
#[derive(Clone, Copy)]
pub struct Tiered<Args>([Routine<Args>; LEVELS.len() - 1]);

impl<Args: Copy> Tiered<Args> {
    /// Every level inherits the routine of `avx2`.
    pub const fn new(avx2: Routine<Args>) -> Self {
        Self([avx2; LEVELS.len() - 1])
    }

    /// From `level` up, this routine takes over.
    pub const fn replaced(mut self, level: Level, routine: Routine<Args>) -> Self {
        let mut level = level as usize;
        while level < LEVELS.len() {
            self.0[level - 1] = routine;
            level += 1;
        }
        self
    }
}

impl<Args: Arguments + Copy> Tiered<Args> {
    /// # Safety
    ///
    /// `set` must run `avx2`, and `args` must meet the contract of its routine.
    #[inline(always)]
    pub unsafe fn call(&self, set: Set, args: Args) -> u64 {
        // SAFETY: each level from `avx2` up has a routine that it runs. The caller promises the rest.
        unsafe { self.0.get_unchecked(set.level() - 1).call(set, args) }
    }
}

/// Declares a routine that `avx2` has and `avx512` replaces. The pieces of its name are joined.
macro_rules! tiered {
    ($($piece:expr),+) => {{
        use $crate::arch::routine::routine;
        $crate::arch::native::tiered::Tiered::new(routine!($($piece),+, "_avx2"))
            .replaced($crate::arch::levels::Level::Avx512, routine!($($piece),+, "_avx512"))
    }};
}

/// The same, for a routine that `avx512icl` replaces again.
macro_rules! tiered_to_icl {
    ($($piece:expr),+) => {
        $crate::arch::native::tiered::tiered!($($piece),+).replaced(
            $crate::arch::levels::Level::Avx512Icl,
            $crate::arch::routine::routine!($($piece),+, "_avx512icl"),
        )
    };
}

/// Matches `$size` to `$declare!(pieces.., type)`, for elements of 1, 2, 4 and 8 bytes.
macro_rules! by_size {
    ($size:expr, $declare:ident!($($piece:expr),*)) => {
        match $size {
            1 => Some($declare!($($piece,)* "u8")),
            2 => Some($declare!($($piece,)* "u16")),
            4 => Some($declare!($($piece,)* "u32")),
            8 => Some($declare!($($piece,)* "u64")),
            _ => None,
        }
    };
}

/// Matches a `Kind` to `$declare!(pieces.., names..)`. A type's names in the assembly are its own;
/// that of the type which shares its arithmetic and equality; and that which shares its bits.
macro_rules! by_type {
    ($type:expr, integers: $integer:ident, floats: $float:ident $(, $piece:expr)*) => {{
        use $crate::number::kind::Kind;
        match $type {
            Kind::I8 => $integer!($($piece,)* "i8", "u8", "u8"),
            Kind::I16 => $integer!($($piece,)* "i16", "u16", "u16"),
            Kind::I32 => $integer!($($piece,)* "i32", "u32", "u32"),
            Kind::I64 => $integer!($($piece,)* "i64", "u64", "u64"),
            Kind::U8 => $integer!($($piece,)* "u8", "u8", "u8"),
            Kind::U16 => $integer!($($piece,)* "u16", "u16", "u16"),
            Kind::U32 => $integer!($($piece,)* "u32", "u32", "u32"),
            Kind::U64 => $integer!($($piece,)* "u64", "u64", "u64"),
            Kind::F32 => $float!($($piece,)* "f32", "f32", "u32"),
            Kind::F64 => $float!($($piece,)* "f64", "f64", "u64"),
            _ => panic!("that is no `Number`"),
        }
    }};
}

/// A reference to the constant `$table` for the set's order.
macro_rules! by_order {
    ($set:expr, |$order:ident| $table:expr) => {{
        use $crate::FloatOrder::*;
        let tables = const {
            &[
                by_order!(@ $order SkipNan $table),
                by_order!(@ $order PropagateNan $table),
                by_order!(@ $order Total $table),
                by_order!(@ $order Sql $table),
            ]
        };
        &tables[$set.order() as usize]
    }};
    (@ $order:ident $value:ident $table:expr) => {{
        let $order = $value;
        $table
    }};
}
pub(super) use {by_order, by_size, by_type, tiered, tiered_to_icl};
