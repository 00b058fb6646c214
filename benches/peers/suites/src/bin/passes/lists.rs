//! `is_in`, and predicates on a dictionary's codes.

use harness::row::Rival;
use harness::worker::{Race, Rows};
#[cfg(feature = "ours")]
use opmask::{Mask, Source, Target};

use crate::{BATCH, row};

const GATHER: &str = "opmask's gather_bits";

pub fn add_rows(rows: &mut Rows) {
    for len in [17, 1000, 10_000] {
        rows.add(
            row("Lists", &format!("is_in {len} i64"), BATCH, 1.5, Rival::Library),
            move |race| numbers(race, len),
        );
    }
    rows.add(row("Lists", "lookup_bits u8", BATCH, 1.0, Rival::named(GATHER)), codes);
}

/// A quarter of the rows are in the list, which is too wide for a bitmap.
fn numbers(race: &mut Race, len: usize) {
    let list = race.data.make(len, |rng| rng.i64(..));
    let x = race
        .data
        .make(BATCH, |rng| if rng.u8(..4) == 0 { list[rng.usize(..len)] } else { rng.i64(..) });
    race.output::<u8>(BATCH / 8);
    #[cfg(feature = "ours")]
    race.prepared(|k| {
        let mut runner =
            crate::runner(k, |plan| plan.write_bits(0, plan.column::<i64>(0).is_in(list)));
        move |out: &mut [u8], _| {
            runner.run(BATCH, &[Source::column(x)], &mut [Target::bits(out)]).unwrap()
        }
    });
    #[cfg(feature = "peers")]
    {
        let set = hashbrown::HashSet::<i64>::from_iter(list.iter().copied());
        race.peer(harness::worker::Peer::library("hashbrown"), move |out: &mut [u8], _| {
            for (byte, x) in out.iter_mut().zip(x.as_chunks::<8>().0) {
                *byte = x.iter().rev().fold(0, |later, x| later << 1 | u8::from(set.contains(x)));
            }
        });
    }
}

#[cfg_attr(not(feature = "ours"), expect(unused_variables))]
fn codes(race: &mut Race) {
    let (codes, wanted) =
        (race.data.make(BATCH, |rng| rng.u8(..200)), race.data.make(25, |rng| rng.u8(..)));
    race.output::<u8>(BATCH / 8);
    #[cfg(feature = "ours")]
    {
        let wanted = Mask::new(wanted, 0, 200);
        race.prepared(|k| {
            let mut runner = crate::runner(k, |plan| {
                plan.write_bits(0, plan.lookup_bits(1, plan.column::<u8>(0)))
            });
            let sources = [Source::column(codes), Source::bits(wanted)];
            move |out: &mut [u8], _| runner.run(BATCH, &sources, &mut [Target::bits(out)]).unwrap()
        });
        race.ours_as_peer(GATHER, move |k, out: &mut [u8], _| {
            _ = k.gather_bits(out, wanted, codes).unwrap()
        });
    }
}
