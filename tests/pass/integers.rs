//! Division, decimals, dates and lists, against plain Rust.

use fastrand::Rng;
use opmask::{Element, Expr, Integer, Kernels, Mask, Source, Target};

use crate::naive::Naive;
use crate::{is_emulated, levels};

pub fn divisions<'p, T: Integer>(a: Expr<'p, T>, b: Expr<'p, T>) -> [Expr<'p, T>; 5] {
    [
        a.checked_div(b),
        a.checked_rem(b),
        a.checked_div_round(b),
        a.checked_div_euclid(b),
        a.checked_rem_euclid(b),
    ]
}

/// What those are, exactly.
pub fn divided(a: i128, b: i128) -> [Option<i128>; 5] {
    if b == 0 {
        return [None; 5];
    }
    let (whole, rest) = (a.unsigned_abs() / b.unsigned_abs(), a.unsigned_abs() % b.unsigned_abs());
    let magnitude = whole + u128::from(2 * rest >= b.unsigned_abs());
    let nearest = if (a < 0) == (b < 0) {
        magnitude.try_into().ok()
    } else {
        Some((magnitude as i128).wrapping_neg())
    };
    [
        a.checked_div(b),
        Some(a.wrapping_rem(b)),
        nearest,
        a.checked_div_euclid(b),
        Some(a.wrapping_rem_euclid(b)),
    ]
}

/// What `f` makes of a column, with failures as `None`.
fn map<T: Element, U: Element>(
    k: Kernels,
    values: &[T],
    f: impl Fn(Expr<'_, T>) -> Expr<'_, U>,
) -> Vec<Option<U>> {
    let plan = k.plan();
    plan.write(0, f(plan.column(0)).or_null());
    let (mut out, mut valid) = (Vec::new(), Vec::new());
    let target = Target::nullable_vec(&mut out, &mut valid);
    plan.build()
        .unwrap()
        .runner()
        .run(values.len(), &[Source::column(values)], &mut [target])
        .unwrap();
    let valid = Mask::new(&valid, 0, out.len());
    out.into_iter().enumerate().map(|(row, value)| valid.get(row).then_some(value)).collect()
}

/// Whole tiles of each magnitude, since small ones take short cuts.
fn tiles_of_each_size(rng: &mut Rng, bits: u32) -> Vec<i128> {
    let sizes =
        [7, 15, 31, 32, 33, 49, 50, 51, 63, 64, 100, 127].into_iter().filter(|&size| size <= bits);
    let tiles = sizes.flat_map(|size| [0, -1].map(|sign| (size, sign)));
    let values = tiles.flat_map(|(size, sign): (u32, i128)| {
        let greatest = i128::MAX >> (127 - size);
        Vec::from_iter((0..64).map(|row| {
            [greatest, rng.i128(0..=greatest)][row.min(1)] ^ sign & -i128::from(rng.bool())
        }))
    });
    values.collect()
}

#[test]
fn division_by_a_scalar_is_exact_for_every_type_and_size() {
    fn check<T: Integer + Naive + TryFrom<i128>>(exact: fn(T) -> i128) {
        let rng = &mut Rng::with_seed(1);
        let narrow = |x: i128| T::cast(crate::naive::Wide::Integer(x));
        let drawn = tiles_of_each_size(rng, 8 * size_of::<T>() as u32);
        let known = [
            1,
            -1,
            0,
            2,
            3,
            7,
            100,
            -100,
            86_400,
            1 << 31,
            (1 << 49) + 1,
            i64::MAX.into(),
            i64::MIN.into(),
        ];
        let divisors = known.map(narrow).into_iter().chain((0..12).map(|_| T::draw(rng)));
        let divisors = Vec::from_iter(divisors.step_by(if is_emulated() { 6 } else { 1 }));
        for k in levels() {
            let plan = k.plan();
            for (target, answer) in
                divisions(plan.column::<T>(0), plan.scalar::<T>(1)).into_iter().enumerate()
            {
                plan.write(target, answer.or_null().or_else(narrow(77)));
            }
            let mut runner = plan.build().unwrap().runner();
            for &divisor in &divisors {
                // An exact multiple, and the number before one, are where a product could be one out.
                let (b, nudges) = (exact(divisor), [None, Some(0), Some(1)].into_iter().cycle());
                let near = |(&a, nudge): (&i128, Option<i128>)| {
                    nudge
                        .zip(a.checked_rem(b))
                        .map_or(a, |(nudge, rest)| a - rest - nudge * (a - rest).signum())
                };
                let values = Vec::from_iter(drawn.iter().zip(nudges).map(near).map(narrow));
                let (sources, mut outs) = (
                    [Source::column(&values), Source::scalar(divisor)],
                    [(); 5].map(|()| Vec::<T>::new()),
                );
                runner.run(values.len(), &sources, &mut outs.each_mut().map(Target::vec)).unwrap();
                for (row, &a) in values.iter().enumerate() {
                    let wanted = divided(exact(a), b).map(|answer| {
                        answer.and_then(|x| T::try_from(x).ok()).unwrap_or(narrow(77))
                    });
                    assert_eq!(
                        outs.each_ref().map(|out| out[row]),
                        wanted,
                        "{a:?} over {b} on {k}"
                    );
                }
            }
        }
    }
    macro_rules! check { ($($t:ident)*) => { $(check::<$t>(i128::from);)* } }
    check!(i8 i16 i32 i64 i128 u8 u16 u32 u64);
}

#[test]
fn decimals_are_exact_at_every_size() {
    let values = tiles_of_each_size(&mut Rng::with_seed(2), 128);
    let factors =
        [100, u32::MAX.into(), 1 << 32, -3, i64::MAX.into(), i64::MIN.into(), 1 << 64, i128::MAX];
    for (k, c) in levels().flat_map(|k| factors.map(|c| (k, c))) {
        let wanted =
            |f: fn(i128, i128) -> Option<i128>| Vec::from_iter(values.iter().map(|&x| f(x, c)));
        assert_eq!(
            map(k, &values, |x| x * c),
            wanted(|x, c| Some(x.wrapping_mul(c))),
            "{c} on {k}"
        );
        assert_eq!(map(k, &values, |x| x.checked_mul(c)), wanted(i128::checked_mul), "{c} on {k}");
        assert_eq!(map(k, &values, |x| x.checked_add(c)), wanted(i128::checked_add), "{c} on {k}");
        assert_eq!(map(k, &values, |x| x.checked_sub(c)), wanted(i128::checked_sub), "{c} on {k}");
    }
}

fn date_parts(k: Kernels, days: &[i32]) -> Vec<(i32, i32, i32)> {
    let [years, months, days] =
        [map(k, days, |x| x.year()), map(k, days, |x| x.month()), map(k, days, |x| x.day())];
    (0..days.len()).map(|i| (years[i].unwrap(), months[i].unwrap(), days[i].unwrap())).collect()
}

#[test]
fn dates_follow_the_calendar_from_the_least_day_to_the_greatest() {
    let next = |(year, month, day): (i32, i32, i32)| {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = [31, 28 + i32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
            [month as usize - 1];
        match (day < days, month < 12) {
            (true, _) => (year, month, day + 1),
            (_, true) => (year, month + 1, 1),
            _ => (year + 1, 1, 1),
        }
    };
    for k in levels() {
        let known =
            [(1970, 1, 1), (1969, 12, 31), (0, 3, 1), (-5_877_641, 6, 23), (5_881_580, 7, 11)];
        assert_eq!(date_parts(k, &[0, -1, -719_468, i32::MIN, i32::MAX]), known, "{k}");
        // The calendar repeats after 146,097 days.
        let len = if is_emulated() { 1500 } else { 147_000 };
        for first in [i32::MIN, -719_468 - len / 2, -len / 2, i32::MAX - len] {
            let dates = date_parts(k, &Vec::from_iter(first..=first + len));
            assert_eq!(dates.windows(2).find(|pair| pair[1] != next(pair[0])), None, "{k}");
        }
    }
}

#[test]
fn any_list_finds_just_its_members() {
    fn check<T: Naive>() {
        let (rng, narrow) =
            (&mut Rng::with_seed(3), |x: i128| T::cast(crate::naive::Wide::Integer(x)));
        let lengths = [2, 17, 100, if is_emulated() { 300 } else { 3000 }];
        for (len, step) in lengths
            .into_iter()
            .flat_map(|len| [1, 3, 1 << 32, 0x9e37_79b9_7f4a_7c15_f39c].map(|step| (len, step)))
        {
            let candidates = Vec::from_iter((-len..len).map(|nth| narrow(nth * step)));
            let list = Vec::from_iter(candidates.iter().copied().filter(|_| rng.bool()));
            let values =
                Vec::from_iter(candidates.into_iter().chain((0..100).map(|_| T::draw(rng))));
            let members =
                std::collections::HashSet::<_>::from_iter(list.iter().map(bytemuck::bytes_of));
            let wanted = Vec::from_iter(
                values.iter().map(|x| Some(u8::from(members.contains(bytemuck::bytes_of(x))))),
            );
            for k in levels() {
                assert_eq!(
                    map(k, &values, |x| x.is_in(&list).cast::<u8>()),
                    wanted,
                    "{len} by {step} on {k}"
                );
            }
        }
    }
    _ = (check::<i8>(), check::<u16>(), check::<i32>(), check::<i64>(), check::<i128>());
}
