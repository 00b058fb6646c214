//! Each query by arrow-rs's kernels, in the order in which an engine calls them.

use arrow_arith::{aggregate::sum_checked, boolean::and, numeric};
use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal128Type, UInt8Type};
use arrow_array::{Date32Array, Decimal128Array, Scalar, UInt8Array};
use arrow_ord::cmp;
use arrow_schema::ArrowError;
use arrow_select::filter::FilterBuilder;

use crate::*;

/// The decimals are `Decimal128(15, 2)`, and no column has nulls.
pub struct Arrays {
    pub quantity: Decimal128Array,
    pub price: Decimal128Array,
    pub discount: Decimal128Array,
    pub tax: Decimal128Array,
    pub ship_date: Date32Array,
    pub group: UInt8Array,
}

impl Arrays {
    /// The same buffers, with nothing copied.
    pub fn batch(&self) -> Batch<'_> {
        Batch {
            quantity: self.quantity.values(),
            price: self.price.values(),
            discount: self.discount.values(),
            tax: self.tax.values(),
            ship_date: self.ship_date.values(),
            group: self.group.values(),
        }
    }
}

fn decimal(hundredths: i128) -> Result<Scalar<Decimal128Array>, ArrowError> {
    Decimal128Array::from_value(hundredths, 1).with_precision_and_scale(15, 2).map(Scalar::new)
}

pub fn q1(totals: &mut Summary, batch: &Arrays) -> Result<(), ArrowError> {
    let wanted = cmp::lt_eq(&batch.ship_date, &Date32Array::new_scalar(Q1_LAST_DAY))?;
    let wanted = FilterBuilder::new(&wanted).optimize().build();
    let (quantity, price) = (wanted.filter(&batch.quantity)?, wanted.filter(&batch.price)?);
    let (discount, tax) = (wanted.filter(&batch.discount)?, wanted.filter(&batch.tax)?);
    let one = decimal(ONE.into())?;
    let discounted = numeric::mul(&price, &numeric::sub(&one, &discount)?)?;
    let charge = numeric::mul(&discounted, &numeric::add(&one, &tax)?)?;

    // arrow-rs has no grouped sums, so engines loop over each column.
    let groups = wanted.filter(&batch.group)?;
    let groups = groups.as_primitive::<UInt8Type>().values();
    for (sums, column) in [
        (&mut totals.quantity, quantity),
        (&mut totals.price, price),
        (&mut totals.discounted, discounted),
        (&mut totals.charge, charge),
        (&mut totals.discount, discount),
    ] {
        for (&group, value) in groups.iter().zip(column.as_primitive::<Decimal128Type>().values()) {
            sums[usize::from(group)] += value;
        }
    }
    groups.iter().for_each(|&group| totals.count[usize::from(group)] += 1);
    Ok(())
}

pub fn q6(batch: &Arrays) -> Result<i128, ArrowError> {
    let mut wanted = cmp::gt_eq(&batch.ship_date, &Date32Array::new_scalar(Q6_DAYS[0]))?;
    for condition in [
        cmp::lt_eq(&batch.ship_date, &Date32Array::new_scalar(Q6_DAYS[1]))?,
        cmp::gt_eq(&batch.discount, &decimal(Q6_DISCOUNTS[0])?)?,
        cmp::lt_eq(&batch.discount, &decimal(Q6_DISCOUNTS[1])?)?,
        cmp::lt(&batch.quantity, &decimal(Q6_QUANTITY_BELOW)?)?,
    ] {
        wanted = and(&wanted, &condition)?;
    }
    let wanted = FilterBuilder::new(&wanted).optimize().build();
    let product = numeric::mul(&wanted.filter(&batch.price)?, &wanted.filter(&batch.discount)?)?;
    Ok(sum_checked(product.as_primitive::<Decimal128Type>())?.unwrap_or(0))
}
