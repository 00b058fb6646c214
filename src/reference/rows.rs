//! What the row kernels do to one row.

use core::ops::Add;

use super::float::Ieee;
use super::math::softmax_weight;
use super::sum::{FLOAT_BLOCK, INTEGER_BLOCK, LANE_BYTES, dot_block};
use crate::number::dot::{Factor, FactorType};

const F32_LANES: usize = LANE_BYTES / size_of::<f32>();

/// Leaves alone the positions that are not live.
#[inline]
pub fn softmax(row: &mut [f32], is_live: impl Fn(usize) -> bool) {
    let live = || row.iter().enumerate().filter(|&(i, _)| is_live(i));
    // It is finite, so that a row of minus infinity weighs nothing.
    let maximum = live().fold(f32::MIN, |maximum, (_, &x)| maximum.max(x));
    let sum = in_lanes::<f32, F32_LANES>(row.len(), |i, sum| {
        if !is_live(i) {
            return sum;
        }
        row[i] = softmax_weight(row[i] - maximum);
        sum + row[i]
    });
    // The maximum weighs 1, so only an empty sum is less.
    let share = 1.0 / if sum < 1.0 { 1.0 } else { sum };
    row.iter_mut().enumerate().filter(|&(i, _)| is_live(i)).for_each(|(_, x)| *x *= share);
}

/// A layer norm if it has a bias, and else a root mean square norm. The slices are a row long.
#[derive(Clone, Copy)]
pub struct Norm<'a> {
    pub scale: &'a [f32],
    pub bias: Option<&'a [f32]>,
    pub epsilon: f32,
}

/// The variance is of the differences from the mean, which do not cancel as squares would.
pub fn normalise(row: &mut [f32], Norm { scale, bias, epsilon }: Norm<'_>) {
    let width = row.len() as f32;
    if bias.is_some() {
        let mean = in_lanes::<f32, F32_LANES>(row.len(), |i, sum| sum + row[i]) / width;
        row.iter_mut().for_each(|x| *x -= mean);
    }
    let squares = f32::dot_block(row, row);
    let factor = 1.0 / Ieee::sqrt(Ieee::mul_add(squares, 1.0 / width, epsilon));
    let scaled = row.iter_mut().zip(scale);
    match bias {
        Some(bias) => {
            scaled.zip(bias).for_each(|((x, &scale), &bias)| {
                *x = Ieee::mul_add(*x * factor, scale, bias);
            });
        }
        None => scaled.for_each(|(x, scale)| *x = *x * factor * scale),
    }
}

macro_rules! float_factors {
    ($($t:ty: $name:ident in $lane:ident),+) => {$(
        impl Factor for $t {
            type Lane = $lane;

            const FACTOR_TYPE: FactorType = FactorType::$name;
            const DOT_BLOCK: usize = FLOAT_BLOCK;

            #[inline]
            fn dot_block(a: &[Self], b: &[Self]) -> $lane {
                let add = |i: usize, sum| Ieee::mul_add(a[i].into(), b[i].into(), sum);
                // A product that underflows may have left -0, which a sum never is.
                in_lanes::<$lane, { LANE_BYTES / size_of::<$lane>() }>(a.len(), add) + 0.0
            }
        }
    )+};
}
float_factors!(f32: F32 in f32, f64: F64 in f64);
#[cfg(feature = "half")]
float_factors!(half::f16: F16 in f32, half::bf16: Bf16 in f32);

impl Factor for i8 {
    type Lane = i32;

    const FACTOR_TYPE: FactorType = FactorType::I8;
    const DOT_BLOCK: usize = INTEGER_BLOCK;

    #[inline]
    fn dot_block(a: &[i8], b: &[i8]) -> i32 {
        dot_block(a, b)
    }
}

/// Has `add` add each position to its lane, and then folds the lanes, as a block of `sum` does. The
/// lanes that a short row leaves at zero are not worth folding.
#[inline(always)]
fn in_lanes<T, const LANES: usize>(len: usize, mut add: impl FnMut(usize, T) -> T) -> T
where
    T: Copy + Default + Add<Output = T>,
{
    let mut lanes = [T::default(); LANES];
    for start in (0..len).step_by(LANES) {
        lanes.iter_mut().zip(start..len).for_each(|(lane, i)| *lane = add(i, *lane));
    }
    let mut half = len.min(LANES).next_power_of_two() / 2;
    while half > 0 {
        (0..half).for_each(|lane| lanes[lane] = lanes[lane] + lanes[lane + half]);
        half /= 2;
    }
    lanes[0]
}
