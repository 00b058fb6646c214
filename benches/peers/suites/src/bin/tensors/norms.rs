//! Layer norms and root mean square norms.

use harness::row::Rival;
use harness::worker::Rows;

use crate::answer::Near;
use crate::{WIDTHS, mapped, row, values};

const EPSILON: f32 = 1e-5;

/// A row's inputs. Only a layer norm, which is `CENTRED`, uses the bias.
#[derive(Clone, Copy)]
struct Norm<'a, const CENTRED: bool> {
    x: &'a [f32],
    scale: &'a [f32],
    bias: &'a [f32],
}

pub fn add_rows(rows: &mut Rows) {
    add::<true>(rows, "layer_norm");
    add::<false>(rows, "rms_norm");
}

fn add<const CENTRED: bool>(rows: &mut Rows, name: &str) {
    for width in WIDTHS {
        rows.add(row("Norms", name, width).target(1.1, Rival::Fastest), move |race| {
            let x = mapped(race);
            let [scale, bias] = [(); 2].map(|()| values(race, width));
            let norm = Norm::<CENTRED> { x, scale, bias };
            #[cfg(feature = "ours")]
            race.ours(move |k, out: &mut [f32], _| {
                if CENTRED {
                    k.layer_norm(out, norm.x, norm.scale, norm.bias, EPSILON);
                } else {
                    k.rms_norm(out, norm.x, norm.scale, EPSILON);
                }
                Near
            });
            #[cfg(feature = "peers")]
            {
                norm.enter_rten(race);
                match width {
                    ..16 => norm.enter_loop::<1>(race),
                    16..=64 => norm.enter_loop::<16>(race),
                    _ => norm.enter_loop::<64>(race),
                }
            }
        });
    }
}

#[cfg(feature = "peers")]
impl<'a, const CENTRED: bool> Norm<'a, CENTRED> {
    fn enter_rten(self, race: &mut harness::worker::Race<'a>) {
        use rten_simd::SimdOp;
        use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquare, SumSquareSub};

        use crate::rten;

        let (Self { x, scale, bias }, width, isa) = (self, self.scale.len(), rten::isa());
        race.peer(rten::peer(), move |out: &mut [f32], _| {
            for (out, x) in out.chunks_exact_mut(width).zip(x.chunks_exact(width)) {
                let (mean, squares) = if CENTRED {
                    let mean = Sum::new(x).eval(isa) / width as f32;
                    (mean, SumSquareSub::new(x, mean).eval(isa))
                } else {
                    (0.0, SumSquare::new(x).eval(isa))
                };
                let options = NormalizeOptions {
                    pre_scale_bias: mean,
                    scale: (squares / width as f32 + EPSILON).sqrt().recip(),
                    element_scale: Some(scale),
                    bias: 0.0,
                    element_bias: CENTRED.then_some(bias),
                };
                // SAFETY: it writes only results.
                Normalize::new(x, unsafe { rten::uninit(out) }, options).eval(isa);
            }
            Near
        });
    }

    fn enter_loop<const LANES: usize>(self, race: &mut harness::worker::Race<'a>) {
        use crate::lanes::fold;

        let (Self { x, scale, bias }, width) = (self, self.scale.len());
        race.peer(harness::worker::Peer::tuned("loop"), move |out: &mut [f32], _| {
            let reciprocal = 1.0 / width as f32;
            for (out, x) in out.chunks_exact_mut(width).zip(x.chunks_exact(width)) {
                let mean =
                    if CENTRED { fold::<LANES>(x, |sum, x| sum + x) * reciprocal } else { 0.0 };
                let squares = fold::<LANES>(x, |sum, x| (x - mean).mul_add(x - mean, sum));
                let factor = squares.mul_add(reciprocal, EPSILON).sqrt().recip();
                let [x, scale, bias] = [x, scale, bias].map(|values| values.as_chunks::<LANES>().0);
                let inputs = x.iter().zip(scale).zip(bias);
                for (out, ((x, scale), bias)) in
                    out.as_chunks_mut::<LANES>().0.iter_mut().zip(inputs)
                {
                    *out = std::array::from_fn(|i| match (x[i] - mean) * factor {
                        normal if CENTRED => normal.mul_add(scale[i], bias[i]),
                        normal => normal * scale[i],
                    });
                }
            }
            Near
        });
    }
}
