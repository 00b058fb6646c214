//! SQL's arithmetic: dates, division and decimals, beside loops.

use harness::row::Rival;
use harness::worker::{Race, Rows};

use crate::{BATCH, enter_map, row};

pub fn add_rows(rows: &mut Rows) {
    let mut add = |name, times, enter: fn(&mut Race)| {
        rows.add(row("SQL's numbers", name, BATCH, times, Rival::Loop), enter)
    };
    add("year", 0.7, |race| {
        let day = race.data.make(BATCH, |rng| rng.i32(8000..11_000));
        enter_map!(race, i32, |day: i32| day.year(), year(day));
    });
    add("divide small i64", 1.0, |race| {
        let x = race.data.make(BATCH, |rng| rng.i64(-1 << 40..1 << 40));
        enter_map!(race, i64, |x: i64| x.checked_div(100), x / 100);
    });
    add("divide large i64", 1.0, |race| {
        let x = race.data.make(BATCH, |rng| rng.i64(..));
        enter_map!(race, i64, |x: i64| x.checked_div(100), x / 100);
    });
    add("divide small i128", 1.0, |race| {
        let x = race.data.make(BATCH, |rng| rng.i128(0..1 << 40));
        enter_map!(
            race,
            i128,
            |x: i128| x.checked_div(100),
            i64::try_from(x).map_or_else(|_| x / 100, |x| (x / 100).into())
        );
    });
    add("multiply small i128", 1.0, |race| {
        let [a, b] = [1 << 24, 100].map(|most| race.data.make(BATCH, |rng| rng.i128(0..most)));
        enter_map!(race, i128, |a: i128, b: i128| a.checked_mul(b), a.checked_mul(b).unwrap());
    });
    add("case with a rare division", 0.7, |race| {
        let [a, b] = [(); 2].map(|()| race.data.make(BATCH, |rng| rng.i64(1..1_000_000)));
        enter_map!(
            race,
            i64,
            |a: i64, b: i64| b.lt(400).select(a.checked_div(b), 0),
            if b < 400 { a / b } else { 0 }
        );
    });
}

/// By eras of 400 years from a 1 March, in a form that compilers vectorise.
#[cfg(feature = "peers")]
#[inline(always)]
fn year(days: i32) -> i32 {
    let (era, day) =
        ((days + 719_468).div_euclid(146_097), (days + 719_468).rem_euclid(146_097) as u32);
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    400 * era + year as i32 + i32::from(day - (365 * year + year / 4 - year / 100) >= 306)
}
