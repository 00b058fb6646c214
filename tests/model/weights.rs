use opmask::{Format, Weights};

use crate::{FORMATS, assert_same, matrix, noise, product, row, sets};

/// tools/dequantise-with-gguf makes the file.
#[test]
fn every_format_reads_as_the_gguf_package_does() {
    const ROWS: usize = 3;
    const WIDTH: usize = 512;

    let mut file = include_bytes!("dequantised.bin").as_slice();
    for (format, block, size) in FORMATS {
        let (bytes, rest) = file.split_at(ROWS * WIDTH / block * size);
        let wanted;
        (wanted, file) = rest.split_at(4 * ROWS * WIDTH);
        let wanted =
            Vec::from_iter(wanted.chunks(4).map(|x| f32::from_le_bytes(x.try_into().unwrap())));
        // Enough copies to reach every lane, and part of a second panel.
        let weights = Weights::new(format, &bytes.repeat(6), WIDTH).unwrap();
        assert_eq!((weights.rows(), weights.width()), (6 * ROWS, WIDTH));
        for (i, wanted) in wanted.chunks(WIDTH).cycle().take(weights.rows()).enumerate() {
            assert_same(&row(&weights, i), wanted, &format!("row {i} of {format:?}"));
        }
    }
    assert!(file.is_empty());
}

#[test]
fn every_f16_is_widened_exactly() {
    let bytes = Vec::from_iter((0..=u16::MAX).flat_map(u16::to_le_bytes));
    let weights = Weights::new(Format::F16, &bytes, 1).unwrap();
    let wanted = Vec::from_iter((0..=u16::MAX).map(|bits| {
        let (exponent, fraction) = (i32::from(bits >> 10 & 31), f32::from(bits & 1023) / 1024.0);
        let magnitude = match exponent {
            0 => fraction / 16384.0,
            31 if fraction == 0.0 => f32::INFINITY,
            31 => f32::NAN,
            _ => (1.0 + fraction) * (1 << exponent) as f32 / 32768.0,
        };
        // A sum is never -0.
        0.0 + if bits >> 15 == 0 { magnitude } else { -magnitude }
    }));
    sets().for_each(|k| assert_same(&product(k, &weights, &[1.0]), &wanted, &k.to_string()));
}

#[test]
fn threads_share_weights() {
    let weights = Weights::new(Format::Q4_0, &matrix(Format::Q4_0, 20, 64), 64).unwrap();
    let weights = std::sync::Arc::new(weights);
    let threads = Vec::from_iter(sets().map(|k| {
        let weights = weights.clone();
        std::thread::spawn(move || product(k, &weights, &noise(1, 128)))
    }));
    let wanted = product(opmask::Kernels::REFERENCE, &weights, &noise(1, 128));
    threads.into_iter().for_each(|thread| assert_eq!(thread.join().unwrap(), wanted));
}
