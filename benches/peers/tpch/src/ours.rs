//! Each query as one pass, planned afresh for every batch.

use opmask::{Error, Kernels};

use crate::*;

pub fn q1(k: Kernels, totals: &mut Summary, batch: Batch) -> Result<(), Error> {
    let pass = k.pass(batch.group.len());
    // The decimals have 15 digits, so 64 bits hold them.
    let [quantity, price, discount, tax] = [batch.quantity, batch.price, batch.discount, batch.tax]
        .map(|column| pass.read(column).checked_cast::<i64>());
    let discounted = price.checked_mul(pass.constant(ONE).checked_sub(discount));
    let charge = discounted.checked_mul(tax.checked_add(ONE));

    let group = pass.read(batch.group).only(pass.read(batch.ship_date).le(Q1_LAST_DAY));
    pass.sum_by(&mut totals.quantity, group, quantity);
    pass.sum_by(&mut totals.price, group, price);
    pass.sum_by(&mut totals.discounted, group, discounted);
    pass.sum_by(&mut totals.charge, group, charge);
    pass.sum_by(&mut totals.discount, group, discount);
    pass.count_by(&mut totals.count, group, group);
    pass.run()
}

pub fn q6(k: Kernels, batch: Batch) -> Result<i128, Error> {
    let mut revenue = 0;
    let pass = k.pass(batch.price.len());
    let (price, discount) = (pass.read(batch.price), pass.read(batch.discount));
    let wanted = pass.read(batch.ship_date).between(Q6_DAYS[0], Q6_DAYS[1])
        & discount.between(Q6_DISCOUNTS[0], Q6_DISCOUNTS[1])
        & pass.read(batch.quantity).lt(Q6_QUANTITY_BELOW);
    let product = price.checked_cast::<i64>().checked_mul(discount.checked_cast::<i64>());
    pass.sum(&mut revenue, product.only(wanted));
    pass.run()?;
    Ok(revenue)
}
