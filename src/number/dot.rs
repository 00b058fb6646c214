//! The element types of [`dot_rows`](crate::Kernels::dot_rows).

use core::fmt::Debug;
use core::ops::Add;

use bytemuck::Pod;

use super::kind::Kind;

/// `f32`, `f64`, `i8` and, with the `half` feature, `f16` and `bf16`.
///
/// ```
/// use opmask::{Dot, Kernels};
///
/// fn squared_length<T: Dot>(vector: &[T]) -> T::Product {
///     let mut product = [T::Product::default()];
///     Kernels::detect().dot_rows(&mut product, vector, vector);
///     product[0]
/// }
/// assert_eq!(squared_length(&[3i8, 4]), 25);
/// ```
#[diagnostic::on_unimplemented(
    message = "`dot_rows` does not take `{Self}`",
    note = "it takes `f32`, `f64`, `i8` and, with the `half` feature, `f16` and `bf16`"
)]
pub trait Dot: Pod + Debug + Send + Sync + Factor<Lane: Into<Self::Product>> {
    /// `f64` for `f64`, `i64` for `i8`, and `f32` for the rest.
    type Product: Pod + Default + Add<Output = Self::Product> + PartialOrd + Debug + Send + Sync;
}

/// The reference defines it for each type.
pub trait Factor: Copy {
    /// What the products of a block are added in.
    type Lane: Pod;

    const FACTOR_KIND: Kind;
    /// The most pairs that `dot_block` takes.
    const DOT_BLOCK: usize;

    fn dot_block(a: &[Self], b: &[Self]) -> Self::Lane;
}

macro_rules! dot {
    ($($t:ty => $product:ty),+) => {$(
        impl Dot for $t {
            type Product = $product;
        }
    )+};
}
dot!(f32 => f32, f64 => f64, i8 => i64);
#[cfg(feature = "half")]
dot!(half::f16 => f32, half::bf16 => f32);
