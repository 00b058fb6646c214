//! `max((x - c) * s + b, 0)`, on `f32`.

use std::hint::black_box;

use harness::row::Rival;
use harness::worker::{Race, Rows};

use super::{SIZES, fused_row};

const ONE_BY_ONE: &str = "opmask, one by one";

pub fn add_rows(rows: &mut Rows) {
    for len in SIZES {
        let of_loop = if len == SIZES[0] { 0.75 } else { 0.9 };
        let targets = [(of_loop, Rival::Loop), (1.5, Rival::named(ONE_BY_ONE))];
        rows.add(fused_row("chain f32", len, targets), move |race| enter(race, len));
    }
}

fn enter(race: &mut Race, len: usize) {
    let x = race.data.make(len, |rng| 2.0 * rng.f32() - 1.0);
    let [c, s, b] = black_box([0.25f32, 1.5, 0.125]);
    race.output::<f32>(len);

    #[cfg(feature = "ours")]
    {
        use opmask::InPlace;

        race.ours(move |k, out: &mut [f32], _| {
            let pass = k.pass(x.len());
            pass.write(out, ((pass.read(x) - c) * s + b).max(0.0));
            pass.run().unwrap()
        });
        race.ours_as_peer(ONE_BY_ONE, move |k, out: &mut [f32], _| {
            k.sub(&mut *out, x, c);
            k.mul(&mut *out, InPlace, s);
            k.add(&mut *out, InPlace, b);
            k.max(out, InPlace, 0.0);
        });
    }
    #[cfg(feature = "peers")]
    {
        use arrow_arith::numeric::{add, mul, sub};
        use arrow_array::types::Float32Type;
        use arrow_array::{Float32Array, cast::AsArray};
        use columns::arrow::{Values, array};
        use harness::worker::Peer;

        let rectify = |y: f32| if y > 0.0 { y } else { 0.0 };
        race.peer(Peer::tuned("loop"), move |out: &mut [f32], _| {
            out.iter_mut().zip(x).for_each(|(to, x)| *to = rectify((x - c) * s + b));
        });
        let (x, [c, s, b]) = (array::<Float32Type>(x), [c, s, b].map(Float32Array::new_scalar));
        race.peer(Peer::library("arrow-rs"), move |_: &mut [f32], _| {
            let y = sub(&x, &c).and_then(|y| mul(&y, &s)).and_then(|y| add(&y, &b)).unwrap();
            Values::from(y.as_primitive::<Float32Type>().unary::<_, Float32Type>(rectify))
        });
    }
}
