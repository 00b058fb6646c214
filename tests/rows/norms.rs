use opmask::{InPlace, Kernels};

use crate::{WIDTHS, assert_near, noise, rows_of, sets};

fn definition(x: &[f32], scale: &[f32], bias: Option<&[f32]>, epsilon: f32) -> Vec<f64> {
    let width = scale.len() as f64;
    let rows = x.chunks(scale.len()).flat_map(|row| {
        let row = row.iter().map(|&x| f64::from(x));
        let mean = bias.map_or(0.0, |_| row.clone().sum::<f64>() / width);
        let variance = row.clone().map(|x| (x - mean).powi(2)).sum::<f64>() / width;
        row.enumerate().map(move |(i, x)| {
            let normal = (x - mean) / (variance + f64::from(epsilon)).sqrt();
            normal * f64::from(scale[i]) + bias.map_or(0.0, |bias| bias[i].into())
        })
    });
    rows.collect()
}

/// Both norms, apart and then in place.
fn four_ways(k: Kernels, x: &[f32], scale: &[f32], bias: &[f32], epsilon: f32) -> [Vec<f32>; 4] {
    let mut got = [vec![0.0; x.len()], vec![0.0; x.len()], x.to_vec(), x.to_vec()];
    k.layer_norm(&mut got[0], x, scale, bias, epsilon);
    k.rms_norm(&mut got[1], x, scale, epsilon);
    k.layer_norm(&mut got[2], InPlace, scale, bias, epsilon);
    k.rms_norm(&mut got[3], InPlace, scale, epsilon);
    got
}

/// Every set is within `tolerance` of the definition, and has the same bits.
#[track_caller]
fn assert_defined(x: &[f32], width: usize, epsilon: f32, tolerance: f64) {
    let [scale, bias] = [1, 2].map(|seed| Vec::from_iter(noise(seed, width)));
    let wanted = [Some(&bias[..]), None].map(|bias| definition(x, &scale, bias, epsilon));
    let mut first = None;
    for k in sets() {
        let got = four_ways(k, x, &scale, &bias, epsilon);
        let first = first.get_or_insert_with(|| got.clone());
        for (form, got) in got.iter().enumerate() {
            let context = format!("{k}, width {width}, epsilon {epsilon}, form {form}");
            assert_near(got, &wanted[form % 2], |_| tolerance, &context);
            let same = |(a, b): (&f32, &f32)| a.to_bits() == b.to_bits() || a.is_nan();
            assert!(got.iter().zip(&first[form % 2]).all(same), "{context}: other bits");
        }
    }
}

#[test]
fn norms_are_those_of_the_definition() {
    for width in WIDTHS {
        let mut x = Vec::from_iter(noise(width, width * rows_of(width)).map(|x| 3.0 * x + 1.0));
        x[2 * width - 1] = f32::NAN;
        assert_defined(&x, width, 0.25, 1e-6);
    }
}

#[test]
fn odd_rows_are_right_among_ordinary_ones() {
    let oddities: [fn(f32) -> f32; 10] = [
        |_| 12.3,
        |_| -3e38,
        |_| 1.1e-30,
        |x| x * 3e19,          // the squares overflow
        |x| x * f32::MAX,      // and the sums, both ways
        |x| x.abs() * 3e38,    // or one way
        |x| x * 1e-21,         // the squares are subnormal
        |x| x * 1e-30,         // or zero
        |x| x * 1e-42,         // the values are subnormal
        |x| x * 0.01 + 1234.5, // the mean's rounding shows
    ];
    for width in WIDTHS.into_iter().filter(|&width| width <= 768) {
        let rows = rows_of(width);
        let mut x = Vec::from_iter(noise(width, width * rows));
        // Alone in a batch, side by side, first and last.
        let places = [0, 5, 6, 7, 21, 70, 139, 270, 400, rows - 1];
        for (oddity, row) in oddities.iter().cycle().skip(width).zip(places) {
            x.iter_mut().skip(row * width).take(width).for_each(|x| *x = oddity(*x));
        }
        x.extend(oddities.iter().flat_map(|oddity| noise(3, width).map(oddity)));
        // A narrow row of noise can have a mean of a hundred deviations.
        let tolerance = if width < 5 { 2e-5 } else { 2e-6 };
        [0.0, 1e-12].into_iter().for_each(|epsilon| assert_defined(&x, width, epsilon, tolerance));
    }
}

#[test]
fn squares_may_overflow_or_underflow() {
    for (k, size) in sets().flat_map(|k| [2e19, f32::MAX, 2e-23, 1e-45].map(|size| (k, size))) {
        for (pairs, rows) in [(1, 1), (1, 70), (8, 3), (384, 3)] {
            let x = [size, -size].repeat(pairs * rows);
            let got = four_ways(k, &x, &vec![1.0; 2 * pairs], &vec![0.0; 2 * pairs], 0.0);
            assert_eq!(got.concat(), [1.0, -1.0].repeat(4 * pairs * rows), "{k}, {size}");
        }
    }
}

#[test]
fn a_very_wide_row_does_not_drift() {
    let x = [0.1, 0.1, -0.1].repeat(100_000);
    assert_defined(&x, x.len(), 0.0, 1e-6);
}

#[test]
fn a_negative_epsilon_follows_the_formula() {
    for width in [4, 16, 200] {
        assert_defined(&[5.0, -5.0].repeat(3 * width / 2), width, -9.0, 1e-6);
    }
}

#[test]
fn a_large_mean_does_not_cancel_the_variance() {
    for (k, pairs) in sets().flat_map(|k| [1, 2, 4, 8, 16, 64].map(|pairs| (k, pairs))) {
        let mut x = [10_001.0, 9_999.0].repeat(9 * pairs);
        k.layer_norm(&mut x, InPlace, &vec![1.0; 2 * pairs], &vec![0.0; 2 * pairs], 0.0);
        assert_eq!(x, [1.0, -1.0].repeat(9 * pairs), "{k}");
    }
}

#[test]
fn a_constant_row_gives_the_bias() {
    for (k, width) in sets().flat_map(|k| WIDTHS.map(|width| (k, width))) {
        let (mut out, bias) = (vec![0.0; 5 * width], Vec::from_iter(noise(1, width)));
        for value in [0.0, 7.0, 12.3, -0.1, 3e38, 1.1e-30, 1e-44] {
            k.layer_norm(&mut out, value, &vec![1e30; width], &bias, 1e-12);
            assert_eq!(out, bias.repeat(5), "{k}, {width} times {value}");
        }
    }
}
