//! Each query as one plan, which is built once and run on every batch.

use opmask::{Source, Target};

use super::*;

fn sources<'a>(batch: &Batch<'a>) -> [Source<'a>; 6] {
    let [quantity, price, discount, tax] = batch.decimals.map(Source::column);
    [quantity, price, discount, tax, Source::column(batch.group), Source::column(batch.ship_date)]
}

pub fn q1<'a>(race: &mut Race<'a>, batches: &'a [Batch<'a>]) {
    race.prepared(|k| {
        let mut runner = crate::runner(k, |plan| {
            // The decimals have 15 digits, so 64 bits hold them.
            let [quantity, price, discount, tax] =
                [0, 1, 2, 3].map(|source| plan.column::<i128>(source).checked_cast::<i64>());
            let discounted = price.checked_mul(plan.constant(ONE).checked_sub(discount));
            let charge = discounted.checked_mul(tax.checked_add(ONE));
            let group = plan.column::<u8>(4).only(plan.column::<i32>(5).le(Q1_LAST_DAY));
            let sums = [quantity, price, discounted, charge, discount];
            (0..5).for_each(|target| plan.sum_by(target, group, sums[target]));
            plan.count_by(5, group, group);
        });
        move |_: &mut [u8], _| {
            Summary::of(batches, |Summary(counts, sums), batch| {
                let [a, b, c, d, e] = sums.each_mut().map(Target::slice);
                let mut targets = [a, b, c, d, e, Target::slice(counts)];
                runner.run(batch.group.len(), &sources(batch), &mut targets).unwrap();
            })
        }
    });
}

pub fn q6<'a>(race: &mut Race<'a>, batches: &'a [Batch<'a>]) {
    race.prepared(|k| {
        let mut runner = crate::runner(k, |plan| {
            let [quantity, price, discount] = [0, 1, 2].map(|source| plan.column::<i128>(source));
            let wanted = plan.column::<i32>(5).between(Q6_DAYS[0], Q6_DAYS[1])
                & discount.between(Q6_DISCOUNTS[0], Q6_DISCOUNTS[1])
                & quantity.lt(Q6_QUANTITY_BELOW);
            plan.sum(0, price.checked_mul(discount).only(wanted));
        });
        move |_: &mut [u8], _| {
            let mut revenue: Option<i128> = None;
            for batch in batches {
                let mut targets = [Target::total(&mut revenue)];
                runner.run(batch.group.len(), &sources(batch), &mut targets).unwrap();
            }
            revenue
        }
    });
}
