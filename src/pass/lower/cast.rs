//! Casts, of which the rare ones take several exact steps.

use crate::arch::pass::op::Op;
use crate::arch::pass::{casts, ops};
use crate::number::kind::Kind::{self, *};
use crate::pass::graph::{Graph, Ref};

/// The operations of a cast. One that clamps has its bound beside it.
#[derive(Clone, Copy)]
pub struct Route {
    hops: [(&'static Op, Option<i64>); 6],
    len: usize,
}

impl Route {
    #[inline]
    pub const fn new(mut from: Kind, to: Kind) -> Self {
        let mut route = Self { hops: [(Op::NONE, None); 6], len: 0 };
        // Integers of one size differ only in name.
        while !from.is(to) && (from.is_float() || to.is_float() || from.size() != to.size()) {
            let next = if casts::direct(from, to).is_some() { to } else { detour(from, to) };
            let Some(mut op) = casts::direct(from, next) else { panic!("every detour is direct") };
            // An `f32` on the way to a half float must not round to nearest. An integer that is too
            // long for one is too large for an `f16` anyway.
            match (from, to) {
                (F64, F16 | Bf16) => route = route.then(ops::to_odd(F64), None),
                (I64 | U64 | I128, Bf16) => op = casts::to_odd_f32(from),
                _ => {}
            }
            route = route.then(op, None);
            // A float saturates at the bounds of the last type, and not of this one.
            if from.is_float() && !next.is_float() && !next.is(to) {
                let [least, greatest] = to.range();
                route = route.then(ops::max(next), Some(least as i64));
                route = route.then(ops::min(next), Some(greatest as i64));
            }
            from = next;
        }
        route
    }

    #[inline]
    const fn then(mut self, op: &'static Op, bound: Option<i64>) -> Self {
        self.hops[self.len] = (op, bound);
        self.len += 1;
        self
    }
}

#[inline]
const fn detour(from: Kind, to: Kind) -> Kind {
    match (from, to) {
        (F16 | Bf16, _) => F32,
        (I8 | I16 | U8 | U16, F16 | Bf16 | F32 | F64) => I32,
        (I32 | U32, Bf16) => F64,
        (_, F16 | Bf16) => F32,
        (F32 | F64, I8 | I16 | U8 | U16) => I32,
        (F32, _) => F64,
        (F64, _) => I64,
        (_, I128) => Kind::integer(8, from.is_signed()),
        _ => Kind::integer(from.size() / 2, false),
    }
}

impl Graph {
    #[inline]
    pub fn cast(&mut self, route: &Route, mut x: Ref) -> Ref {
        for &(op, bound) in &route.hops[..route.len] {
            x = match bound {
                None => self.unary(op, x, [0; 2]),
                Some(bound) => {
                    let bound = self.constant(Kind::integer(op.size(), true), bound as u128);
                    self.binary(op, x, bound)
                }
            };
        }
        x
    }
}
