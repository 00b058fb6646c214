//! Code that must not compile. Each line that is refused ends with the start of its message.

use opmask::evex;
use opmask::{Dot, Float, InPlace, Index, Kernels, Mask, Number};
use opmask::{Element, Input, Integer, IntoExpr, Real, Value};
use opmask::{Operand, Output, Spare, Values, ValuesOrScalar};

fn wrong_operands(k: Kernels, mask: Mask<'_>, out: &mut [f32], x: &[f32], n: &[i32]) {
    k.sum(&["text"]); //~ `&str` is not a number that opmask computes on
    k.sum::<f32>(1.0f32); //~ `f32` is not a column of `f32`
    k.div(&mut [1i32], n, 2); //~ this takes `f32` or `f64`, not `i32`
    k.dot_rows::<u64>(&mut [], &[1], &[1]); //~ `dot_rows` does not take `u64`
    k.filter_into(&mut [0.0f32], x, mask); //~ `[f32; 1]` is not spare memory for
    k.gather(out, x, x); //~ `f32` is not an integer that can be an index
    k.add::<f32, _, _>(x, x, x); //~ `&[f32]` is not an output of `f32`
    k.add::<f32, _, _>(&mut *out, mask.over(x), x); //~ `Masked<'_, f32>` is not an operand of `f32`
    k.scatter_add::<f32, u32, _>(out, &[0], InPlace); //~ `InPlace` is neither a column of `f32` nor

    let pass = k.pass(1);
    pass.read(&[true]); //~ `bool` is not a type that a pass computes on
    pass.read::<f32>(1.0f32); //~ `f32` is not a column of `f32`
    pass.constant("text"); //~ `&str` is not a type that an expression can have
    pass.read(x).max(pass.read(n)); //~ `Expr<'_, i32>` is neither an expression of `f32` nor
}

/// It has every public trait that the sealed ones ask for, so only the seal can refuse it. A trait
/// that follows from one claimed for `Mine<0>` is tried on another `N`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Mine<const N: u8>;

// SAFETY: it has no bytes.
unsafe impl<const N: u8> bytemuck::Zeroable for Mine<N> {}
// SAFETY: likewise.
unsafe impl<const N: u8> bytemuck::Pod for Mine<N> {}

#[rustfmt::skip]
mod sealed {
    use super::*;

    impl Number for Mine<0> { type Sum = f32; } //~ the trait bound `Mine<0>: opmask::number::sealed::
    impl Float for Mine<0> {} //~ the trait bound `Mine<0>: opmask::number::sealed::
    impl Index for Mine<0> {} //~ the trait bound `Mine<0>: opmask::number::sealed::
    impl Dot for Mine<0> { type Product = f32; } //~ the trait bound `Mine<0>: opmask::number::
    impl Output<f32> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::operand::resolved::
    impl Values<f32> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::operand::resolved::
    impl Operand<f32, ()> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::operand::resolved::
    impl ValuesOrScalar<f32, ()> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::operand::resolved::
    impl Spare<f32> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::spare::resolved::
    impl Value for Mine<1> {} //~ the trait bound `Mine<1>: opmask::
    impl Element for Mine<1> { type Sum = f32; } //~ the trait bound `Mine<1>: opmask::
    impl Input<'_, f32> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::pass::
    impl IntoExpr<'_, f32> for Mine<0> {} //~ the trait bound `Mine<0>: opmask::pass::
    impl evex::Operand for Mine<0> {} //~ the trait bound `Mine<0>: opmask::evex::
    impl Integer for Mine<2> {} //~ `Mine<2>` is not a type that a pass computes on
    impl Real for Mine<2> {} //~ `Mine<2>` is not a type that a pass computes on
}

fn main() {}
