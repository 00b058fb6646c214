//! [`Pass`]: a plan that numbers its own borrows, and runs once.

mod inputs;
mod outputs;

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use super::builder::PlanBuilder;
use super::contract::Batch;
use super::runner::Runner;
use super::target::Target;
use crate::error::Cause;
use crate::operand::same_len;
use crate::{Error, Kernels, Source};

/// A whole computation over columns, done in one sweep.
///
/// Read the inputs as [`Expr`](crate::Expr)s, combine those, name any number of outputs, and [`run`](Self::run).
/// Until then nothing is computed or written. The values stay in registers from one operation to
/// the next, repeated work is done once, and whatever no output needs is dropped. To do
/// the same work on many batches, build a [`Plan`](crate::Plan).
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
/// Its methods panic if a column has not the pass's length, or an expression is of another pass.
#[must_use = "a pass does nothing until it is run"]
pub struct Pass<'data> {
    plan: PlanBuilder,
    // These have no destructor that uses a borrow, so a column may be declared after its pass.
    sources: RefCell<Vec<Source<'data>>>,
    targets: RefCell<Vec<Target<'data>>>,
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
        Pass::new(PlanBuilder::new(self, len, None, true))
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
    #[inline]
    pub fn pass_over<'data>(self, shape: &[usize]) -> Pass<'data> {
        let len = crate::array::elements(shape);
        let plan = PlanBuilder::new(self, len.unwrap_or(0), Some(shape.into()), true);
        if len.is_none() {
            plan.refuse(Error(Cause::ShapeOverflows { slice: "pass" }));
        }
        Pass::new(plan)
    }
}

impl<'data> Pass<'data> {
    #[inline]
    fn new(plan: PlanBuilder) -> Self {
        Self { plan, sources: Vec::with_capacity(8).into(), targets: RefCell::default() }
    }

    /// Plans the pass, and sweeps its rows.
    ///
    /// # Errors
    ///
    /// - A bad shape, axis or stride, or more than about a million operations. Nothing is written.
    /// - A row that failed has reached an output, or a live key or index is out of range. The error has
    ///   the cause, the operation and the first such row. A sum of `i128` whose total does not fit has no row.
    ///
    /// After the second sort no total, group or [updated](Self::update) column has changed, and each `Vec`
    /// has its old length. Outputs that were to be overwritten hold unspecified values.
    ///
    /// ```
    /// use opmask::{ErrorKind, Kernels};
    ///
    /// let mut shares = Vec::new();
    /// let pass = Kernels::detect().pass(3);
    /// pass.append(&mut shares, pass.constant(12).checked_div(pass.read(&[4, 0, 3])));
    /// let error = pass.run().unwrap_err();
    /// assert_eq!((error.kind(), error.position()), (ErrorKind::ZeroDivisor, Some(1)));
    /// assert!(shares.is_empty());
    /// ```
    pub fn run(self) -> Result<(), Error> {
        let (len, rows) = (self.plan.shape().first().map_or(1, |&size| size), self.plan.most_rows);
        let (sources, mut targets) = (self.sources.into_inner(), self.targets.into_inner());
        Runner::new(self.plan)?.run_batch(Batch { len, rows, sources: &sources }, &mut targets)
    }

    /// A pass that will be refused may have no length to hold a column to.
    #[inline]
    #[track_caller]
    fn check_len(&self, name: &str, len: usize) {
        if len != self.plan.most_rows && self.plan.graph.borrow().refusal.is_none() {
            same_len((name, len), ("the pass", self.plan.most_rows));
        }
    }
}

/// The plan, a step to a line. Its form may change.
impl fmt::Debug for Pass<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pass over {:?} on {}", self.plan.shape(), self.plan.kernels)?;
        match Runner::new(self.plan.duplicate()) {
            Ok(runner) => runner.list(f),
            Err(error) => write!(f, ", refused: {error}"),
        }
    }
}
