//! [`PlanBuilder`]: a graph, and what it asks of each batch.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use super::contract::{Contract, Inlet, Outlet};
use super::element::Value;
use super::expr::Expr;
use super::graph::{Action, FALSE, Graph, Origin, Ref, TRUE, When};
use super::lower::nulls::Rows;
use super::selector::{Select, Selector};
use super::sink::{Attached, Sink, Staged};
use super::view::View;
use crate::arch::pass::op::BIT;
use crate::arch::pass::ops;
use crate::error::Cause;
use crate::{Error, Kernels};

/// Describes a [`Plan`](crate::Plan): its sources as [`Expr`]s, and what goes to its targets.
///
/// Sources and targets are each numbered from zero, by their places in the slices that
/// [`Runner::run`](crate::Runner::run) takes. A source may be named again in the same way, and a target
/// only once. A number that is skipped takes anything.
///
/// ```
/// use opmask::{Kernels, Source, Target};
///
/// let plan = Kernels::detect().plan();
/// let x = plan.column::<f32>(0);
/// plan.write(0, (x * plan.scalar::<f32>(1)).max(0.0));
/// let mut runner = plan.build()?.runner();
///
/// let mut out = [0.0f32; 2];
/// runner.run(2, &[Source::column(&[-3.0f32, 2.0]), Source::scalar(2.0f32)], &mut [Target::slice(&mut out)])?;
/// assert_eq!(out, [0.0, 4.0]);
/// # Ok::<(), opmask::Error>(())
/// ```
///
/// # Panics
///
/// Its methods panic if an [`Expr`] is of another plan.
#[must_use = "a plan does nothing until it is built and run"]
pub struct PlanBuilder {
    pub(super) kernels: Kernels,
    /// The rows of a pass, or as many as any run of a plan can have.
    pub(super) most_rows: usize,
    /// Of that many rows. `None` is one axis.
    shape: Option<Vec<usize>>,
    /// Whether there will be one run, of all those rows.
    pub(super) is_pass: bool,
    pub(super) graph: RefCell<Graph>,
    pub(super) parts: RefCell<Parts>,
}

/// What a runner needs beside the graph.
#[derive(Clone, Default)]
pub struct Parts {
    pub contract: Contract,
    pub views: Vec<View>,
    pub sinks: Vec<Attached>,
    pub select: Option<Select>,
}

/// # Plans
impl Kernels {
    /// Starts a [`Plan`](crate::Plan) over columns.
    #[inline]
    pub fn plan(self) -> PlanBuilder {
        PlanBuilder::new(self, usize::MAX, None, false)
    }

    /// Starts a [`Plan`](crate::Plan) over tensors. Their first axis has the `len` of each run, and the
    /// others have these sizes. The plan's rows are their elements, in row-major order.
    ///
    /// ```
    /// use opmask::{Kernels, Source, Target};
    ///
    /// let plan = Kernels::detect().plan_over(&[2]);
    /// plan.update::<f32>(0, |old| old + plan.broadcast::<f32>(0, &[2]));
    /// let mut hidden = [1.0f32, 2.0, 3.0, 4.0];
    /// plan.build()?.runner().run(2, &[Source::column(&[10.0f32, 20.0])], &mut [Target::slice(&mut hidden)])?;
    /// assert_eq!(hidden, [11.0, 22.0, 13.0, 24.0]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn plan_over(self, inner: &[usize]) -> PlanBuilder {
        let elements = crate::array::elements(inner);
        let most = usize::MAX / elements.unwrap_or(1).max(1);
        let shape = [&[most], inner].concat();
        let plan = PlanBuilder::new(self, most * elements.unwrap_or(0), Some(shape), false);
        if elements.is_none() {
            plan.refuse(Error(Cause::ShapeOverflows { slice: "plan" }));
        }
        plan
    }
}

impl PlanBuilder {
    #[inline]
    pub(super) fn new(
        kernels: Kernels,
        most_rows: usize,
        shape: Option<Vec<usize>>,
        is_pass: bool,
    ) -> Self {
        let (graph, parts) = (Graph::new(kernels.order()).into(), RefCell::default());
        Self { kernels, most_rows, shape, is_pass, graph, parts }
    }

    #[inline]
    pub(super) fn duplicate(&self) -> Self {
        let (graph, parts) = (self.graph.clone(), self.parts.clone());
        Self { shape: self.shape.clone(), graph, parts, ..*self }
    }

    #[inline]
    pub(super) fn shape(&self) -> &[usize] {
        self.shape.as_deref().unwrap_or(core::slice::from_ref(&self.most_rows))
    }

    /// The rows for each step along the first axis.
    #[inline]
    pub(super) fn inner_rows(&self) -> usize {
        self.shape().iter().skip(1).fold(1, |rows, &size| rows.saturating_mul(size))
    }

    #[cold]
    pub(super) fn refuse(&self, error: Error) {
        self.graph.borrow_mut().refuse(error);
    }

    pub(super) fn declare_source(&self, number: usize, inlet: Inlet) {
        let declared = self.parts.borrow_mut().contract.declare_source(number, inlet);
        declared.unwrap_or_else(|error| self.refuse(error));
    }

    pub(super) fn declare_target(&self, number: usize, outlet: Outlet) {
        let declared = self.parts.borrow_mut().contract.declare_target(number, outlet);
        declared.unwrap_or_else(|error| self.refuse(error));
    }

    /// Declares a target that only the `wanted` rows can change.
    pub(super) fn declare_selective(&self, number: usize, outlet: Outlet, wanted: Ref) {
        self.parts.borrow_mut().select = Some(Selector::new);
        self.declare_target(number, Outlet { wanted, ..outlet });
    }

    /// The rows of an expression that an output takes. Its failures become the plan's.
    #[inline]
    #[track_caller]
    pub(super) fn consume<T: Value>(&self, x: Expr<'_, T>) -> Rows {
        let graph = &mut self.graph.borrow_mut();
        let rows = x.within(&self.graph).rows(graph);
        graph.fail(rows.failed);
        rows
    }

    /// Writes `value`, whose elements have `size` bytes or are bits, to a port or a buffer.
    pub(super) fn store(&self, place: Ref, size: usize, value: Ref, when: When) {
        let graph = &mut self.graph.borrow_mut();
        let step = match size {
            BIT => graph.run(ops::STORE_BITS, [FALSE, place, value]),
            _ => graph.run(ops::moves(size).1, [value, place, FALSE]),
        };
        graph.output(step, when);
    }

    /// Has each block of `value` put where a sink can see it, with the rows that are `live`.
    pub(super) fn stage(&self, size: usize, value: Ref, live: Ref, when: When) -> Staged {
        let action = self.graph.borrow().nodes[value.node()].action;
        let is_column = matches!(action, Action::Port(_, Origin::Values | Origin::View));
        let values = if is_column {
            self.graph.borrow_mut().output(value, when)
        } else {
            self.buffer(size, [value, live], when)
        };
        Staged { values, mask: self.stage_mask(live, when) }
    }

    /// The same for a truth alone, unless it always holds.
    pub(super) fn stage_mask(&self, truth: Ref, when: When) -> Option<Ref> {
        (truth != TRUE).then(|| self.buffer(BIT, [truth, TRUE], when))
    }

    fn buffer(&self, size: usize, [value, live]: [Ref; 2], when: When) -> Ref {
        let action = Action::Buffer(size as u8);
        let buffer = self.graph.borrow_mut().node(action, [FALSE; 3], [value.name(), live.name()]);
        self.store(buffer, size, value, when);
        buffer
    }

    #[inline]
    pub(super) fn attach(&self, target: usize, when: When, sink: impl Sink + Clone) {
        self.parts.borrow_mut().sinks.push(Attached { target, when, sink: Box::new(sink) });
    }
}

impl fmt::Debug for PlanBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanBuilder").field("kernels", &self.kernels).finish_non_exhaustive()
    }
}
