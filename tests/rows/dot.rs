use std::ops::Add;

use opmask::{Dot, Kernels};

use crate::{WIDTHS, noise, rows_of, sets};

/// The order that `sum` documents.
fn in_order<T>(a: &[T], b: &[T], fused: fn(T, T, T) -> T) -> T
where
    T: Copy + Default + Add<Output = T>,
{
    if a.len() > 4096 {
        let left = 4096 * a.len().div_ceil(4096).next_power_of_two() / 2;
        return in_order(&a[..left], &b[..left], fused) + in_order(&a[left..], &b[left..], fused);
    }
    let mut lanes = vec![T::default(); 256 / size_of::<T>()];
    for (i, lane) in (0..a.len()).zip((0..lanes.len()).cycle()) {
        lanes[lane] = fused(a[i], b[i], lanes[lane]);
    }
    while lanes.len() > 1 {
        let upper = lanes.split_off(lanes.len() / 2);
        lanes.iter_mut().zip(upper).for_each(|(lane, upper)| *lane = *lane + upper);
    }
    lanes[0]
}

fn products<T: Dot>(k: Kernels, matrix: &[T], vector: &[T]) -> Vec<T::Product> {
    let mut out = vec![T::Product::default(); matrix.len() / vector.len()];
    k.dot_rows(&mut out, matrix, vector);
    out
}

fn check<T: Dot + Into<T::Product>>(
    make: fn(f32) -> T,
    definition: impl Fn(&[T::Product], &[T::Product]) -> T::Product,
) {
    let widened = |values: &[T]| Vec::from_iter(values.iter().map(|&x| x.into()));
    for width in WIDTHS {
        let matrix = Vec::from_iter(noise(width, width * rows_of(width)).map(make));
        let vector = Vec::from_iter(noise(0, width).map(make));
        let rows = matrix.chunks(width).map(|row| definition(&widened(row), &widened(&vector)));
        let wanted = Vec::from_iter(rows);
        sets().for_each(|k| assert_eq!(products(k, &matrix, &vector), wanted, "{k}, {width}"));
    }
}

#[test]
fn floats_are_added_in_the_order_of_sum() {
    check(|x| x, |a, b| in_order(a, b, libm::fmaf));
    check(|x| f64::from(x) / 3.0, |a, b| in_order(a, b, libm::fma));
}

#[test]
#[cfg(feature = "half")]
fn half_floats_are_added_as_f32() {
    check(half::f16::from_f32, |a, b| in_order(a, b, libm::fmaf));
    check(half::bf16::from_f32, |a, b| in_order(a, b, libm::fmaf));
}

#[test]
fn integers_are_exact() {
    check(|x| (x * 129.0) as i8, |a, b| a.iter().zip(b).map(|(a, b)| a * b).sum());
    for (k, width) in sets().flat_map(|k| [65_536, 300_001].map(|width| (k, width))) {
        let matrix = [vec![i8::MIN; width], vec![i8::MAX; width]].concat();
        let wanted = [128 * 128, -128 * 127].map(|product| product * width as i64);
        assert_eq!(products(k, &matrix, &matrix[..width]), wanted, "{k}");
    }
}

#[test]
fn an_underflow_is_plus_zero() {
    for (k, width) in sets().flat_map(|k| WIDTHS.map(|width| (k, width))) {
        let got = products(k, &vec![-1e-30f32; 5 * width], &vec![1e-30; width]);
        assert!(got.iter().all(|product| product.to_bits() == 0), "{k}, {width}");
    }
}
