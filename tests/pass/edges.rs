//! Inputs that find faults, each in a whole tile and in the last, partial one.

use half::{bf16, f16};
use opmask::{Element, Error, ErrorKind, Expr, Mask};

use crate::levels;

/// What `f` makes of `values`, which must not depend on the set, or on where in a pass they are.
fn run<T: Element, U: Element>(
    values: &[T],
    f: impl Fn(Expr<'_, T>) -> Expr<'_, U>,
) -> Result<Vec<U>, Error> {
    let mut outcomes = levels().flat_map(|k| {
        [1, 70].map(|copies| {
            let (padded, mut out) = (values.repeat(copies), Vec::new());
            let pass = k.pass(padded.len());
            pass.append(&mut out, f(pass.read(&padded)));
            pass.run().map(|()| out.split_off(out.len() - values.len()))
        })
    });
    let first = outcomes.next().unwrap();
    outcomes.for_each(|outcome| assert_eq!(format!("{outcome:?}"), format!("{first:?}")));
    first
}

#[test]
fn a_failure_in_the_untaken_branch_is_no_error() {
    assert_eq!(run(&[3, 0, 2], |b| b.ne(0).select((b + 9).checked_div(b), 0)), Ok(vec![4, 0, 5]));
}

#[test]
fn a_value_under_a_null_cannot_fail() {
    assert_eq!(run(&[1, i32::MAX], |x| x.only(x.lt(9)).checked_add(1)), Ok(vec![2, 0]));
}

#[test]
fn padding_neither_fails_nor_counts() {
    for k in levels() {
        let (mut quotients, mut count, mut bits) = ([0; 5], 0, [0]);
        let pass = k.pass(5);
        let x = pass.read(&[1, 2, 3, 4, 6]);
        pass.write(&mut quotients, pass.constant(12).checked_div(x));
        pass.count(&mut count, x);
        pass.write_bits(&mut bits, !x.eq(0) | x.eq(0));
        pass.run().unwrap();
        assert_eq!((quotients, count, bits), ([12, 6, 4, 3, 2], 5, [0b11111]));
    }
}

#[test]
fn not_leaves_a_null_null() {
    for k in levels() {
        let mut bits = [0];
        let pass = k.pass(3);
        pass.write_bits(&mut bits, !pass.read(Mask::new(&[0b101], 0, 3).over(&[1, 9, 9])).lt(3));
        pass.run().unwrap();
        assert_eq!(bits, [0b100]);
    }
}

#[test]
fn each_failure_names_its_cause_and_first_row() {
    let cases = [
        (
            run(&[5, i64::MIN], |x| x.checked_div(-1)),
            ErrorKind::Overflow,
            "the result at position 1 overflows i64, in checked_div",
        ),
        (
            run(&[5, i64::MIN], |x| x.checked_add(1).checked_sub(2)),
            ErrorKind::Overflow,
            "the result at position 1 overflows i64, in checked_sub",
        ),
        (
            run(&[5, 0, 0], |x| x.checked_rem(x)),
            ErrorKind::ZeroDivisor,
            "the divisor at position 1 is zero, in checked_rem",
        ),
        (
            run(&[5.0, f32::NAN], |x| x.checked_cast()),
            ErrorKind::Cast,
            "the value at position 1 does not fit i64, in checked_cast",
        ),
    ];
    for (outcome, kind, message) in cases {
        let error = outcome.unwrap_err();
        assert_eq!((error.kind(), error.position(), &*error.to_string()), (kind, Some(1), message));
    }
}

#[test]
fn a_bad_key_is_quoted() {
    let mut keys = vec![1i32; 9000];
    keys[8200] = -4;
    for (k, groups, is_computed) in
        levels().flat_map(|k| [(k, 2, false), (k, 2, true), (k, 20, false), (k, 20, true)])
    {
        let mut sums = vec![0; groups];
        let pass = k.pass(keys.len());
        let key = if is_computed { pass.read(&keys) * 1 } else { pass.read(&keys) };
        pass.sum_by(&mut sums, key, key + 5);
        let message = format!(
            "index -4 at position 8200 is out of range for a length of {groups}, in sum_by"
        );
        assert_eq!(pass.run().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_bad_key_is_quoted_from_a_repeating_row() {
    let mut keys = vec![1i32; 100];
    keys[70] = -4;
    let is_late = Vec::from_iter((0..9000).map(|row| u8::from(row > 5000)));
    for k in levels() {
        let (mut sums, pass) = ([0; 2], k.pass_over(&[90, 100]));
        let key = pass.read_broadcast(&keys, &[100]).only(pass.read(&is_late).eq(1));
        pass.sum_by(&mut sums, key, key);
        let message = "index -4 at position 5070 is out of range for a length of 2, in sum_by";
        assert_eq!(pass.run().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_constant_overflows_just_where_a_column_would() {
    let all = Vec::from_iter(i8::MIN..=i8::MAX);
    for (k, c) in levels().flat_map(|k| all.iter().map(move |&c| (k, c))) {
        let (mut counts, mut bits, pass) = ([0; 3], [[0; 32]; 3], k.pass(all.len()));
        let (x, known) = (pass.read(&all), pass.constant(c));
        let results = [x.checked_add(known), x.checked_sub(known), known.checked_sub(x)];
        for ((count, bits), result) in counts.iter_mut().zip(&mut bits).zip(results) {
            pass.count(count, result.or_null());
            pass.write_bits(bits, result.or_null().is_valid());
        }
        pass.run().unwrap();
        let fitting = |f: fn(i8, i8) -> Option<i8>| all.iter().filter_map(|&x| f(x, c)).count();
        let oracles = [i8::checked_add, i8::checked_sub, |x, c: i8| c.checked_sub(x)];
        assert_eq!(counts, oracles.map(fitting), "{c} on {k}");
        for (bits, oracle) in bits.iter().zip(oracles) {
            let fits = Mask::new(bits, 0, all.len());
            for (row, &x) in all.iter().enumerate() {
                assert_eq!(fits.get(row), oracle(x, c).is_some(), "{x} and {c} on {k}");
            }
        }
    }
}

#[test]
fn a_sum_of_i128_fails_only_if_its_total_does_not_fit() {
    for k in levels() {
        let sum = |values: &[i128]| {
            let (mut sum, pass) = (0, k.pass(values.len()));
            pass.sum(&mut sum, pass.read(values));
            pass.run().map(|()| sum).map_err(|error| (error.kind(), error.position()))
        };
        assert_eq!(sum(&[i128::MAX, 5, -6]), Ok(i128::MAX - 1));
        assert_eq!(sum(&[i128::MIN, -1]), Err((ErrorKind::Overflow, None)));
    }
}

#[test]
fn conversions_saturate_and_round_once() {
    let floats = [f32::NAN, 3e9, -1.0];
    assert_eq!(run(&floats, |x| x.cast()), Ok(vec![0, i32::MAX, -1]));
    assert_eq!(run(&floats, |x| x.cast()), Ok(vec![0u8, 255, 0]));
    assert_eq!(
        run(&[(1u64 << 63) + (1 << 39) + 1], |x| x.cast()),
        Ok(vec![2f32.powi(63) + 2f32.powi(40)])
    );
}

#[test]
fn narrowing_to_a_half_float_keeps_infinities_and_nans() {
    assert_eq!(run(&[65_520f32, 65_519.0], |x| x.cast()), Ok(vec![f16::INFINITY, f16::MAX]));
    assert!(run(&[f32::from_bits(0x7f80_0001)], |x| x.cast::<bf16>()).unwrap()[0].is_nan());
}

#[test]
fn a_cast_to_a_half_float_rounds_once() {
    assert_eq!(
        run(&[2049.00001, 65_519.999], |x| x.cast()),
        Ok(vec![f16::from_f32(2050.0), f16::MAX])
    );
    assert_eq!(run(&[257.000001], |x| x.cast()), Ok(vec![bf16::from_f32(258.0)]));
    assert_eq!(run(&[2f64.powi(-134) * (1.0 + 1e-12)], |x| x.cast()), Ok(vec![bf16::from_bits(1)]));
    assert_eq!(run(&[65_519.999], |x| x.checked_cast()), Ok(vec![f16::MAX]));

    let above_a_tie = |shift: i32| Ok(vec![bf16::from_f32(258.0 * 2f32.powi(shift))]);
    assert_eq!(run(&[(257i32 << 22) + 1], |x| x.cast()), above_a_tie(22));
    assert_eq!(run(&[(257u32 << 23) + 1], |x| x.cast()), above_a_tie(23));
    assert_eq!(run(&[(-257i64 << 54) - 1], |x| -x.cast::<bf16>()), above_a_tie(54));
    assert_eq!(run(&[(257u64 << 55) + 1], |x| x.cast()), above_a_tie(55));
    assert_eq!(run(&[(257i128 << 118) + 1], |x| x.cast()), above_a_tie(118));
}

#[test]
fn mul_add_of_half_floats_rounds_once() {
    let [a, b, c, wanted] = [3.0, 683.0, 2f32.powi(-14), 2050.0].map(f16::from_f32);
    assert_eq!(run(&[a], |a| a.mul_add(b, c)), Ok(vec![wanted]));
    for (addend, wanted) in [(-2f32.powi(-20), 258.0), (-f32::MIN_POSITIVE, 258.0), (0.0, 260.0)] {
        let [a, b, c, wanted] = [7.0, 37.0, addend, wanted].map(bf16::from_f32);
        assert_eq!(run(&[a], |a| a.mul_add(b, c)), Ok(vec![wanted]));
    }
}

#[test]
fn between_is_false_beyond_either_bound_though_the_other_is_null() {
    fn outside(x: Expr<'_, i32>) -> [Expr<'_, i32>; 2] {
        let (null, three) = (x.only(false), x - x + 3);
        [x.between(null, 3), x.between(three + 1, null)]
            .map(|inside| (!inside).select(1, inside.select(2, 0)))
    }
    assert_eq!(run(&[5, 3], |x| outside(x)[0]), Ok(vec![1, 0]));
    assert_eq!(run(&[5, 3], |x| outside(x)[1]), Ok(vec![0, 1]));
}

#[test]
fn the_least_integer_over_minus_one_leaves_nothing() {
    macro_rules! check {
        ($($t:ident)*) => {$(
            assert_eq!(run(&[$t::MIN, 7], |x| x.checked_rem(-1)), Ok(vec![0, 0]));
            assert_eq!(run(&[$t::MIN], |x| x.checked_rem(x ^ $t::MAX)), Ok(vec![0]));
        )*};
    }
    check!(i8 i16 i32 i64 i128);
}

#[test]
fn a_scalar_stands_on_either_side() {
    assert_eq!(run(&[3u8], |x| (10 - x) * 2 + (6 & x) + (1 ^ x)), Ok(vec![18]));
    assert_eq!(run(&[4.0f64], |x| 1.0 / x - 2.0 * x), Ok(vec![-7.75]));
    assert_eq!(run(&[7usize], |x| (1 + x) >> 1), Ok(vec![4]));
}

#[test]
fn a_product_and_a_sum_round_apart() {
    let x = 1.0 + f32::EPSILON;
    assert_eq!(run(&[x], |v| v * v - x * x), Ok(vec![0.0]));
    assert_eq!(run(&[x], |v| v.mul_add(v, -(x * x))), Ok(vec![f32::EPSILON * f32::EPSILON]));
}

/// A tile in which no row has a fault skips the steps that say which faults count.
#[test]
fn only_a_live_fault_among_many_fails_its_row() {
    const LEN: usize = 200;
    const TERMS: usize = 24;

    let live = Vec::from_iter((0..LEN).map(|row| row % 10 != 3));
    let bytes = crate::pack(&live, 0);
    for k in levels() {
        let total = |faults: &[(usize, usize)]| {
            let mut columns = vec![vec![1i32; LEN]; TERMS];
            faults.iter().for_each(|&(term, row)| columns[term][row] = i32::MAX);
            let (mut total, pass) = (0, k.pass(LEN));
            let terms = columns.iter().map(|column| pass.read(column).checked_add(1));
            let sum = terms.reduce(|a, b| a + b).unwrap();
            pass.sum(&mut total, sum.only(pass.read_bits(Mask::new(&bytes, 0, LEN))));
            let plan = format!("{pass:?}");
            assert!(plan.contains(" skip "), "{plan}");
            pass.run().map(|()| total).map_err(|error| (error.kind(), error.position()))
        };
        for term in 0..TERMS {
            assert_eq!(total(&[(term, 3), (0, 133)]), Ok(2 * 24 * 180), "{k} {term}");
            for row in [0, 70, 199] {
                let outcome = total(&[(0, 3), (term, row)]);
                assert_eq!(outcome, Err((ErrorKind::Overflow, Some(row))), "{k} {term}");
            }
        }
    }
}

/// A tile of small numbers takes a short cut through each of these.
#[test]
fn either_side_of_a_small_number() {
    let ends = [29, 30, 32, 63, 64].into_iter().flat_map(|bits| [(1i128 << bits) - 1, 1 << bits]);
    for (k, value) in ends.chain([-1]).flat_map(|value| levels().map(move |k| (k, value))) {
        // It is in every row, or in one of the first or last vector.
        for rows in [0..128, 0..1, 127..128] {
            let values =
                Vec::from_iter((0..128).map(|row| if rows.contains(&row) { value } else { 7 }));
            let keys = Vec::from_iter((0..128).map(|row| u8::from(row % 61 == 0)));
            let (mut sums, mut products, mut counts) = ([0; 2], Vec::new(), [0; 2]);
            let pass = k.pass(128);
            let (x, [fitting, above]) = (pass.read(&values), counts.each_mut());
            pass.sum_by(&mut sums, pass.read(&keys), x.cast::<u64>());
            pass.append(&mut products, x.cast::<u64>() * (x.cast::<u64>() | 1));
            pass.count(fitting, x.checked_cast::<i64>().or_null());
            pass.count(above, x.only(x.gt(7)));
            pass.run().unwrap();

            let low = || values.iter().map(|&value| value as u64);
            let sum = |key| {
                low().zip(&keys).filter(|row| *row.1 == key).map(|row| i128::from(row.0)).sum()
            };
            assert_eq!(sums, [0, 1].map::<_, i128>(sum), "{k} {value}");
            assert!(products.into_iter().eq(low().map(|x| x.wrapping_mul(x | 1))), "{k} {value}");
            let misfits = if i64::try_from(value).is_ok() { 0 } else { rows.len() };
            assert_eq!(
                counts,
                [128 - misfits, if value > 7 { rows.len() } else { 0 }],
                "{k} {value}"
            );
        }
    }
}
