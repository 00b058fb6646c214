//! The methods of floats that are exact, or round once.

use super::{Expr, IntoExpr};
use crate::arch::pass::ops;
use crate::pass::element::Real;
use crate::pass::lower::arithmetic::Fused;

macro_rules! unary {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self) -> Self {
            self.map(const { ops::$name(T::KIND.working()) }, [0; 2])
        }
    )*};
}

/// # Floats
///
/// ```
/// let mut quantised = [0; 2];
/// let pass = opmask::Kernels::detect().pass(2);
/// let x = pass.read(&[0.25f32, 4.0]).sqrt();
/// pass.write(&mut quantised, x.mul_add(3.0, 1.0).round_ties_even().cast::<i8>());
/// pass.run()?;
/// assert_eq!(quantised, [2, 7]);
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'p, T: Real> Expr<'p, T> {
    unary! {
        /// The square root, which is NaN below zero.
        sqrt;
        /// The whole number at or below it.
        floor;
        /// The whole number at or above it.
        ceil;
        /// Its whole part.
        trunc;
        /// The nearest whole number, and of two the even one.
        round_ties_even;
    }

    /// `self * factor + addend`, rounded once.
    #[inline]
    #[track_caller]
    pub fn mul_add(self, factor: impl IntoExpr<'p, T>, addend: impl IntoExpr<'p, T>) -> Self {
        let (b, c) = (self.operand(factor), self.operand(addend));
        self.lowered(|graph, a| graph.mul_add(const { &Fused::of(T::KIND) }, [a, b, c]))
    }
}
