//! TPC-H's Q6 on nullable `f64` columns, with a date in days.

use harness::outcome::Rounded;
use harness::row::Rival;
use harness::worker::{Race, Rows};
use suites::bits::Bits;

#[cfg(feature = "ours")]
use opmask::{Expr, Source};

use crate::{BATCH, row};

pub const DAYS: [i32; 2] = [365, 729];
pub const DISCOUNTS: [f64; 2] = [0.045, 0.075];
pub const QUANTITY_BELOW: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub day: &'a [i32],
    pub discount: &'a [f64],
    pub quantity: &'a [f64],
    pub price: &'a [f64],
    /// In the same order. One value in eight is null.
    pub valid: [Bits<'a>; 4],
}

impl<'a> Table<'a> {
    fn new(race: &mut Race<'a>, len: usize) -> Self {
        let data = &mut race.data;
        Self {
            day: data.make(len, |rng| rng.i32(0..7 * 365)),
            discount: data.make(len, |rng| f64::from(rng.u8(0..=10)) / 100.0),
            quantity: data.make(len, |rng| rng.u8(1..=50).into()),
            price: data.make(len, |rng| 1e5 * rng.f64()),
            valid: [(); 4].map(|()| {
                let bytes =
                    data.make(Bits::bytes_for(0, len), |rng| rng.u8(..) | rng.u8(..) | rng.u8(..));
                Bits { bytes, offset: 0, len }
            }),
        }
    }
}

fn rounded(revenue: f64) -> Rounded {
    Rounded(revenue, 1e-10 * revenue)
}

pub fn add_rows(rows: &mut Rows) {
    for (len, of_loop) in [(BATCH, 0.65), (6_000_000, 0.9)] {
        let row = row("Plans", "q6 nullable f64", len, of_loop, Rival::Loop);
        rows.add(
            row.headline_if(len == BATCH, "Q6 on 8,192 rows of nullable `f64`"),
            move |race| {
                let table = Table::new(race, len);
                #[cfg(feature = "ours")]
                race.prepared(|k| {
                    let mut runner = crate::runner(k, |plan| {
                        let [discount, quantity, price] =
                            [1, 2, 3].map(|source| plan.nullable(source));
                        plan.sum(0, revenue(plan.nullable(0), discount, quantity, price));
                    });
                    move |_: &mut [u8], _| {
                        let (valid, mut total) = (table.valid.map(Bits::mask), None);
                        let floats = [(1, table.discount), (2, table.quantity), (3, table.price)];
                        let [b, c, d] =
                            floats.map(|(nth, values)| Source::column(valid[nth].over(values)));
                        let sources = [Source::column(valid[0].over(table.day)), b, c, d];
                        runner
                            .run(len, &sources, &mut [opmask::Target::total(&mut total)])
                            .unwrap();
                        rounded(total.unwrap_or(0.0))
                    }
                });
                #[cfg(feature = "peers")]
                enter_peers(race, table);
            },
        );
    }

    rows.add(row("Plans", "q6 nullable f64 planned anew", BATCH, 1.0, Rival::Library), |race| {
        let table = Table::new(race, BATCH);
        #[cfg(feature = "ours")]
        race.ours(move |k, _: &mut [u8], _| as_a_pass(k, table));
        #[cfg(feature = "peers")]
        enter_peers(race, table);
    });
}

#[cfg(feature = "ours")]
fn revenue<'p>(
    day: Expr<'p, i32>,
    discount: Expr<'p, f64>,
    quantity: Expr<'p, f64>,
    price: Expr<'p, f64>,
) -> Expr<'p, f64> {
    let wanted = day.between(DAYS[0], DAYS[1])
        & discount.between(DISCOUNTS[0], DISCOUNTS[1])
        & quantity.lt(QUANTITY_BELOW);
    (price * discount).only(wanted)
}

#[cfg(feature = "ours")]
fn as_a_pass(k: opmask::Kernels, table: Table) -> Rounded {
    let (valid, mut total) = (table.valid.map(Bits::mask), 0.0);
    let pass = k.pass(table.day.len());
    let day = pass.read(valid[0].over(table.day));
    let discount = pass.read(valid[1].over(table.discount));
    let quantity = pass.read(valid[2].over(table.quantity));
    let price = pass.read(valid[3].over(table.price));
    pass.sum(&mut total, revenue(day, discount, quantity, price));
    pass.run().unwrap();
    rounded(total)
}

#[cfg(feature = "peers")]
fn enter_peers<'a>(race: &mut Race<'a>, table: Table<'a>) {
    use arrow_arith::{aggregate::sum, boolean::and, numeric::mul};
    use arrow_array::types::{Float64Type, Int32Type};
    use arrow_array::{Float64Array, Int32Array, cast::AsArray};
    use arrow_ord::cmp::{gt_eq, lt, lt_eq};
    use arrow_select::filter::FilterBuilder;
    use harness::worker::Peer;
    use suites::arrow::nullable;

    #[cfg(target_feature = "avx2")]
    race.peer(Peer::tuned("intrinsics"), move |_: &mut [u8], _| {
        rounded(super::intrinsics::q6(table))
    });

    let day = nullable::<Int32Type>(table.day, table.valid[0]);
    let [discount, quantity, price] = [(table.discount, 1), (table.quantity, 2), (table.price, 3)]
        .map(|(values, index)| nullable::<Float64Type>(values, table.valid[index]));
    let days = DAYS.map(Int32Array::new_scalar);
    let [least, most, below] =
        [DISCOUNTS[0], DISCOUNTS[1], QUANTITY_BELOW].map(Float64Array::new_scalar);
    race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| {
        let conditions = [
            gt_eq(&day, &days[0]),
            lt_eq(&day, &days[1]),
            gt_eq(&discount, &least),
            lt_eq(&discount, &most),
            lt(&quantity, &below),
        ];
        let wanted = conditions.into_iter().reduce(|a, b| and(&a?, &b?)).unwrap().unwrap();
        let wanted = FilterBuilder::new(&wanted).optimize().build();
        let product = mul(&wanted.filter(&price).unwrap(), &wanted.filter(&discount).unwrap());
        rounded(sum(product.unwrap().as_primitive::<Float64Type>()).unwrap_or(0.0))
    });
}
