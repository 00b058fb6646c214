//! Either side of each size or density at which a kernel changes method. The checker scales those
//! down, so only these tests meet the real ones.

use opmask::{Cmp, InPlace, Kernels, Mask};

use crate::{emulated, pack};

/// What each kernel with a threshold makes of a column.
fn results(k: Kernels, values: &[f32], mask: Mask<'_>) -> impl PartialEq + use<> {
    let integers: &[i32] = bytemuck::cast_slice(values);
    let skew = values.as_ptr().addr() % 64 / 4;
    let (mut merged, mut kept) = (vec![1.5; skew + values.len()], vec![0.0; values.len()]);
    k.sub(mask.merge(&mut merged[skew..]), InPlace, values);
    k.max(&mut merged[skew..], InPlace, values);
    k.filter(&mut kept, values, mask);
    let wide: Vec<f64> = values.iter().map(|&value| f64::from(value) / 3.0).collect();
    let [mut less, mut more] = [(); 2].map(|()| vec![0xff; values.len().div_ceil(8)]);
    k.compare(&mut less, mask.over(values), Cmp::Lt, &kept);
    k.compare(&mut more, &wide, Cmp::Gt, 0.5);
    (
        (merged, kept, less, more),
        (k.sum(values), k.sum(mask.over(values)), k.sum(&wide), k.sum(mask.over(&wide))),
        (k.sum(integers), k.sum(mask.over(integers))),
        (k.reduce_max(values), k.reduce_min(mask.over(values)), k.reduce_max(mask.over(&wide))),
        (k.argmin(values), k.argmax(mask.over(values)), k.argmin(mask.over(&wide))),
    )
}

fn agree(bits: &[bool], skew: usize) {
    // Sizes that differ widely, so that a sum in another order has other bits.
    let value = |i: usize| (i * 7919 % 1009) as f32 / (1 + i * 31 % 97) as f32 - 20.0;
    let (values, bytes) = (Vec::from_iter((0..skew + bits.len()).map(value)), pack(bits, skew));
    let (values, mask) = (&values[skew..], Mask::new(&bytes, skew, bits.len()));
    let expected = results(Kernels::REFERENCE, values, mask);
    for k in Kernels::available() {
        assert!(results(k, values, mask) == expected, "{k}, length {}, skew {skew}", bits.len());
    }
}

#[test]
fn slices_that_are_worth_aligning() {
    for len in [511, 512, 1023, 1024, 3072, 3073, 3136, 4096 + 1023, 4096 + 1024] {
        let bits = Vec::from_iter((0..len).map(|i| i * i % 7 < 2));
        (0..16).step_by(if emulated() { 5 } else { 1 }).for_each(|skew| agree(&bits, skew));
    }
}

#[test]
fn sparse_masks_whether_spread_or_clustered() {
    for len in [1279, 1280, 2560, 20_000] {
        for kept in [0, 1, len / 64, len / 32] {
            for (stride, skew) in [(1, 0), (2, 3), (31, 7)] {
                let mut bits = vec![false; len];
                (0..kept).for_each(|i| bits[i * stride] = true);
                agree(&bits, skew);
                bits.rotate_right(len - 1 - kept.saturating_sub(1) * stride);
                agree(&bits, skew);
            }
        }
    }
}

#[test]
fn rows_repeated_from_registers_or_from_memory() {
    for period in [3, 5, 12, 24, 40, 64, 192, 300] {
        let row = Vec::from_iter((0..period).map(|i| (i % 251) as u8));
        for rows in
            [767, 768, 12 << 10, 40 << 10, 64 << 10].map(|bytes: usize| bytes.div_ceil(period))
        {
            for k in Kernels::available() {
                let mut out = vec![0xff; rows * period + 1];
                k.broadcast(&mut out[1..], &[rows, period], &row, &[period]).unwrap();
                assert!(out[1..] == row.repeat(rows), "{k}, {rows} rows of {period}");
            }
        }
    }
}
