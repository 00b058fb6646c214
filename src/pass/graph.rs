//! What a pass computes, as plain operations on values and truths.
//!
//! Nulls and failures are truths like any other, so a column that has none costs nothing: its
//! truths are constants, and fold away as the graph is built. Equal nodes are one node.

use alloc::vec::Vec;
use core::ops::Not;

use crate::arch::pass::op::{Form, Op};
use crate::arch::pass::{Lines, ops};
use crate::error::Cause;
use crate::reference::kind::{Kind, bits_of, fill_with_bits};
use crate::reference::tile::{Args, ROWS};
use crate::{Error, FloatOrder};

/// An operation of an expression makes up to a dozen nodes, and most make one or two.
pub const MOST_NODES: usize = 1 << 20;

/// A node's result. That of a truth may be negated, which is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// The values are its first arguments, and a truth that it takes is the last.
    Run(&'static Op),
    /// The next of the pass's ports.
    Port,
    /// Of this size, with its bits in the immediates.
    Constant(u8),
    /// The one of `tables` that the first immediate names.
    Table,
    /// A view of elements of this size, which repeats after as many rows as the first immediate says.
    Cycle(u8),
    /// Its argument, under the name of a failure.
    Fault(Fault),
}

/// Why a row fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Overflow(Kind),
    ZeroDivisor,
    Cast(Kind),
    /// The second argument is the keys, and the first immediate is their bound.
    Key(Kind),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub action: Action,
    pub args: [Ref; 3],
    pub imm: [u64; 2],
    /// Whether it is a truth that some fault goes into.
    pub has_fault: bool,
    /// The next node with the same hash, or 0.
    next: u32,
}

impl Node {
    #[inline]
    pub fn constant(&self) -> u128 {
        u128::from(self.imm[0]) | u128::from(self.imm[1]) << 64
    }
}

/// Each node comes after its arguments. The first is [`FALSE`].
pub struct Graph {
    pub nodes: Vec<Node>,
    buckets: Vec<u32>,
    pub tables: Vec<Lines>,
    pub order: FloatOrder,
    /// The rows in which a failure reaches an output.
    pub failed: Ref,
    /// The first reason not to run at all.
    pub refusal: Option<Error>,
}

impl Graph {
    pub fn new(order: FloatOrder) -> Self {
        let mut nodes = Vec::with_capacity(64);
        let (action, args) = (Action::Constant(1), [FALSE; 3]);
        nodes.push(Node { action, args, imm: [0; 2], has_fault: false, next: 0 });
        let buckets = [0; 128].to_vec();
        Self { nodes, buckets, tables: Vec::new(), order, failed: FALSE, refusal: None }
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
        let has_fault = matches!(action, Action::Fault(_))
            || self.nodes[args[0].node()].has_fault | self.nodes[args[1].node()].has_fault;
        self.nodes.push(Node { action, args, imm, has_fault, next: self.buckets[bucket] });
        self.buckets[bucket] = new as u32;
        Ref::to(new)
    }

    /// Few nodes differ only in their actions, so those are left out.
    #[inline]
    fn bucket(&self, [a, b, c]: [Ref; 3], imm: [u64; 2]) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let args = u64::from(a.0) ^ u64::from(b.0) << 21 ^ u64::from(c.0) << 42;
        let hash = (args ^ imm[0]).wrapping_mul(ODD) ^ imm[1];
        ((hash ^ hash >> 32).wrapping_mul(ODD) >> 32) as usize & (self.buckets.len() - 1)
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
    pub fn run(&mut self, op: &'static Op, [a, b, c]: [Ref; 3]) -> Ref {
        self.on_three(op, a, b, c)
    }

    #[inline(never)]
    fn on_three(&mut self, op: &'static Op, a: Ref, b: Ref, c: Ref) -> Ref {
        self.intern(Action::Run(op), [a, b, c], [0; 2])
    }

    #[inline(never)]
    pub fn on_one(&mut self, op: &'static Op, x: Ref, first: u64, second: u64) -> Ref {
        self.intern(Action::Run(op), [x, FALSE, FALSE], [first, second])
    }

    /// A port, which is new unless one has this key already.
    #[inline(never)]
    pub fn port(&mut self, first: u64, second: u64) -> Ref {
        self.intern(Action::Port, [FALSE; 3], [first, second])
    }

    /// An operation on two values, of which a constant goes into the step if it can.
    pub fn binary(&mut self, op: &'static Op, a: Ref, b: Ref) -> Ref {
        let twin = |op: Option<&Op>, known| op?.with_constant().zip(self.known(known));
        match (twin(Some(op), b), twin(op.swapped(), a)) {
            (Some((twin, bits)), _) => self.unary(twin, a, [bits as u64, 0]),
            (_, Some((twin, bits))) => self.unary(twin, b, [bits as u64, 0]),
            _ => self.run(op, [a, b, FALSE]),
        }
    }

    /// An operation on one value, which is worked out now if that is a constant.
    #[inline]
    pub fn unary(&mut self, op: &'static Op, x: Ref, imm: [u64; 2]) -> Ref {
        match self.known(x) {
            Some(bits) => self.fold(op, bits, imm),
            None => self.on_one(op, x, imm[0], imm[1]),
        }
    }

    #[inline(never)]
    fn fold(&mut self, op: &Op, bits: u128, imm: [u64; 2]) -> Ref {
        let mut tiles = [[0u128; ROWS]; 2];
        let [tile, out] = tiles.each_mut().map(bytemuck::bytes_of_mut);
        fill_with_bits(&mut tile[..ROWS * op.size()], op.size(), bits);
        let operand = if op.form() == Form::Unary { &[] } else { &*tile };
        let truth = op.evaluate(&Args { tile, operands: [operand; 2], imm, truth: 0 }, out);
        match op.form() {
            Form::Test => [FALSE, TRUE][truth as usize & 1],
            _ => self.sized_constant(op.result_size(), bits_of(&out[..op.result_size()])),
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
    pub fn fault(&mut self, fault: Fault, truth: Ref) -> Ref {
        if truth == FALSE {
            return FALSE;
        }
        self.node(Action::Fault(fault), [truth, FALSE, FALSE], [0; 2])
    }

    /// Makes the pass fail in these rows.
    #[inline]
    pub fn fail(&mut self, rows: Ref) {
        self.failed = self.or(self.failed, rows);
    }

    /// The fault that made a row fail, given which truths hold in it.
    pub fn cause(&self, holds: impl Fn(Ref) -> bool) -> (Fault, &Node) {
        let mut failure = self.failed;
        loop {
            let node = &self.nodes[failure.node()];
            let [a, b, _] = node.args;
            failure = match node.action {
                Action::Fault(fault) => return (fault, node),
                // Either of two failures, or one under a condition.
                _ if failure.is_negated() => !if holds(!a) { a } else { b },
                _ => a,
            };
        }
    }
}
