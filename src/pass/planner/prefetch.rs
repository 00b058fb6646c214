//! Has a long plan ask for its columns' next tile while it computes.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use crate::arch::pass::{Instruction, Lines, Place, PlaceId, Role, ops};

/// Memory sits idle while this many steps compute. A shorter plan gains nothing, and neither does
/// asking further ahead.
pub const LONG_PLAN: usize = 16;

/// Adds a step for each wide column that is read, at even intervals.
pub fn interleave(steps: &mut Vec<Instruction>, places: &[Place]) {
    let is_wide = |port: &&PlaceId| {
        let place = &places[port.index()];
        place.role() == Role::Port && place.bytes() >= 4 * Lines::BYTES
    };
    let reads =
        steps.iter().filter(|step| !step.op.form().stores()).flat_map(Instruction::operands);
    let mut is_seen = vec![false; places.len()];
    let is_new = |port: &&PlaceId| !mem::replace(&mut is_seen[port.index()], true);
    let columns: Vec<_> = reads.filter(is_wide).filter(is_new).map(|port| port.0).collect();
    let interval = steps.len().div_ceil(columns.len().max(1));
    let (old, mut columns) = (
        mem::replace(steps, Vec::with_capacity(steps.capacity() + columns.len())),
        columns.into_iter(),
    );
    for part in old.chunks(interval) {
        steps.extend(columns.next().map(|column| Instruction::new(ops::PREFETCH, PlaceId(column))));
        steps.extend_from_slice(part);
    }
}
