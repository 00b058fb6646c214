//! A sum and a count by key, over many groups.

use harness::row::Rival;
use harness::worker::{Race, Rows};

use crate::{BATCH, row};

pub fn add_rows(rows: &mut Rows) {
    for (groups, len) in [(1000, 64 * BATCH), (1_500_000, 512 * BATCH)] {
        let row = row("Groups", &format!("sum and count by {groups} keys"), len, 1.0, Rival::Loop);
        rows.add(row, move |race| enter(race, groups, len));
    }
}

/// Clears the output, and parts it into sums and counts.
fn totals(out: &mut [u64], groups: usize) -> (&mut [i128], &mut [u64]) {
    out.fill(0);
    let (sums, counts) = out.split_at_mut(2 * groups);
    (bytemuck::cast_slice_mut(sums), counts)
}

fn enter(race: &mut Race, groups: usize, len: usize) {
    let (keys, values) = (
        race.data.make(len, |rng| rng.u32(..groups as u32)),
        race.data.make(len, |rng| rng.i64(..1 << 30)),
    );
    race.output::<u64>(3 * groups);
    #[cfg(feature = "ours")]
    race.prepared(|k| {
        use opmask::{Source, Target};

        let mut runner = crate::runner(k, |plan| {
            let (key, x) = (plan.column::<u32>(0), plan.column::<i64>(1));
            plan.sum_by(0, key, x);
            plan.count_by(1, key, x);
        });
        move |out: &mut [u64], _| {
            let (sums, counts) = totals(out, groups);
            let mut targets = [Target::slice(sums), Target::slice(counts)];
            for (keys, values) in keys.chunks(BATCH).zip(values.chunks(BATCH)) {
                runner
                    .run(BATCH, &[Source::column(keys), Source::column(values)], &mut targets)
                    .unwrap();
            }
        }
    });
    #[cfg(feature = "peers")]
    race.peer(harness::worker::Peer::tuned("loop"), move |out: &mut [u64], _| {
        let (sums, counts) = totals(out, groups);
        for (&key, &value) in keys.iter().zip(values) {
            sums[key as usize] = sums[key as usize].checked_add(value.into()).unwrap();
            counts[key as usize] += 1;
        }
    });
}
