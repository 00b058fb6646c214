//! Inputs long enough to overflow a narrow accumulator or index, or to be streamed past the caches.

use opmask::{Cmp, InPlace, Kernels, Mask, Number};

use crate::{emulated, pack};

#[test]
fn the_worst_values_do_not_overflow_a_sum() {
    fn check<T: Number<Sum = i128> + Into<i128>>(extremes: [T; 2]) {
        let len = if emulated() { 1 } else { 5 } * 65_536 + 77;
        let all = vec![0xff; len / 8 + 2];
        // This has no runs to be taken unmasked, and still fills seven lanes in eight.
        let (most, live) = (vec![0xfe; len / 8 + 1], (len - len.div_ceil(8)) as i128);
        for value in extremes {
            let (values, expected) = (vec![value; len], value.into() * len as i128);
            for k in Kernels::available() {
                assert_eq!(k.sum(&values), expected, "{k} {value:?}");
                assert_eq!(k.sum(Mask::new(&all, 3, len).over(&values)), expected, "{k} {value:?}");
                let masked = Mask::new(&most, 0, len).over(&values);
                assert_eq!(k.sum(masked), value.into() * live, "{k} {value:?}");
                assert_eq!(k.mean(&values), Some(expected as f64 / len as f64), "{k} {value:?}");
            }
        }
    }
    macro_rules! types {
        ($($t:ty)*) => { $(check([<$t>::MIN, <$t>::MAX]); check([!0 as $t, <$t>::MAX / 2]);)* };
    }
    types!(i8 i16 i32 i64 u8 u16 u32 u64);
}

#[test]
fn the_worst_values_do_not_overflow_a_dot_or_a_count() {
    let len = 5 * 65_536 + 77;
    for k in Kernels::available() {
        for (a, b) in [(-128, -128), (-128, 127), (127, -128), (127, 127)] {
            let expected = i64::from(a) * i64::from(b) * len as i64;
            assert_eq!(k.dot(&vec![a; len], &vec![b; len]), expected, "{k} {a} {b}");
        }
        assert_eq!(k.count(Mask::new(&vec![0xff; len], 5, 8 * len - 9)), 8 * len - 9, "{k}");
    }
}

/// Long reductions read four streams by turns, of 15,872 elements each.
#[test]
fn every_stream_is_read_once() {
    const STREAM: usize = 15_872;

    fn check<T: Number<Sum = i128> + Into<i128> + TryFrom<usize>>() {
        let len = if emulated() { 4 } else { 9 } * STREAM + 600;
        let small = |i: usize| T::try_from(1 + i * 7 % 101).ok().unwrap();
        let mut values = Vec::from_iter((0..len).map(small));
        let live = Vec::from_iter((0..len).map(|i| i % 7 < 3 || i % STREAM < 2));
        let bytes = pack(&live, 5);
        let mask = Mask::new(&bytes, 5, len);
        let term = |i: usize| values[i].into();
        let sums: [i128; 2] =
            [(0..len).map(term).sum(), (0..len).filter(|&i| live[i]).map(term).sum()];
        let sets = || Kernels::available().filter(|k| !k.to_string().contains("sha")).skip(1);
        for k in sets() {
            assert_eq!([k.sum(&values), k.sum(mask.over(&values))], sums, "{k}");
        }
        let peak = T::try_from(120).ok().unwrap();
        for at in (0..len).step_by(STREAM).flat_map(|start| [start, start.max(1) - 1]) {
            let old = std::mem::replace(&mut values[at], peak);
            for k in sets() {
                assert_eq!(k.reduce_max(&values), Some(peak), "{k} {at}");
                assert_eq!(k.reduce_max(mask.over(&values)) == Some(peak), live[at], "{k} {at}");
            }
            values[at] = old;
        }
    }
    check::<u8>();
    check::<i16>();
    check::<u32>();
    check::<i64>();

    let bytes = Vec::from_iter((0..5 * STREAM).map(|i| (i * i / 1000) as u8));
    let signed: &[i8] = bytemuck::cast_slice(&bytes);
    let ones: u32 = bytes.iter().map(|byte| byte.count_ones()).sum();
    let squares: i64 = signed.iter().map(|&value| i64::from(value).pow(2)).sum();
    for k in Kernels::available() {
        assert_eq!(k.count(Mask::new(&bytes, 0, 8 * bytes.len())), ones as usize, "{k}");
        assert_eq!(k.dot(signed, signed), squares, "{k}");
    }
}

#[test]
fn outputs_that_bypass_the_caches() {
    if emulated() {
        return; // the checker reaches the same routines with short outputs
    }
    let rows = (33 << 20) / 12;
    let mut out = vec![0u32; 3 * rows + 2];
    let (counting, thirds) =
        (Vec::from_iter(0..3 * rows as u32), pack(&[true, false, false].repeat(rows), 1));
    for k in Kernels::available() {
        let inner = &mut out[1..][..3 * rows];
        k.fill(&mut *inner, 5);
        assert!(inner.iter().all(|&value| value == 5), "{k}");
        k.broadcast(inner, &[rows, 3], &[1, 2, 3], &[3]).unwrap();
        assert!(inner.chunks(3).all(|row| row == [1, 2, 3]), "{k}");
        k.sub(&mut *inner, &counting, 1);
        assert!(inner.iter().zip(&counting).all(|(&value, i)| value == i.wrapping_sub(1)), "{k}");
        k.select(inner, Mask::new(&thirds, 1, 3 * rows), 7, &counting);
        assert!(
            inner.iter().zip(&counting).all(|(&value, &i)| value == if i % 3 == 0 { 7 } else { i }),
            "{k}"
        );
        assert_eq!((out[0], out[3 * rows + 1]), (0, 0), "{k}");
    }
}

#[test]
#[ignore = "needs 14 GB; run with --release -- --ignored"]
#[cfg(target_pointer_width = "64")]
fn more_than_u32_max_elements() {
    const LEN: usize = (1 << 32) + 1001;
    const LATE: usize = LEN - 500;
    let (mut values, mut out) = (vec![0u8; LEN], vec![0u8; LEN]);
    let (mut bits, mut inverse) = (vec![0u8; LEN / 8 + 1], vec![0u8; LEN / 8 + 1]);
    let count = |values: &[u8], wanted| values.iter().filter(|&&value| value == wanted).count();

    for k in Kernels::available().filter(|k| !k.to_string().contains("sha")) {
        k.fill(&mut values, 254);
        k.add(&mut values, InPlace, 1);
        values[LATE] = 3;
        assert_eq!(count(&values, 255), LEN - 1, "{k}");
        assert_eq!(k.sum(&values), 255 * (LEN as i128 - 1) + 3, "{k}");
        assert_eq!((k.reduce_min(&values), k.argmin(&values)), (Some(3), Some(LATE)), "{k}");
        let signed: &[i8] = bytemuck::cast_slice(&values);
        assert_eq!(k.dot(signed, signed), LEN as i64 + 8, "{k}");

        let common = k.compare(&mut bits, &values, Cmp::Gt, 3);
        let rare = k.not(&mut inverse, common);
        assert_eq!((k.count(common), k.count(rare)), (LEN - 1, 1), "{k}");
        assert_eq!(k.argmax(rare.over(&values)), Some(LATE), "{k}");
        assert_eq!((k.filter(&mut out, &values, rare), out[0]), (1, 3), "{k}");
        assert_eq!(k.filter(&mut out, &values, common), LEN - 1, "{k}");
        assert_eq!(count(&out[..LEN - 1], 255), LEN - 1, "{k}");
        k.select(&mut out, common, 1, &values);
        k.add(rare.merge(&mut out), InPlace, &values);
        assert_eq!((count(&out, 1), out[LATE]), (LEN - 1, 6), "{k}");

        // An index with its top bit set is not negative, and a wide one is not cut short.
        let mut found = [0; 1];
        k.scatter_add(&mut out, &[u32::MAX], 7).unwrap();
        k.gather(&mut found, &out, &[u32::MAX]).unwrap();
        assert_eq!((found, out[u32::MAX as usize]), ([8], 8), "{k}");
        k.scatter_add(&mut out, &[LATE as u64], 1).unwrap();
        k.gather(&mut found, &out, &[LATE as u64]).unwrap();
        assert_eq!((found, out[LATE]), ([7], 7), "{k}");

        // Untouched zeros cost no memory.
        let mut indices = vec![0u32; LEN];
        indices[LATE] = 1;
        k.gather(&mut out, &[4, 5], &indices).unwrap();
        assert_eq!((count(&out, 4), out[LATE]), (LEN - 1, 5), "{k}");
        let mut counts = [0u64; 2];
        k.scatter_add(&mut counts, &indices, 1).unwrap();
        assert_eq!(counts, [LEN as u64 - 1, 1], "{k}");

        let rows = LEN / 3;
        k.broadcast(&mut out[..3 * rows], &[rows, 3], &[1, 2, 3], &[3]).unwrap();
        assert!(out.chunks_exact(3).all(|row| row == [1, 2, 3]), "{k}");
        let column = &values[LEN - rows..];
        k.broadcast(&mut out[..3 * rows], &[rows, 3], column, &[rows, 1]).unwrap();
        assert!(out.chunks_exact(3).zip(column).all(|(row, &value)| row == [value; 3]), "{k}");
    }
}

#[test]
fn the_mean_of_finite_values_is_finite() {
    for k in Kernels::available() {
        assert_eq!(k.mean(&[1e308; 2]), Some(1e308));
        assert_eq!(k.mean(&[2f64.powi(1023), -(2f64.powi(1023))].repeat(200)), Some(0.0));
        assert_eq!(k.mean(&[f64::MAX; 2]), Some(f64::MAX));
        assert_eq!(k.mean(&[f64::NEG_INFINITY, 1e308, 1e308]), Some(f64::NEG_INFINITY));
    }
}
