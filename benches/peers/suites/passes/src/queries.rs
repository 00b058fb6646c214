//! TPC-H's Q1 and Q6 at scale 1, on the rows that the `tpch` example reads.

use std::sync::LazyLock;

use harness::row::{Rival, Row, Size, Target};
use harness::worker::{Race, Rows};
use tpch::{BATCH_ROWS, Batch, Summary};
use tpchgen::generators::LineItemGenerator;
use tpchgen::{distribution::Distributions, text::TextPool};

const ROWS: usize = 6_001_215;
const ROW_BY_ROW: &str = "short-circuiting loop";

/// Each row's columns, in the order of a [`Batch`]'s.
static LINEITEM: LazyLock<Vec<[i32; 6]>> = LazyLock::new(|| {
    let distributions = Distributions::static_default();
    let text = TextPool::new(1 << 16, distributions);
    let rows =
        LineItemGenerator::new_with_distributions_and_text_pool(1.0, 1, 1, distributions, &text);
    Vec::from_iter(rows.iter().map(|row| {
        let group = tpch::group(row.l_returnflag, row.l_linestatus).expect("there are four groups");
        let day = row.l_shipdate.to_unix_epoch();
        [
            100 * row.l_quantity,
            row.l_extendedprice.0,
            row.l_discount.0,
            row.l_tax.0,
            day.into(),
            group.into(),
        ]
        .map(|value| value.try_into().expect("TPC-H's values are small"))
    }))
});

pub fn add_rows(rows: &mut Rows) {
    let row = |query: &str, times| {
        Row::new("TPC-H", format!("tpch {}", query.to_lowercase()), Size::Elements(ROWS))
            .target(Target::Times(times, Rival::Library))
            .real_job(&format!("TPC-H {query}, 6 million rows of decimals"))
    };
    rows.add(row("Q1", 4.0), |race| {
        let batches = batches(race);
        #[cfg(feature = "ours")]
        race.prepared(|k| {
            let mut query = tpch::ours::Q1::new(k).unwrap();
            move |_: &mut [u8], _| {
                summary(batches, |totals, &batch| query.add(totals, batch).unwrap())
            }
        });
        #[cfg(feature = "peers")]
        enter_peers(
            race,
            batches,
            |all| summary(all, |totals, batch| tpch::arrow::q1(totals, batch).unwrap()),
            |all| summary(all, |totals, &batch| tpch::fused::q1(totals, batch).unwrap()),
        );
    });
    rows.add(row("Q6", 2.0).target(Target::Times(1.5, Rival::named(ROW_BY_ROW))), |race| {
        let batches = batches(race);
        #[cfg(feature = "ours")]
        race.prepared(|k| {
            let mut query = tpch::ours::Q6::new(k).unwrap();
            move |_: &mut [u8], _| revenue(batches, |&batch| query.revenue(batch).unwrap())
        });
        #[cfg(feature = "peers")]
        race.peer(harness::worker::Peer::tuned(ROW_BY_ROW), move |_: &mut [u8], _| {
            revenue(batches, |&batch| tpch::fused::q6_row_by_row(batch).unwrap())
        });
        #[cfg(feature = "peers")]
        enter_peers(
            race,
            batches,
            |all| revenue(all, |batch| tpch::arrow::q6(batch).unwrap()),
            |all| revenue(all, |&batch| tpch::fused::q6(batch).unwrap()),
        );
    });
}

fn batches<'a>(race: &mut Race<'a>) -> &'a [Batch<'a>] {
    fn column<'a, T: bytemuck::Pod>(
        race: &mut Race<'a>,
        rows: &[[i32; 6]],
        read: impl Fn(&[i32; 6]) -> T,
    ) -> &'a [T] {
        let mut values = rows.iter().map(read);
        race.data.make(rows.len(), |_| values.next().expect("there is one for each row"))
    }

    assert_eq!(LINEITEM.len(), ROWS);
    let batches = LINEITEM.chunks(BATCH_ROWS).map(|rows| {
        let [quantity, price, discount, tax] =
            [0, 1, 2, 3].map(|i| column(race, rows, |row| row[i].into()));
        let (ship_date, group) =
            (column(race, rows, |row| row[4]), column(race, rows, |row| row[5] as u8));
        Batch { quantity, price, discount, tax, ship_date, group }
    });
    Vec::from_iter(batches).leak()
}

fn summary<B>(batches: &[B], mut add: impl FnMut(&mut Summary, &B)) -> Option<[[i128; 4]; 6]> {
    let mut totals = Summary::default();
    batches.iter().for_each(|batch| add(&mut totals, batch));
    let Summary { quantity, price, discounted, charge, discount, count } = totals;
    Some([quantity, price, discounted, charge, discount, count.map(i128::from)])
}

fn revenue<B>(batches: &[B], of: impl FnMut(&B) -> i128) -> Option<i128> {
    Some(batches.iter().map(of).sum())
}

#[cfg(feature = "peers")]
fn enter_peers<'a, T: bytemuck::Pod>(
    race: &mut Race<'a>,
    batches: &'a [Batch<'a>],
    arrow: fn(&[tpch::arrow::Arrays]) -> Option<T>,
    fused: fn(&[Batch]) -> Option<T>,
) {
    use arrow_array::types::Decimal128Type;
    use columns::arrow::array;
    use harness::worker::Peer;

    let decimals =
        |values| array::<Decimal128Type>(values).with_precision_and_scale(15, 2).unwrap();
    let arrays = Vec::from_iter(batches.iter().map(|batch| tpch::arrow::Arrays {
        quantity: decimals(batch.quantity),
        price: decimals(batch.price),
        discount: decimals(batch.discount),
        tax: decimals(batch.tax),
        ship_date: array(batch.ship_date),
        group: array(batch.group),
    }));
    race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| arrow(&arrays));
    race.peer(Peer::tuned("loop"), move |_: &mut [u8], _| fused(batches));
}
