//! Masks as sorted or clustered data makes them, at lengths where the real tuning schedules them.
//! The expected values come from loops over `bool`s, which share nothing with the library.

use bytemuck::Pod;
use opmask::{Cmp, InPlace, Kernels, Mask, Number};

use crate::{emulated, pack};

const LEN: usize = 33_333;

fn scrambled(i: usize) -> usize {
    let product = (i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
}

/// Calls `test` with each set, each shape's bits, their mask, and a name for all that.
fn each_shape(test: impl Fn(Kernels, &[bool], Mask<'_>, &str)) {
    type IsLive = fn(usize) -> bool;
    let shapes: [(&str, IsLive); 11] = [
        ("empty", |_| false),
        ("full", |_| true),
        ("last 8", |i| i >= LEN - 8),
        ("first", |i| i == 0),
        ("all but one", |i| i != 20_001),
        ("cluster", |i| (9001..9400).contains(&i)),
        ("runs", |i| i / 2777 % 2 == 1),
        ("short runs", |i| i / 601 % 3 == 0),
        ("runs and noise", |i| [false, scrambled(i) % 2 == 0, true, false][i / 3001 % 4]),
        ("1%", |i| scrambled(i) % 100 == 0),
        ("98%", |i| scrambled(i) % 50 != 0),
    ];
    let shapes = shapes.into_iter().enumerate().step_by(if emulated() { 4 } else { 1 });
    for (offset, (name, is_live)) in shapes {
        let bits = Vec::from_iter((0..LEN).map(is_live));
        let bytes = pack(&bits, offset);
        for k in Kernels::available().filter(|k| !k.to_string().ends_with("sha")) {
            test(k, &bits, Mask::new(&bytes, offset, LEN), &format!("{name} on {k}"));
        }
    }
}

fn live<T: Copy>(values: &[T], bits: &[bool]) -> Vec<T> {
    Vec::from_iter(values.iter().zip(bits).filter(|(_, bit)| **bit).map(|(value, _)| *value))
}

fn chosen<T>(bits: &[bool], set: impl Fn(usize) -> T, clear: impl Fn(usize) -> T) -> Vec<T> {
    Vec::from_iter((0..bits.len()).map(|i| if bits[i] { set(i) } else { clear(i) }))
}

fn bools(mask: Mask<'_>) -> Vec<bool> {
    let spare = (mask.len()..8 * mask.bytes().len()).map(|i| mask.bytes()[i / 8] >> (i % 8) & 1);
    assert_eq!(spare.sum::<u8>(), 0, "spare bits are clear");
    Vec::from_iter((0..mask.len()).map(|i| mask.get(i)))
}

#[test]
fn moves_of_any_size() {
    fn of_size<const N: usize>() {
        let element = |i: usize| std::array::from_fn(|j| scrambled(i + j) as u8);
        let [a, b]: [Vec<[u8; N]>; 2] = [0, LEN].map(|i| Vec::from_iter((i..i + LEN).map(element)));
        let indices = Vec::from_iter((0..LEN).map(|i| (scrambled(i) % LEN) as i32));
        each_shape(|k, bits, mask, name| {
            let mut out = b.clone();
            k.fill(mask.merge(&mut out), a[7]);
            assert!(out == chosen(bits, |_| a[7], |i| b[i]), "merging fill, {name}");
            k.fill(mask.zero(&mut out), a[8]);
            assert!(out == chosen(bits, |_| a[8], |_| [0; N]), "zeroing fill, {name}");
            k.select(&mut out, mask, &a, &b);
            assert!(out == chosen(bits, |i| a[i], |i| b[i]), "select, {name}");

            let wild = chosen(bits, |i| indices[i], |_| -1);
            k.gather(&mut out, &a, mask.over(&wild)).unwrap();
            assert!(out == chosen(bits, |i| a[wild[i] as usize], |_| [0; N]), "gather, {name}");
            assert!(
                *k.gather_into(&mut dirty(LEN), &a, mask.over(&wild)).unwrap() == out,
                "{name}"
            );

            let (kept, mut out) = (live(&a, bits), b.clone());
            assert_eq!(k.filter(&mut out, &a, mask), kept.len(), "{name}");
            assert!(out == [&kept, &b[kept.len()..]].concat(), "filter, {name}");
            assert!(*k.filter_into(&mut dirty(kept.len()), &a, mask) == kept, "{name}");
        });
    }
    of_size::<1>();
    of_size::<3>();
    of_size::<8>();
    of_size::<16>();
}

/// Spare capacity that shows if it is left unwritten.
fn dirty<T: Pod>(len: usize) -> Vec<T> {
    let mut spare = vec![T::zeroed(); len];
    bytemuck::cast_slice_mut(&mut spare).fill(0xa5u8);
    spare.clear();
    spare
}

#[test]
fn arithmetic() {
    fn of_type<T: Number + From<u8> + Into<f64>>() {
        let number = |i| T::from((scrambled(i) % 100) as u8);
        let mut values = Vec::from_iter((0..LEN).map(number));
        (values[LEN - 3], values[9100]) = (T::from(120), T::from(110));
        let plus_one = |i: usize| T::from(values[i].into() as u8 + 1);
        each_shape(|k, bits, mask, name| {
            let mut out = values.clone();
            k.add(mask.merge(&mut out), InPlace, T::from(1));
            assert!(out == chosen(bits, plus_one, |i| values[i]), "merge, {name}");
            k.add(mask.zero(&mut out), T::from(1), &values);
            assert!(out == chosen(bits, plus_one, |_| T::from(0)), "zero, {name}");

            let mut bytes = vec![0xff; LEN.div_ceil(8)];
            let low = k.compare(&mut bytes, mask.over(&values), Cmp::Lt, T::from(50));
            assert!(bools(low) == chosen(bits, |i| values[i] < T::from(50), |_| false), "{name}");

            let (column, kept) = (mask.over(&values), live(&values, bits));
            let most = kept.iter().copied().reduce(|a, b| if b > a { b } else { a });
            let first = (0..LEN).find(|&i| bits[i] && Some(values[i]) == most);
            assert_eq!((k.reduce_max(column), k.argmax(column)), (most, first), "{name}");
            let total: f64 = kept.iter().map(|&value| value.into()).sum();
            assert_eq!(k.mean(column), most.map(|_| total / kept.len() as f64), "{name}");
        });
    }
    of_type::<u8>();
    of_type::<i32>();
    of_type::<f32>();
    of_type::<f64>();
}

#[test]
fn a_float_sum_keeps_its_order() {
    let values = Vec::from_iter((0..LEN).map(|i| 1e6 / (1 + scrambled(i) % 9973) as f64 - 400.0));
    each_shape(|k, bits, mask, name| {
        let zeroed = chosen(bits, |i| values[i], |_| 0.0);
        assert_eq!(k.sum(mask.over(&values)), Kernels::REFERENCE.sum(&zeroed), "{name}");
    });
}

#[test]
fn scatters_and_their_errors() {
    let updates = Vec::from_iter((0..LEN).map(|i| scrambled(i) as u64));
    each_shape(|k, bits, mask, name| {
        let mut groups = chosen(bits, |i| (i % 5) as i16, |_| 5);
        let (mut sums, mut expected) = ([0; 5], [0; 5]);
        (0..LEN).filter(|&i| bits[i]).for_each(|i| expected[i % 5] += updates[i]);
        k.scatter_add(&mut sums, mask.over(&groups), &updates).unwrap();
        assert_eq!(sums, expected, "{name}");
        let mut again = [0; 5];
        k.scatter_add(&mut again, &groups, mask.over(&updates)).unwrap();
        assert_eq!(again, expected, "masked updates, {name}");

        if let Some(last) = bits.iter().rposition(|&bit| bit) {
            groups[last] = -1;
            let error = k.scatter_add(&mut sums, mask.over(&groups), 1).unwrap_err();
            assert_eq!((error.position(), sums), (Some(last), expected), "{name}");
        }
    });
}

#[test]
fn bits_positions_and_bools() {
    let valid = Vec::from_iter((0..LEN).map(|i| scrambled(3 * i) % 3 != 0));
    let (valid_bytes, rows) = (pack(&valid, 13), Vec::from_iter(0..LEN as u32));
    let valid_mask = Mask::new(&valid_bytes, 13, LEN);
    each_shape(|k, bits, mask, name| {
        let (mut bytes, kept) = (vec![0xff; LEN.div_ceil(8)], live(&valid, bits));
        assert!(bools(k.filter_bits(&mut bytes, valid_mask, mask)) == kept, "{name}");

        let mut positions = vec![0u32; kept.len()];
        assert_eq!(k.positions(&mut positions, mask), kept.len());
        assert!(positions == live(&rows, bits), "{name}");
        assert!(
            bools(k.gather_bits(&mut bytes, valid_mask, &positions).unwrap()) == kept,
            "{name}"
        );
        let taken = k.gather_bits(&mut bytes, valid_mask, mask.over(&rows)).unwrap();
        assert!(bools(taken) == chosen(bits, |i| valid[i], |_| false), "{name}");

        let mut unpacked = valid.clone();
        k.unpack_bools(&mut unpacked, mask);
        assert!(unpacked == bits && bools(k.pack_bools(&mut bytes, bits)) == bits, "{name}");
    });
}

#[test]
fn a_comparison_that_ends_in_nulls_clears_its_spare_bits() {
    let len = 65_535;
    let (values, live) = (vec![1i64; len], Vec::from_iter((0..len).map(|i| i < 1000)));
    let bytes = crate::pack(&live, 0);
    for k in Kernels::available() {
        let mut out = vec![0xff; len.div_ceil(8)];
        k.compare(&mut out, Mask::new(&bytes, 0, len).over(&values), opmask::Cmp::Eq, 1);
        assert_eq!(out, [vec![0xff; 125], vec![0; 8067]].concat(), "{k}");
    }
}
