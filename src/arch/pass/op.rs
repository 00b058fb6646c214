//! [`Op`]: one operation on one type, with its portable function and its stage.

use super::stages::Stage;
use crate::reference::sum::LANE_BYTES;
use crate::reference::tile::{Args, GROUPS, INTEGER_TOTALS_BYTES};

/// What an operation takes and gives. The tile is its first argument, and operands the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// tile -> tile
    Unary,
    /// tile, operand -> tile
    Binary,
    /// tile, operand, operand -> tile
    Ternary,
    /// tile, operand, truth -> tile
    Select,
    /// operand -> tile
    Load,
    /// operand -> tile, of another type
    Convert,
    /// tile, operand -> truth
    Compare,
    /// tile, table -> truth
    Search,
    /// operand -> truth
    Test,
    /// bitmap -> truth
    LoadBits,
    /// truth, truth -> truth
    And,
    /// truths -> truth, where any holds
    Any,
    /// tile -> operand
    Store,
    /// The same, past the caches, which takes a fence afterwards.
    Stream,
    /// truth -> bitmap
    StoreBits,
    /// tile, truth -> totals
    Sum,
    /// tile, keys, truth -> totals
    SumBy,
    /// truth -> totals
    Count,
    /// Asks for an operand's later rows, and touches nothing.
    Prefetch,
    /// Moves a slot on through a pattern that repeats.
    Turn,
    /// Ends a tile early, unless its truth has a row.
    Skip,
    /// Ends a tile.
    Next,
}

impl Form {
    #[inline]
    pub fn reads_tile(self) -> bool {
        use Form::*;
        matches!(
            self,
            Unary | Binary | Ternary | Select | Compare | Search | Store | Stream | Sum | SumBy
        )
    }

    #[inline]
    pub fn writes_tile(self) -> bool {
        use Form::*;
        matches!(self, Unary | Binary | Ternary | Select | Load | Convert)
    }

    #[inline]
    pub fn gives_truth(self) -> bool {
        use Form::*;
        matches!(self, Compare | Search | Test | LoadBits | And | Any)
    }

    #[inline]
    pub fn stores(self) -> bool {
        matches!(self, Self::Store | Self::Stream | Self::StoreBits)
    }

    /// The size of its first operand, if that is totals.
    #[inline]
    pub fn totals_bytes(self) -> Option<usize> {
        match self {
            Self::Sum | Self::Count => Some(LANE_BYTES),
            Self::SumBy => Some(GROUPS * INTEGER_TOTALS_BYTES),
            _ => None,
        }
    }

    /// Whether its stage can end a tile, and so keeps its immediates for that.
    #[inline]
    pub fn can_be_last(self) -> bool {
        self.stores() || self == Self::Sum
    }

    /// How many operands it has in memory.
    #[inline]
    pub fn operands(self) -> usize {
        match self {
            Self::Unary | Self::And | Self::Any | Self::Skip | Self::Next => 0,
            Self::Ternary | Self::SumBy => 2,
            _ => 1,
        }
    }
}

/// What does the same with its first two arguments exchanged.
#[derive(Clone, Copy)]
pub enum Swapped {
    Nothing,
    Itself,
    Other(&'static Op),
}

/// Its second argument is where a tile or totals go.
pub type Portable = fn(&Args<'_>, &mut [u8]) -> u64;

/// Its fields are private, because a program is checked by them: the stage must be of this form,
/// for operands of this size.
pub struct Op {
    pub(super) name: &'static str,
    pub(super) form: Form,
    /// The bytes in a row of its arguments, and of its result. A bitmap's are those of a tile.
    pub(super) sizes: [u8; 2],
    pub(super) swapped: Swapped,
    /// A unary twin, whose first immediate stands for this one's operand.
    pub(super) with_constant: Option<&'static Op>,
    pub(super) portable: Portable,
    pub(super) stage: Option<Stage>,
}

impl Op {
    /// Stands in a branch that generic code never takes for its type.
    pub const NONE: &Self = &Self {
        name: "none",
        form: Form::Unary,
        sizes: [0; 2],
        swapped: Swapped::Nothing,
        with_constant: None,
        portable: |_, _| unreachable!("this type has no such operation"),
        stage: None,
    };

    #[inline]
    pub fn form(&self) -> Form {
        self.form
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.sizes[0].into()
    }

    #[inline]
    pub fn result_size(&self) -> usize {
        self.sizes[1].into()
    }

    #[inline]
    pub fn swapped(&'static self) -> Option<&'static Self> {
        match self.swapped {
            Swapped::Nothing => None,
            Swapped::Itself => Some(self),
            Swapped::Other(op) => Some(op),
        }
    }

    #[inline]
    pub fn with_constant(&self) -> Option<&'static Self> {
        self.with_constant
    }

    /// Runs it in plain Rust.
    #[inline]
    pub fn evaluate(&self, args: &Args<'_>, out: &mut [u8]) -> u64 {
        (self.portable)(args, out)
    }
}

/// The compiler may copy a constant, so an address can prove only that two are the same.
impl PartialEq for Op {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.name == other.name
    }
}

/// Declares `const fn FAMILY(Kind) -> &Op`, for a group of types. A caller evaluates it in a `const`
/// block, so that a program links only the operations that it can use.
///
/// Each entry is `FAMILY: FORM [as STEM + SUFFIX] [swapped HOW] for GROUP = BODY`. The stage is
/// `pass_STEM_TYPE[SUFFIX]`, and the stem is the family's name unless it is given. The body is a
/// function of `(&Args, &mut [u8])`, in which `T` is the type.
macro_rules! families {
    ($(
        $(#[$doc:meta])*
        $family:ident: $form:ident $(as $stem:literal $(+ $suffix:literal)?)? $(swapped $swap:ident)?
            for $group:tt = $body:expr;
    )*) => {$(
        $crate::arch::pass::op::group! {
            $group $(#[$doc])* $family $form
            ([$($stem)? (stringify!($family))] [$($($suffix)?)? ""] [$($swap)? nothing] $body)
        }
    )*};
}

/// Names the groups of types: each kind, and the Rust type that does its work.
macro_rules! group {
    (bits $($rest:tt)*) => {
        $crate::arch::pass::op::group! {
            [I8 U8: u8, I16 U16 F16 Bf16: u16, I32 U32 F32: u32, I64 U64 F64: u64, I128: u128] $($rest)*
        }
    };
    (integers $($rest:tt)*) => {
        $crate::arch::pass::op::group! {
            [I8: i8, I16: i16, I32: i32, I64: i64, U8: u8, U16: u16, U32: u32, U64: u64] $($rest)*
        }
    };
    (signed $($rest:tt)*) => {
        $crate::arch::pass::op::group! { [I8: i8, I16: i16, I32: i32, I64: i64, I128: i128] $($rest)* }
    };
    (floats $($rest:tt)*) => {
        $crate::arch::pass::op::group! { [F32: f32, F64: f64] $($rest)* }
    };
    (ordered $($rest:tt)*) => {
        $crate::arch::pass::op::group! {
            [I8: i8, I16: i16, I32: i32, I64: i64, I128: i128, U8: u8, U16: u16, U32: u32, U64: u64,
                F32: f32, F64: f64] $($rest)*
        }
    };
    (
        [$($($kind:ident)+: $t:ident),+] $(#[$doc:meta])* $family:ident $form:ident $details:tt
    ) => {
        $(#[$doc])*
        #[inline]
        pub const fn $family(kind: $crate::reference::kind::Kind) -> &'static $crate::arch::pass::op::Op {
            use $crate::reference::kind::Kind::*;
            match kind {
                $($($kind)|+ => const {
                    &$crate::arch::pass::op::member!($t [$($kind)+] $form $details)
                },)+
                _ => $crate::arch::pass::op::Op::NONE,
            }
        }
    };
}

macro_rules! member {
    (
        $t:ident [$kind:ident $($alike:ident)*] $form:ident
        ([$stem:tt $($name:tt)?] [$suffix:tt $($none:tt)?] [$swap:ident $($default:ident)?] $body:expr)
    ) => {{
        use $crate::arch::pass::op::{Form, Op, member};
        #[allow(dead_code)]
        type T = $t;
        // A named constant would be compiled with this crate, whether or not any program uses it.
        #[inline]
        fn portable(args: &$crate::reference::tile::Args<'_>, out: &mut [u8]) -> u64 {
            let body: $crate::arch::pass::op::Portable = $body;
            body(args, out)
        }
        Op {
            swapped: member!(@swapped $swap $kind),
            with_constant: member!(@twin $form $t concat!(member!(@text $stem), "_", stringify!($t), $suffix)),
            ..member!(@plain $form $t concat!(member!(@text $stem), "_", stringify!($t), $suffix))
        }
    }};
    (@plain $form:ident $t:ident $name:expr) => {
        Op {
            name: $name,
            form: Form::$form,
            sizes: [size_of::<$t>() as u8; 2],
            portable,
            stage: $crate::arch::pass::stages::stage!($name),
            ..*Op::NONE
        }
    };
    (@twin Binary u128 $name:expr) => { None };
    (@twin Binary $t:ident $name:expr) => { Some(const { &member!(@plain Unary $t concat!($name, "_constant")) }) };
    (@twin $form:ident $t:ident $name:expr) => { None };
    (@text ($text:expr)) => { $text };
    (@text $text:literal) => { $text };
    (@swapped nothing $kind:ident) => { $crate::arch::pass::op::Swapped::Nothing };
    (@swapped itself $kind:ident) => { $crate::arch::pass::op::Swapped::Itself };
    (@swapped $other:ident $kind:ident) => { $crate::arch::pass::op::Swapped::Other($other($kind)) };
}

/// Makes a body from one of the loops in `reference::tile`, and what it does to a row.
macro_rules! rows {
    ($shape:ident, $row:expr) => {
        |args, out| $crate::reference::tile::$shape::<T>(args, out, $row)
    };
}
pub(super) use {families, group, member, rows};
