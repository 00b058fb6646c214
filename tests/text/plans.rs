//! Patterns among a plan's other terms.

use fastrand::Rng;
use opmask::{Cmp, ErrorKind, Kernels, Pattern, Source, Strings, Target};

use crate::counting::allocated;
use crate::layouts::each_layout;
use crate::{emulated, random, sets};

/// `size < limit AND (text NOT LIKE '%ab%' OR text >= 'b')`, from nearly no rows to all.
#[test]
fn a_runner_follows_sql_on_each_batch_and_allocates_nothing() {
    let (like, late) = (Pattern::like("%ab%").unwrap(), Pattern::compare(Cmp::Ge, "b"));
    for k in sets() {
        let plan = k.plan();
        let small = plan.column::<u8>(1).lt(plan.scalar::<u8>(2));
        plan.positions(0, small & (!plan.matches(0, &like) | plan.matches(0, &late)));
        let (mut runner, mut kept) =
            (plan.build().unwrap().runner(), Vec::<u32>::with_capacity(9000));

        for seed in 0..if emulated() { 4 } else { 24 } {
            let rng = &mut Rng::with_seed(seed);
            let mut rows = random::column(rng);
            if seed % 8 == 1 {
                rows = rows.iter().cycle().take(5000).cloned().collect();
            }
            let sizes = Vec::from_iter(rows.iter().map(|_| rng.u8(..100)));
            let limit = [100, 2, 30][seed as usize % 3];
            let holds = |row: &[u8]| !row.windows(2).any(|pair| pair == b"ab") || row >= &b"b"[..];
            let is_kept = |&i: &usize| sizes[i] < limit && rows[i].as_deref().is_some_and(holds);
            let expected = Vec::from_iter((0..rows.len()).filter(is_kept).map(|i| i as u32));

            let mut is_warm = false;
            each_layout(&rows, |layout, strings| {
                let sources =
                    [Source::strings(strings), Source::column(&sizes), Source::scalar(limit)];
                let before = allocated();
                kept.clear();
                runner.run(rows.len(), &sources, &mut [Target::vec(&mut kept)]).unwrap();
                assert!(!is_warm || allocated() == before, "a run allocated");
                assert_eq!(kept, expected, "seed {seed}, with {layout} on {k}");
                is_warm = true;
            });
        }
    }
}

#[test]
fn a_null_is_neither_true_nor_false() {
    let rows = [Some("ab"), None, Some("b"), Some("a long row, with ab"), None].repeat(30);
    let rows = Vec::from_iter(rows.into_iter().map(|row| row.map(Vec::from)));
    each_layout(&rows, |layout, strings| {
        for k in sets() {
            let (mut known, mut matching, mut others) = (0, 0, 0);
            let pass = k.pass(rows.len());
            let matches = pass.matches(strings, &Pattern::like("%ab").unwrap());
            pass.count(&mut known, pass.constant(1).only(matches | !matches));
            pass.count(&mut matching, pass.constant(1).only(matches));
            pass.count(&mut others, pass.constant(1).only(!matches));
            pass.run().unwrap();
            assert_eq!((known, matching, others), (90, 60, 30), "with {layout} on {k}");
        }
    });
}

#[test]
fn strings_must_be_where_the_plan_declares_them() {
    let plan = Kernels::detect().plan();
    plan.positions(0, plan.matches(0, &Pattern::one_of(["a"])));
    let (mut runner, mut kept) = (plan.build().unwrap().runner(), Vec::<u32>::new());
    let mut error = |source| runner.run(2, &[source], &mut [Target::vec(&mut kept)]).unwrap_err();

    let strings = Strings::offsets(&[0, 1], b"a").unwrap();
    assert_eq!(error(Source::strings(&strings)).kind(), ErrorKind::Shape);
    let message = error(Source::column(b"ab")).to_string();
    assert_eq!(message, "source 0 is a column of u8, but must be strings of u8");
}
