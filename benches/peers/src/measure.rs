//! Checks that one row's contenders agree, and times them in turn.

use std::collections::BTreeMap;
use std::ptr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use harness::outcome::Outcome;
use harness::protocol::{Entry, Request, Role, Sample};
use harness::row::{Rival, Row};

use crate::cpu;
use crate::timing::Timing;
use crate::verdict::Standing;
use crate::workers::{Process, Workers};

const ROUNDS: usize = 16;

/// Intel's cores run at a third of their speed for half a millisecond after a change to wider
/// vectors, which would otherwise count against whoever comes first.
static WARM_UP: LazyLock<Duration> =
    LazyLock::new(|| Duration::from_micros(if cpu::is_intel() { 800 } else { 0 }));

/// The rounds that every contender runs. After them, one sits out if it has had its budget in this
/// heat, or is too far behind to be anyone's rival.
const QUALIFYING_ROUNDS: usize = 3;
const BUDGET_NANOS: f64 = 40e6;
const FAR_BEHIND: f64 = 1.25;

/// A headline gets this many times the rounds and the budget.
const HEADLINE_EFFORT: usize = 8;

/// A close call, on either side of its target, gets more heats.
const MOST_HEATS: usize = 3;

pub struct Measured {
    pub row: Row,
    pub timings: Vec<Timing>,
    pub disagreements: Vec<String>,
}

impl Measured {
    pub fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        self.row.sets.iter().map(|&set| Standing { row: &self.row, set, timings: &self.timings })
    }

    /// Whether a contender's time may yet appear in the report.
    fn matters(&self, timing: &Timing) -> bool {
        let shown = [Rival::Library, Rival::Loop, Rival::Bandwidth];
        let rivals = || shown.iter().chain(self.row.targets.iter().map(|target| &target.rival));
        timing.entry.role == Role::Ours
            || self.standings().any(|standing| {
                rivals().any(|rival| {
                    standing.group(rival).any(|member| ptr::eq(member, timing))
                        && standing.rival(rival).is_some_and(|best| timing.over(best) < FAR_BEHIND)
                })
            })
    }
}

/// A contender's worker, and its index there.
type Seat = (usize, usize);

pub fn measure(workers: &mut Workers, row: Row) -> Result<Measured> {
    let (mut seats, mut timings) = (vec![], vec![]);
    for (position, process) in workers.0.iter_mut().enumerate() {
        let load = Request::Load { name: row.name.clone(), size: row.size, worker: process.worker };
        for (index, entry) in process.ask::<Vec<Entry>>(&load)?.into_iter().enumerate() {
            if row.sets.iter().any(|set| entry.sets.contains(set)) {
                seats.push((position, index));
                timings.push(Timing { entry, samples: BTreeMap::new() });
            }
        }
    }

    let disagreements = disagreements(workers, &seats, &timings)?;
    let mut measured = Measured { row, timings, disagreements };
    for heat in 0..MOST_HEATS {
        run_heat(workers, &seats, &mut measured, heat)?;
        if !measured.standings().any(|standing| standing.is_close()) {
            break;
        }
    }
    Ok(measured)
}

/// Every contender whose answer is not that of the first, which is opmask.
fn disagreements(workers: &mut Workers, seats: &[Seat], timings: &[Timing]) -> Result<Vec<String>> {
    let mut expected = None;
    let mut found = vec![];
    for (&(position, index), Timing { entry, .. }) in seats.iter().zip(timings) {
        if matches!(entry.role, Role::Bandwidth | Role::Neighbour) {
            continue;
        }
        let process = &mut workers.0[position];
        let outcome: Outcome = process.ask(&Request::Answer(index))?;
        let expected = *expected.get_or_insert(outcome);
        if !outcome.agrees_with(expected) {
            let (name, set) = (&entry.name, entry.sets[0]);
            found.push(format!("{name} (for {set}) gave {outcome:?}, not {expected:?}"));
        }
    }
    Ok(found)
}

fn run_heat(
    workers: &mut Workers,
    seats: &[Seat],
    measured: &mut Measured,
    heat: usize,
) -> Result<()> {
    let effort = if measured.row.headline.is_some() { HEADLINE_EFFORT } else { 1 };
    let mut budgets = vec![BUDGET_NANOS * effort as f64; seats.len()];
    for round in 0..ROUNDS * effort {
        if round == QUALIFYING_ROUNDS {
            let all = budgets.iter_mut().zip(&measured.timings);
            all.filter(|(_, timing)| !measured.matters(timing)).for_each(|(left, _)| *left = 0.0);
        }
        for ((&(position, index), timing), left) in
            seats.iter().zip(&mut measured.timings).zip(&mut budgets)
        {
            if timing.samples.len() < QUALIFYING_ROUNDS || *left > 0.0 {
                let sample = warm_sample(&mut workers.0[position], index)?;
                *left -= sample.nanos_per_call * sample.calls as f64;
                timing.samples.insert(heat * ROUNDS * effort + round, sample.nanos_per_call);
            }
        }
    }
    Ok(())
}

/// The first sample that starts after the warm-up, or is too long for it to matter.
fn warm_sample(process: &mut Process, index: usize) -> Result<Sample> {
    let start = Instant::now();
    loop {
        let is_warm = start.elapsed() >= *WARM_UP;
        let sample: Sample = process.ask(&Request::Time(index))?;
        if is_warm || sample.nanos_per_call > 4.0 * WARM_UP.as_nanos() as f64 {
            return Ok(sample);
        }
    }
}
