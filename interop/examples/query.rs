//! A query on Arrow arrays, answered by opmask without copying a column, and then by arrow-rs.
//!
//! ```sql
//! SELECT max(fare), avg(fare) FROM trips WHERE distance > 10;
//! SELECT zone, count(fare) FROM trips WHERE distance > 10 GROUP BY zone;
//! ```

use std::error::Error;

use arrow_arith::aggregate;
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, Float32Array, Int64Array, UInt32Array};
use arrow_ord::cmp;
use arrow_select::filter::filter;
use opmask::{Cmp, FloatOrder, Kernels, Mask};

const ZONES: usize = 4;
const LONG_TRIP: f32 = 10.0;

struct Trips {
    distance: Float32Array,
    /// In cents. Null where the meter failed.
    fare: Int64Array,
    zone: UInt32Array,
}

#[derive(Debug, PartialEq)]
struct Answer {
    highest_fare: Option<i64>,
    mean_fare: Option<f64>,
    fares_by_zone: [u64; ZONES],
}

fn with_opmask(Trips { distance, fare, zone }: &Trips) -> Result<Answer, opmask::Error> {
    let k = Kernels::detect().with_order(FloatOrder::Total);

    // The filter is never applied: it stays a mask, which every later step reads.
    let mut bits = [(); 2].map(|()| vec![0; distance.len().div_ceil(8)]);
    let [long, long_with_fare] = &mut bits;
    let mut rows = k.compare(long, distance.values(), Cmp::Gt, LONG_TRIP);
    if let Some(nulls) = fare.nulls() {
        rows =
            k.and(long_with_fare, rows, Mask::new(nulls.validity(), nulls.offset(), nulls.len()));
    }

    let fares = rows.over(fare.values());
    let mut fares_by_zone = [0; ZONES];
    k.scatter_add(&mut fares_by_zone, rows.over(zone.values()), 1)?;
    Ok(Answer { highest_fare: k.reduce_max(fares), mean_fare: k.mean(fares), fares_by_zone })
}

fn with_arrow(Trips { distance, fare, zone }: &Trips) -> Result<Answer, Box<dyn Error>> {
    let long = cmp::gt(distance, &Float32Array::new_scalar(LONG_TRIP))?;
    let (fare, zone) = (filter(fare, &long)?, filter(zone, &long)?);
    let fare = fare.as_primitive::<Int64Type>();
    let count = |array: &dyn Array| (array.len() - array.null_count()) as u64;

    let mut fares_by_zone = [0; ZONES];
    for (id, fares) in (0..).zip(&mut fares_by_zone) {
        *fares = count(&filter(fare, &cmp::eq(&zone, &UInt32Array::new_scalar(id))?)?);
    }
    let mean_fare = aggregate::sum(fare).map(|sum| sum as f64 / count(fare) as f64);
    Ok(Answer { highest_fare: aggregate::max(fare), mean_fare, fares_by_zone })
}

/// A million random trips. They are a slice, so the validity bits start in the middle of a byte.
fn trips() -> Trips {
    let (offset, len) = (3, 1_000_000);
    let mut rng = fastrand::Rng::with_seed(1);
    let distance = Float32Array::from_iter_values((0..offset + len).map(|_| 30.0 * rng.f32()));
    let meter = |km: &f32| (rng.u8(..10) > 0).then(|| (180.0 * km) as i64 + rng.i64(300..2000));
    let fare = Int64Array::from_iter(distance.values().iter().map(meter));
    let zone = UInt32Array::from_iter_values((0..offset + len).map(|_| rng.u32(..ZONES as u32)));
    Trips {
        distance: distance.slice(offset, len),
        fare: fare.slice(offset, len),
        zone: zone.slice(offset, len),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let trips = trips();
    let answer = with_opmask(&trips)?;
    println!("{answer:#?}");
    assert_eq!(answer, with_arrow(&trips)?);
    println!("arrow-rs agrees");
    Ok(())
}

#[test]
fn arrow_agrees() -> Result<(), Box<dyn Error>> {
    main()
}
