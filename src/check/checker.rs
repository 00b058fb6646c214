//! Runs a case on each set, and compares what it did with the reference.

use core::any::Any;
use core::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{borrow::ToOwned, boxed::Box, string::String, vec::Vec};

use super::case::{Case, Family};
use super::random::Rng;
use super::round::Round;
use super::trial::{Arena, Call, Placement, Shape};
use crate::Kernels;
use crate::arch::Tuning;
use crate::arch::sha1_costs::Sha1Costs;

/// Trials take turns with two of these, between which inputs short enough for an emulator reach every
/// path. The last is the reference's, which takes no short cut that another set could share.
static TUNINGS: [Tuning; 3] = [
    Tuning {
        aligning_bytes: Tuning::SHORT_BYTES,
        visits_to_start: 0,
        run_bytes: 0,
        search_block_bytes: 512,
        prefetching_bytes: Tuning::SHORT_BYTES,
        streaming_bytes: Tuning::SHORT_BYTES,
        splits_chains: false,
        repeat_bytes: 0,
        spread_rows: 0,
        sha1_costs: Sha1Costs::ZEN_4,
        ..Tuning::GENERAL
    },
    Tuning {
        masks_stores: false,
        prefetches_kept: false,
        prefetching_bytes: 1536,
        repeat_bytes: 0,
        ..Tuning::GENERAL
    },
    Tuning { run_bytes: usize::MAX, ..Tuning::GENERAL },
];

/// The first wrong behaviour of a case.
#[derive(Debug)]
pub struct Failure {
    pub case: String,
    pub set: Kernels,
    pub shape: Shape,
    pub fault: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { seed, len, placement, mask_offset, .. } = self.shape;
        write!(f, "{} on {}: seed {seed}, length {len}, ", self.case, self.set)?;
        match placement {
            Placement::Offset(offset) => write!(f, "offset {offset}")?,
            Placement::End => write!(f, "offset to end at a no-access page")?,
            Placement::Staggered => write!(f, "offset to a cache line")?,
        }
        write!(f, ", mask offset {mask_offset}: {}", self.fault)
    }
}

/// Checks cases on every available set.
#[derive(Default)]
pub struct Checker {
    arena: Arena,
    /// The output before the call; then the reference's output and result.
    saved: [Vec<u8>; 3],
}

impl Checker {
    /// Checks a spread of shapes that is small enough for an emulator.
    pub fn quick(&mut self, case: &Case, seed: u64) -> Result<(), Box<Failure>> {
        let rng = Rng::new(seed);
        (0..Round::COUNT).try_for_each(|round| {
            let lens = Round::numbered(round).lens;
            let len = lens.start + rng.below(lens.len());
            let placement =
                [Placement::End, Placement::Offset(0), Placement::Offset(rng.below(64))][round % 3];
            self.check(case, Shape { seed, round, len, placement, mask_offset: rng.below(72) })
        })
    }

    /// Checks one shape.
    pub fn check(&mut self, case: &Case, shape: Shape) -> Result<(), Box<Failure>> {
        let mut outcome = None;
        case.run(shape, &mut self.arena, &mut |call| {
            let tuning = usize::from(!Round::numbered(shape.round).is_eager);
            outcome = Some(compare_sets(call, sets(case, shape), tuning, &mut self.saved));
        });
        outcome.expect("a case runs its kernel").map_err(|(set, fault)| {
            Box::new(Failure { case: case.name.clone(), set, shape, fault })
        })
    }
}

/// The sets to hold to the reference. Those that should run the same code as another take a turn only
/// now and then.
fn sets(case: &Case, shape: Shape) -> impl Iterator<Item = Kernels> {
    let has_levels = Kernels::detect().set.vector_bytes() > 0;
    let family = if has_levels && shape.round % 11 != 2 { case.family } else { Family::Sha1 };
    family.distinct_sets().skip(1)
}

fn compare_sets(
    call: &mut dyn Call,
    sets: impl Iterator<Item = Kernels>,
    tuning: usize,
    saved: &mut [Vec<u8>; 3],
) -> Result<(), (Kernels, String)> {
    let [initial, expected @ ..] = saved;
    call.state()[0].clone_into(initial);
    invoke(call, Kernels::REFERENCE, 2)?;
    for (part, expected) in call.state().into_iter().zip(&mut *expected) {
        part.clone_into(expected);
    }
    for set in sets {
        call.state()[0].copy_from_slice(initial);
        invoke(call, set, tuning)?;
        for (part, expected) in expected.iter().enumerate() {
            if *call.state()[part] != **expected {
                call.difference(part, expected).map_or(Ok(()), |fault| Err((set, fault)))?;
            }
        }
    }
    Ok(())
}

fn invoke(call: &mut dyn Call, set: Kernels, tuning: usize) -> Result<(), (Kernels, String)> {
    let watched = Kernels { set: set.set.watched(&TUNINGS, tuning) };
    catch_unwind(AssertUnwindSafe(|| call.invoke(watched)))
        .map_err(|payload| (set, message(&*payload)))?;
    if call.margins_are_intact() { Ok(()) } else { Err((set, "wrote outside its output".into())) }
}

fn message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panicked").into()
}
