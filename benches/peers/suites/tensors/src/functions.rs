//! Elementary functions and activations.

use harness::row::{Rival, Row, Size, Target};
use harness::worker::Rows;

use crate::answer::Near;
use crate::{LENS, mapped};

/// Adds a function's rows, from its formula for opmask, its operation in rten-vecmath, and candle's.
macro_rules! function {
    ($rows:ident, $name:literal, $targets:expr, |$x:ident| $ours:expr, $rten:ident, $candle:expr) => {
        for len in LENS {
            let row = Row::new("Functions", $name, Size::Elements(len));
            let row = $targets.into_iter().fold(row, |row, (times, rival)| {
                row.target(Target::Times(times, Rival::named(rival)))
            });
            $rows.add(row, move |race| {
                let x = mapped(race, len);
                #[cfg(feature = "ours")]
                race.ours(move |k, out: &mut [f32], _| {
                    let pass = k.pass(len);
                    let $x = pass.read(x);
                    pass.write(out, $ours);
                    pass.run().map(|()| Near).expect("floats do not fail")
                });
                #[cfg(feature = "peers")]
                {
                    use crate::{candle, rten};

                    let isa = rten::isa();
                    race.peer(rten::peer(), move |out: &mut [f32], _| {
                        rten::map(isa, &rten_vecmath::$rten {}, out, x);
                        Near
                    });
                    candle::with_candle!(|peer| {
                        use candle_core::Tensor;

                        let (x, op): (_, fn(&Tensor) -> _) = (candle::tensor(x, len), $candle);
                        race.peer(peer, move |_: &mut [f32], _| candle::Allocated(op(&x)));
                    });
                }
            });
        }
    };
}

pub fn add_rows(rows: &mut Rows) {
    let level = [(1.0, "rten")];
    function!(rows, "exp", level, |x| x.exp(), Exp, Tensor::exp);
    function!(rows, "tanh", level, |x| x.tanh(), Tanh, Tensor::tanh);
    function!(rows, "silu", level, |x| x * x.sigmoid(), Silu, Tensor::silu);

    // rten-vecmath bounds only the absolute error of these.
    let behind = [(0.7, "rten"), (4.0, "candle")];
    function!(rows, "erf", behind, |x| x.erf(), Erf, Tensor::erf);
    function!(
        rows,
        "gelu",
        behind,
        |x| x * 0.5 * ((x * std::f32::consts::FRAC_1_SQRT_2).erf() + 1.0),
        Gelu,
        Tensor::gelu_erf
    );
}
