//! Each query as one plan, which is built once and run on every batch.

use opmask::{Error, Kernels, Runner, Source, Target};

use crate::*;

/// Both plans take a batch's columns in this order.
fn sources(batch: Batch) -> [Source; 6] {
    let [quantity, price, discount, tax] =
        [batch.quantity, batch.price, batch.discount, batch.tax].map(Source::column);
    [quantity, price, discount, tax, Source::column(batch.group), Source::column(batch.ship_date)]
}

pub struct Q1(Runner);

impl Q1 {
    pub fn new(k: Kernels) -> Result<Self, Error> {
        let plan = k.plan();
        // The decimals have 15 digits, so 64 bits hold them.
        let [quantity, price, discount, tax] =
            [0, 1, 2, 3].map(|source| plan.column::<i128>(source).checked_cast::<i64>());
        let discounted = price.checked_mul(plan.constant(ONE).checked_sub(discount));
        let charge = discounted.checked_mul(tax.checked_add(ONE));

        let group = plan.column::<u8>(4).only(plan.column::<i32>(5).le(Q1_LAST_DAY));
        for (target, value) in
            [quantity, price, discounted, charge, discount].into_iter().enumerate()
        {
            plan.sum_by(target, group, value);
        }
        plan.count_by(5, group, group);
        Ok(Self(plan.build()?.runner()))
    }

    pub fn add(&mut self, totals: &mut Summary, batch: Batch) -> Result<(), Error> {
        let Summary { quantity, price, discounted, charge, discount, count } = totals;
        let [a, b, c, d, e] = [quantity, price, discounted, charge, discount].map(Target::slice);
        self.0.run(batch.group.len(), &sources(batch), &mut [a, b, c, d, e, Target::slice(count)])
    }
}

pub struct Q6(Runner);

impl Q6 {
    pub fn new(k: Kernels) -> Result<Self, Error> {
        let plan = k.plan();
        let [quantity, price, discount] = [0, 1, 2].map(|source| plan.column::<i128>(source));
        let wanted = plan.column::<i32>(5).between(Q6_DAYS[0], Q6_DAYS[1])
            & discount.between(Q6_DISCOUNTS[0], Q6_DISCOUNTS[1])
            & quantity.lt(Q6_QUANTITY_BELOW);
        plan.sum(0, price.checked_mul(discount).only(wanted));
        Ok(Self(plan.build()?.runner()))
    }

    pub fn revenue(&mut self, batch: Batch) -> Result<i128, Error> {
        let mut revenue = None;
        self.0.run(batch.price.len(), &sources(batch), &mut [Target::total(&mut revenue)])?;
        Ok(revenue.unwrap_or(0))
    }
}
