//! What each operation does to one element, or to two.

use core::cmp::Ordering;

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

/// An elementwise kernel's name.
#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
    FastMax,
    FastMin,
}

/// An elementwise kernel, as a type, so that a call links no other's routines.
pub trait Binary<T> {
    #[cfg_attr(not(asm_kernels), allow(dead_code))]
    const OPERATION: Operation;

    fn of(a: T, b: T, order: FloatOrder) -> T;
}

macro_rules! operations {
    ($($name:ident: $bound:ident = |$a:ident, $b:ident, $order:tt| $result:expr;)*) => {$(
        pub enum $name {}

        impl<T: $bound> Binary<T> for $name {
            const OPERATION: Operation = Operation::$name;

            #[inline(always)]
            fn of($a: T, $b: T, $order: FloatOrder) -> T {
                $result
            }
        }
    )*};
}

operations! {
    Add: Number = |a, b, _| T::plus(a, b);
    Sub: Number = |a, b, _| T::minus(a, b);
    Mul: Float = |a, b, _| a * b;
    Div: Float = |a, b, _| a / b;
    Max: Number = |a, b, order| Extreme::Max.of(a, b, order);
    Min: Number = |a, b, order| Extreme::Min.of(a, b, order);
    FastMax: Float = |a, b, _| if a > b { a } else { b };
    FastMin: Float = |a, b, _| if a < b { a } else { b };
}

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
