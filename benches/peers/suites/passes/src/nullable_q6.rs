//! TPC-H's Q6 on nullable `f64` columns, with a date in days.

use columns::bits::Bits;
use harness::outcome::{Answer, Outcome};
use harness::row::{Rival, Row, Size, Target};
use harness::worker::{Race, Rows};

#[cfg(feature = "ours")]
use opmask::{Expr, Source};

use crate::{BATCH, row};

pub const DAYS: [i32; 2] = [365, 729];
pub const DISCOUNTS: [f64; 2] = [0.045, 0.075];
pub const QUANTITY_BELOW: f64 = 24.0;

const LOOP: &str = "loop";
const INTRINSICS: &str = "intrinsics";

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
    /// The rows from `live` on, which is a multiple of 8, are null.
    fn new(race: &mut Race<'a>, len: usize, live: usize) -> Self {
        let data = &mut race.data;
        Self {
            day: data.make(len, |rng| rng.i32(0..7 * 365)),
            discount: data.make(len, |rng| f64::from(rng.u8(0..=10)) / 100.0),
            quantity: data.make(len, |rng| rng.u8(1..=50).into()),
            price: data.make(len, |rng| 1e5 * rng.f64()),
            valid: [(); 4].map(|()| {
                let mut is_live = (0..).step_by(8).map(|row| row < live);
                let bytes = data.make(Bits::bytes_for(0, len), |rng| {
                    (rng.u8(..) | rng.u8(..) | rng.u8(..)) * u8::from(is_live.next() == Some(true))
                });
                Bits { bytes, offset: 0, len }
            }),
        }
    }

    /// Which of 64 rows have no null.
    #[cfg(feature = "peers")]
    #[inline(always)]
    pub fn complete(&self, block: usize) -> u64 {
        self.valid.iter().fold(u64::MAX, |word, valid| word & valid.word(block))
    }
}

struct Revenue(f64);

impl Answer<u8> for Revenue {
    fn outcome(self, _: &[u8]) -> Outcome {
        Outcome::Rounded { value: self.0.to_bits(), bound: 1e-10 * self.0 }
    }
}

pub fn add_rows(rows: &mut Rows) {
    for (len, of_intrinsics) in [(BATCH, 0.65), (6_000_000, 0.9)] {
        let row = row("Plans", "q6 nullable f64", len, of_intrinsics, Rival::named(INTRINSICS));
        rows.add(row, move |race| {
            let table = Table::new(race, len, len);
            #[cfg(feature = "ours")]
            race.prepared(|k| {
                let mut runner = crate::runner(k, |plan| {
                    let [discount, quantity, price] = [1, 2, 3].map(|source| plan.nullable(source));
                    plan.sum(0, revenue(plan.nullable(0), discount, quantity, price));
                });
                move |_: &mut [u8], _| {
                    let (valid, mut total) = (table.valid.map(Bits::mask), None);
                    let floats = [(1, table.discount), (2, table.quantity), (3, table.price)];
                    let [b, c, d] =
                        floats.map(|(nth, values)| Source::column(valid[nth].over(values)));
                    let sources = [Source::column(valid[0].over(table.day)), b, c, d];
                    runner.run(len, &sources, &mut [opmask::Target::total(&mut total)]).unwrap();
                    Revenue(total.unwrap_or(0.0))
                }
            });
            #[cfg(feature = "peers")]
            enter_peers(race, table);
        });
    }

    // A pass over one tile is nearly all planning. The loop's other rows are null, to give the same
    // answer, and cost it as much as any.
    const TILE: usize = 64;
    let row = Row::new("Planning a pass", "q6 planning", Size::Elements(500));
    rows.add(row.target(Target::Times(1.0, Rival::named(LOOP))), |race| {
        let table = Table::new(race, 500, TILE);
        #[cfg(feature = "ours")]
        race.ours(move |k, _, _| ours(k, table, TILE));
        #[cfg(feature = "peers")]
        race.peer(harness::worker::Peer::tuned(LOOP), move |_, _| plain(table));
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

/// As a pass, of the first `len` rows.
#[cfg(feature = "ours")]
fn ours(k: opmask::Kernels, table: Table, len: usize) -> Revenue {
    let valid = table.valid.map(|bits| Bits { len, ..bits }.mask());
    let mut total = 0.0;
    let pass = k.pass(len);
    let day = pass.read(valid[0].over(&table.day[..len]));
    let discount = pass.read(valid[1].over(&table.discount[..len]));
    let quantity = pass.read(valid[2].over(&table.quantity[..len]));
    let price = pass.read(valid[3].over(&table.price[..len]));
    pass.sum(&mut total, revenue(day, discount, quantity, price));
    pass.run().unwrap();
    Revenue(total)
}

#[cfg(feature = "peers")]
fn enter_peers<'a>(race: &mut Race<'a>, table: Table<'a>) {
    use arrow_arith::{aggregate::sum, boolean::and, numeric::mul};
    use arrow_array::types::{Float64Type, Int32Type};
    use arrow_array::{Float64Array, Int32Array, cast::AsArray};
    use arrow_ord::cmp::{gt_eq, lt, lt_eq};
    use arrow_select::filter::FilterBuilder;
    use columns::arrow::nullable;
    use harness::worker::Peer;

    race.peer(Peer::tuned(LOOP), move |_, _| plain(table));
    #[cfg(target_feature = "avx2")]
    race.peer(Peer::tuned(INTRINSICS), move |_, _| Revenue(super::intrinsics::q6(table)));

    let day = nullable::<Int32Type>(table.day, table.valid[0]);
    let [discount, quantity, price] = [(table.discount, 1), (table.quantity, 2), (table.price, 3)]
        .map(|(values, index)| nullable::<Float64Type>(values, table.valid[index]));
    let days = DAYS.map(Int32Array::new_scalar);
    let [least, most, below] =
        [DISCOUNTS[0], DISCOUNTS[1], QUANTITY_BELOW].map(Float64Array::new_scalar);
    race.peer(Peer::library("arrow-rs"), move |_, _| {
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
        Revenue(sum(product.unwrap().as_primitive::<Float64Type>()).unwrap_or(0.0))
    });
}

/// A row at a time, without branching on any.
#[cfg(feature = "peers")]
#[inline(always)]
fn plain(table: Table) -> Revenue {
    let mut revenue = 0.0;
    for (block, days) in table.day.chunks(64).enumerate() {
        let [discounts, quantities, prices] = [table.discount, table.quantity, table.price]
            .map(|column| &column[64 * block..][..days.len()]);
        let complete = table.complete(block);
        for (i, &day) in days.iter().enumerate() {
            let wanted = (complete >> i & 1 == 1)
                & (day >= DAYS[0])
                & (day <= DAYS[1])
                & (discounts[i] >= DISCOUNTS[0])
                & (discounts[i] <= DISCOUNTS[1])
                & (quantities[i] < QUANTITY_BELOW);
            let product = (prices[i] * discounts[i]).to_bits();
            revenue += f64::from_bits(std::hint::select_unpredictable(wanted, product, 0));
        }
    }
    Revenue(revenue)
}
