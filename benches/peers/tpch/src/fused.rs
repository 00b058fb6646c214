//! Each query as one loop, fused by hand. `None` is an overflow.

use crate::*;

pub fn q1(totals: &mut Summary, batch: Batch) -> Option<()> {
    let rows = batch.group.len();
    let columns = [batch.quantity, batch.price, batch.discount, batch.tax].map(|c| &c[..rows]);
    for (row, (&group, &day)) in batch.group.iter().zip(batch.ship_date).enumerate() {
        if day > Q1_LAST_DAY {
            continue;
        }
        let read = |column: usize| i64::try_from(columns[column][row]).ok();
        let (quantity, price, discount, tax) = (read(0)?, read(1)?, read(2)?, read(3)?);
        let discounted = price.checked_mul(ONE.checked_sub(discount)?)?;
        let charge = discounted.checked_mul(tax.checked_add(ONE)?)?;

        let group = usize::from(group);
        totals.quantity[group] += i128::from(quantity);
        totals.price[group] += i128::from(price);
        totals.discounted[group] += i128::from(discounted);
        totals.charge[group] += i128::from(charge);
        totals.discount[group] += i128::from(discount);
        totals.count[group] += 1;
    }
    Some(())
}

/// As most people would write it.
pub fn q6_row_by_row(batch: Batch) -> Option<i128> {
    let mut wanted = (0..batch.price.len()).filter(|&row| {
        (Q6_DAYS[0]..=Q6_DAYS[1]).contains(&batch.ship_date[row])
            && (Q6_DISCOUNTS[0]..=Q6_DISCOUNTS[1]).contains(&batch.discount[row])
            && batch.quantity[row] < Q6_QUANTITY_BELOW
    });
    wanted.try_fold(0, |revenue, row| {
        Some(revenue + batch.price[row].checked_mul(batch.discount[row])?)
    })
}

pub fn q6(batch: Batch) -> Option<i128> {
    let mut revenue = 0;
    for (block, days) in batch.ship_date.chunks(64).enumerate() {
        // The dates are narrow and rule out most rows, so the decimals are read only for the rest.
        let [discounts, quantities, prices] = [batch.discount, batch.quantity, batch.price]
            .map(|column| &column[64 * block..][..days.len()]);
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

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
