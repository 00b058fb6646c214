//! The kernels for bitmaps, whose sizes are in bits, and the others that Ice Lake has routines for.

use harness::row::{Rival, Row, Size};
#[cfg(feature = "peers")]
use harness::worker::Peer;
use harness::worker::{Race, Rows};

use crate::rows::{BATCH, enter_moves};
use crate::{Bits, Case, Kernel};

pub fn add_rows(rows: &mut Rows) {
    let row =
        |family, name| Row::new(family, name, Size::Elements(BATCH)).target(1.0, Rival::Fastest);
    rows.add(row("Bitmaps", "count bits").differs_on_ice_lake(), count);
    rows.add(row("Bitmaps", "and bits"), |race| and(race, [0, 0]));
    rows.add(row("Bitmaps", "and bits offset"), |race| and(race, [3, 5]));
    rows.add(row("Sums", "dot i8").differs_on_ice_lake(), dot);

    let case = Case::half(Kernel::Filter);
    macro_rules! filter {
        ($t:ty, $arrow:ident) => {
            rows.add(
                case.level_row("Selections and filters", stringify!($t)).differs_on_ice_lake(),
                move |race| {
                    let _input = enter_moves::<$t>(race, case);
                    #[cfg(feature = "peers")]
                    crate::libraries::enter_filter::<arrow_array::types::$arrow>(race, _input);
                    #[cfg(all(feature = "polars", target_feature = "avx2"))]
                    crate::polars::enter_filter(race, _input);
                },
            )
        };
    }
    filter!(u8, UInt8Type);
    filter!(i128, Decimal128Type);
}

/// Nothing here branches on a bit, so one bitmap serves every turn.
fn bitmap<'a>(race: &mut Race<'a>, offset: usize) -> Bits<'a> {
    Bits { bytes: race.data.random_bytes(Bits::bytes_for(offset, BATCH)), offset, len: BATCH }
}

fn count(race: &mut Race) {
    let bits = bitmap(race, 0);
    #[cfg(feature = "ours")]
    race.ours(move |k, _: &mut [u8], _| Some(k.count(bits.mask())));
    #[cfg(feature = "peers")]
    {
        let array = suites::arrow::bitmap(bits);
        race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| Some(array.count_set_bits()));
        race.peer(Peer::tuned("loop"), move |_: &mut [u8], _| {
            Some(bits.aligned_words().map(|word| word.count_ones() as usize).sum::<usize>())
        });
    }
}

fn and(race: &mut Race, offsets: [usize; 2]) {
    let [a, b] = offsets.map(|offset| bitmap(race, offset));
    race.output::<u8>(BATCH / 8);
    #[cfg(feature = "ours")]
    race.ours(move |k, out: &mut [u8], _| _ = k.and(out, a.mask(), b.mask()));
    #[cfg(feature = "peers")]
    {
        let [x, y] = [a, b].map(suites::arrow::bitmap);
        race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| suites::arrow::Truths(&x & &y));
        race.peer(Peer::tuned("loop"), move |out: &mut [u64], _| {
            let store = |(to, (a, b)): (&mut u64, (u64, u64))| *to = a & b;
            match offsets {
                [0, 0] => {
                    out.iter_mut().zip(a.aligned_words().zip(b.aligned_words())).for_each(store)
                }
                _ => out.iter_mut().zip(a.shifted_words().zip(b.shifted_words())).for_each(store),
            }
        });
    }
}

fn dot(race: &mut Race) {
    let [a, b] = [(); 2].map(|()| race.data.make(BATCH, |rng| rng.i8(..)));
    #[cfg(feature = "ours")]
    race.ours(move |k, _: &mut [u8], _| Some(k.dot(a, b)));
    #[cfg(feature = "peers")]
    race.peer(Peer::tuned("loop"), move |_: &mut [u8], _| {
        Some(i64::from(a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>()))
    });
}
