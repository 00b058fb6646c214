//! [`Pass`]: a graph, and the memory that it reads and writes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::element::Value;
use super::expr::Expr;
use super::graph::{Action, FALSE, Graph, Ref, TRUE};
use super::lower::nulls::Rows;
use super::sink::{Out, Sink, Staged};
use super::view::View;
use crate::arch::pass::{Lines, Memory, Port, ops};
use crate::error::Cause;
use crate::operand::same_len;
use crate::{Error, Kernels};

/// A whole computation over columns, done in one sweep.
///
/// Read the inputs as [`Expr`]s, combine those, name any number of outputs, and [`run`](Self::run).
/// Until then nothing is computed or written. The values stay in registers from one operation to
/// the next, repeated work is done once, and whatever no output needs is dropped.
///
/// ```
/// use opmask::{Kernels, Mask};
///
/// let (prices, discounts) = ([10.0, 20.0, 40.0], [0.5, 0.25, 0.125]);
/// let known = Mask::new(&[0b110], 0, 3); // the first discount is null
/// let mut total = 0.0;
///
/// let pass = Kernels::detect().pass(3);
/// let (price, discount) = (pass.read(&prices), pass.read(known.over(&discounts)));
/// pass.sum(&mut total, (price * discount).only(price.lt(30.0)));
/// pass.run()?;
/// assert_eq!(total, 5.0);
/// # Ok::<(), opmask::Error>(())
/// ```
///
/// A pass gives the same bits on every CPU, and the bits of the same kernels one by one. It follows
/// its handle's [`FloatOrder`](crate::FloatOrder), and never contracts `a * b + c`.
///
/// # Panics
///
/// Its methods panic if a column has not the pass's length, or an [`Expr`] is of another pass.
#[must_use = "a pass does nothing until it is run"]
pub struct Pass<'data> {
    pub(super) kernels: Kernels,
    pub(super) len: usize,
    /// `None` is the one axis of `len`.
    shape: Option<Vec<usize>>,
    pub(super) graph: RefCell<Graph>,
    pub(super) io: RefCell<Io<'data>>,
}

/// Nothing here has a destructor that uses a borrow, so a column may be declared after its pass.
pub(super) struct Io<'data> {
    /// One for each [`Action::Port`] of the graph, in order.
    pub ports: Vec<Port<'data>>,
    pub views: Vec<View<'data>>,
    pub sinks: Vec<(Box<dyn Sink>, Out<'data>)>,
}

/// # Passes
impl Kernels {
    /// Starts a [`Pass`] over `len` rows.
    ///
    /// ```
    /// let mut relu = [0.0; 2];
    /// let pass = opmask::Kernels::detect().pass(2);
    /// pass.write(&mut relu, (pass.read(&[-3.0, 2.0]) * 2.0).max(0.0));
    /// pass.run()?;
    /// assert_eq!(relu, [0.0, 4.0]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn pass<'data>(self, len: usize) -> Pass<'data> {
        let io = Io { ports: Vec::with_capacity(8), views: Vec::new(), sinks: Vec::new() };
        Pass {
            kernels: self,
            len,
            shape: None,
            graph: Graph::new(self.order()).into(),
            io: io.into(),
        }
    }

    /// Starts a [`Pass`] over a tensor, whose elements are its rows in row-major order.
    ///
    /// ```
    /// let mut sums = [0; 2];
    /// let pass = opmask::Kernels::detect().pass_over(&[2, 3]);
    /// pass.sum_along(&mut sums, 1, pass.read(&[1u8, 2, 3, 4, 5, 6]));
    /// pass.run()?;
    /// assert_eq!(sums, [6, 15]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    pub fn pass_over<'data>(self, shape: &[usize]) -> Pass<'data> {
        let len = crate::array::elements(shape);
        let pass = Pass { shape: Some(shape.into()), ..self.pass(len.unwrap_or(0)) };
        if len.is_none() {
            pass.refuse(Error(Cause::ShapeOverflows { slice: "pass" }));
        }
        pass
    }
}

impl<'data> Pass<'data> {
    pub(super) fn shape(&self) -> &[usize] {
        self.shape.as_deref().unwrap_or(core::slice::from_ref(&self.len))
    }

    #[cold]
    pub(super) fn refuse(&self, error: Error) {
        self.graph.borrow_mut().refuse(error);
    }

    /// A pass that will be refused may have no length to hold a column to.
    #[inline]
    #[track_caller]
    pub(super) fn check_len(&self, name: &str, len: usize) {
        if len != self.len && self.graph.borrow().refusal.is_none() {
            same_len((name, len), ("the pass", self.len));
        }
    }

    /// The rows of an expression that an output takes. Its failures become the pass's.
    #[inline]
    #[track_caller]
    pub(super) fn consume<T: Value>(&self, x: Expr<'_, T>) -> Rows {
        let graph = &mut self.graph.borrow_mut();
        let rows = x.within(&self.graph).rows(graph);
        graph.fail(rows.failed);
        rows
    }

    /// A port with `pace` bits to a row. Those that have the same `key` are one.
    #[inline(always)]
    pub(super) fn port(&self, memory: Memory<'data>, pace: usize, key: Option<[u64; 2]>) -> Ref {
        let (graph, ports) = (&mut self.graph.borrow_mut(), &mut self.io.borrow_mut().ports);
        let new = graph.nodes.len();
        let [first, second] = key.unwrap_or([new as u64, 0]);
        let port = graph.port(first, second);
        if port.node() == new {
            ports.push(Port { memory, pace, offset: 0 });
        }
        port
    }

    /// Writes `value`, whose elements have `size` bytes, to a port.
    pub(super) fn store(&self, port: Ref, size: usize, value: Ref) {
        self.graph.borrow_mut().run(ops::moves(size).1, [value, port, FALSE]);
    }

    pub(super) fn store_bits(&self, port: Ref, truth: Ref) {
        self.graph.borrow_mut().run(ops::STORE_BITS, [FALSE, port, truth]);
    }

    /// Has each block of `value` put where a sink can see it, with the rows that are `live`.
    pub(super) fn stage(&self, size: usize, value: Ref, live: Ref) -> Staged {
        let ring = |pace| self.port(Memory::Own(Lines::default()), pace, None);
        let is_column = self.graph.borrow().nodes[value.node()].action == Action::Port;
        let values = if is_column { value } else { ring(8 * size) };
        if !is_column {
            self.store(values, size, value);
        }
        let mask = (live != TRUE).then(|| ring(1));
        if let Some(mask) = mask {
            self.store_bits(mask, live);
        }
        Staged { values, mask }
    }

    #[inline]
    pub(super) fn add_sink(&self, sink: impl Sink + 'static, out: Out<'data>) {
        self.io.borrow_mut().sinks.push((Box::new(sink), out));
    }
}
