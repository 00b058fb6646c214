//! Softmax.

use harness::row::{Rival, Target};
use harness::worker::Rows;

use crate::answer::Near;
use crate::{Shape, mapped};

pub fn add_rows(rows: &mut Rows) {
    for shape @ Shape { len, width } in Shape::all() {
        let times = match width {
            3 => 3.0,
            16 => 1.5,
            _ => 1.1,
        };
        let row = shape
            .row("Softmax", "softmax")
            .target(Target::Times(times, Rival::named("rten")))
            .target(Target::Times(4.0, Rival::named("candle")));
        let is_headline = (len, width) == (24_576, 64);
        let row = if is_headline { row.real_job("softmax of 384 rows of 64 f32") } else { row };
        rows.add(row, move |race| {
            let x = mapped(race, len);
            #[cfg(feature = "ours")]
            race.ours(move |k, out: &mut [f32], _| {
                k.softmax(out, x, width);
                Near
            });
            #[cfg(feature = "peers")]
            enter_peers(race, x, shape);
        });
    }
}

#[cfg(feature = "peers")]
fn enter_peers<'a>(race: &mut harness::worker::Race<'a>, x: &'a [f32], shape: Shape) {
    use rten_simd::SimdOp;

    use crate::{candle, rten};

    let isa = rten::isa();
    race.peer(rten::peer(), move |out: &mut [f32], _| {
        for (out, x) in out.chunks_exact_mut(shape.width).zip(x.chunks_exact(shape.width)) {
            // SAFETY: it writes only results.
            rten_vecmath::Softmax::new(x, unsafe { rten::uninit(out) }).eval(isa);
        }
        Near
    });
    candle::with_candle!(|peer| {
        let x = candle::tensor(x, (shape.rows(), shape.width));
        race.peer(peer, move |_: &mut [f32], _| {
            candle::Allocated(candle_nn::ops::softmax_last_dim(&x))
        });
    });
}
