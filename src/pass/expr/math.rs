//! The elementary functions.

use super::Expr;
use crate::arch::pass::math;
use crate::pass::element::Real;

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self) -> Self {
            self.map(const { math::$name(T::KIND.working()) }, [0; 2])
        }
    )*};
}

/// # Exponentials and logarithms
///
/// These are within 1.5 ULP for every input, subnormals included, and give the same bits on every CPU.
///
/// ```
/// let mut softplus = [0.0; 2];
/// let pass = opmask::Kernels::detect().pass(2);
/// pass.write(&mut softplus, (pass.read(&[0.0, f64::NEG_INFINITY]).exp() + 1.0).ln());
/// pass.run()?;
/// assert_eq!(softplus, [std::f64::consts::LN_2, 0.0]);
/// # Ok::<(), opmask::Error>(())
/// ```
impl<T: Real> Expr<'_, T> {
    functions! {
        /// `e` to this power.
        exp;
        /// The natural logarithm, which is minus infinity at zero, and NaN below it.
        ln;
    }
}

/// # Activations
///
/// These are for `f32` and the half floats. They are within 3 ULP for every input, subnormals
/// included, and give the same bits on every CPU.
///
/// ```
/// let mut silu = [0.0; 2];
/// let pass = opmask::Kernels::detect().pass(2);
/// let x = pass.read(&[0.0f32, 30.0]);
/// pass.write(&mut silu, x * x.sigmoid());
/// pass.run()?;
/// assert_eq!(silu, [0.0, 30.0]);
/// # Ok::<(), opmask::Error>(())
/// ```
impl<T: Real<Sum = f32>> Expr<'_, T> {
    functions! {
        /// The hyperbolic tangent.
        tanh;
        /// The error function.
        erf;
        /// `1 / (1 + e^-x)`.
        sigmoid;
    }
}
