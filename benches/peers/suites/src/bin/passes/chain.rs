//! Chains of arithmetic on floats, beside fused loops.

use std::hint::black_box;

use harness::row::{Rival, Row, Size};
use harness::set::Set;
use harness::worker::{Race, Rows};

use crate::{BATCH, enter_map, row};

macro_rules! chains {
    ($rows:ident, $($t:ident)*) => {$(
        for (len, short, long) in [(2048, 0.7, 0.6), (BATCH, 0.9, 0.65)] {
            let row = |name, times| row("Plans", &format!("{name} {}", stringify!($t)), len, times, Rival::Loop);
            let [c, s, b] = black_box([0.25, 1.5, 0.125 as $t]);
            $rows.add(row("scale", short), move |race| {
                let x = race.data.make(len, |rng| rng.$t());
                enter_map!(race, $t, |x: $t| x * s, x * s);
            });
            $rows.add(row("chain", short), move |race| {
                let x = race.data.make(len, |rng| 2.0 * rng.$t() - 1.0);
                enter_map!(race, $t, |x: $t| ((x - c) * s + b).max(0.0), rectify((x - c) * s + b));
            });
            $rows.add(row("horner", long), move |race| {
                let (x, terms) = (race.data.make(len, |rng| rng.$t()), [b, c, s, b, c]);
                enter_map!(race, $t, |x: $t| terms.into_iter().fold(x * c + s, |sum, term| sum * x + term),
                    terms.into_iter().fold(x * c + s, |sum, term| sum * x + term));
            });
        }
    )*};
}

pub fn add_rows(rows: &mut Rows) {
    chains!(rows, f32 f64);
    rows.add(row("Plans", "add f32", 576, 0.5, Rival::named(KERNEL)), add);
    rows.add(row("Plans", "cast i32 to f64", BATCH, 0.95, Rival::Library), cast);
    let portable = Row::new("Plans", "interpreted chain f32", Size::Elements(BATCH));
    rows.add(portable.sets(|set| set == Set::PORTABLE).target(1.0, Rival::Library), interpreted);
}

#[cfg(feature = "peers")]
#[inline(always)]
fn rectify<T: Default + PartialOrd>(y: T) -> T {
    if y > T::default() { y } else { T::default() }
}

const KERNEL: &str = "opmask's kernel";

fn add(race: &mut Race) {
    let [a, b] = [(); 2].map(|()| race.data.make(576, |rng| rng.f32()));
    enter_map!(race, f32, |a: f32, b: f32| a + b, a + b);
    #[cfg(feature = "ours")]
    race.ours_as_peer(KERNEL, move |k, out: &mut [f32], _| k.add(out, a, b));
}

fn cast(race: &mut Race) {
    let x = race.data.make(BATCH, |rng| rng.i32(..));
    enter_map!(race, f64, |x: i32| x.cast::<f64>(), x.into());
    #[cfg(feature = "peers")]
    {
        use arrow_array::types::{Float64Type, Int32Type};
        use suites::arrow::{Values, array};

        // `unary` is the quickest of the ways in which arrow-rs casts.
        let x = array::<Int32Type>(x);
        race.peer(harness::worker::Peer::library("arrow-rs"), move |_: &mut [f64], _| {
            Values::from(x.unary::<_, Float64Type>(f64::from))
        });
    }
}

fn interpreted(race: &mut Race) {
    let x = race.data.make(BATCH, |rng| 2.0 * rng.f32() - 1.0);
    let [c, s, b] = black_box([0.25f32, 1.5, 0.125]);
    enter_map!(race, f32, |x: f32| ((x - c) * s + b).max(0.0), rectify((x - c) * s + b));
    #[cfg(feature = "peers")]
    {
        use arrow_arith::numeric::{add, mul, sub};
        use arrow_array::types::Float32Type;
        use arrow_array::{Float32Array, cast::AsArray};
        use suites::arrow::{Values, array};

        let (x, [c, s, b]) = (array::<Float32Type>(x), [c, s, b].map(Float32Array::new_scalar));
        race.peer(harness::worker::Peer::library("arrow-rs"), move |_: &mut [f32], _| {
            let y = sub(&x, &c).and_then(|y| mul(&y, &s)).and_then(|y| add(&y, &b)).unwrap();
            Values::from(y.as_primitive::<Float32Type>().unary::<_, Float32Type>(rectify))
        });
    }
}
