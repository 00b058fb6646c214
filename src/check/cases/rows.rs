//! The row kernels.

use std::{format, vec::Vec};

use crate::check::random::{Flavour, Sample};
use crate::check::{Case, Family, Trial};
use crate::operand::{Source, Target, Unselected};
use crate::{Dot, Kernels};

/// How many ranges of widths there are.
const CLASSES: usize = 8;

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
        let (scale, bias, epsilon) = (&*values(t, width), &*values(t, width), epsilon(t));
        map(t, norm_input(t, len, width), &|k, out, x| k.layer_norm(out, x, scale, bias, epsilon));
    });
    push(cases, "rms_norm/f32", |t| {
        let (len, width) = matrix(t);
        let (scale, epsilon) = (&*values(t, width), epsilon(t));
        map(t, norm_input(t, len, width), &|k, out, x| k.rms_norm(out, x, scale, epsilon));
    });
    for (variant, unselected) in
        [("", None), ("/merge", Some(Unselected::Kept)), ("/zero", Some(Unselected::Zeroed))]
    {
        push(cases, &format!("softmax/f32{variant}"), move |t| {
            let (len, width) = matrix(t);
            let mask = unselected.map(|unselected| (t.mask_of(len), unselected));
            // Ordinary values are so far apart that nearly all would weigh nothing.
            let gain = t.vary(0.01, &[0.001, 0.01, 0.1, 1.0]);
            let x = values::<f32>(t, len);
            x.iter_mut().for_each(|x| *x *= gain);
            let x = with_odd_row(t, x, width, &[(0.0, f32::NEG_INFINITY), (1.0, -1e3)]);
            map(t, x, &|k, values, x| k.softmax(Target { values, mask }, x, width));
        });
    }
}

fn push(cases: &mut Vec<Case>, name: &str, body: impl Fn(&Trial<'_>) + 'static) {
    cases.push(Case::new(name.into(), Family::Array, body));
}

/// A length and a width. The widths take turns to suit each layout, for every type and level.
fn matrix(t: &Trial<'_>) -> (usize, usize) {
    const WIDTHS: [usize; CLASSES + 1] = [0, 4, 8, 16, 32, 64, 200, 1200, 2400];

    let class = t.cycle(CLASSES);
    let width = t.vary(256, &[1 + WIDTHS[class] + t.rng.below(WIDTHS[class + 1] - WIDTHS[class])]);
    // Rows are folded a vector of them at a time, so even wide ones should fill that.
    let least_rows = if width <= 200 && !t.is_timed() { t.len % 20 } else { 0 };
    (t.len.next_multiple_of(width).max(least_rows * width), width)
}

/// In step with the oddities of `norm_input`, since squares underflow to no harm beside an epsilon.
fn epsilon(t: &Trial<'_>) -> f32 {
    [1e-5, 100.0, 0.0, 1e-5, 0.0][t.cycle(5 * CLASSES) / CLASSES]
}

/// Mostly ordinary, since one NaN hides whatever else goes wrong in its row, or in every row.
fn values<'a, T: Sample>(t: &Trial<'a>, len: usize) -> &'a mut [T] {
    let values = t.input(len);
    if !t.detour() {
        Flavour::Ordinary.fill(values, &t.rng);
    }
    values
}

type Map<'a> = &'a dyn Fn(Kernels, &mut [f32], Source<'_, f32>);

/// Runs a kernel, in place or not.
fn map(t: &Trial<'_>, x: &[f32], kernel: Map<'_>) {
    let in_place = t.vary(false, &[false, true]);
    t.run_into(t.output(x.len()).any_nan(true), &|k, out| {
        if in_place {
            out.copy_from_slice(x);
        }
        kernel(k, out, if in_place { Source::InPlace } else { Source::Slice(x) });
    });
}

/// Each class of widths takes turns with `oddities`, which give one row a gain and a shift.
fn with_odd_row<'a>(
    t: &Trial<'_>,
    x: &'a mut [f32],
    width: usize,
    oddities: &[(f32, f32)],
) -> &'a [f32] {
    let turn = t.cycle(CLASSES * (oddities.len() + 1)) / CLASSES;
    if turn > 0 && !x.is_empty() {
        let ((gain, shift), row) = (oddities[turn - 1], t.rng.below(x.len() / width));
        x[row * width..][..width].iter_mut().for_each(|x| *x = *x * gain + shift);
    }
    x
}

/// A row may be too large, too small or too far from zero for `f32`, or nearly so.
fn norm_input<'a>(t: &Trial<'a>, len: usize, width: usize) -> &'a [f32] {
    let oddities = [(1e30, 0.0), (1e-23, 0.0), (0.0, 12.3), (1.0, 5e4)];
    with_odd_row(t, values(t, len), width, &oddities)
}

fn add_dot<T: Dot<Product: Sample> + Sample>(cases: &mut Vec<Case>, name: &str) {
    push(cases, &format!("dot_rows/{name}"), |t| {
        let (len, width) = matrix(t);
        let (matrix, vector) = if t.cycle(7 * CLASSES) / CLASSES == 6 {
            // If every lane's products underflow, they add up to -0.
            let (mut least, width) = (T::zeroed(), width.next_power_of_two());
            bytemuck::bytes_of_mut(&mut least)[0] = 1;
            (&*t.constant(3 * width, least), &*t.constant(width, least.with_sign()))
        } else {
            (&*values::<T>(t, len), &*values::<T>(t, width))
        };
        t.run_into(t.output(matrix.len() / vector.len()).any_nan(true), &|k, out| {
            k.dot_rows(out, matrix, vector)
        });
    });
}
