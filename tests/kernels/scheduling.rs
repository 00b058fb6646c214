//! Inputs that show a fault at the edge of a block, a list or an output.

use opmask::{Kernels, Mask};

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

/// Alone, the cluster is taken as a run. After a stray bit, it is listed.
#[test]
fn a_cluster_in_a_sparse_mask_fits_the_list() {
    let values = Vec::from_iter(0..8192u64);
    for (strays, start) in [0, 1].into_iter().flat_map(|n| (40..80).map(move |start| (n, start))) {
        let live =
            |i: &u64| *i < strays || (start + 128 * strays..start + 127 * strays + 128).contains(i);
        let bytes = pack(&Vec::from_iter(values.iter().map(live)), 0);
        let (mask, kept) = (Mask::new(&bytes, 0, 8192), Vec::from_iter((0..8192).filter(live)));
        for k in Kernels::available() {
            let mut out = vec![0; kept.len()];
            k.filter(&mut out, &values, mask);
            assert_eq!(out, kept, "{k}");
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
