//! The elementary functions, whose stages are in asm/x86_64/math.

use super::op::{families, rows};
use crate::reference::math::{self, Elementary};

families! {
    exp: Unary for floats = rows!(unary, |x, _| Elementary::exp(x));
    ln: Unary for floats = rows!(unary, |x, _| Elementary::ln(x));
    tanh: Unary for [F32: f32] = rows!(unary, |x, _| math::tanh(x));
    erf: Unary for [F32: f32] = rows!(unary, |x, _| math::erf(x));
    sigmoid: Unary for [F32: f32] = rows!(unary, |x, _| math::sigmoid(x));
}
