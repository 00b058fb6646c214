//! [`Plan`]: what has been built, and is shared.

use alloc::sync::Arc;
use core::fmt;

use super::builder::PlanBuilder;
use super::runner::Runner;
use crate::Error;

/// A whole computation over columns, built once and run on any number of batches.
///
/// It holds nothing of a batch, and is cheap to clone and to share between threads. Each of those runs
/// it with a [`Runner`] of its own. Its `Debug` form lists its steps.
///
/// ```
/// use opmask::{Kernels, Source, Target};
///
/// // SELECT sum(price) WHERE day < ?
/// let plan = Kernels::detect().plan();
/// let (day, price) = (plan.column::<i32>(0), plan.column::<f64>(1));
/// plan.sum(0, price.only(day.lt(plan.scalar::<i32>(2))));
/// let mut runner = plan.build()?.runner();
///
/// let mut total = None::<f64>;
/// for (days, prices) in [([3, 9], [1.5, 20.0]), ([4, 5], [2.0, 4.0])] {
///     let sources = [Source::column(&days), Source::column(&prices), Source::scalar(7)];
///     runner.run(2, &sources, &mut [Target::total(&mut total)])?;
/// }
/// assert_eq!(total, Some(7.5));
/// # Ok::<(), opmask::Error>(())
/// ```
#[derive(Clone)]
pub struct Plan {
    /// One that has never run, of which the others are copies.
    fresh: Arc<Runner>,
}

impl Plan {
    /// In the shape of a [`broadcast`](PlanBuilder::broadcast), the size of the first axis in each run.
    pub const LEN: usize = usize::MAX;

    /// A new runner, for one thread.
    #[inline]
    pub fn runner(&self) -> Runner {
        Runner::clone(&self.fresh)
    }
}

impl PlanBuilder {
    /// Turns the expressions into steps. Repeated work is done once, and whatever no target needs is dropped.
    ///
    /// # Errors
    ///
    /// A number that is declared in two ways, a bad shape, axis or stride, or more than about a million
    /// operations.
    pub fn build(self) -> Result<Plan, Error> {
        Ok(Plan { fresh: Arc::new(Runner::new(self)?.for_many_runs()) })
    }
}

/// A step to a line. Its form may change.
impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan on {}", self.fresh.kernels())?;
        self.fresh.list(f)
    }
}
