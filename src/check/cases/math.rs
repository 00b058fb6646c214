//! The stages of the elementary functions.

use std::vec::Vec;

use super::pass::{List, Operands};
use crate::Expr;
use crate::check::Case;

pub fn add(cases: &mut Vec<Case>) {
    let mut list = List(cases);
    list.values::<f32, f32>("exp", |x| scaled(x).exp());
    list.values::<f32, f32>("ln", |x| x.a.ln());
    list.values::<f32, f32>("tanh", |x| scaled(x).tanh());
    list.values::<f32, f32>("erf", |x| scaled(x).erf());
    list.values::<f32, f32>("sigmoid", |x| scaled(x).sigmoid());
    list.values::<f64, f64>("exp", |x| (x.a * [1.0, 1.05][x.random as usize % 2]).exp());
    list.values::<f64, f64>("ln", |x| x.a.ln());
}

/// Ordinary values reach 700, where these functions have long since levelled off or overflowed.
fn scaled(x: Operands<'_, f32>) -> Expr<'_, f32> {
    x.a * [0.006, 0.15, 1.0][x.random as usize % 3]
}
