//! TPC-H's Q1 and Q6 at scale 1, a batch at a time. Every contender reports a product that overflows.

#[cfg(feature = "ours")]
mod ours;
#[cfg(feature = "peers")]
mod peers;

use harness::row::{Rival, Row, Size};
use harness::worker::{Race, Rows};
use tpchgen::generators::LineItemGenerator;
use tpchgen::{distribution::Distributions, text::TextPool};

use crate::BATCH;

const ROWS: usize = 6_001_215;

// Dates are days since 1970, and decimals are hundredths.
const ONE: i64 = 100;
const Q1_LAST_DAY: i32 = 10471;
const Q6_DAYS: [i32; 2] = [8766, 9130];
const Q6_DISCOUNTS: [i128; 2] = [5, 7];
const Q6_QUANTITY_BELOW: i128 = 2400;

/// Some rows of `lineitem`, laid out as Arrow's `Decimal128` and `Date32` are.
#[derive(Clone, Copy)]
struct Batch<'a> {
    /// The quantity, price, discount and tax.
    decimals: [&'a [i128]; 4],
    ship_date: &'a [i32],
    /// Which pair of a return flag and a line status it has.
    group: &'a [u8],
}

/// Q1's count for each group, and its sums: quantity, price, discounted price, charge and discount.
#[derive(Default)]
struct Summary([u64; 4], [[i128; 4]; 5]);

impl Summary {
    fn of<B>(batches: &[B], mut add: impl FnMut(&mut Self, &B)) -> Option<[[i128; 4]; 6]> {
        let mut totals = Self::default();
        batches.iter().for_each(|batch| add(&mut totals, batch));
        let Self(counts, [a, b, c, d, e]) = totals;
        Some([counts.map(i128::from), a, b, c, d, e])
    }
}

pub fn add_rows(rows: &mut Rows) {
    for (query, times) in [(1, 4.0), (6, 2.0)] {
        let row = Row::new("TPC-H", format!("tpch q{query}"), Size::Elements(ROWS));
        let row = row.target(times, Rival::Library).target(1.0, Rival::Loop);
        rows.add(
            row.headline(&format!("TPC-H Q{query}, 6 million rows of decimals")),
            move |race| {
                let batches = lineitem(race);
                #[cfg(feature = "ours")]
                [ours::q1, ours::q6][usize::from(query == 6)](race, batches);
                #[cfg(feature = "peers")]
                [peers::q1, peers::q6][usize::from(query == 6)](race, batches);
            },
        );
    }
}

fn lineitem<'a>(race: &mut Race<'a>) -> &'a [Batch<'a>] {
    // The queries read no comments, so a small pool of text saves making 300 MB of it.
    let words = Distributions::static_default();
    let text = TextPool::new(1 << 16, words);
    let table = LineItemGenerator::new_with_distributions_and_text_pool(1.0, 1, 1, words, &text);
    let mut table = table.iter();
    let batches = (0..ROWS).step_by(BATCH).map(|_| {
        let (rows, data) = (Vec::from_iter(table.by_ref().take(BATCH)), &mut race.data);
        let decimals = Vec::from_iter(rows.iter().map(|row| {
            [100 * row.l_quantity, row.l_extendedprice.0, row.l_discount.0, row.l_tax.0]
        }));
        let pairs = [("A", "F"), ("N", "F"), ("N", "O"), ("R", "F")];
        let group =
            |pair| pairs.iter().position(|&own| own == pair).expect("no other occurs") as u8;
        Batch {
            decimals: [0, 1, 2, 3].map(|i| data.collect(decimals.iter().map(|row| row[i].into()))),
            ship_date: data.collect(rows.iter().map(|row| row.l_shipdate.to_unix_epoch())),
            group: data.collect(rows.iter().map(|row| group((row.l_returnflag, row.l_linestatus)))),
        }
    });
    Vec::from_iter(batches).leak()
}
