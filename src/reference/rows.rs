//! What the row kernels do to one row.

use core::ops::Add;

use super::float::Ieee;
use super::math::softmax_weight;
use super::sum::{FLOAT_BLOCK, INTEGER_BLOCK, LANE_BYTES, dot_block};
use crate::number::dot::Factor;
use crate::number::kind::Kind;

const F32_LANES: usize = LANE_BYTES / size_of::<f32>();

/// The sums of a softmax or a norm take a row as one block. In a wider one, the lanes would drift.
pub const WIDEST_BLOCK: usize = F32_LANES * 4096;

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

impl Norm<'_> {
    /// Whether `f32` can serve any of its rows.
    #[inline]
    pub fn suits_f32(self) -> bool {
        self.scale.len() <= WIDEST_BLOCK && self.epsilon >= 0.0
    }

    /// The square of a mean, times this, must not exceed the squared differences from it. That allows
    /// 128 standard deviations. Further out the mean's rounding would show, and in a constant row
    /// it would be all that was left.
    #[inline]
    pub fn mean_weight(self) -> f32 {
        self.scale.len() as f32 / (128.0 * 128.0)
    }
}

/// For a norm that [suits `f32`](Norm::suits_f32). The variance is of the differences from the mean,
/// which do not cancel as squares would.
pub fn normalise(row: &mut [f32], norm: Norm<'_>) {
    let (Norm { scale, bias, epsilon }, width) = (norm, row.len() as f32);
    let mean =
        bias.map_or(0.0, |_| in_lanes::<f32, F32_LANES>(row.len(), |i, sum| sum + row[i]) / width);
    let squares = in_lanes::<f32, F32_LANES>(row.len(), |i, sum| {
        Ieee::mul_add(row[i] - mean, row[i] - mean, sum)
    });
    let spread = Ieee::mul_add(squares, 1.0 / width, epsilon);
    // Fused, so that it keeps its sign if it underflows.
    let margin = Ieee::mul_add(mean * norm.mean_weight(), -mean, squares);
    if !spread.is_normal() || margin.is_sign_negative() {
        return normalise_in_f64(row, norm);
    }
    let factor = 1.0 / Ieee::sqrt(spread);
    let scaled = row.iter_mut().zip(scale);
    match bias {
        Some(bias) => {
            scaled.zip(bias).for_each(|((x, &scale), &bias)| {
                *x = Ieee::mul_add((*x - mean) * factor, scale, bias);
            });
        }
        None => scaled.for_each(|(x, scale)| *x = *x * factor * scale),
    }
}

/// In `f64` no sum or square of `f32` overflows or underflows, and a constant row's mean is exact.
pub fn normalise_in_f64(row: &mut [f32], Norm { scale, bias, epsilon }: Norm<'_>) {
    let mean = bias.map_or(0.0, |_| mean_in_f64(row, |x| x));
    let variance = mean_in_f64(row, |x| (x - mean) * (x - mean));
    let factor = 1.0 / Ieee::sqrt(variance + f64::from(epsilon));
    let scaled = |x: f32, scale: f32| (f64::from(x) - mean) * factor * f64::from(scale);
    let row = row.iter_mut().zip(scale);
    match bias {
        Some(bias) => row.zip(bias).for_each(|((x, &scale), &bias)| {
            *x = (scaled(*x, scale) + f64::from(bias)) as f32;
        }),
        None => row.for_each(|(x, &scale)| *x = scaled(*x, scale) as f32),
    }
}

#[inline(always)]
fn mean_in_f64(row: &[f32], term: impl Fn(f64) -> f64) -> f64 {
    in_lanes::<f64, 8>(row.len(), |i, sum| sum + term(row[i].into())) / row.len() as f64
}

macro_rules! float_factors {
    ($($t:ty: $name:ident in $lane:ident),+) => {$(
        impl Factor for $t {
            type Lane = $lane;

            const FACTOR_KIND: Kind = Kind::$name;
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

    const FACTOR_KIND: Kind = Kind::I8;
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
