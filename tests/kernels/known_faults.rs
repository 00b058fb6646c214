//! Faults that other SIMD libraries have shipped.

use opmask::{Cmp, FloatOrder, Kernels, Mask};

use crate::pack;
use crate::padding::everywhere;

const NAN: f64 = f64::NAN;

#[test]
fn a_nan_does_not_wipe_a_running_minimum() {
    for nan in [NAN, -NAN, f64::from_bits(0x7ff0_0000_0000_0001)] {
        everywhere(|k, pad| {
            assert_eq!(k.reduce_min(&pad.around(&[1.0, nan, 2.0, 3.0], 5.0)), Some(1.0), "{k}");
            assert_eq!(k.reduce_min(&pad.around(&[1.0, nan, 2.0, 3.0], nan)), Some(1.0), "{k}");
        });
    }
}

#[test]
fn the_start_value_does_not_leak_out() {
    everywhere(|k, pad| {
        assert!(k.reduce_max(&pad.around(&[NAN, NAN], NAN)).unwrap().is_nan(), "{k}");
        let real = pad.around(&[NAN, f64::NEG_INFINITY], NAN);
        assert_eq!(k.reduce_max(&real), Some(f64::NEG_INFINITY), "{k}");
        assert_eq!(k.argmax(&real), Some(pad.before + 1), "{k}");
    });
}

#[test]
fn the_masked_path_treats_nan_alike() {
    everywhere(|k, pad| {
        let values = pad.around(&[NAN, 3.0, 5.0, -1.0], 9.0);
        let bytes = pack(&pad.around(&[true, true, true, false], true), 0);
        let live = Mask::new(&bytes, 0, values.len()).over(&values);
        assert_eq!(k.argmin(live), Some(pad.before + 1), "{k}");
    });
}

#[test]
fn the_winning_zero_is_the_same_everywhere() {
    everywhere(|k, pad| {
        for order in [FloatOrder::SkipNan, FloatOrder::PropagateNan, FloatOrder::Total] {
            let k = k.with_order(order);
            let (a, b) = (pad.around(&[0.0, -0.0], 1.0), pad.around(&[-0.0, 0.0], 1.0));
            let mut out = vec![9f64; a.len()];
            k.max(&mut out, &a, &b);
            assert!(out[pad.before..][..2].iter().all(|zero| zero.to_bits() == 0), "{k:?}");
            k.min(&mut out, &a, &b);
            assert!(out[pad.before..][..2].iter().all(|zero| zero.to_bits() == 1 << 63), "{k:?}");

            assert_eq!(
                k.reduce_max(&pad.around(&[0f64], -0.0)).map(f64::to_bits),
                Some(0),
                "{k:?}"
            );
            assert_eq!(k.reduce_min(&pad.around(&[-0f32], 0.0)).map(f32::to_bits), Some(1 << 31));
        }
    });
}

#[test]
fn a_negative_nan_is_lowest_in_the_total_order() {
    everywhere(|k, pad| {
        let values = pad.around(&[f32::from_bits(0xffc0_0000), 1.0], 0.5);
        assert_eq!(k.with_order(FloatOrder::Total).reduce_max(&values), Some(1.0), "{k}");
    });
}

#[test]
fn compare_keeps_its_two_orders_apart() {
    everywhere(|k, pad| {
        let values = pad.around(&[-0.0, NAN], -1.0);
        for (order, expected) in [(FloatOrder::SkipNan, false), (FloatOrder::Total, true)] {
            let mut bits = vec![0xff; values.len().div_ceil(8)];
            k.with_order(order).compare(&mut bits, &values, Cmp::Gt, 0.0);
            let mut wanted = pad.around(&[false, expected], false);
            wanted.resize(8 * bits.len(), false);
            assert_eq!(bits, pack(&wanted, 0), "{k} {order:?}");
        }
    });
}

#[test]
fn the_mask_offset_counts() {
    everywhere(|k, pad| {
        assert_eq!(k.reduce_min(Mask::new(&[0x02], 1, 2).over(&[9, 1])), Some(9));
        let (values, live) = (pad.around(&[9, 1], 0), pad.around(&[true, false], false));
        for offset in 0..72 {
            let bytes = pack(&live, offset);
            assert_eq!(k.reduce_min(Mask::new(&bytes, offset, live.len()).over(&values)), Some(9));
        }
    });
}

#[test]
fn a_mask_crosses_a_byte_edge() {
    everywhere(|k, pad| {
        assert_eq!(k.sum(Mask::new(&[0x80, 0x01], 7, 2).over(&[1, 2])), 3);
        let (values, offset) = (pad.around(&[1, 2], 50), 7 - pad.before % 8);
        let bytes = pack(&pad.around(&[true, true], false), offset);
        assert_eq!(k.sum(Mask::new(&bytes, offset, values.len()).over(&values)), 3, "{k}");
    });
}

#[test]
fn bits_past_the_length_do_not_count() {
    everywhere(|k, pad| {
        let values = pad.around(&[7], 7);
        let mut out = vec![0; values.len() + 8];
        assert_eq!(
            k.filter(&mut out, &values, Mask::new(&[0xff; 600], 0, values.len())),
            values.len()
        );
        assert_eq!(out, [values, vec![0; 8]].concat(), "{k}");
    });
}

#[test]
fn a_masked_off_index_is_not_checked() {
    everywhere(|k, pad| {
        let (indices, bytes) =
            (pad.around(&[1u32, 400], 0), pack(&pad.around(&[true, false], true), 0));
        let mut out = vec![9; indices.len()];
        k.gather(&mut out, &[10, 20], Mask::new(&bytes, 0, indices.len()).over(&indices)).unwrap();
        assert_eq!(out, pad.around(&[20, 0], 10), "{k}");
    });
}

#[test]
fn a_merge_does_not_zero_its_lanes() {
    everywhere(|k, pad| {
        let original = pad.around(&[1.0, 2.0], 3.0);
        let (mut out, mask) = (original.clone(), Mask::new(&[0; 600], 3, original.len()));
        k.fast_max(mask.merge(&mut out), &original, 9.0);
        k.div(mask.merge(&mut out), 1.0, &original);
        k.min(mask.merge(&mut out), &original, -9.0);
        k.fill(mask.merge(&mut out), 9.0);
        assert_eq!(out, original, "{k}");
    });
}

#[test]
fn clashing_scatter_lanes_are_not_lost() {
    everywhere(|k, pad| {
        let clashing: Vec<u32> = (0..15).chain([0]).collect();
        let mut counts = [0u32; 16];
        k.scatter_add(&mut counts, &pad.around(&clashing, 15), 1).unwrap();
        assert_eq!(counts[..15], [2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "{k}");
    });
}

#[test]
fn broadcast_has_no_rank_limit() {
    let source = [0, 1, 2, 3, 4, 5, 6, 7];
    let expected: Vec<i32> = (0..64).map(|i| (i >> 3 & 4) | (i >> 2 & 2) | (i >> 1 & 1)).collect();
    for k in Kernels::available() {
        let mut out = [-1; 64];
        k.broadcast(&mut out, &[2; 6], &source, &[2, 1, 2, 1, 2, 1]).unwrap();
        assert_eq!(out[..], expected, "{k}");
        k.broadcast(&mut out[..2], &[vec![2], vec![1; 999]].concat(), &[5], &[1; 1000]).unwrap();
        assert_eq!(out[..2], [5, 5], "{k}");
    }
}

#[test]
fn a_size_does_not_wrap() {
    for k in Kernels::available() {
        let error =
            k.broadcast(&mut [0; 0], &[1 << (usize::BITS - 1), 2], &[1, 2], &[2]).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the output's shape has more elements than a usize can count"
        );
    }
}
