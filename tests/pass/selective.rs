//! Plans that go on over a list of the rows still wanted.

use fastrand::Rng;
use opmask::{ErrorKind, Kernels, Plan, Source, Target};

use crate::levels;

const LEN: usize = 3 * 4096 + 700;

/// `sum(price * discount)`, as a decimal and as a float, and its rows, `WHERE day < ? AND discount > 4`.
fn revenue(k: Kernels) -> Plan {
    let plan = k.plan();
    let (day, discount, price) =
        (plan.column::<i32>(0), plan.column::<i128>(1), plan.column::<i128>(2));
    let (product, wanted) =
        (price.checked_mul(discount), day.lt(plan.scalar::<i32>(3)) & discount.gt(4));
    plan.sum(0, product.only(wanted));
    plan.sum(1, (price.cast::<f32>() / 7.0).only(wanted));
    plan.positions(2, wanted);
    plan.build().unwrap()
}

#[test]
fn a_list_gives_the_same_bits_and_errors_however_many_rows_are_left() {
    let rng = &mut Rng::with_seed(1);
    // The second chunk has no early day at all.
    let days = Vec::from_iter(
        (0..LEN).map(|row| rng.i32(0..1000) + if row / 4096 == 1 { 500 } else { 0 }),
    );
    let [discounts, mut prices] =
        [10, 1 << 40].map(|most| Vec::from_iter((0..LEN).map(|_| rng.i128(0..most))));
    let is_wanted = |row: usize, before: i32| days[row] < before && discounts[row] > 4;
    let unwanted = (0..LEN).find(|&row| discounts[row] == 3).unwrap();
    prices[unwanted] = i128::MAX;
    for (k, before) in levels().flat_map(|k| [0, 3, 100, 240, 900].map(|before| (k, before))) {
        let plan = revenue(k);
        assert_eq!(format!("{plan:?}").matches("\nsieve").count(), 2, "{plan:?}");
        let run = |prices: &[i128]| {
            let (mut exact, mut float, mut rows) = (None::<i128>, Some(0f32), Vec::<u32>::new());
            let sources = [
                Source::column(&days),
                Source::column(&discounts),
                Source::column(prices),
                Source::scalar(before),
            ];
            let mut targets =
                [Target::total(&mut exact), Target::total(&mut float), Target::vec(&mut rows)];
            plan.runner().run(LEN, &sources, &mut targets).map(|()| (exact, float, rows))
        };
        let rows = Vec::from_iter((0..LEN).filter(|&row| is_wanted(row, before)));
        let exact = rows.iter().map(|&row| prices[row] * discounts[row]).reduce(|a, b| a + b);
        let floats = Vec::from_iter(
            (0..LEN).map(|row| if is_wanted(row, before) { prices[row] as f32 / 7.0 } else { 0.0 }),
        );
        assert_eq!(
            run(&prices),
            Ok((exact, Some(k.sum(&floats)), rows.iter().map(|&row| row as u32).collect())),
            "{k}"
        );

        if let Some(&row) = rows.last() {
            let mut prices = prices.clone();
            prices[row] = i128::MAX;
            let error = run(&prices).unwrap_err();
            assert_eq!((error.kind(), error.position()), (ErrorKind::Overflow, Some(row)), "{k}");
        }
    }
}

#[test]
fn a_dear_step_is_told_which_rows_are_wanted_even_by_a_later_condition() {
    for k in levels() {
        let plan = k.plan();
        let (a, b) = (plan.column::<i64>(0), plan.column::<i64>(1));
        let quotient = a.checked_div(b);
        plan.write(0, b.gt(90).select(quotient, -1));
        let plan = plan.build().unwrap();
        let listing = format!("{plan:?}");
        assert!(
            listing.lines().any(|step| step.contains("call div_i64") && step.contains(" where ")),
            "{listing}"
        );

        let (divisors, mut out) =
            (Vec::from_iter((0..300).map(|row| row % 200 % 97i64)), [0i64; 300]);
        let sources = [Source::column(&[9000i64; 300]), Source::column(&divisors)];
        plan.runner().run(300, &sources, &mut [Target::slice(&mut out)]).unwrap();
        assert!(out.into_iter().eq(divisors.into_iter().map(|b| if b > 90 {
            9000 / b
        } else {
            -1
        })));
    }
}
