//! For a query engine: `SELECT region, sum(price * (100 - discount)), count(*) WHERE day <= 9 GROUP BY region`
//! on nullable columns, with one pass for each batch.

use opmask::{Error, Kernels, Mask};

struct Batch<'a> {
    region: &'a [u8],
    day: &'a [i32],
    cents: &'a [i64],
    percent_off: &'a [i64],
    /// Arrow's validity bitmap for `percent_off`.
    has_discount: Mask<'a>,
}

#[derive(Debug, Default, PartialEq)]
struct Totals {
    revenue: [i128; 2],
    orders: [u64; 2],
}

fn add(k: Kernels, totals: &mut Totals, batch: &Batch<'_>) -> Result<(), Error> {
    let pass = k.pass(batch.day.len());
    let discount = pass.read(batch.has_discount.over(batch.percent_off)).or_else(0);
    let revenue = pass.read(batch.cents).checked_mul(100 - discount);
    let region = pass.read(batch.region).only(pass.read(batch.day).le(9));
    pass.sum_by(&mut totals.revenue, region, revenue);
    pass.count_by(&mut totals.orders, region, revenue);
    pass.run()
}

fn main() -> Result<(), Error> {
    let batch = Batch {
        region: &[0, 1, 1, 0],
        day: &[3, 5, 8, 12],
        cents: &[1000, 250, 4000, 700],
        percent_off: &[10, -1, 50, 0],
        has_discount: Mask::new(&[0b1101], 0, 4),
    };
    let mut totals = Totals::default();
    add(Kernels::detect(), &mut totals, &batch)?;
    println!("{totals:?}");
    assert_eq!(totals, Totals { revenue: [90_000, 225_000], orders: [1, 2] });
    Ok(())
}

#[test]
fn it_gives_its_answer() -> Result<(), Error> {
    main()
}
