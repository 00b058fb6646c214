//! Works out, as a run starts, what is the same in all its rows.

use alloc::vec::Vec;

use super::contract::{Batch, Contract};
use super::graph::{Action, Graph, Late, Ref, apply};
use super::lower::compare::{float_bound, integer_range, outside_test};
use super::target::Target;
use crate::number::kind::Kind;

#[derive(Clone, Copy)]
pub struct Settled {
    node: Ref,
    late: Late,
    /// Which of these is its argument.
    arg: usize,
    own: [u64; 2],
    /// A value, or the length that indices are held to.
    pub bits: u128,
    /// For the steps that take it, with whether their truth is negated.
    pub imm: ([u64; 2], bool),
}

/// The late nodes, in order.
#[derive(Clone)]
pub struct Lates(Vec<Settled>);

impl Lates {
    #[inline]
    pub fn of(graph: &Graph) -> Self {
        let mut lates = Self(Vec::with_capacity(graph.late_nodes));
        for (at, node) in graph.nodes.iter().enumerate().filter(|_| graph.late_nodes > 0) {
            if let Action::Late(late) = node.action {
                let (node, arg, own) = (Ref::to(at), lates.position(node.args[0]), node.imm);
                lates.0.push(Settled { node, late, arg, own, bits: 0, imm: ([0; 2], false) });
            }
        }
        lates
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn position(&self, node: Ref) -> usize {
        self.0.partition_point(|settled| settled.node < node)
    }

    #[inline]
    pub fn get(&self, position: usize) -> &Settled {
        &self.0[position]
    }

    pub fn settle(&mut self, batch: &Batch<'_>, contract: &Contract, targets: &[Target<'_>]) {
        for at in 0..self.0.len() {
            let Settled { node, late, arg, own, .. } = self.0[at];
            let (source, arg) = (|| &batch.sources[own[0] as usize], self.0[arg].bits);
            let bits = match late {
                Late::Scalar(_) => source().first(),
                Late::Of(op) => apply(op, arg, own),
                Late::Bound(..) => arg,
                Late::Indices(_) => source().len as u128,
                Late::Keys(_) => {
                    let keyed =
                        contract.declared(targets).filter(|(outlet, _)| outlet.bound == node);
                    keyed.map(|(_, target)| target.len()).min().unwrap_or(0) as u128
                }
            };
            let imm = match late {
                Late::Scalar(_) | Late::Of(_) => ([bits as u64, 0], false),
                Late::Bound(kind, cmp) if kind.is_float() => {
                    let bound = float_bound(kind, cmp, bits).unwrap_or(kind.float_bits(f64::NAN));
                    ([bound as u64; 2], false)
                }
                Late::Bound(kind, cmp) => outside_test(kind, integer_range(kind, cmp, bits)),
                // An `i128` is tested as the nearest `i64`.
                Late::Indices(kind) | Late::Keys(kind) => outside_test(
                    if kind == Kind::I128 { Kind::I64 } else { kind },
                    [0, bits as i128 - 1],
                ),
            };
            (self.0[at].bits, self.0[at].imm) = (bits, imm);
        }
    }
}
