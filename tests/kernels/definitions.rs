//! The documented results, written out in the most direct way. These hold the reference, and the
//! logic that all sets share, to something other than themselves.

use opmask::{Cmp, FloatOrder, InPlace, Kernels, Mask};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{pack, seeded};

const ORDERS: [FloatOrder; 3] = [FloatOrder::SkipNan, FloatOrder::PropagateNan, FloatOrder::Total];

fn float() -> impl Strategy<Value = f64> {
    let signalling = f64::from_bits(0x7ff0_0000_0000_0001);
    let edges =
        vec![0.0, -0.0, f64::NAN, -f64::NAN, signalling, f64::INFINITY, f64::NEG_INFINITY, 5e-324];
    prop_oneof![prop::sample::select(edges), -2.0..2.0]
}

/// The greater of two floats, by the table in `FloatOrder`'s documentation.
fn greater(a: f64, b: f64, order: FloatOrder) -> f64 {
    match (order, a.is_nan(), b.is_nan()) {
        (FloatOrder::SkipNan, true, _) | (FloatOrder::PropagateNan, _, true) => b,
        (FloatOrder::SkipNan, _, true) | (FloatOrder::PropagateNan, true, _) => a,
        _ => std::cmp::max_by(a, b, f64::total_cmp),
    }
}

/// What identifies a result: its bits, or outside `Total` only that it is a NaN.
fn identity(value: f64, order: FloatOrder) -> Option<u64> {
    (order == FloatOrder::Total || !value.is_nan()).then(|| value.to_bits())
}

/// The four steps in the documentation of `sum`.
fn documented_sum<T: Copy + Default + std::ops::Add<Output = T>>(values: &[T]) -> T {
    let mut sums: Vec<T> = (values.chunks(4096))
        .map(|block| {
            let mut lanes = vec![T::default(); 256 / size_of::<T>()];
            for (lane, &value) in (0..lanes.len()).cycle().zip(block) {
                lanes[lane] = lanes[lane] + value;
            }
            while lanes.len() > 1 {
                let upper = lanes.split_off(lanes.len() / 2);
                lanes = lanes.into_iter().zip(upper).map(|(low, high)| low + high).collect();
            }
            lanes[0]
        })
        .collect();
    while sums.len() > 1 {
        sums = sums.chunks(2).map(|pair| pair.iter().copied().reduce(T::add).unwrap()).collect();
    }
    sums.pop().unwrap_or_default()
}

#[test]
fn floats_are_summed_in_the_documented_order() {
    for len in [0, 1, 33, 100, 4096, 4097, 3 * 4096 + 5, 5 * 4096, 7 * 4096 + 77] {
        let wide: Vec<f64> =
            (0..len).map(|i| f64::from(i * 7919 % 10007 - 5000).powi(3) / 7.0).collect();
        let narrow: Vec<f32> = wide.iter().map(|&value| value as f32).collect();
        let live: Vec<bool> = (0..len).map(|i| i % 3 != 0).collect();
        let zeroed: Vec<f64> =
            wide.iter().zip(&live).map(|(&v, &live)| if live { v } else { 0.0 }).collect();
        let bytes = pack(&live, 5);
        for k in Kernels::available() {
            assert_eq!(k.sum(&wide).to_bits(), documented_sum(&wide).to_bits(), "{k} {len}");
            assert_eq!(k.sum(&narrow).to_bits(), documented_sum(&narrow).to_bits(), "{k} {len}");
            let masked = k.sum(Mask::new(&bytes, 5, wide.len()).over(&wide));
            assert_eq!(masked.to_bits(), documented_sum(&zeroed).to_bits(), "{k} {len}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn extremes(rows in vec((float(), any::<bool>()), 0..24), offset in 0..72usize) {
        let (values, live): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let negated: Vec<f64> = values.iter().map(|value| -value).collect();
        let bytes = pack(&live, offset);
        let mask = Mask::new(&bytes, offset, live.len());
        let positions = || (0..live.len()).filter(|&i| live[i]);
        for order in ORDERS {
            let max = positions().map(|i| values[i]).reduce(|a, b| greater(a, b, order));
            let max = max.map(|max| identity(max, order));
            let argmax = positions().find(|&i| Some(identity(values[i], order)) == max);
            for k in Kernels::available().map(|k| k.with_order(order)) {
                prop_assert_eq!(k.reduce_max(mask.over(&values)).map(|v| identity(v, order)), max);
                prop_assert_eq!(k.reduce_min(mask.over(&negated)).map(|v| identity(-v, order)), max);
                prop_assert_eq!(k.argmax(mask.over(&values)), argmax);
                prop_assert_eq!(k.argmin(mask.over(&negated)), argmax);
            }
        }
    }

    #[test]
    fn elementwise(rows in vec((float(), float(), any::<bool>()), 0..100), offset in 0..72usize) {
        let (a, (b, live)): (Vec<_>, (Vec<_>, Vec<_>)) = rows.iter().map(|&(a, b, l)| (a, (b, l))).unzip();
        let bytes = pack(&live, offset);
        let mask = Mask::new(&bytes, offset, live.len());
        for k in Kernels::available() {
            let (mut merged, mut zeroed) = (a.clone(), vec![9.0; a.len()]);
            k.fast_max(mask.merge(&mut merged), InPlace, &b);
            k.fast_min(mask.zero(&mut zeroed), &a, &b);
            for (i, &(a, b, live)) in rows.iter().enumerate() {
                let max = if !live || a > b { a } else { b };
                let min = if !live { 0.0 } else if a < b { a } else { b };
                prop_assert_eq!([merged[i], zeroed[i]].map(f64::to_bits), [max, min].map(f64::to_bits));
            }
            for order in ORDERS {
                k.with_order(order).max(&mut merged, &a, &b);
                k.with_order(order).min(&mut zeroed, &a, &b);
                for (i, &(a, b, _)) in rows.iter().enumerate() {
                    prop_assert_eq!(identity(merged[i], order), identity(greater(a, b, order), order));
                    prop_assert_eq!(identity(zeroed[i], order), identity(-greater(-a, -b, order), order));
                }
            }
        }
    }

    #[test]
    fn bitmaps(rows in vec(any::<(bool, bool)>(), 0..700), offsets in [0..72usize, 0..72usize]) {
        let (a, b): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        let bytes = [pack(&a, offsets[0]), pack(&b, offsets[1])];
        let [x, y] = [0, 1].map(|i| Mask::new(&bytes[i], offsets[i], rows.len()));
        // The result's bytes with the spare bits clear, then one that must be left alone.
        let expected = |op: fn(bool, bool) -> bool| {
            let mut bits: Vec<bool> = rows.iter().map(|&(a, b)| op(a, b)).collect();
            bits.resize(bits.len().next_multiple_of(8), false);
            [pack(&bits, 0), vec![0xaa]].concat()
        };
        let (numbers, zeros): (Vec<u16>, Vec<u16>) = a.iter().map(|&a| (u16::from(a), 0)).unzip();
        for k in Kernels::available() {
            prop_assert_eq!(k.count(x), a.iter().filter(|&&a| a).count());
            let mut out = vec![0xaa; rows.len().div_ceil(8) + 1];
            k.and(&mut out, x, y);
            prop_assert_eq!(&out, &expected(|a, b| a & b));
            k.or(&mut out, x, y);
            prop_assert_eq!(&out, &expected(|a, b| a | b));
            k.and_not(&mut out, x, y);
            prop_assert_eq!(&out, &expected(|a, b| a & !b));
            k.not(&mut out, x);
            prop_assert_eq!(&out, &expected(|a, _| !a));
            k.compare(&mut out, y.over(&numbers), Cmp::Gt, 0);
            prop_assert_eq!(&out, &expected(|a, b| a & b));
            k.compare(&mut out, &numbers, Cmp::Le, y.over(&zeros));
            prop_assert_eq!(&out, &expected(|a, b| !a & b));
        }
    }

    #[test]
    fn moves(rows in vec((any::<i32>(), 0..5u32, any::<[bool; 2]>()), 0..200), offset in 0..72usize) {
        let (values, groups): (Vec<_>, Vec<_>) = rows.iter().map(|row| (row.0, row.1)).unzip();
        let bytes = [0, 1].map(|i| pack(&rows.iter().map(|row| row.2[i]).collect::<Vec<_>>(), offset));
        let [mask, second] = [0, 1].map(|i| Mask::new(&bytes[i], offset, rows.len()));
        let kept: Vec<i32> = rows.iter().filter(|row| row.2[0]).map(|row| row.0).collect();
        let mut totals = [0i32; 5];
        for &(value, group, _) in rows.iter().filter(|row| row.2 == [true; 2]) {
            totals[group as usize] = totals[group as usize].wrapping_add(value);
        }
        let per_row = |live: &dyn Fn(i32, u32) -> i32, dead| -> Vec<i32> {
            rows.iter().map(|row| if row.2[0] { live(row.0, row.1) } else { dead }).collect()
        };
        for k in Kernels::available() {
            let mut out = vec![7; rows.len()];
            prop_assert_eq!(k.filter(&mut out, &values, mask), kept.len());
            prop_assert_eq!(&out, &[kept.clone(), vec![7; rows.len() - kept.len()]].concat());
            prop_assert_eq!(k.sum(mask.over(&values)), kept.iter().map(|&v| i128::from(v)).sum::<i128>());
            k.select(&mut out, mask, &values, -1);
            prop_assert_eq!(&out, &per_row(&|value, _| value, -1));
            k.fill(mask.merge(&mut out), 4);
            prop_assert_eq!(&out, &per_row(&|_, _| 4, -1));
            k.fill(mask.zero(&mut out), 5);
            prop_assert_eq!(&out, &per_row(&|_, _| 5, 0));
            k.gather(&mut out, &totals, mask.over(&groups))?;
            prop_assert_eq!(&out, &per_row(&|_, group| totals[group as usize], 0));
            let mut scattered = [0; 5];
            k.scatter_add(&mut scattered, mask.over(&groups), second.over(&values))?;
            prop_assert_eq!(scattered, totals);
        }
    }

    #[test]
    fn broadcast(axes in vec((prop_oneof![9 => 1..5usize, 1 => 0..24usize], any::<bool>()), 0..6), dropped in 0..3usize) {
        let shape: Vec<usize> = axes.iter().map(|axis| axis.0).collect();
        let source_shape: Vec<usize> =
            axes.iter().skip(dropped).map(|&(size, has)| if has { size } else { 1 }).collect();
        let pixel = |i: usize| [i as u8, (i >> 8) as u8, 7];
        let source: Vec<[u8; 3]> = (0..source_shape.iter().product()).map(pixel).collect();
        let expected: Vec<[u8; 3]> = (0..shape.iter().product())
            .map(|mut rest: usize| {
                let (mut position, mut stride) = (0, 1);
                for (size, source_size) in shape.iter().rev().zip(source_shape.iter().rev()) {
                    position += rest % size % source_size * stride;
                    (rest, stride) = (rest / size, stride * source_size);
                }
                source[position]
            })
            .collect();
        for k in Kernels::available() {
            let mut out = vec![[0; 3]; expected.len()];
            k.broadcast(&mut out, &shape, &source, &source_shape)?;
            prop_assert_eq!(&out, &expected);
        }
    }
}
