//! Runs a plan's sieves on a chunk, and goes on over a list of its rows once few are left.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::demand::Implied;
use super::graph::{FALSE, When};
use super::part::{Listed, Part};
use super::planner::Goal;
use super::selection::{CHUNK, LONGEST_LIST, Selection};
use super::sink::Attached;
use super::sweep::{Common, Sweep};
use super::target::Target;
use crate::{Error, Mask};

/// Sieving is wasted on a chunk that keeps most of its rows, so this many after it are not tried.
const PAUSE: usize = 31;

/// Fewer rows do not repay the start of several sweeps.
const FEWEST_ROWS: usize = 512;

/// [`Selector::new`]. Only an output that can skip rows names it, so other programs link none of this.
pub type Select = fn(&mut Common, &Implied, Option<usize>) -> Option<Box<Selector>>;

type SweepChunk = fn(
    &mut Selector,
    &Common,
    &mut [Attached],
    Part<'_>,
    usize,
    &mut [Target<'_>],
) -> Result<bool, Error>;

#[derive(Clone)]
pub struct Selector {
    /// [`Self::sweep_chunk`], by pointer for the same reason.
    pub sweep_chunk: SweepChunk,
    selection: Selection,
    /// One for each sieve, and then for each method the one that finishes a list.
    sweeps: Vec<Option<Sweep>>,
    listed: Listed,
    /// How many more chunks go untried.
    pause: usize,
}

impl Selector {
    /// That of a plan, if any would pay. With a number of methods, it plans all their sweeps now.
    pub fn new(
        common: &mut Common,
        implied: &Implied,
        prepared: Option<usize>,
    ) -> Option<Box<Self>> {
        let Common { kernels, graph, contract, most_rows, .. } = common;
        let selection = Selection::of(*kernels, graph, implied, contract, *most_rows)?;
        let sweeps = vec![None; selection.sieves.len() + When::METHODS.len()];
        let listed = Listed::new(contract, LONGEST_LIST);
        let mut selector =
            Box::new(Self { sweep_chunk: Self::sweep_chunk, selection, sweeps, listed, pause: 0 });
        if let (Some(methods), None) = (prepared, &graph.refusal) {
            selector.prepare(common, methods);
        }
        Some(selector)
    }

    fn prepare(&mut self, common: &Common, methods: usize) {
        for nth in 0..self.selection.sieves.len() + methods {
            let sweep = self.sweeps[nth].insert(plan(&self.selection, common, nth));
            self.listed.reserve(&common.contract, |port| sweep.reads(&common.graph, port));
        }
    }

    /// Does a whole chunk over a list of its rows if few are wanted, and says whether it has.
    fn sweep_chunk(
        &mut self,
        common: &Common,
        sinks: &mut [Attached],
        chunk: Part<'_>,
        method: usize,
        targets: &mut [Target<'_>],
    ) -> Result<bool, Error> {
        if chunk.len < FEWEST_ROWS || u32::try_from(chunk.start + chunk.len).is_err() {
            return Ok(false);
        }
        if self.pause > 0 {
            self.pause -= 1;
            return Ok(false);
        }
        let Some((sweep, listed)) = self.sieve(common, chunk, method) else { return Ok(false) };
        let (rows, mut part) =
            (listed.rows().len(), Part { start: 0, len: 0, listed: Some(listed), ..chunk });
        // Even an empty list is a block, so that a float sum counts its chunk.
        loop {
            part.len = if rows == 0 { 0 } else { sweep.block_len(part.start, rows) };
            sweep.run_apart(common, part, None, targets)?;
            sweep.deliver(common, sinks, part, part.start + part.len == rows, targets);
            part.start += part.len;
            if part.start == rows {
                return Ok(true);
            }
        }
    }

    /// The sweep that finishes this chunk, with the rows that are left for it, if those are few.
    fn sieve(
        &mut self,
        common: &Common,
        chunk: Part<'_>,
        method: usize,
    ) -> Option<(&mut Sweep, &Listed)> {
        let Self { selection, listed, .. } = self;
        let (k, (sieves, finishers)) =
            (common.kernels, self.sweeps.split_at_mut(selection.sieves.len()));
        let (mut kept, mut is_listed) = (None, false);
        for (nth, (sieve, sweep)) in selection.sieves.iter().zip(sieves).enumerate() {
            let sweep = sweep.get_or_insert_with(|| plan(selection, common, nth));
            let mut part = chunk;
            if is_listed {
                fetch(listed, sweep, common, chunk);
                part = Part { start: 0, len: listed.rows().len(), listed: Some(listed), ..chunk };
            }
            sweep.start(common, chunk.batch);
            sweep.run_apart(common, part, kept, &mut []).expect("a sieve cannot fail");
            let left = Mask::new(sweep.machine.bytes(sweep.homes.place(sieve.buffer)), 0, part.len);
            if is_listed {
                listed.retain(left);
            } else if k.count(left) * CHUNK <= sieve.most_left * chunk.len {
                listed.list(k, chunk.start, left);
                (kept, is_listed) = (None, true);
            } else {
                kept = Some(left);
            }
        }
        if !is_listed {
            self.pause = PAUSE;
            return None;
        }
        k.set.note("listed");
        let sweep = finishers[method]
            .get_or_insert_with(|| plan(selection, common, selection.sieves.len() + method));
        fetch(listed, sweep, common, chunk);
        sweep.start(common, chunk.batch);
        Some((sweep, listed))
    }

    /// Prints the steps of the sweeps that have been planned.
    pub fn list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, sweep) in self.sweeps.iter().enumerate() {
            let Some(program) = sweep.as_ref().map(|sweep| sweep.machine.program()) else {
                continue;
            };
            match self.selection.sieves.get(nth) {
                Some(sieve) => write!(
                    f,
                    "\nsieve, for a list if {} of {CHUNK} are left:{program:?}",
                    sieve.most_left
                )?,
                None => write!(f, "\nover that list:{program:?}")?,
            }
        }
        Ok(())
    }
}

/// The sweep of that number.
fn plan(Selection { sieves, truths, kept }: &Selection, common: &Common, nth: usize) -> Sweep {
    let assumed = &truths[..sieves[..nth.min(sieves.len())].last().map_or(0, |sieve| sieve.shown)];
    let goal = match sieves.get(nth) {
        Some(sieve) => Goal { root: sieve.store, kept: *kept, ..Goal::new(When::NEVER, FALSE) },
        None => Goal::new(When::METHODS[nth - sieves.len()].or(When::LISTED), common.graph.failed),
    };
    Sweep::new(common, &Goal { assumed, ..goal }, true)
}

fn fetch(listed: &mut Listed, sweep: &Sweep, common: &Common, chunk: Part<'_>) {
    listed.reserve(&common.contract, |port| sweep.reads(&common.graph, port));
    listed.gather(&common.contract, |port| sweep.reads(&common.graph, port), chunk.batch);
}
