//! Each query by arrow-rs's kernels, in the order in which an engine calls them, and as one loop.

use arrow_arith::{aggregate::sum_checked, boolean::and, numeric};
use arrow_array::types::{Decimal128Type, UInt8Type};
use arrow_array::{Date32Array, Decimal128Array, Scalar, UInt8Array, cast::AsArray};
use arrow_ord::cmp;
use arrow_select::filter::FilterBuilder;
use harness::worker::Peer;
use suites::arrow::array;

use super::*;

type Arrays = ([Decimal128Array; 4], Date32Array, UInt8Array);
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn q1<'a>(race: &mut Race<'a>, batches: &'a [Batch<'a>]) {
    let arrays = Vec::from_iter(batches.iter().map(arrays));
    race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| {
        Summary::of(&arrays, |totals, batch| arrow_q1(totals, batch).unwrap())
    });
    race.peer(Peer::tuned("loop"), move |_: &mut [u8], _| {
        Summary::of(batches, |totals, &batch| fused_q1(totals, batch).unwrap())
    });
}

pub fn q6<'a>(race: &mut Race<'a>, batches: &'a [Batch<'a>]) {
    let arrays = Vec::from_iter(batches.iter().map(arrays));
    race.peer(Peer::library("arrow-rs"), move |_: &mut [u8], _| {
        arrays.iter().map(|batch| arrow_q6(batch).ok()).sum::<Option<i128>>()
    });
    race.peer(Peer::tuned("loop"), move |_: &mut [u8], _| {
        batches.iter().map(fused_q6).sum::<Option<i128>>()
    });
}

fn arrays(batch: &Batch) -> Arrays {
    let decimals =
        |values| array::<Decimal128Type>(values).with_precision_and_scale(15, 2).unwrap();
    (batch.decimals.map(decimals), array(batch.ship_date), array(batch.group))
}

fn decimal(hundredths: i128) -> Result<Scalar<Decimal128Array>> {
    Ok(Scalar::new(Decimal128Array::from_value(hundredths, 1).with_precision_and_scale(15, 2)?))
}

fn arrow_q1(Summary(counts, sums): &mut Summary, (decimals, day, group): &Arrays) -> Result<()> {
    let wanted = cmp::lt_eq(day, &Date32Array::new_scalar(Q1_LAST_DAY))?;
    let wanted = FilterBuilder::new(&wanted).optimize().build();
    let [quantity, price, discount, tax] =
        decimals.each_ref().map(|all| wanted.filter(all).unwrap());
    let (one, groups) = (decimal(ONE.into())?, wanted.filter(group)?);
    let discounted = numeric::mul(&price, &numeric::sub(&one, &discount)?)?;
    let charge = numeric::mul(&discounted, &numeric::add(&one, &tax)?)?;

    // arrow-rs has no grouped sums, so engines loop over each column.
    let groups = groups.as_primitive::<UInt8Type>().values();
    for (sums, column) in sums.iter_mut().zip([quantity, price, discounted, charge, discount]) {
        for (&group, value) in groups.iter().zip(column.as_primitive::<Decimal128Type>().values()) {
            sums[usize::from(group)] += value;
        }
    }
    groups.iter().for_each(|&group| counts[usize::from(group)] += 1);
    Ok(())
}

fn arrow_q6(([quantity, price, discount, _], day, _): &Arrays) -> Result<i128> {
    let mut wanted = cmp::gt_eq(day, &Date32Array::new_scalar(Q6_DAYS[0]))?;
    for condition in [
        cmp::lt_eq(day, &Date32Array::new_scalar(Q6_DAYS[1]))?,
        cmp::gt_eq(discount, &decimal(Q6_DISCOUNTS[0])?)?,
        cmp::lt_eq(discount, &decimal(Q6_DISCOUNTS[1])?)?,
        cmp::lt(quantity, &decimal(Q6_QUANTITY_BELOW)?)?,
    ] {
        wanted = and(&wanted, &condition)?;
    }
    let wanted = FilterBuilder::new(&wanted).optimize().build();
    let product = numeric::mul(&wanted.filter(price)?, &wanted.filter(discount)?)?;
    Ok(sum_checked(product.as_primitive::<Decimal128Type>())?.unwrap_or(0))
}

fn fused_q1(Summary(counts, sums): &mut Summary, batch: Batch) -> Option<()> {
    let columns = batch.decimals.map(|column| &column[..batch.group.len()]);
    for (row, (&group, &day)) in batch.group.iter().zip(batch.ship_date).enumerate() {
        if day <= Q1_LAST_DAY {
            let read = |column: usize| i64::try_from(columns[column][row]).ok();
            let (quantity, price, discount, tax) = (read(0)?, read(1)?, read(2)?, read(3)?);
            let discounted = price.checked_mul(ONE.checked_sub(discount)?)?;
            let charge = discounted.checked_mul(tax.checked_add(ONE)?)?;
            for (sums, value) in
                sums.iter_mut().zip([quantity, price, discounted, charge, discount])
            {
                sums[usize::from(group)] += i128::from(value);
            }
            counts[usize::from(group)] += 1;
        }
    }
    Some(())
}

/// The dates are narrow and rule out most rows, so the decimals are read only for the rest.
fn fused_q6(batch: &Batch) -> Option<i128> {
    let set_bits = |word: u64| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    };
    let mut revenue = 0;
    for (block, days) in batch.ship_date.chunks(64).enumerate() {
        let [quantities, prices, discounts, _] =
            batch.decimals.map(|all| &all[64 * block..][..days.len()]);
        let bit = |(row, day)| u64::from((Q6_DAYS[0]..=Q6_DAYS[1]).contains(day)) << row;
        let mut wanted = 0;
        for row in set_bits(days.iter().enumerate().map(bit).sum()) {
            let passes = (Q6_DISCOUNTS[0]..=Q6_DISCOUNTS[1]).contains(&discounts[row])
                & (quantities[row] < Q6_QUANTITY_BELOW);
            wanted |= u64::from(passes) << row;
        }
        for row in set_bits(wanted) {
            let price = i64::try_from(prices[row]).ok()?;
            revenue += i128::from(price.checked_mul(discounts[row] as i64)?);
        }
    }
    Some(revenue)
}
