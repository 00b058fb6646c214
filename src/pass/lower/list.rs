//! `is_in`. Any type is equal where its bits are, once a list has both zeros and its NaNs are dealt with.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::compare::Comparisons;
use crate::FloatOrder;
use crate::arch::pass::op::{BIT, Context, Op, Prepared};
use crate::arch::pass::ops;
use crate::number::kind::Kind;
use crate::pass::graph::{Action, FALSE, Graph, Ref, TRUE};
use crate::reference::set::{Key, Set};
use crate::reference::tile::{self, Args};

/// Runs of consecutive numbers are tested one by one while their number times their size is at most this.
/// That costs about as much as a look at a set for each row.
const MOST_TESTED_BYTES: usize = 32;

pub struct Membership {
    kind: Kind,
    /// For the integer that has its bits.
    bits: Comparisons,
    search: &'static Op,
    prepare: fn(&[u128]) -> Prepared,
}

impl Membership {
    #[inline]
    pub const fn of(kind: Kind) -> Self {
        let (search, prepare): (_, fn(&[u128]) -> Prepared) = match kind.size() {
            1 => (ops::IN_SET, prepare_bytes),
            2 => (const { &Op::call("is_in", 1, [2, BIT], search::<u16>) }, prepare::<u16>),
            4 => (const { &Op::call("is_in", 1, [4, BIT], search::<u32>) }, prepare::<u32>),
            8 => (const { &Op::call("is_in", 1, [8, BIT], search::<u64>) }, prepare::<u64>),
            _ => (const { &Op::call("is_in", 1, [16, BIT], search::<u128>) }, prepare::<u128>),
        };
        Self { kind, bits: Comparisons::of(Kind::integer(kind.size(), false)), search, prepare }
    }
}

#[inline]
fn prepare_bytes(list: &[u128]) -> Prepared {
    let mut set = [0u8; 32];
    list.iter().for_each(|&byte| set[byte as usize / 8] |= 1 << (byte % 8));
    Arc::new(set)
}

fn prepare<T: Key>(list: &[u128]) -> Prepared {
    Arc::new(Set::<T>::new(list))
}

fn search<T: Key>(context: &Context<'_>, args: &Args<'_>, out: &mut [u8]) {
    match context.prepared::<Set<T>>(args.imm[0]) {
        Set::Range(range) => tile::wanted_bits(args, out, range.test()),
        Set::Hashed(table) => tile::wanted_bits(args, out, table.test()),
    }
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
        let size = table.kind.size();
        if runs().count() <= if size == 1 { 1 } else { MOST_TESTED_BYTES / size } {
            return runs().fold(found, |found, run| {
                self.or_in_run(table, found, x, [run[0], run[run.len() - 1]])
            });
        }
        let imm = [self.prepare((table.prepare)(&list)), 0];
        let listed = if size == 1 {
            let set = self.node(Action::Set { is_of_source: false }, [FALSE; 3], imm);
            self.run(table.search, [x, set, FALSE])
        } else {
            let bitmap = self.node(Action::Run(table.search), [x, FALSE, TRUE], imm);
            self.bits(bitmap)
        };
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
