use opmask::InPlace;

use crate::{WIDTHS, assert_near, noise, rows_of, sets};

const EPSILON: f32 = 0.25;

fn definition(x: &[f32], scale: &[f32], bias: Option<&[f32]>) -> Vec<f64> {
    let width = scale.len() as f64;
    let rows = x.chunks(scale.len()).flat_map(|row| {
        let row = row.iter().map(|&x| f64::from(x));
        let mean = bias.map_or(0.0, |_| row.clone().sum::<f64>() / width);
        let variance = row.clone().map(|x| (x - mean).powi(2)).sum::<f64>() / width;
        row.enumerate().map(move |(i, x)| {
            let normal = (x - mean) / (variance + f64::from(EPSILON)).sqrt();
            normal * f64::from(scale[i]) + bias.map_or(0.0, |bias| bias[i].into())
        })
    });
    rows.collect()
}

#[test]
fn norms_are_those_of_the_definition() {
    for width in WIDTHS {
        let mut x = Vec::from_iter(noise(width, width * rows_of(width)).map(|x| 3.0 * x + 1.0));
        x[2 * width - 1] = f32::NAN;
        let [scale, bias] = [1, 2].map(|seed| Vec::from_iter(noise(seed, width)));
        let wanted = [Some(&bias[..]), None].map(|bias| definition(&x, &scale, bias));

        for k in sets() {
            let mut got = [vec![0.0; x.len()], vec![0.0; x.len()], x.clone(), x.clone()];
            k.layer_norm(&mut got[0], &x, &scale, &bias, EPSILON);
            k.rms_norm(&mut got[1], &x, &scale, EPSILON);
            k.layer_norm(&mut got[2], InPlace, &scale, &bias, EPSILON);
            k.rms_norm(&mut got[3], InPlace, &scale, EPSILON);
            for (form, got) in got.iter().enumerate() {
                assert_near(
                    got,
                    &wanted[form % 2],
                    |_| 1e-6,
                    &format!("{k}, {width}, form {form}"),
                );
            }
        }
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
        k.layer_norm(&mut out, 7.0, &vec![1.0; width], &bias, 1e-12);
        assert_eq!(out, bias.repeat(5), "{k}");
    }
}
