//! What a plan computes, as plain operations on values and truths.
//!
//! Nulls and failures are truths like any other, so a column that has none costs nothing: its
//! truths are constants, and fold away as the graph is built. Equal nodes are one node.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};
use core::ops::Not;

use foldhash::fast::RandomState;

use crate::arch::pass::op::{Context, Form, Op, Prepared, tile_bytes};
use crate::arch::pass::ops;
use crate::error::Cause;
use crate::number::kind::{Kind, bits_of, fill_with_bits};
use crate::reference::tile::{Args, ROWS};
use crate::{Cmp, Error, FloatOrder};

/// An operation of an expression makes up to a dozen nodes, and most make one or two.
pub const MOST_NODES: usize = 1 << 20;

/// A node's result. That of a truth may be negated, which is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ref(u32);

pub const FALSE: Ref = Ref(0);
pub const TRUE: Ref = Ref(1);

impl Ref {
    #[inline]
    pub fn to(node: usize) -> Self {
        Self(2 * node as u32)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    /// As an immediate, which tells nodes apart but is no use of it.
    #[inline]
    pub fn name(self) -> u64 {
        self.0.into()
    }

    #[inline]
    pub fn named(name: u64) -> Self {
        Self(name as u32)
    }

    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Ref {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A size is that of an element, or [`BIT`](crate::arch::pass::op::BIT).
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// The values are its first arguments, and a truth that it takes is the last. An operation on one
    /// value may have a [`Late`] node as its second, which supplies its immediates.
    Run(&'static Op),
    /// Memory that a run is given, whose number is the first immediate.
    Port(u8, Origin),
    /// Room for a block of the value that the first immediate names, in the rows of the second.
    Buffer(u8),
    /// With its bits in the immediates.
    Constant(u8),
    /// 256 bits: the first of the source's mask that the first immediate names, or else that is prepared.
    Set {
        is_of_source: bool,
    },
    Late(Late),
    /// Its argument, under the name of a failure.
    Fault(Fault, Operation),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A source's elements.
    Values,
    /// A source's validity, or its bitmap.
    Mask,
    View,
    Target,
    /// The rows that a selective plan's earlier terms have kept.
    Kept,
}

/// What is the same in every row, but known only as a run starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Late {
    /// Of this size, from the source that the first immediate names.
    Scalar(u8),
    /// What this operation makes of its argument.
    Of(&'static Op),
    /// The immediates of the test that compares with its argument.
    Bound(Kind, Cmp),
    /// Those of the test for an index outside the source that the first immediate names.
    Indices(Kind),
    /// Those of the test for a key outside any target that has this node as its bound.
    Keys(Kind),
}

/// Why a row fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Overflow(Kind),
    ZeroDivisor,
    Cast(Kind),
    /// The second argument is the indices. Their bound is the third, or else the first immediate.
    Index(Kind),
}

/// The method that can fail, by name.
pub type Operation = &'static &'static str;

/// Which of a plan's sweeps do some work.
#[derive(Clone, Copy, PartialEq)]
pub struct When(u8);

impl When {
    pub const NEVER: Self = Self(0);
    /// The sweeps for up to four groups, up to eight, and more.
    pub const METHODS: [Self; 3] = [Self(1), Self(2), Self(4)];
    pub const ALWAYS: Self = Self(7);
    /// The stores of `update`, which wait until nothing can fail.
    pub const UPDATING: Self = Self(8);
    /// Sweeps over all the rows of a block, and over a list of some.
    pub const DENSE: Self = Self(16);
    pub const LISTED: Self = Self(32);

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub action: Action,
    pub args: [Ref; 3],
    pub imm: [u64; 2],
    /// Whether it is a truth that some fault goes into.
    pub has_fault: bool,
    /// The sweeps that have it as an output.
    pub when: When,
    /// Its step, and those beside it that have the same guard, are jumped over where no row has that.
    pub guard: Ref,
    /// The next node with the same hash, or 0.
    next: u32,
}

impl Node {
    #[inline]
    pub fn constant(&self) -> u128 {
        u128::from(self.imm[0]) | u128::from(self.imm[1]) << 64
    }
}

/// Each node comes after its arguments, [in order](Self::in_order). The first is [`FALSE`].
#[derive(Clone)]
pub struct Graph {
    pub nodes: Vec<Node>,
    buckets: Vec<u32>,
    hasher: RandomState,
    pub prepared: Vec<Prepared>,
    /// How many of the nodes are [`Late`].
    pub late_nodes: usize,
    pub has_calls: bool,
    /// The order of the first nodes, where it is not that in which they were made.
    pub sequence: Vec<u32>,
    pub order: FloatOrder,
    /// The rows in which a failure reaches an output.
    pub failed: Ref,
    /// The first reason not to run at all.
    pub refusal: Option<Error>,
}

impl Graph {
    pub fn new(order: FloatOrder) -> Self {
        let mut nodes = Vec::with_capacity(64);
        let (action, args, when) = (Action::Constant(1), [FALSE; 3], When::NEVER);
        nodes.push(Node {
            action,
            args,
            imm: [0; 2],
            has_fault: false,
            when,
            guard: TRUE,
            next: 0,
        });
        Self {
            nodes,
            buckets: [0; 128].to_vec(),
            hasher: RandomState::default(),
            prepared: Vec::new(),
            late_nodes: 0,
            has_calls: false,
            sequence: Vec::new(),
            order,
            failed: FALSE,
            refusal: None,
        }
    }

    /// Every node but the first, beside its number.
    #[inline(always)]
    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = (usize, &Node)> {
        let numbers =
            (1..self.nodes.len()).map(|nth| self.sequence.get(nth).map_or(nth, |&at| at as usize));
        numbers.map(|at| (at, &self.nodes[at]))
    }

    #[cold]
    pub fn refuse(&mut self, error: Error) {
        self.refusal.get_or_insert(error);
    }

    /// The node that has these parts, which is new unless there is one already.
    pub fn node(&mut self, action: Action, args: [Ref; 3], imm: [u64; 2]) -> Ref {
        self.intern(action, args, imm)
    }

    /// The common sorts of node have a copy of this each, so that their parts arrive in registers.
    #[inline(always)]
    fn intern(&mut self, action: Action, args: [Ref; 3], imm: [u64; 2]) -> Ref {
        let bucket = self.bucket(args, imm);
        let mut at = self.buckets[bucket] as usize;
        while at != 0 {
            let node = &self.nodes[at];
            if node.args == args && node.imm == imm && node.action == action {
                return Ref::to(at);
            }
            at = node.next as usize;
        }
        let new = self.nodes.len();
        if new == self.buckets.len() {
            return self.grow_for(action, args, imm);
        }
        let has_fault = matches!(action, Action::Fault(..))
            || self.nodes[args[0].node()].has_fault | self.nodes[args[1].node()].has_fault;
        let (when, next) = (When::NEVER, self.buckets[bucket]);
        self.nodes.push(Node { action, args, imm, has_fault, when, guard: TRUE, next });
        match action {
            Action::Late(_) => self.late_nodes += 1,
            Action::Run(op) => self.has_calls |= op.form() == Form::Call,
            _ => {}
        }
        self.buckets[bucket] = new as u32;
        Ref::to(new)
    }

    /// Few nodes differ only in their actions, so those are left out.
    #[inline]
    fn bucket(&self, [a, b, c]: [Ref; 3], imm: [u64; 2]) -> usize {
        let mut hasher = self.hasher.build_hasher();
        hasher.write_u128(u128::from(imm[0]) | u128::from(imm[1]) << 64);
        hasher.write_u128(u128::from(a.0) | u128::from(b.0) << 32 | u128::from(c.0) << 64);
        hasher.finish() as usize & (self.buckets.len() - 1)
    }

    #[cold]
    fn grow_for(&mut self, action: Action, args: [Ref; 3], imm: [u64; 2]) -> Ref {
        if self.nodes.len() == MOST_NODES {
            self.refuse(Error(Cause::TooManyOperations { limit: MOST_NODES }));
            return FALSE;
        }
        self.buckets = alloc::vec![0; MOST_NODES.min(4 * self.buckets.len())];
        for at in 1..self.nodes.len() {
            let bucket = self.bucket(self.nodes[at].args, self.nodes[at].imm);
            self.nodes[at].next = core::mem::replace(&mut self.buckets[bucket], at as u32);
        }
        self.node(action, args, imm)
    }

    #[inline]
    pub fn constant(&mut self, kind: Kind, bits: u128) -> Ref {
        self.sized_constant(kind.size(), bits & kind.all_bits())
    }

    fn sized_constant(&mut self, size: usize, bits: u128) -> Ref {
        self.intern(Action::Constant(size as u8), [FALSE; 3], [bits as u64, (bits >> 64) as u64])
    }

    /// Its bits, if `value` is a constant.
    #[inline]
    pub fn known(&self, value: Ref) -> Option<u128> {
        let node = &self.nodes[value.node()];
        matches!(node.action, Action::Constant(_)).then(|| node.constant())
    }

    #[inline]
    pub fn is_late(&self, value: Ref) -> bool {
        matches!(self.nodes[value.node()].action, Action::Late(_))
    }

    pub fn late(&mut self, late: Late, arg: Ref, imm: [u64; 2]) -> Ref {
        self.node(Action::Late(late), [arg, FALSE, FALSE], imm)
    }

    pub fn port(&mut self, size: usize, origin: Origin, number: usize) -> Ref {
        self.intern(Action::Port(size as u8, origin), [FALSE; 3], [number as u64, 0])
    }

    /// Keeps something for calls to use, and returns its number.
    pub fn prepare(&mut self, prepared: Prepared) -> u64 {
        self.prepared.push(prepared);
        self.prepared.len() as u64 - 1
    }

    #[inline]
    pub fn run(&mut self, op: &'static Op, [a, b, c]: [Ref; 3]) -> Ref {
        self.on_three(op, a, b, c)
    }

    #[inline(never)]
    fn on_three(&mut self, op: &'static Op, a: Ref, b: Ref, c: Ref) -> Ref {
        self.intern(Action::Run(op), [a, b, c], [0; 2])
    }

    #[inline(never)]
    fn on_one(&mut self, op: &'static Op, x: Ref, first: u64, second: u64) -> Ref {
        if op.form() != Form::Test && self.is_late(x) {
            return self.late(Late::Of(op), x, [first, second]);
        }
        self.intern(Action::Run(op), [x, FALSE, every_row(op)], [first, second])
    }

    /// The truth that a bitmap in memory holds.
    #[inline]
    pub fn bits(&mut self, bitmap: Ref) -> Ref {
        self.run(ops::LOAD_BITS, [bitmap, FALSE, FALSE])
    }

    /// Has these sweeps do a step that stores or adds to totals, or show a sink a column.
    #[inline]
    pub fn output(&mut self, step: Ref, when: When) -> Ref {
        let node = &mut self.nodes[step.node()];
        node.when = node.when.or(when);
        step
    }

    /// An operation on two values, of which a constant or a scalar goes into the step if it can.
    pub fn binary(&mut self, op: &'static Op, a: Ref, b: Ref) -> Ref {
        (op.with_constant().and_then(|twin| self.beside_same(twin, a, b)))
            .or_else(|| self.beside_same(op.swapped()?.with_constant()?, b, a))
            .unwrap_or_else(|| self.run(op, [a, b, every_row(op)]))
    }

    /// An operation on `x` whose first immediate is `same`, if that is a constant or a scalar.
    #[inline]
    pub fn beside_same(&mut self, op: &'static Op, x: Ref, same: Ref) -> Option<Ref> {
        match self.known(same) {
            Some(bits) => Some(self.unary(op, x, [bits as u64, 0])),
            None => self.is_late(same).then(|| self.run(op, [x, same, FALSE])),
        }
    }

    /// An operation on one value, which is worked out now if that is a constant, and once a run if
    /// it is a scalar.
    #[inline]
    pub fn unary(&mut self, op: &'static Op, x: Ref, imm: [u64; 2]) -> Ref {
        match self.known(x).map(|bits| apply(op, bits, imm)) {
            Some(truth) if op.form() == Form::Test => [FALSE, TRUE][truth as usize],
            Some(bits) => self.sized_constant(op.result_size(), bits),
            None => self.on_one(op, x, imm[0], imm[1]),
        }
    }

    /// `a` where `truth` holds, and `b` elsewhere.
    pub fn select(&mut self, op: &'static Op, truth: Ref, a: Ref, b: Ref) -> Ref {
        match truth {
            TRUE => a,
            FALSE => b,
            _ => self.run(op, [a, b, truth]),
        }
    }

    /// Where one is a failure, it must come first: that is the way to its cause.
    #[inline]
    pub fn and(&mut self, a: Ref, b: Ref) -> Ref {
        if b == TRUE || a == FALSE || a == b {
            a
        } else if a == TRUE || b == FALSE {
            b
        } else if a == !b {
            FALSE
        } else {
            self.run(ops::AND, [a, b, FALSE])
        }
    }

    #[inline]
    pub fn or(&mut self, a: Ref, b: Ref) -> Ref {
        !self.and(!a, !b)
    }

    /// The truth `a` where `truth` holds, and `b` elsewhere.
    pub fn choose(&mut self, truth: Ref, a: Ref, b: Ref) -> Ref {
        if a == b {
            return a;
        }
        let (a, b) = (self.and(a, truth), self.and(b, !truth));
        self.or(a, b)
    }

    #[inline]
    pub fn fault(&mut self, fault: Fault, operation: Operation, truth: Ref) -> Ref {
        if truth == FALSE {
            return FALSE;
        }
        self.node(Action::Fault(fault, operation), [truth, FALSE, FALSE], [0; 2])
    }

    /// Makes the plan fail in these rows.
    #[inline]
    pub fn fail(&mut self, rows: Ref) {
        self.failed = self.or(self.failed, rows);
    }
}

/// The last argument of an operation that has no truth of its own.
#[inline]
fn every_row(op: &Op) -> Ref {
    if op.form() == Form::Call { TRUE } else { FALSE }
}

/// What an operation on one value makes of these bits. A truth is 0 or 1.
#[inline(never)]
pub fn apply(op: &Op, bits: u128, imm: [u64; 2]) -> u128 {
    let mut tiles = [[0u128; ROWS]; 2];
    let [tile, out] = tiles.each_mut().map(bytemuck::bytes_of_mut);
    let (tile, is_truth) = (&mut tile[..tile_bytes(op.size())], op.form() == Form::Test);
    fill_with_bits(tile, op.size(), bits);
    let operand = if op.form() == Form::Unary { &[] } else { &*tile };
    let out = &mut out[..if is_truth { 8 } else { tile_bytes(op.result_size()) }];
    op.evaluate(&Context::NONE, &Args { tile, operands: [operand; 2], imm, truths: &[1] }, out);
    if is_truth { u128::from(out[0] & 1) } else { bits_of(&out[..op.result_size()]) }
}

/// The fault that made a row fail, given which truths hold in it.
pub fn cause(
    nodes: &[Node],
    mut failure: Ref,
    holds: impl Fn(Ref) -> bool,
) -> (Fault, Operation, &Node) {
    loop {
        let node = &nodes[failure.node()];
        let [a, b, _] = node.args;
        failure = match node.action {
            Action::Fault(fault, operation) => return (fault, operation, node),
            // Either of two failures, or one under a condition.
            _ if failure.is_negated() => !if holds(!a) { a } else { b },
            _ => a,
        };
    }
}
