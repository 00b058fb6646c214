use opmask::{Format, Kernels, Scratch, Weights};

use crate::{FORMATS, assert_same, emulated, matrix, noise, product, row, sets};

const F16_ONE: [u8; 2] = [0, 0x3c];

/// Each block, rounded to 255 steps across its greatest magnitude.
fn rounded(x: &[f32]) -> Vec<f32> {
    let round = |block: &[f32]| {
        let greatest = block.iter().fold(0.0, |greatest, x| x.abs().max(greatest));
        let steps = block.iter().map(|x| (x * (127.0 / greatest)).round_ties_even());
        Vec::from_iter(steps.map(|steps| steps * greatest / 127.0))
    };
    x.chunks(32).flat_map(round).collect()
}

#[test]
fn a_result_is_the_dot_product_of_a_row_and_a_token() {
    for (format, block, _) in FORMATS {
        for (rows, tokens) in [(1, 1), (15, 2), (17, 7), (0, 2), (17, 0)] {
            let width = 45usize.next_multiple_of(block);
            let weights = Weights::new(format, &matrix(format, rows, width), width).unwrap();
            let x = noise(1, tokens * width);
            let taken = if block > 1 { rounded(&x) } else { x.clone() };
            let wanted = product(Kernels::REFERENCE, &weights, &x);
            for i in 0..rows {
                let row = row(&weights, i);
                for (token, x) in taken.chunks(width).enumerate() {
                    let (got, pairs) = (wanted[token * rows + i], row.iter().zip(x));
                    if block == 1 {
                        // MinGW rounds `mul_add` twice.
                        let fuse = |sum, (&w, &x)| libm::fmaf(w, x, sum);
                        assert_eq!(got, pairs.fold(0.0, fuse), "{format:?}");
                        continue;
                    }
                    let terms = pairs.map(|(&w, &x)| f64::from(w) * f64::from(x));
                    let (sum, size) = terms.fold((0.0, 0.0), |(a, b), x| (a + x, b + x.abs()));
                    assert!((f64::from(got) - sum).abs() <= 1e-6 * size, "{format:?}: {got} {sum}");
                }
            }
            for k in sets() {
                assert_same(&product(k, &weights, &x), &wanted, &format!("{format:?} on {k}"));
            }
        }
    }
}

/// The shapes have several slices of columns, groups of panels, and batches of tokens.
#[test]
fn any_split_of_the_tokens_or_the_rows_gives_the_same_bits() {
    let shapes: &[_] = match emulated() {
        true => &[(35, 1030, 15)],
        false => &[(35, 1030, 15), (333, 2100, 23), (19, 40, 197)],
    };
    for (format, block, _) in FORMATS {
        for &(rows, width, tokens) in shapes {
            let width = usize::next_multiple_of(width, block);
            let (bytes, x) = (matrix(format, rows, width), noise(2, tokens * width));
            let weights = Weights::new(format, &bytes, width).unwrap();
            let wanted = product(sets().last().unwrap(), &weights, &x);
            for k in sets().skip(usize::from(emulated())) {
                let context = format!("{format:?}, {rows} x {width} x {tokens} on {k}");
                assert_same(&product(k, &weights, &x), &wanted, &context);
                if k == Kernels::REFERENCE {
                    continue;
                }
                for step in [1, 5] {
                    let pieces = x.chunks(step * width).flat_map(|x| product(k, &weights, x));
                    assert_same(&Vec::from_iter(pieces), &wanted, &context);
                }
                let lower = Weights::new(format, &bytes[bytes.len() / rows * 7..], width).unwrap();
                let wanted = Vec::from_iter(wanted.chunks(rows).flat_map(|out| &out[7..]).copied());
                assert_same(&product(k, &lower, &x), &wanted, &context);
            }
        }
    }
}

#[test]
fn the_greatest_products_do_not_saturate() {
    let blocks = [
        (Format::Q8_0, [&F16_ONE[..], &[0x80; 32]].concat(), 32, -128.0),
        (Format::Q8_0, [&F16_ONE[..], &[0x7f; 32]].concat(), 32, 127.0),
        (Format::Q4_0, [&F16_ONE[..], &[0; 16]].concat(), 32, -8.0),
        (Format::Q4_0, [&F16_ONE[..], &[0xff; 16]].concat(), 32, 7.0),
        (Format::Q4_K, [&F16_ONE[..], &F16_ONE, &[0xff; 140]].concat(), 256, 63.0 * 14.0),
        (Format::Q6_K, [&[0; 192][..], &[0x80; 16], &F16_ONE].concat(), 256, 128.0 * 32.0),
        (Format::Q6_K, [&[0xff; 192][..], &[2; 16], &F16_ONE].concat(), 256, 62.0),
    ];
    for (format, block, width, weight) in blocks {
        let weights = Weights::new(format, &block, width).unwrap();
        // Fifteen tokens meet every size of tile.
        let levels = Vec::from_iter([127.0, -127.0].into_iter().cycle().take(15));
        let x = Vec::from_iter(levels.iter().flat_map(|&level| vec![level; width]));
        let wanted = Vec::from_iter(levels.iter().map(|level| level * weight * width as f32));
        sets().for_each(|k| assert_eq!(product(k, &weights, &x), wanted, "{format:?} on {k}"));
    }
}

#[test]
fn quantising_hides_no_nan_or_infinity_and_makes_none() {
    for (format, ..) in FORMATS {
        // The last row is all zeros.
        let bytes = [matrix(format, 2, 256), vec![0; matrix(format, 1, 256).len()]].concat();
        let weights = Weights::new(format, &bytes, 256).unwrap();
        for k in sets() {
            assert_eq!(product(k, &weights, &[0.0; 256]), [0.0; 3]);
            for tiny in [f32::from_bits(1), f32::MIN_POSITIVE, 1e-37] {
                assert!(product(k, &weights, &[tiny; 256]).iter().all(|x| x.abs() < 1e-30));
            }
            for (at, odd) in
                [(0, f32::NAN), (77, -f32::NAN), (31, f32::INFINITY), (255, f32::MIN * 2.0)]
            {
                let mut x = noise(3, 512);
                x[at] = odd;
                let out = product(k, &weights, &x);
                let is_spoilt = |x: &f32| if odd.is_nan() { x.is_nan() } else { !x.is_finite() };
                assert!(out[..3].iter().all(is_spoilt), "{format:?} on {k}: {out:?}");
                assert_eq!(out[3..], product(k, &weights, &x[256..]));
            }
        }
    }
}

#[test]
fn a_scratch_remembers_nothing() {
    let mut scratch = Scratch::default();
    for k in sets() {
        for (format, ..) in FORMATS {
            let weights = Weights::new(format, &matrix(format, 5, 256), 256).unwrap();
            k.matmul(&mut [0.0; 15], &weights, &[f32::NAN; 768], &mut scratch);
            let (mut out, x) = ([f32::NAN; 10], noise(4, 512));
            k.matmul(&mut out, &weights, &x, &mut scratch);
            assert_eq!(out[..], product(k, &weights, &x));
        }
    }
}
