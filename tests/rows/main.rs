//! The row kernels and the elementary functions, against their definitions, on every set that this
//! CPU runs. The checker's cases hold the sets to each other.

mod dot;
mod functions;
mod gather;
mod norms;
mod refusals;
mod softmax;
mod twofold;

use opmask::Kernels;

/// Either side of each layout's limit, of a step of lanes, and of a block.
const WIDTHS: [usize; 19] =
    [1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 63, 64, 65, 200, 768, 4096, 4097, 12_300];

/// Enough rows for several batches and a ragged last one.
fn rows_of(width: usize) -> usize {
    2 + (5000 / width).min(601)
}

/// The hash instructions make no difference here.
fn sets() -> impl Iterator<Item = Kernels> {
    Kernels::available().filter(|k| !k.to_string().ends_with("+sha"))
}

/// Seeded values from -1 up to 1.
fn noise(seed: usize, len: usize) -> impl Iterator<Item = f32> {
    let mut state = seed as u64;
    (0..len).map(move |_| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    })
}

/// Each value is within `tolerance(wanted)`, or is a NaN where one is wanted.
#[track_caller]
fn assert_near(got: &[f32], wanted: &[f64], tolerance: impl Fn(f64) -> f64, context: &str) {
    assert_eq!(got.len(), wanted.len());
    for (i, (&got, &wanted)) in got.iter().zip(wanted).enumerate() {
        let is_near = (f64::from(got) - wanted).abs() <= tolerance(wanted);
        assert!(
            is_near || got.is_nan() && wanted.is_nan(),
            "{context}: {i} is {got}, not {wanted}"
        );
    }
}
