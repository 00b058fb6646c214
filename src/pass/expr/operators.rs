//! Rust's operators on expressions of numbers.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::{Expr, IntoExpr};
use crate::arch::pass::{calls, ops};
use crate::number::kind::Kind;
use crate::pass::element::{Element, Integer, Real};

/// Each entry names the family for integers, and then for floats.
macro_rules! binary {
    ($($trait:ident $method:ident $bound:ident $integers:ident $floats:ident;)*) => {$(
        impl<'p, T: $bound, R: IntoExpr<'p, T>> $trait<R> for Expr<'p, T> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn $method(self, other: R) -> Self {
                let op = const {
                    if T::KIND.is_float() { ops::$floats(T::KIND.working()) } else { ops::$integers(T::KIND) }
                };
                self.zip(op, other)
            }
        }
    )*};
}

binary! {
    Add add Element add add_floats;
    Sub sub Element sub sub_floats;
    Mul mul Element mul mul_floats;
    Div div Real div_floats div_floats;
    BitAnd bitand Integer and and;
    BitOr bitor Integer or or;
    BitXor bitxor Integer xor xor;
}

macro_rules! scalar_first {
    ($operators:tt for $($t:ty),*) => { $(scalar_first!(@ $t $operators);)* };
    (@ $t:ty [$($trait:ident $method:ident),*]) => {$(
        impl<'p> $trait<Expr<'p, $t>> for $t {
            type Output = Expr<'p, $t>;

            #[inline]
            fn $method(self, other: Expr<'p, $t>) -> Expr<'p, $t> {
                other.beside(self).$method(other)
            }
        }
    )*};
}

scalar_first!([Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor]
    for i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, usize);
scalar_first!([Add add, Sub sub, Mul mul, Div div] for f32, f64);
#[cfg(feature = "half")]
scalar_first!([Add add, Sub sub, Mul mul, Div div] for half::f16, half::bf16);

impl<T: Element> Neg for Expr<'_, T> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        let (op, bits) = const {
            if T::KIND.is_float() {
                (ops::xor(T::KIND), T::KIND.sign_bit())
            } else {
                (ops::sub_reversed(T::KIND), 0)
            }
        };
        self.with_bits(op, bits)
    }
}

impl<T: Integer> Not for Expr<'_, T> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.with_bits(const { ops::xor(T::KIND) }, !0)
    }
}

/// As in `wrapping_shl`, a count is taken modulo the bits of the type.
fn count(kind: Kind, by: u32) -> u64 {
    u64::from(by) % (8 * kind.size() as u64)
}

impl<T: Integer> Shl<u32> for Expr<'_, T> {
    type Output = Self;

    #[inline]
    fn shl(self, by: u32) -> Self {
        let by = count(T::KIND, by);
        if const { T::KIND.is(Kind::I128) } {
            self.with_bits(const { ops::mul(T::KIND) }, 1 << by)
        } else {
            self.map(const { ops::shl(T::KIND) }, [by, 0xff << (by % 8) & 0xff])
        }
    }
}

impl<T: Integer> Shr<u32> for Expr<'_, T> {
    type Output = Self;

    #[inline]
    fn shr(self, by: u32) -> Self {
        let op = const { if T::KIND.is(Kind::I128) { calls::SHR_I128 } else { ops::shr(T::KIND) } };
        let by = count(T::KIND, by);
        self.map(op, [by, 0xff >> (by % 8)])
    }
}
