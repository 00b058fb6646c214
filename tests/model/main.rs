//! A language model's kernels, against their definitions, on every set that this CPU runs. The
//! checker's cases hold the sets to each other on small inputs, and these on large ones.

#![cfg(feature = "alloc")]

mod attend;
#[path = "../common/counting.rs"]
mod counting;
mod matmul;
mod memory;
mod refusals;
mod rope;
mod weights;

use fastrand::Rng;
use opmask::{Format, Kernels, Scratch, Weights};

/// Each format, with the weights and the bytes of its block.
const FORMATS: [(Format, usize, usize); 7] = [
    (Format::F32, 1, 4),
    (Format::F16, 1, 2),
    (Format::BF16, 1, 2),
    (Format::Q8_0, 32, 34),
    (Format::Q4_0, 32, 18),
    (Format::Q4_K, 256, 144),
    (Format::Q6_K, 256, 210),
];

fn emulated() -> bool {
    std::env::var_os("OPMASK_EMULATED").is_some()
}

/// The hash instructions make no difference here.
fn sets() -> impl Iterator<Item = Kernels> {
    Kernels::available().filter(|k| !k.to_string().ends_with("+sha"))
}

/// Seeded values from -1 up to 1.
fn noise(seed: u64, len: usize) -> Vec<f32> {
    let mut rng = Rng::with_seed(seed);
    (0..len).map(|_| 2.0 * rng.f32() - 1.0).collect()
}

/// Random rows, whose floats are all of a modest size.
fn matrix(format: Format, rows: usize, width: usize) -> Vec<u8> {
    let (_, weights, size) = FORMATS.into_iter().find(|row| row.0 == format).unwrap();
    let mut bytes = vec![0; rows * width / weights * size];
    Rng::with_seed(bytes.len() as u64).fill(&mut bytes);
    let top_bytes: &[usize] = match format {
        Format::F32 => &[3],
        Format::Q4_K => &[1, 3],
        Format::Q6_K => &[209],
        _ => &[1],
    };
    for block in bytes.chunks_exact_mut(size) {
        top_bytes.iter().for_each(|&top| block[top] = block[top] & 0x83 | 0x3c);
    }
    bytes
}

fn product(k: Kernels, weights: &Weights, x: &[f32]) -> Vec<f32> {
    let mut out = vec![f32::MAX; x.len() / weights.width() * weights.rows()];
    k.matmul(&mut out, weights, x, &mut Scratch::default());
    out
}

fn row(weights: &Weights, index: usize) -> Vec<f32> {
    let mut out = vec![f32::MAX; weights.width()];
    weights.read_row(&mut out, index);
    out
}

/// Any NaN is the same as any other.
#[track_caller]
fn assert_same(got: &[f32], wanted: &[f32], context: &str) {
    assert_eq!(got.len(), wanted.len(), "{context}");
    for (i, (got, wanted)) in got.iter().zip(wanted).enumerate() {
        let is_same = got.to_bits() == wanted.to_bits() || got.is_nan() && wanted.is_nan();
        assert!(is_same, "{context}: {i} is {got}, not {wanted}");
    }
}
