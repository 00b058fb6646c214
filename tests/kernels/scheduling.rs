//! Inputs that show a fault at the edge of a block, a list or an output.

use opmask::{Cmp, Kernels, Mask};

use crate::pack;

#[test]
fn a_filter_stops_at_the_end_of_its_output() {
    let values = Vec::from_iter(1..=65u32);
    for kept in 0..=65 {
        let bytes = pack(&Vec::from_iter((0..65).map(|i| i < kept)), 0);
        for k in Kernels::available() {
            let mut out = [u32::MAX; 100];
            k.filter(&mut out[..kept], &values, Mask::new(&bytes, 0, 65));
            assert_eq!(out.split_at(kept), (&values[..kept], &[u32::MAX; 100][kept..]), "{k}");
        }
    }
}

#[test]
fn argmax_goes_on_past_a_block_of_nulls() {
    let values = Vec::from_iter((0..2049).map(f64::from));
    let bytes = pack(&Vec::from_iter((0..2049).map(|i| !(1024..2048).contains(&i))), 0);
    for k in Kernels::available() {
        assert_eq!(k.argmax(Mask::new(&bytes, 0, 2049).over(&values)), Some(2048), "{k}");
    }
}

/// Strays keep the longer masks from being taken in runs.
#[test]
fn a_cluster_in_a_sparse_mask_fits_the_list() {
    for (len, cluster, strays) in [(8192, 128, false), (40_000, 1100, true), (40_000, 2000, true)] {
        let values = Vec::from_iter(0..len);
        for start in (49..600).step_by(55) {
            let live = |i: &u64| (start..start + cluster).contains(i) || strays && i % 997 == 0;
            let bytes = pack(&Vec::from_iter(values.iter().map(live)), 0);
            let kept = Vec::from_iter((0..len).filter(live));
            for k in Kernels::available() {
                let mut out = vec![0; kept.len()];
                k.filter(&mut out, &values, Mask::new(&bytes, 0, values.len()));
                assert_eq!(out, kept, "{k}");
            }
        }
    }
}

/// The list holds 16-bit positions.
#[test]
fn a_sparse_mask_may_be_longer_than_a_list_can_count() {
    let rows = Vec::from_iter((0..200_000u32).step_by(773).chain([65_535, 65_536, 199_999]));
    let mut bits = vec![false; 200_000];
    rows.iter().for_each(|&row| bits[row as usize] = true);
    let expected = Vec::from_iter((0..200_000).filter(|&row| bits[row as usize]));
    for (k, offset) in Kernels::available().flat_map(|k| [(k, 0), (k, 5)]) {
        let mut out = vec![0u32; rows.len()];
        k.positions(&mut out, Mask::new(&pack(&bits, offset), offset, bits.len()));
        assert_eq!(out, expected, "{k}");
    }
}

#[test]
fn each_run_is_compared_with_its_own_rows() {
    let (values, is_live) = (Vec::from_iter(0..20_000u64), |row: usize| row / 3001 % 2 == 1);
    let bytes = pack(&Vec::from_iter((0..20_000).map(is_live)), 0);
    let live = Mask::new(&bytes, 0, 20_000).over(&values);
    for k in Kernels::available() {
        let mut out = [0; 2500];
        let equal = k.compare(&mut out, live, Cmp::Eq, &values);
        assert!((0..20_000).all(|row| equal.get(row) == is_live(row)), "{k}");
    }
}

/// Cutting off the dead rows must not move the ends of blocks.
#[test]
fn a_live_run_of_floats_is_added_where_it_lies() {
    let values = Vec::from_iter((0..20_000).map(|row| f64::from(row).sin() * 1e3));
    for live in [4000..4200, 4096..8192, 4097..8193, 5000..5100, 100..4196, 3000..13_000] {
        let bytes = pack(&Vec::from_iter((0..20_000).map(|row| live.contains(&row))), 0);
        let mut zeroed = vec![0.0; 20_000];
        zeroed[live.clone()].copy_from_slice(&values[live.clone()]);
        for k in Kernels::available() {
            let sum = k.sum(Mask::new(&bytes, 0, 20_000).over(&values));
            assert_eq!(sum, k.sum(&zeroed), "{k} {live:?}");
        }
    }
}

#[test]
fn each_block_under_two_masks_has_its_own_updates() {
    let (all, mut updates) = (Mask::new(&[0xff; 513], 0, 4097), vec![0; 4097]);
    updates[4096] = 7;
    for k in Kernels::available() {
        let mut total = [0];
        k.scatter_add(&mut total, all.over(&[0u32; 4097]), all.over(&updates)).unwrap();
        assert_eq!(total, [7], "{k}");
    }
}
