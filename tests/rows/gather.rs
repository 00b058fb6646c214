use opmask::Mask;

use crate::sets;

#[test]
fn live_indices_pick_rows_and_the_rest_give_zeros() {
    let matrix = Vec::from_iter(1..=12u16);
    for k in sets() {
        let mut out = [9; 9];
        k.gather_rows(&mut out, &matrix, &[3u64, 0, 3], 3).unwrap();
        assert_eq!(out, [10, 11, 12, 1, 2, 3, 10, 11, 12]);
        k.gather_rows(&mut out, &matrix, Mask::new(&[0b110], 0, 3).over(&[77u32, 1, 2]), 3)
            .unwrap();
        assert_eq!(out, [0, 0, 0, 4, 5, 6, 7, 8, 9]);
    }
}

#[test]
fn an_index_past_the_last_row_is_the_error_that_gather_gives() {
    for k in sets() {
        let mut out = [9; 4];
        let error = k.gather_rows(&mut out, &[1; 6], &[0u32, 3], 2).unwrap_err();
        assert_eq!(Err(error), k.gather(&mut [0; 2], &[1; 3], &[0u32, 3]));
        assert_eq!(out, [9; 4]);
    }
}
