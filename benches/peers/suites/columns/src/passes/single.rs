//! One operation into a new `Vec`, where a pass has nothing to fuse.

#[cfg(feature = "peers")]
use {
    arrow_arith::numeric,
    arrow_array::types::{Float64Type, Int32Type, Int64Type},
    columns::arrow::{Values, array},
    harness::worker::Peer,
};

use harness::row::{Rival, Row, Size, Target};
use harness::worker::{Race, Rows};

pub fn add_rows(rows: &mut Rows) {
    for (len, times) in [(8192, 0.85), (1 << 16, 1.0), (1 << 20, 1.0)] {
        let mut add = |name, enter: fn(&mut Race, usize)| {
            let row = Row::new("Passes of one operation", name, Size::Elements(len));
            rows.add(row.target(Target::Times(times, Rival::Library)), move |race| {
                enter(race, len)
            });
        };
        add("single cast i32 to f64", cast);
        add("single mul i64", multiply);
        add("single checked_add i64", checked_add);
    }
}

macro_rules! enter {
    ($race:ident, $len:ident, |$pass:ident| $expr:expr, ($($array:ident: $t:ty),*) => $arrow:expr) => {
        #[cfg(feature = "ours")]
        $race.ours(move |k, _: &mut [u8], _| {
            let mut out = Vec::with_capacity($len);
            let $pass = k.pass($len);
            $pass.append(&mut out, $expr);
            $pass.run().unwrap();
            out
        });
        #[cfg(feature = "peers")]
        {
            $(let $array = array::<$t>($array);)*
            $race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| $arrow);
        }
    };
}

/// `unary` is the quickest of the ways in which arrow-rs casts.
fn cast(race: &mut Race, len: usize) {
    let a = race.data.make(len, |rng| rng.i32(..));
    enter!(race, len, |pass| pass.read(a).cast::<f64>(),
        (a: Int32Type) => Values::from(a.unary::<_, Float64Type>(f64::from)));
}

fn multiply(race: &mut Race, len: usize) {
    let [a, b] = [(); 2].map(|()| race.data.make(len, |rng| rng.i64(..)));
    enter!(race, len, |pass| pass.read(a) * pass.read(b),
        (a: Int64Type, b: Int64Type) => Values::<Int64Type>::of(numeric::mul_wrapping(&a, &b)));
}

fn checked_add(race: &mut Race, len: usize) {
    let [a, b] = [(); 2].map(|()| race.data.make(len, |rng| rng.i64(..) / 2));
    enter!(race, len, |pass| pass.read(a).checked_add(pass.read(b)),
        (a: Int64Type, b: Int64Type) => Values::<Int64Type>::of(numeric::add(&a, &b)));
}
