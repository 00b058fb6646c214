//! What each operation does to one element, or to two.

use core::cmp::Ordering;

use super::blocks::{from_bits, to_bits};
use crate::number::sealed::Arithmetic;
use crate::{Cmp, Float, FloatOrder, Number};

#[inline]
pub fn is_nan<T: Arithmetic>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}

/// Which end of the order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Max,
    Min,
}

impl Extreme {
    /// Whether `challenger` displaces `holder`. A tie does not.
    #[inline]
    pub fn prefers<T: Arithmetic>(self, challenger: T, holder: T, order: FloatOrder) -> bool {
        let any_nan = is_nan(challenger) || is_nan(holder);
        match (self.for_values(order), self) {
            _ if order == FloatOrder::Sql && challenger == holder => false,
            (FloatOrder::SkipNan, _) if any_nan => !is_nan(challenger),
            (FloatOrder::PropagateNan, _) if any_nan => !is_nan(holder),
            (_, Self::Max) => T::total_order(challenger, holder).is_gt(),
            (_, Self::Min) => T::total_order(challenger, holder).is_lt(),
        }
    }

    /// The winning value. Zeros never tie here.
    #[inline]
    pub fn of<T: Arithmetic>(self, a: T, b: T, order: FloatOrder) -> T {
        if self.prefers(b, a, self.for_values(order)) { b } else { a }
    }

    /// The same under `SkipNan`, without a branch.
    #[inline(always)]
    pub fn skipping_nan<T: Number>(self, a: T, b: T) -> T {
        let stands = if self == Self::Max { a >= b } else { a <= b };
        let winner = to_bits(if stands | is_nan(b) { a } else { b });
        // Equal values differ at most in the sign of zero.
        from_bits(match self {
            Self::Max => winner & if a == b { to_bits(b) } else { !0 },
            Self::Min => winner | if a == b { to_bits(b) } else { 0 },
        })
    }

    /// Whether `challenger` is plainly beyond `holder`, which makes it win in every order.
    #[inline(always)]
    pub fn passes<T: PartialOrd>(self, challenger: T, holder: T) -> bool {
        if self == Self::Max { challenger > holder } else { challenger < holder }
    }

    /// The bound that loses to any value, or ties with it.
    #[inline(always)]
    pub fn worst<T: Arithmetic>(self, order: FloatOrder) -> T {
        T::order_bounds(order)[usize::from(self == Self::Min)]
    }

    /// An order other than `Sql` in which the same value wins, though perhaps at another position.
    #[inline]
    pub const fn for_values(self, order: FloatOrder) -> FloatOrder {
        match (order, self) {
            (FloatOrder::Sql, Self::Max) => FloatOrder::PropagateNan,
            (FloatOrder::Sql, Self::Min) => FloatOrder::SkipNan,
            _ => order,
        }
    }
}

/// An elementwise kernel, as a type, so that a call links no other's routines.
pub trait Binary<T> {
    const OPERATION: Operation;

    fn of(a: T, b: T, order: FloatOrder) -> T;
}

/// Gives `$then` every elementwise kernel: its routines' name, which types have routines of their own
/// (`wrapping`, `ranked` or `floats`), whether its operands may be swapped, and its definition.
macro_rules! each_operation {
    ($then:ident) => {
        $then! {
            Add "add_" wrapping commutative: Number = |a, b, _| T::plus(a, b);
            Sub "sub_" wrapping noncommutative: Number = |a, b, _| T::minus(a, b);
            Mul "mul_" floats commutative: Float = |a, b, _| a * b;
            Div "div_" floats noncommutative: Float = |a, b, _| a / b;
            Max "max_" ranked commutative: Number = |a, b, order| Extreme::Max.of(a, b, order);
            Min "min_" ranked commutative: Number = |a, b, order| Extreme::Min.of(a, b, order);
            FastMax "fast_max_" floats noncommutative: Float = |a, b, _| if a > b { a } else { b };
            FastMin "fast_min_" floats noncommutative: Float = |a, b, _| if a < b { a } else { b };
        }
    };
}
#[cfg_attr(not(all(asm_kernels, target_arch = "x86_64")), allow(unused_imports))]
pub(crate) use each_operation;

macro_rules! define {
    ($($name:ident $stem:literal $types:ident $forms:ident: $bound:ident =
        |$a:ident, $b:ident, $order:tt| $result:expr;)*) => {
        /// An elementwise kernel's name.
        #[derive(Clone, Copy)]
        pub enum Operation { $($name),* }

        $(
            pub enum $name {}

            impl<T: $bound> Binary<T> for $name {
                const OPERATION: Operation = Operation::$name;

                #[inline(always)]
                fn of($a: T, $b: T, $order: FloatOrder) -> T {
                    $result
                }
            }
        )*
    };
}
each_operation!(define);

#[inline]
pub fn holds<T: Arithmetic>(a: T, cmp: Cmp, b: T, order: FloatOrder) -> bool {
    match order {
        FloatOrder::Total => relates(T::total_order(a, b), cmp, Ordering::Equal),
        FloatOrder::Sql if is_nan(a) || is_nan(b) => relates(is_nan(a), cmp, is_nan(b)),
        _ => relates(a, cmp, b),
    }
}

#[inline]
fn relates<T: PartialOrd>(a: T, cmp: Cmp, b: T) -> bool {
    match cmp {
        Cmp::Eq => a == b,
        Cmp::Ne => a != b,
        Cmp::Lt => a < b,
        Cmp::Le => a <= b,
        Cmp::Gt => a > b,
        Cmp::Ge => a >= b,
    }
}
