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

pub fn q6(batch: Batch) -> Option<i128> {
    let mut revenue = 0;
    for (block, days) in batch.ship_date.chunks(64).enumerate() {
        // Few rows pass, so a word of bits spares a branch on each.
        let [discounts, quantities] =
            [batch.discount, batch.quantity].map(|column| &column[64 * block..][..days.len()]);
        let rows = days.iter().zip(discounts).zip(quantities).rev();
        let mut wanted = rows.fold(0u64, |word, ((day, discount), &quantity)| {
            let passes = (Q6_DAYS[0]..=Q6_DAYS[1]).contains(day)
                & (Q6_DISCOUNTS[0]..=Q6_DISCOUNTS[1]).contains(discount)
                & (quantity < Q6_QUANTITY_BELOW);
            word << 1 | u64::from(passes)
        });
        while wanted != 0 {
            let row = 64 * block + wanted.trailing_zeros() as usize;
            let price = i64::try_from(batch.price[row]).ok()?;
            revenue += i128::from(price.checked_mul(batch.discount[row] as i64)?);
            wanted &= wanted - 1;
        }
    }
    Some(revenue)
}
