//! Every integer as an index, and outputs that are not initialised.

use std::mem::MaybeUninit;

use opmask::{Kernels, Mask};

use crate::padding::everywhere;

#[test]
fn every_integer_is_an_index() {
    macro_rules! check {
        ($($index:ty)*) => {$(everywhere(|k, pad| {
            let indices = pad.around::<$index>(&[2, 0], 1);
            let mut out = vec![0; indices.len()];
            k.gather(&mut out, &[5, 6, 7], &indices).unwrap();
            assert_eq!(out, pad.around(&[7, 5], 6), "{k}");
        });)*};
    }
    check!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
}

/// The table is long enough to hold a narrow index's bits, read without their sign.
#[test]
fn a_negative_index_is_named_and_nothing_is_written() {
    macro_rules! check {
        ($($index:ty)*) => {$(for bad in [-1, <$index>::MIN] {
            everywhere(|k, pad| {
                let (mut table, indices) = (vec![1u8; 70_000], pad.around(&[0, bad], <$index>::from(127i8)));
                let mut out = vec![9; indices.len()];
                let errors = [
                    k.gather(&mut out, &table, &indices).unwrap_err(),
                    k.gather_bits(&mut out, Mask::new(&table, 0, 70_000), &indices).unwrap_err(),
                    k.scatter_add(&mut table, &indices, 1).unwrap_err(),
                ];
                let at = pad.before + 1;
                let message = format!("index {bad} at position {at} is out of range for a length of 70000");
                assert!(errors.iter().all(|error| error.to_string() == message), "{k}: {errors:?}");
                assert!(out == vec![9; out.len()] && table == [1; 70_000], "{k}");
            });
        })*};
    }
    check!(i8 i16 i32 i64 isize);
}

#[test]
fn the_highest_index_of_a_type_is_in_range() {
    let table = Vec::from_iter(0..300);
    for k in Kernels::available() {
        let mut out = [0; 40];
        k.gather(&mut out, &table, &[i8::MAX; 40]).unwrap();
        assert_eq!(out, [127; 40]);
        k.gather(&mut out, &table, &[u8::MAX; 40]).unwrap();
        assert_eq!(out, [255; 40]);

        let mut rows = [0u8; 256];
        k.positions(&mut rows, Mask::new(&[0xff; 32], 0, 256));
        assert!(rows.into_iter().eq(0..=255));
    }
}

#[test]
#[should_panic = "i8 cannot hold every position of a mask of 129 bits"]
fn positions_must_fit_their_type() {
    Kernels::detect().positions(&mut [0i8], Mask::new(&[0; 17], 0, 129));
}

#[test]
fn a_vec_grows_by_what_is_written() {
    for k in Kernels::available() {
        let mut out = Vec::with_capacity(9);
        out.push(1);
        assert_eq!(k.filter_into(&mut out, &[5, 6, 7], Mask::new(&[0b101], 0, 3)), [5, 7]);
        assert_eq!(k.gather_into(&mut out, &[8, 9], &[1, 0]).unwrap(), [9, 8]);
        assert!(k.gather_into(&mut out, &[8, 9], &[1, 2]).is_err());
        assert_eq!(out, [1, 5, 7, 9, 8]);

        let slots = &mut [MaybeUninit::uninit(); 4][..];
        assert_eq!(k.filter_into(slots, &[5, 6, 7], Mask::new(&[0b010], 0, 3)), [6]);
    }
}

#[test]
#[should_panic = "the output has room for 0 values, but the result has 2"]
fn a_vec_is_never_reallocated() {
    Kernels::detect().filter_into(&mut Vec::new(), &[5, 6], Mask::new(&[0b11], 0, 2));
}
