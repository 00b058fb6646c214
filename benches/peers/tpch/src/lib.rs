//! TPC-H's Q1 and Q6, a batch at a time, in three ways. Each reports a product that overflows.
//!
//! ```sql
//! SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
//!        sum(l_extendedprice * (1 - l_discount)),
//!        sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
//!        avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
//! FROM lineitem WHERE l_shipdate <= date '1998-09-02' GROUP BY l_returnflag, l_linestatus;
//!
//! SELECT sum(l_extendedprice * l_discount) FROM lineitem
//! WHERE l_shipdate BETWEEN date '1994-01-01' AND date '1994-12-31'
//!   AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24;
//! ```

#[cfg(feature = "arrow")]
pub mod arrow;
pub mod fused;
#[cfg(feature = "ours")]
pub mod ours;

pub const BATCH_ROWS: usize = 8192;

// Dates are days since 1970, and decimals are hundredths.
const ONE: i64 = 100;
const Q1_LAST_DAY: i32 = 10471;
const Q6_DAYS: [i32; 2] = [8766, 9130];
const Q6_DISCOUNTS: [i128; 2] = [5, 7];
const Q6_QUANTITY_BELOW: i128 = 2400;

/// The pairs of a return flag and a line status that occur.
pub const GROUPS: [(&str, &str); 4] = [("A", "F"), ("N", "F"), ("N", "O"), ("R", "F")];

/// A pair's place in [`GROUPS`].
pub fn group(flag: &str, status: &str) -> Option<u8> {
    GROUPS.iter().position(|&pair| pair == (flag, status)).map(|index| index as u8)
}

/// Some rows of `lineitem`, laid out as Arrow's `Decimal128` and `Date32` are.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub quantity: &'a [i128],
    pub price: &'a [i128],
    pub discount: &'a [i128],
    pub tax: &'a [i128],
    pub ship_date: &'a [i32],
    pub group: &'a [u8],
}

/// Q1's totals for each group. Its averages are these over `count`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub quantity: [i128; 4],
    pub price: [i128; 4],
    /// With four decimal places.
    pub discounted: [i128; 4],
    /// With six.
    pub charge: [i128; 4],
    pub discount: [i128; 4],
    pub count: [u64; 4],
}
