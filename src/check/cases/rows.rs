//! The row kernels.

use std::{format, vec::Vec};

use crate::check::random::Sample;
use crate::check::{Case, Family, Trial};
use crate::operand::{Source, Target, Unselected};
use crate::{Dot, Kernels};

pub fn add(cases: &mut Vec<Case>) {
    add_dot::<f32>(cases, "f32");
    add_dot::<f64>(cases, "f64");
    #[cfg(feature = "half")]
    add_dot::<half::f16>(cases, "f16");
    #[cfg(feature = "half")]
    add_dot::<half::bf16>(cases, "bf16");
    add_dot::<i8>(cases, "i8");

    push(cases, "layer_norm/f32", |t| {
        let (len, width) = matrix(t);
        let (scale, bias, epsilon) = (&*t.input(width), &*t.input(width), epsilon(t));
        map(t, len, 1.0, &|k, out, x| k.layer_norm(out, x, scale, bias, epsilon));
    });
    push(cases, "rms_norm/f32", |t| {
        let (len, width) = matrix(t);
        let (scale, epsilon) = (&*t.input(width), epsilon(t));
        map(t, len, 1.0, &|k, out, x| k.rms_norm(out, x, scale, epsilon));
    });
    for (variant, unselected) in
        [("", None), ("/merge", Some(Unselected::Kept)), ("/zero", Some(Unselected::Zeroed))]
    {
        push(cases, &format!("softmax/f32{variant}"), move |t| {
            let (len, width) = matrix(t);
            let mask = unselected.map(|unselected| (t.mask_of(len), unselected));
            // Ordinary values are so far apart that nearly all would weigh nothing.
            let gain = t.vary(0.01, &[0.001, 0.01, 0.1, 1.0]);
            map(t, len, gain, &|k, values, x| k.softmax(Target { values, mask }, x, width));
        });
    }
}

fn push(cases: &mut Vec<Case>, name: &str, body: impl Fn(&Trial<'_>) + 'static) {
    cases.push(Case::new(name.into(), Family::Array, body));
}

/// A length and a width. The widths take turns to suit each layout, for every type and level.
fn matrix(t: &Trial<'_>) -> (usize, usize) {
    const WIDTHS: [usize; 9] = [0, 4, 8, 16, 32, 64, 200, 1200, 2400];

    let class = t.cycle(WIDTHS.len() - 1);
    let width = t.vary(256, &[1 + WIDTHS[class] + t.rng.below(WIDTHS[class + 1] - WIDTHS[class])]);
    (t.len.next_multiple_of(width), width)
}

fn epsilon(t: &Trial<'_>) -> f32 {
    t.vary(1e-5, &[0.0, 1e-5, 100.0])
}

type Map<'a> = &'a dyn Fn(Kernels, &mut [f32], Source<'_, f32>);

/// Runs a kernel on values multiplied by `gain`, in place or not.
fn map(t: &Trial<'_>, len: usize, gain: f32, kernel: Map<'_>) {
    let (x, in_place) = (t.input::<f32>(len), t.vary(false, &[false, true]));
    x.iter_mut().for_each(|x| *x *= gain);
    t.run_into(t.output(len).any_nan(true), &|k, out| {
        if in_place {
            out.copy_from_slice(x);
        }
        kernel(k, out, if in_place { Source::InPlace } else { Source::Slice(x) });
    });
}

fn add_dot<T: Dot<Product: Sample> + Sample>(cases: &mut Vec<Case>, name: &str) {
    push(cases, &format!("dot_rows/{name}"), |t| {
        let (len, width) = matrix(t);
        let (matrix, vector) = (&*t.input::<T>(len), &*t.input::<T>(width));
        t.run_into(t.output(len / width).any_nan(true), &|k, out| k.dot_rows(out, matrix, vector));
    });
}
