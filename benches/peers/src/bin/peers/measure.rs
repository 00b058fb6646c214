//! Checks that one row's contenders agree, and times them in turn.

use std::time::{Duration, Instant};

use anyhow::Result;
use peers::outcome::Outcome;
use peers::protocol::{Entry, Request, Role, Sample};
use peers::row::Row;

use crate::verdict::Standing;
use crate::workers::{Process, Workers};

const ROUNDS: usize = 16;

/// Intel's cores run at a third of their speed for half a millisecond after a change to wider
/// vectors, which would otherwise count against whoever comes first.
const WARM_UP: Duration = Duration::from_micros(800);

/// After two rounds, a contender that has had this much time in a heat sits the rest out.
const BUDGET_NANOS: f64 = 40e6;

/// A close call, on either side of its target, gets more heats.
const MOST_HEATS: usize = 3;

pub struct Measured {
    pub row: Row,
    pub timings: Vec<Timing>,
    pub disagreements: Vec<String>,
}

pub struct Timing {
    pub entry: Entry,
    /// The time per call in each round.
    pub samples: Vec<f64>,
}

impl Timing {
    pub fn nanos(&self) -> f64 {
        median(self.samples.iter())
    }

    /// The ratio of its even rounds to its odd ones, or the reverse, less one.
    pub fn spread(&self) -> f64 {
        let [even, odd] = [0, 1].map(|first| median(self.samples[first..].iter().step_by(2)));
        (even / odd).max(odd / even) - 1.0
    }
}

/// Not the minimum: on a shared core, that goes to whoever happened to run in a rare quiet moment.
fn median<'a>(samples: impl Iterator<Item = &'a f64>) -> f64 {
    let mut samples = Vec::from_iter(samples.copied());
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2]
}

impl Measured {
    pub fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        self.row.sets.iter().map(|&set| Standing { row: &self.row, set, timings: &self.timings })
    }
}

/// A contender's worker, and its index there.
type Seat = (usize, usize);

pub fn measure(workers: &mut Workers, row: Row) -> Result<Measured> {
    let (mut seats, mut timings) = (vec![], vec![]);
    for (position, process) in workers.0.iter_mut().enumerate() {
        let load = Request::Load { name: row.name.clone(), size: row.size, worker: process.worker };
        for (index, entry) in process.ask::<Vec<Entry>>(&load)?.into_iter().enumerate() {
            if entry.sets.iter().any(|set| row.sets.contains(set)) {
                seats.push((position, index));
                timings.push(Timing { entry, samples: vec![] });
            }
        }
    }

    let disagreements = disagreements(workers, &seats, &timings)?;
    let mut measured = Measured { row, timings, disagreements };
    for _ in 0..MOST_HEATS {
        run_heat(workers, &seats, &mut measured.timings)?;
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

fn run_heat(workers: &mut Workers, seats: &[Seat], timings: &mut [Timing]) -> Result<()> {
    let mut spent = vec![0.0; seats.len()];
    for round in 0..ROUNDS {
        for ((&(position, index), timing), spent) in seats.iter().zip(&mut *timings).zip(&mut spent)
        {
            if round < 2 || *spent < BUDGET_NANOS {
                let sample = warm_sample(&mut workers.0[position], index)?;
                *spent += sample.nanos_per_call * sample.calls as f64;
                timing.samples.push(sample.nanos_per_call);
            }
        }
    }
    Ok(())
}

/// The first sample that starts after the warm-up, or is too long for it to matter.
fn warm_sample(process: &mut Process, index: usize) -> Result<Sample> {
    let start = Instant::now();
    loop {
        let is_warm = start.elapsed() >= WARM_UP;
        let sample: Sample = process.ask(&Request::Time(index))?;
        if is_warm || sample.nanos_per_call > 4.0 * WARM_UP.as_nanos() as f64 {
            return Ok(sample);
        }
    }
}
