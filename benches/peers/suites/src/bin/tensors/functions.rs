//! Elementary functions, activations and softmax.

use harness::row::{Rival, Row, Size};
use harness::worker::Rows;

use crate::answer::Near;
use crate::{LEN, WIDTHS, mapped, row};

/// Adds a function's row, from its formula for opmask and its operation in rten-vecmath.
macro_rules! function {
    ($rows:ident, $name:literal, $times:literal, |$x:ident| $ours:expr, $rten:ident) => {
        let row = Row::new("Functions", $name, Size::Elements(LEN));
        $rows.add(row.target($times, Rival::Library), move |race| {
            let x = mapped(race);
            #[cfg(feature = "ours")]
            race.ours(move |k, out: &mut [f32], _| {
                let pass = k.pass(LEN);
                let $x = pass.read(x);
                pass.write(out, $ours);
                pass.run().map(|()| Near).expect("floats do not fail")
            });
            #[cfg(feature = "peers")]
            {
                let isa = crate::rten::isa();
                race.peer(crate::rten::peer(), move |out: &mut [f32], _| {
                    crate::rten::map(isa, &rten_vecmath::$rten {}, out, x);
                    Near
                });
            }
        });
    };
}

pub fn add_rows(rows: &mut Rows) {
    function!(rows, "exp", 1.0, |x| x.exp(), Exp);
    function!(rows, "tanh", 1.0, |x| x.tanh(), Tanh);
    function!(rows, "silu", 1.0, |x| x * x.sigmoid(), Silu);
    // rten-vecmath bounds only the absolute error of `erf`.
    function!(rows, "gelu", 0.7, |x| x * 0.5 * ((x * 0.5f32.sqrt()).erf() + 1.0), Gelu);

    for (width, times) in WIDTHS.into_iter().zip([3.0, 1.5, 1.1, 1.1, 1.1]) {
        let row = row("Softmax", "softmax", width).target(times, Rival::Library);
        let row = row.headline_if(width == 64, "softmax of 384 rows of 64 `f32`");
        rows.add(row, move |race| {
            let x = mapped(race);
            #[cfg(feature = "ours")]
            race.ours(move |k, out: &mut [f32], _| {
                k.softmax(out, x, width);
                Near
            });
            #[cfg(feature = "peers")]
            {
                use rten_simd::SimdOp;

                let isa = crate::rten::isa();
                race.peer(crate::rten::peer(), move |out: &mut [f32], _| {
                    for (out, x) in out.chunks_exact_mut(width).zip(x.chunks_exact(width)) {
                        // SAFETY: it writes only results.
                        rten_vecmath::Softmax::new(x, unsafe { crate::rten::uninit(out) })
                            .eval(isa);
                    }
                    Near
                });
            }
        });
    }
}
