//! TPC-H's Q1 and Q6 on Arrow batches, by opmask, by arrow-rs's kernels and by a hand-fused loop.
//!
//! The queries are in the `tpch` package. The one argument is the scale, by default 1, at which the
//! answers must also be the published ones.

use std::error::Error;
use std::fmt::Debug;
use std::time::Instant;

use arrow_array::cast::AsArray;
use arrow_array::{RecordBatch, UInt8Array};
use opmask::Kernels;
use tpch::arrow::Arrays;
use tpch::{BATCH_ROWS, GROUPS, Summary};
use tpchgen::generators::LineItemGenerator;
use tpchgen::{distribution::Distributions, text::TextPool};
use tpchgen_arrow::LineItemArrow;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PUBLISHED_COUNTS: [u64; 4] = [1_478_493, 38_854, 2_920_374, 1_478_870];
/// In ten-thousandths.
const PUBLISHED_REVENUE: i128 = 1_231_410_782_283;

fn lineitem(scale: f64) -> Result<Vec<Arrays>> {
    // The queries read no comments, so a small pool of text saves making 300 MB of it.
    let distributions = Distributions::static_default();
    let text = Box::leak(Box::new(TextPool::new(1 << 16, distributions)));
    let rows =
        LineItemGenerator::new_with_distributions_and_text_pool(scale, 1, 1, distributions, text);
    LineItemArrow::new(rows).with_batch_size(BATCH_ROWS).map(|batch| columns(&batch?)).collect()
}

/// Only the grouping key is new. The others share the batch's buffers.
fn columns(batch: &RecordBatch) -> Result<Arrays> {
    let [flags, statuses] =
        ["l_returnflag", "l_linestatus"].map(|name| batch[name].as_string_view());
    let groups = flags.iter().zip(statuses).map(|(flag, status)| tpch::group(flag?, status?));
    Ok(Arrays {
        quantity: batch["l_quantity"].as_primitive().clone(),
        price: batch["l_extendedprice"].as_primitive().clone(),
        discount: batch["l_discount"].as_primitive().clone(),
        tax: batch["l_tax"].as_primitive().clone(),
        ship_date: batch["l_shipdate"].as_primitive().clone(),
        group: UInt8Array::from(groups.collect::<Option<Vec<_>>>().ok_or("an unknown group")?),
    })
}

/// A name, and how to add a batch to the totals.
type Way<'a, T> = (&'a str, &'a mut dyn FnMut(&mut T, &Arrays) -> Result<()>);

/// Times each way to answer a query, and returns the answer on which they all agree.
fn run<T: Default + Debug + PartialEq>(
    query: &str,
    table: &[Arrays],
    ways: [Way<T>; 3],
) -> Result<T> {
    let mut answers = vec![];
    for (name, add) in ways {
        let (mut totals, start) = (T::default(), Instant::now());
        table.iter().try_for_each(|batch| add(&mut totals, batch))?;
        println!("{query} by {name:<14}{:>10.1?}", start.elapsed());
        answers.push(totals);
    }
    assert!(answers.iter().all(|answer| *answer == answers[0]), "they disagree: {answers:?}");
    Ok(answers.swap_remove(0))
}

fn answers(k: Kernels, table: &[Arrays]) -> Result<(Summary, i128)> {
    let (mut our_q1, mut our_q6) = (tpch::ours::Q1::new(k)?, tpch::ours::Q6::new(k)?);
    let q1: [Way<Summary>; 3] = [
        ("opmask", &mut |totals, arrays| Ok(our_q1.add(totals, arrays.batch())?)),
        ("arrow-rs", &mut |totals, arrays| Ok(tpch::arrow::q1(totals, arrays)?)),
        ("a fused loop", &mut |totals, arrays| {
            Ok(tpch::fused::q1(totals, arrays.batch()).ok_or("overflow")?)
        }),
    ];
    let add = |total: &mut i128, revenue| {
        *total += revenue;
        Ok(())
    };
    let q6: [Way<i128>; 3] = [
        ("opmask", &mut |total, arrays| add(total, our_q6.revenue(arrays.batch())?)),
        ("arrow-rs", &mut |total, arrays| add(total, tpch::arrow::q6(arrays)?)),
        ("a fused loop", &mut |total, arrays| {
            add(total, tpch::fused::q6(arrays.batch()).ok_or("overflow")?)
        }),
    ];
    Ok((run("Q1", table, q1)?, run("Q6", table, q6)?))
}

fn main() -> Result<()> {
    let scale = std::env::args().nth(1).map_or(Ok(1.0), |text| text.parse::<f64>());
    let scale = scale
        .ok()
        .filter(|&scale| (0.001..=100.0).contains(&scale))
        .ok_or("the scale must be a number from 0.001 to 100")?;
    let (summary, revenue) = answers(Kernels::detect(), &lineitem(scale)?)?;

    for (index, (flag, status)) in GROUPS.into_iter().enumerate() {
        let (count, charge) = (summary.count[index], summary.charge[index]);
        println!(
            "Q1: {flag} {status}, {count} rows, charge {}.{:06}",
            charge / 1_000_000,
            charge % 1_000_000
        );
    }
    println!("Q6: revenue {}.{:04}", revenue / 10_000, revenue % 10_000);
    if scale == 1.0 {
        assert_eq!((summary.count, revenue), (PUBLISHED_COUNTS, PUBLISHED_REVENUE));
        println!("These are the published answers.");
    }
    Ok(())
}

#[test]
fn every_set_agrees_with_arrow_at_a_small_scale() -> Result<()> {
    let table = lineitem(0.01)?;
    for k in Kernels::available() {
        let (summary, revenue) = answers(k, &table)?;
        assert!(summary.count.iter().all(|&count| count > 0) && revenue > 0, "{k}");
    }
    Ok(())
}
