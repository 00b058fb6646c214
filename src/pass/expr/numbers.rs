//! The methods of every number, and those of integers.

use super::{Expr, IntoExpr, Resolve};
use crate::arch::pass::op::Op;
use crate::arch::pass::ops;
use crate::number::kind::Kind;
use crate::pass::element::{Element, Integer, Value};
use crate::pass::graph::Fault;
use crate::pass::lower::arithmetic::{Picking, Working};
use crate::pass::lower::cast::Route;
use crate::pass::lower::checked::{Checked, CheckedCast};
use crate::pass::lower::compare::Comparisons;
use crate::pass::lower::divide::Division;
use crate::pass::lower::nulls::Rows;
use crate::reference::arithmetic::Extreme;
use crate::reference::divide::Answer;

/// # Numbers
impl<'p, T: Element> Expr<'p, T> {
    pub(super) const WORKING: &'static Working = &Working::of(T::KIND);

    /// A unary operation, in the working type.
    #[inline]
    pub(super) fn map(self, op: &'static Op, imm: [u64; 2]) -> Self {
        self.lowered(|graph, x| graph.map(Self::WORKING, op, x, imm))
    }

    /// A binary operation, in the working type.
    #[inline]
    #[track_caller]
    pub(super) fn zip(self, op: &'static Op, other: impl IntoExpr<'p, T>) -> Self {
        let b = self.operand(other);
        self.lowered(|graph, a| graph.zip(Self::WORKING, op, a, b))
    }

    /// A binary operation on the bits as they are stored, and these.
    #[inline]
    pub(super) fn with_bits(self, op: &'static Op, bits: u128) -> Self {
        self.lowered(|graph, x| {
            let bits = graph.constant(T::KIND, bits);
            Rows { value: graph.binary(op, x.value, bits), ..x }
        })
    }

    /// The greater of the two, by the handle's [`FloatOrder`](crate::FloatOrder).
    ///
    /// ```
    /// let mut clamped = [0; 3];
    /// let pass = opmask::Kernels::detect().pass(3);
    /// pass.write(&mut clamped, pass.read(&[-5, 5, 50]).max(0).min(10));
    /// pass.run()?;
    /// assert_eq!(clamped, [0, 5, 10]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn max(self, other: impl IntoExpr<'p, T>) -> Self {
        let (how, b) = (const { &Picking::new(Extreme::Max, T::KIND) }, self.operand(other));
        self.lowered(|graph, a| graph.pick(Self::WORKING, how, a, b))
    }

    /// The lesser of the two, as [`max`](Self::max) is the greater.
    #[inline]
    #[track_caller]
    pub fn min(self, other: impl IntoExpr<'p, T>) -> Self {
        let (how, b) = (const { &Picking::new(Extreme::Min, T::KIND) }, self.operand(other));
        self.lowered(|graph, a| graph.pick(Self::WORKING, how, a, b))
    }

    /// The magnitude. That of the least signed integer wraps to itself.
    ///
    /// ```
    /// let mut out = [0; 2];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.write(&mut out, pass.read(&[-5i8, -128]).abs());
    /// pass.run()?;
    /// assert_eq!(out, [5, -128]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn abs(self) -> Self {
        if const { T::KIND.is_float() } {
            self.with_bits(const { ops::and(T::KIND) }, !T::KIND.sign_bit())
        } else if const { T::KIND.is(Kind::I128) } {
            self.max(-self)
        } else if const { T::KIND.is_signed() } {
            self.map(const { ops::abs(T::KIND) }, [0; 2])
        } else {
            self
        }
    }

    /// [`cast`](Self::cast), which fails where a value does not fit. To an integer, that is a NaN or a
    /// number whose whole part is out of range; to a float, a finite number that would become infinite.
    ///
    /// ```
    /// let mut bytes = [0; 2];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.write(&mut bytes, pass.read(&[255.9, 256.0]).checked_cast::<u8>());
    /// assert_eq!(pass.run().unwrap_err().to_string(), "the value at position 1 does not fit u8, in checked_cast");
    /// ```
    #[inline]
    pub fn checked_cast<U: Element>(self) -> Expr<'p, U> {
        self.lowered(|graph, x| {
            graph.checked_cast(const { &CheckedCast::new(T::KIND, U::KIND) }, x)
        })
    }

    /// `scalar` in this one's pass, to stand on the left of an operator.
    #[inline]
    pub(super) fn beside(self, scalar: T) -> Self {
        Resolve::resolve(scalar, self.graph)
    }
}

impl<'p, T: Value> Expr<'p, T> {
    /// Converts as `as` does: integers wrap, floats round to nearest even, and a float saturates at the
    /// bounds of an integer, with zero for a NaN. Every cast rounds once, to half floats too. A
    /// condition becomes 1 or 0.
    ///
    /// ```
    /// let mut bytes = [0; 3];
    /// let pass = opmask::Kernels::detect().pass(3);
    /// pass.write(&mut bytes, pass.read(&[-1.0, 7.9, 300.0]).cast::<u8>());
    /// pass.run()?;
    /// assert_eq!(bytes, [0, 7, 255]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn cast<U: Element>(self) -> Expr<'p, U> {
        if const { T::KIND.is(Kind::Bool) } {
            return self.lowered(|graph, x| {
                let [one, zero] = [1, 0].map(|bits| graph.constant(Kind::U8, bits));
                let [one, zero] = [one, zero]
                    .map(|byte| graph.cast(const { &Route::new(Kind::U8, U::KIND) }, byte));
                Rows {
                    value: graph.select(const { ops::select(U::KIND) }, x.value, one, zero),
                    ..x
                }
            });
        }
        let route =
            const { &Route::new(if T::KIND.is(Kind::Bool) { U::KIND } else { T::KIND }, U::KIND) };
        self.lowered(|graph, x| Rows { value: graph.cast(route, x.value), ..x })
    }
}

macro_rules! checked {
    ($($(#[$doc:meta])* $name:ident = $lower:ident $how:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[track_caller]
        pub fn $name(self, other: impl IntoExpr<'p, T>) -> Self {
            let b = self.operand(other);
            self.lowered(|graph, a| graph.$lower(const { &$how }, &stringify!($name), a, b))
        }
    )*};
}

/// # Checked arithmetic
///
/// A row fails where the exact result does not exist, or does not fit its type. Division by a constant or
/// a scalar multiplies.
///
/// ```
/// let mut sums = [0; 2];
/// let pass = opmask::Kernels::detect().pass(2);
/// pass.write(&mut sums, pass.read(&[100i8, 120]).checked_add(10));
/// assert_eq!(pass.run().unwrap_err().to_string(), "the result at position 1 overflows i8, in checked_add");
/// ```
impl<'p, T: Integer> Expr<'p, T> {
    checked! {
        /// `self + other`, which fails if it overflows.
        checked_add = checked Checked::add(T::KIND);
        /// `self - other`, which fails if it overflows.
        checked_sub = checked Checked::sub(T::KIND);
        /// `self * other`, which fails if it overflows.
        checked_mul = checked Checked::mul(T::KIND);
        /// `self / other`, towards zero. It fails for a zero divisor, and for `MIN / -1`.
        checked_div = divide Division::new(T::KIND, Answer::Quotient);
        /// `self % other`, with the sign of `self`. It fails only for a zero divisor: `MIN % -1` is 0.
        checked_rem = divide Division::new(T::KIND, Answer::Remainder);
        /// `self / other`, to the nearest, and a half away from zero, as SQL rescales a decimal. It fails where
        /// [`checked_div`](Self::checked_div) does.
        checked_div_round = divide Division::new(T::KIND, Answer::Nearest);
        /// The quotient whose remainder is not negative, which for a positive `other` is rounded down. It
        /// fails where [`checked_div`](Self::checked_div) does.
        checked_div_euclid = divide Division::new(T::KIND, Answer::EuclidQuotient);
        /// That remainder. It fails only for a zero divisor.
        checked_rem_euclid = divide Division::new(T::KIND, Answer::EuclidRemainder);
    }

    /// `-self`, which fails for the least signed integer, and for any unsigned one but zero.
    #[inline]
    pub fn checked_neg(self) -> Self {
        let zero = self.operand(T::zeroed());
        self.lowered(|graph, x| {
            graph.checked(const { &Checked::sub(T::KIND) }, &"checked_neg", zero, x)
        })
    }

    /// The magnitude, which fails for the least signed integer.
    #[inline]
    pub fn checked_abs(self) -> Self {
        let (magnitude, greatest) = (self.abs(), T::KIND.range()[1]);
        magnitude.lowered(|graph, x| {
            let fits = graph.in_range(const { &Comparisons::of(T::KIND) }, x.value, [0, greatest]);
            let fault = graph.fault(Fault::Overflow(T::KIND), &"checked_abs", !fits);
            graph.failing(x, fault)
        })
    }
}
