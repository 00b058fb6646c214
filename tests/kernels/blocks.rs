//! The portable set takes long arrays in blocks, by other loops than those that define its results.

use opmask::{FloatOrder, Kernels, Mask, Number};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{pack, seeded};

const K: Kernels = Kernels::REFERENCE;

fn check_integers<T: Number<Sum = i128> + Ord + Into<i128>>(values: &[T], mask: Mask<'_>) {
    let live = || (0..values.len()).filter(|&i| mask.get(i));
    assert_eq!(K.sum(values), values.iter().map(|&value| value.into()).sum());
    assert_eq!(K.sum(mask.over(values)), live().map(|i| values[i].into()).sum());
    assert_eq!(K.argmin(mask.over(values)), live().min_by_key(|&i| values[i]));
}

#[test]
fn the_greatest_sums_do_not_overflow_a_lane() {
    const LEN: usize = 70_001;
    let bytes = vec![0xff; LEN.div_ceil(8)];
    macro_rules! check {
        ($($t:ty)*) => {$(
            for value in [<$t>::MIN, <$t>::MAX] {
                check_integers(&vec![value; LEN], Mask::new(&bytes, 0, LEN));
            }
        )*};
    }
    check!(i8 u8 i16 u16 i32 u32 i64 u64);
}

#[test]
fn an_index_is_refused_on_either_side_of_half_its_range() {
    let table = [0u8; 256];
    for (len, index) in (0..=256).flat_map(|len| (0..=255u8).map(move |index| (len, index))) {
        let result = K.gather(&mut [0], &table[..len], &[index]);
        assert_eq!(result.is_ok(), usize::from(index) < len, "{index} of {len}");
    }
}

/// Mostly below zero, so that either zero may be the greatest.
fn rarely_odd_float() -> impl Strategy<Value = f64> {
    let odd = vec![0.0, -0.0, f64::NAN, -f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    prop_oneof![1 => prop::sample::select(odd), 60 => -2.0..0.0]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn integers(rows in vec(any::<(i64, bool)>(), 64..300), offset in 0..16usize) {
        let (values, live): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let bytes = pack(&live, offset);
        let mask = Mask::new(&bytes, offset, live.len());
        check_integers(&values, mask);
        check_integers(&Vec::from_iter(values.iter().map(|&value| value as u32)), mask);
        check_integers(&Vec::from_iter(values.iter().map(|&value| value as i16)), mask);
        check_integers(&Vec::from_iter(values.iter().map(|&value| value as u8)), mask);
    }

    /// A pair is too short for a block, so a tournament of pairs is the definition.
    #[test]
    fn float_extremes(rows in vec((rarely_odd_float(), any::<bool>()), 64..200), offset in 0..16usize) {
        let (values, live): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let bytes = pack(&live, offset);
        let column = Mask::new(&bytes, offset, live.len()).over(&values);
        for order in [FloatOrder::SkipNan, FloatOrder::PropagateNan, FloatOrder::Total, FloatOrder::Sql] {
            let k = K.with_order(order);
            let tournament = |winner: fn(Kernels, &[f64]) -> Option<usize>| {
                let play = |a: usize, b: usize| [a, b][winner(k, &[values[a], values[b]]).unwrap()];
                (0..live.len()).filter(|&i| live[i]).reduce(play)
            };
            prop_assert_eq!(k.argmax(column), tournament(|k, pair| k.argmax(pair)));
            prop_assert_eq!(k.argmin(column), tournament(|k, pair| k.argmin(pair)));
        }
    }
}
