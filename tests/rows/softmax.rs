use opmask::{InPlace, Mask};

use crate::{WIDTHS, assert_near, noise, rows_of, sets};

/// `None` where a position is not live.
fn definition(x: &[f32], is_live: &[bool], width: usize) -> Vec<Option<f64>> {
    let rows = x.chunks(width).zip(is_live.chunks(width)).flat_map(|(row, is_live)| {
        let row = row.iter().zip(is_live).map(|(&x, live)| live.then_some(f64::from(x)));
        let maximum = row.clone().flatten().fold(f64::MIN, f64::max);
        let sum: f64 = row.clone().flatten().map(|x| (x - maximum).exp()).sum();
        row.map(move |x| x.map(|x| if sum == 0.0 { 0.0 } else { (x - maximum).exp() / sum }))
    });
    rows.collect()
}

/// Checks every form of output, in place and not.
fn check(x: &[f32], is_live: &[bool], width: usize) {
    const OFFSET: usize = 5;
    const OLD: f32 = -7.0;

    let mut bytes = vec![0xff; (OFFSET + x.len()).div_ceil(8)];
    (OFFSET..).zip(is_live).for_each(|(i, live)| bytes[i / 8] ^= u8::from(!live) << (i % 8));
    let mask = Mask::new(&bytes, OFFSET, x.len());
    let (plain, masked) =
        (definition(x, &vec![true; x.len()], width), definition(x, is_live, width));

    for (k, in_place) in sets().flat_map(|k| [(k, false), (k, true)]) {
        let old = if in_place { x.to_vec() } else { vec![OLD; x.len()] };
        let [mut all, mut zeroed, mut merged] = [(); 3].map(|()| old.clone());
        if in_place {
            k.softmax(&mut all, InPlace, width);
            k.softmax(mask.zero(&mut zeroed), InPlace, width);
            k.softmax(mask.merge(&mut merged), InPlace, width);
        } else {
            k.softmax(&mut all, x, width);
            k.softmax(mask.zero(&mut zeroed), x, width);
            k.softmax(mask.merge(&mut merged), x, width);
        }
        let context = format!("{k}, width {width}, in place: {in_place}");
        for (got, wanted) in [(&all, &plain), (&zeroed, &masked)] {
            let wanted = Vec::from_iter(wanted.iter().map(|share| share.unwrap_or(0.0)));
            assert_near(got, &wanted, |share| 2e-6 * share + 1e-38, &context);
        }
        for (i, got) in merged.iter().enumerate() {
            let wanted = if is_live[i] { zeroed[i] } else { old[i] };
            assert!(
                got.to_bits() == wanted.to_bits() || is_live[i] && wanted.is_nan() && got.is_nan()
            );
        }
    }
}

#[test]
fn shares_are_those_of_the_definition() {
    for width in WIDTHS {
        let len = width * rows_of(width);
        let x = Vec::from_iter(noise(width, len).map(|x| 8.0 * x));
        check(&x, &Vec::from_iter(noise(1, len).map(|x| x < 0.4)), width);
    }
}

/// A row for each odd value at the start, in the middle and at the end, live and not.
#[test]
fn an_odd_value_affects_only_its_own_row_and_only_if_live() {
    for width in [1, 3, 7, 16, 21, 100, 4100] {
        let (mut x, mut is_live) = (vec![], vec![]);
        for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1000.0] {
            for (at, live) in [(0, true), (width / 2, false), (width - 1, true)] {
                x.extend((0..width).map(|i| if i == at { odd } else { (i % 3) as f32 }));
                is_live.extend((0..width).map(|i| if i == at { live } else { i % 5 != 1 }));
            }
        }
        check(&x, &is_live, width);
    }
}

#[test]
fn large_scores_do_not_overflow() {
    for (k, score) in sets().flat_map(|k| [1000.0, -1000.0, f32::MAX, f32::MIN].map(|x| (k, x))) {
        for width in [2, 16, 128] {
            let mut out = vec![0.0; 9 * width];
            k.softmax(&mut out, score, width);
            assert_eq!(out, vec![1.0 / width as f32; out.len()], "{k}, {score}");
        }
    }
}

#[test]
fn a_row_with_nothing_to_weigh_is_zeros() {
    for (k, width) in sets().flat_map(|k| WIDTHS.map(|width| (k, width))) {
        let zeros = vec![0.0; 5 * width];
        let mut out = vec![f32::NEG_INFINITY; zeros.len()];
        k.softmax(&mut out, InPlace, width);
        assert_eq!(out, zeros, "{k}");

        let bytes = vec![0; zeros.len().div_ceil(8)];
        out.fill(f32::NAN);
        k.softmax(Mask::new(&bytes, 0, zeros.len()).zero(&mut out), InPlace, width);
        assert_eq!(out, zeros, "{k}");
    }
}

#[test]
fn a_very_wide_row_does_not_drift() {
    const WIDTH: usize = 300_000;

    let mut x = vec![-2.3; WIDTH];
    x[0] = 0.0;
    let mut bits = vec![0xff; WIDTH / 8];
    bits[1] = 0xfe;
    let (mask, weight) = (Mask::new(&bits, 0, WIDTH), f64::from(x[1]).exp());
    for k in sets() {
        let (mut plain, mut merged) = (x.clone(), x.clone());
        k.softmax(&mut plain, InPlace, WIDTH);
        k.softmax(mask.merge(&mut merged), InPlace, WIDTH);
        let wanted = [1, 2].map(|others| weight / (1.0 + (WIDTH - others) as f64 * weight));
        assert_near(&[plain[9], merged[9]], &wanted, |share| 2e-6 * share, &k.to_string());
        assert_eq!(merged[8], x[8]);
    }
}
