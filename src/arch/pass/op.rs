//! [`Op`]: one operation on one type, with its portable function and its stage.

use alloc::sync::Arc;
use core::any::Any;

use super::stages::{Stage, stage};
use crate::arch::set::Set;
use crate::reference::tile::{Args, GROUPS, INTEGER_TOTALS_BYTES, ROWS, SUM_BYTES};
use crate::source::Source;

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
    /// operand -> truth
    Test,
    /// bitmap -> truth
    LoadBits,
    /// truth, truth -> truth
    And,
    /// tile -> operand
    Store,
    /// truth -> bitmap
    StoreBits,
    /// tile, truth -> totals
    Sum,
    /// tile, keys, truth -> totals
    SumBy,
    /// truth -> totals
    Count,
    /// keys, truth -> totals
    CountBy,
    /// Up to two operands, truth -> slot, in plain Rust on every set. Its result means nothing where
    /// the truth is clear. The tile and the latest truth are lost.
    Call,
    /// Asks for an operand's later rows, and touches nothing.
    Prefetch,
    /// Passes over some steps, unless its truth has a row. The tile and the latest truth are lost after them.
    Jump,
    /// Ends a tile early, unless its truth has a row.
    Skip,
    /// Ends a tile.
    Next,
}

impl Form {
    #[inline]
    pub fn reads_tile(self) -> bool {
        use Form::*;
        matches!(self, Unary | Binary | Ternary | Select | Compare | Store | Sum | SumBy)
    }

    #[inline]
    pub fn writes_tile(self) -> bool {
        use Form::*;
        matches!(self, Unary | Binary | Ternary | Select | Load | Convert)
    }

    #[inline]
    pub fn takes_truth(self) -> bool {
        use Form::*;
        matches!(
            self,
            Select | StoreBits | Sum | SumBy | Count | CountBy | Call | Jump | Skip | Next
        )
    }

    #[inline]
    pub fn gives_truth(self) -> bool {
        use Form::*;
        matches!(self, Compare | Test | LoadBits | And)
    }

    #[inline]
    pub fn stores(self) -> bool {
        matches!(self, Self::Store | Self::StoreBits)
    }

    /// The size of its result, if that is totals.
    #[inline]
    pub fn totals_bytes(self) -> Option<usize> {
        match self {
            Self::Sum => Some(SUM_BYTES),
            Self::SumBy => Some(GROUPS * INTEGER_TOTALS_BYTES),
            Self::Count => Some(8),
            Self::CountBy => Some(GROUPS * 8),
            _ => None,
        }
    }

    /// Whether its stage can end a tile, and so keeps its first immediate for that.
    #[inline]
    pub fn can_be_last(self) -> bool {
        self.stores() || self == Self::Sum
    }
}

/// The size of an element that is one bit.
pub const BIT: usize = 0;

/// The bytes in a tile of elements of this size.
#[inline]
pub const fn tile_bytes(size: usize) -> usize {
    if size == BIT { ROWS / 8 } else { ROWS * size }
}

/// What does the same with its first two arguments exchanged.
#[derive(Clone, Copy)]
pub enum Swapped {
    Nothing,
    Itself,
    Other(&'static Op),
}

/// Its second argument is where tiles, a bitmap or totals go.
pub type Portable = fn(&Args<'_>, &mut [u8]);

/// Something that is worked out as a plan is built, such as a sorted list.
pub type Prepared = Arc<dyn Any + Send + Sync>;

/// What a call may use beside its operands. Its immediates say which.
pub struct Context<'a> {
    pub set: Set,
    pub sources: &'a [Source<'a>],
    pub prepared: &'a [Prepared],
    /// The rows of the batch that are being run, unless that is all of them.
    pub list: Option<&'a [u32]>,
    /// Which of those starts the first tile.
    pub start: usize,
}

impl<'a> Context<'a> {
    /// For an operation that uses only its operands.
    pub const NONE: Self =
        Self { set: Set::PORTABLE, sources: &[], prepared: &[], list: None, start: 0 };

    /// The batch's row for one that exists, counted from the start of the first tile.
    #[inline(always)]
    pub fn row(&self, nth: usize) -> usize {
        self.list.map_or(self.start + nth, |list| list[self.start + nth] as usize)
    }

    #[inline]
    pub fn prepared<T: Any>(&self, nth: u64) -> &'a T {
        self.prepared[nth as usize].downcast_ref().expect("a call knows what it prepared")
    }
}

pub type Callee = fn(&Context<'_>, &Args<'_>, &mut [u8]);

#[derive(Clone, Copy)]
pub(super) enum Body {
    Portable(Portable),
    Callee(Callee),
}

/// Its fields are private, because a program is checked by them: the stages must be of this form,
/// for operands of these sizes.
#[derive(Clone, Copy)]
pub struct Op {
    pub(super) name: &'static str,
    pub(super) form: Form,
    /// The bytes in a row of its arguments, and of its result; or [`BIT`].
    pub(super) sizes: [u8; 2],
    /// How many operands it has in memory.
    pub(super) operands: u8,
    pub(super) swapped: Swapped,
    /// A unary twin, whose first immediate stands for this one's operand.
    pub(super) with_constant: Option<&'static Op>,
    pub(super) body: Body,
    pub(super) stage: Stage,
    /// For a bitmap that starts within a byte, or an output that goes past the caches.
    pub(super) unusual_stage: Option<&'static Stage>,
    /// What the stage of a unary operation takes in place of its immediate.
    pub(super) derive: Option<fn(u64) -> [u64; 5]>,
}

impl Op {
    /// Stands in a branch that generic code never takes for its type.
    pub const NONE: &Self =
        &Self::call("none", 0, [BIT; 2], |_, _, _| unreachable!("this type has no such operation"));

    pub(super) const fn new(
        name: &'static str,
        form: Form,
        [size, result_size]: [usize; 2],
        portable: Portable,
        stage: Stage,
    ) -> Self {
        use Form::*;
        let operands = match form {
            Unary | And | Sum | Count | Jump | Skip | Next => 0,
            Ternary => 2,
            _ => 1,
        };
        let (sizes, body) = ([size as u8, result_size as u8], Body::Portable(portable));
        Self { name, form, sizes, operands, body, stage, ..*Self::NONE }
    }

    /// An operation that has no stage. No other of these sizes may have its name.
    pub const fn call(name: &'static str, operands: u8, sizes: [usize; 2], callee: Callee) -> Self {
        assert!(operands <= 2);
        Self {
            name,
            form: Form::Call,
            sizes: [sizes[0] as u8, sizes[1] as u8],
            operands,
            swapped: Swapped::Nothing,
            with_constant: None,
            body: Body::Callee(callee),
            stage: stage!("pause"),
            unusual_stage: None,
            derive: None,
        }
    }

    #[inline]
    pub fn form(&self) -> Form {
        self.form
    }

    #[inline]
    pub const fn size(&self) -> usize {
        self.sizes[0] as usize
    }

    #[inline]
    pub fn result_size(&self) -> usize {
        self.sizes[1].into()
    }

    #[inline]
    pub fn operands(&self) -> usize {
        self.operands.into()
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
    pub fn evaluate(&self, context: &Context<'_>, args: &Args<'_>, out: &mut [u8]) {
        match self.body {
            Body::Portable(portable) => portable(args, out),
            Body::Callee(callee) => callee(context, args, out),
        }
    }
}

/// The compiler may copy a constant, so an address can prove only that two are the same.
impl PartialEq for Op {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.sizes == other.sizes && self.name == other.name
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
        pub const fn $family(kind: $crate::number::kind::Kind) -> &'static $crate::arch::pass::op::Op {
            use $crate::number::kind::Kind::*;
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
        fn portable(args: &$crate::reference::tile::Args<'_>, out: &mut [u8]) {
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
        Op::new($name, Form::$form, [size_of::<$t>(); 2], portable, $crate::arch::pass::stages::stage!($name))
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
