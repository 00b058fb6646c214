//! `is_in`. Any type is equal where its bits are, once a list has both zeros and its NaNs are dealt with.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::compare::Comparisons;
use crate::FloatOrder;
use crate::arch::pass::op::{BIT, Context, Op};
use crate::number::kind::Kind;
use crate::pass::graph::{Action, FALSE, Graph, Ref, TRUE};
use crate::reference::tile::{self, Args};

/// Up to this many runs of consecutive numbers are tested one by one. More are searched.
const MOST_RUNS: usize = 16;

pub struct Membership {
    kind: Kind,
    /// For the integer that has its bits.
    bits: Comparisons,
    search: &'static Op,
}

impl Membership {
    #[inline]
    pub const fn of(kind: Kind) -> Self {
        let bits = Kind::integer(kind.size(), false);
        let search = match kind.size() {
            1 => const { &Op::call("search", 1, [1, BIT], search::<u8>) },
            2 => const { &Op::call("search", 1, [2, BIT], search::<u16>) },
            4 => const { &Op::call("search", 1, [4, BIT], search::<u32>) },
            8 => const { &Op::call("search", 1, [8, BIT], search::<u64>) },
            _ => const { &Op::call("search", 1, [16, BIT], search::<u128>) },
        };
        Self { kind, bits: Comparisons::of(bits), search }
    }
}

fn search<T: bytemuck::Pod + Into<u128>>(context: &Context<'_>, args: &Args<'_>, out: &mut [u8]) {
    let list: &Vec<u128> = context.prepared(args.imm[0]);
    tile::wanted_bits(args, out, |x: T| list.binary_search(&x.into()).is_ok());
}

impl Graph {
    #[inline]
    pub fn is_in(&mut self, table: &Membership, x: Ref, mut list: Vec<u128>) -> Ref {
        let mut found = FALSE;
        if table.kind.is_float() && self.order != FloatOrder::Total {
            let (sign, infinity) = (table.kind.sign_bit(), infinity(table.kind));
            let is_nan = |bits: &u128| bits & !sign > infinity;
            if self.order == FloatOrder::Sql && list.iter().any(is_nan) {
                for nans in [[infinity + 1, sign - 1], [sign + infinity + 1, 2 * sign - 1]] {
                    found = self.or_in_run(table, found, x, nans);
                }
            }
            list.retain(|bits| !is_nan(bits));
            if list.iter().any(|bits| bits & !sign == 0) {
                list.extend([0, sign]);
            }
        }
        list.sort_unstable();
        list.dedup();
        // The bits of an `i128` are compared as signed, so no run may cross into the negative ones.
        let runs = || list.chunk_by(|&a, &b| a + 1 == b && b != Kind::I128.sign_bit());
        if runs().count() <= MOST_RUNS {
            return runs().fold(found, |found, run| {
                self.or_in_run(table, found, x, [run[0], run[run.len() - 1]])
            });
        }
        let list = self.prepare(Arc::new(list));
        let listed = self.node(Action::Run(table.search), [x, FALSE, TRUE], [list, 0]);
        let listed = self.bits(listed);
        self.or(found, listed)
    }

    fn or_in_run(&mut self, table: &Membership, found: Ref, x: Ref, run: [u128; 2]) -> Ref {
        let inside = self.in_range(&table.bits, x, run.map(|bits| bits as i128));
        self.or(found, inside)
    }
}

fn infinity(kind: Kind) -> u128 {
    match kind {
        Kind::F16 => 0x7c00,
        Kind::Bf16 => 0x7f80,
        _ => kind.float_bits(f64::INFINITY),
    }
}
