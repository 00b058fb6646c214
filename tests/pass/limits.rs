//! What planning costs, and what it makes.

use opmask::{ErrorKind, Kernels, Mask, Source, Target};

use crate::counting::allocated;
use crate::levels;

#[test]
fn a_long_chain_needs_little_stack() {
    let chain = || {
        for k in levels() {
            let mut out = [0i64; 70];
            let pass = k.pass(70);
            let x = pass.read(Mask::new(&[0xff; 9], 0, 70).over(&[1i64; 70]));
            pass.write(&mut out, (0..10_000).fold(x, |sum, _| sum.checked_add(x)));
            pass.run().unwrap();
            assert_eq!(out, [10_001; 70]);
        }
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(chain).unwrap().join().unwrap();
}

#[test]
fn too_many_operations_are_refused() {
    let mut out = [9];
    let pass = Kernels::detect().pass(1);
    let x = pass.read(&[1]);
    pass.write(&mut out, (0..1 << 20).fold(x, |sum, _| sum + x).checked_mul(x).max(3));
    assert!(format!("{pass:?}").contains("refused"));
    let error = pass.run().unwrap_err();
    assert!(error.to_string().starts_with("a pass may have at most 1048576 operations"));
    assert_eq!((error.kind(), out), (ErrorKind::Limit, [9]));
}

#[test]
fn a_plan_shares_work_and_drops_what_is_unused() {
    let (values, mut out) = ([1.0f32; 4], [0.0; 4]);
    let pass = Kernels::REFERENCE.pass(4);
    let _unused = pass.read(&values).sqrt();
    let [a, b] = [(); 2].map(|()| pass.read(&values) - 1.0);
    pass.write(&mut out, (a * b).max(0.0));
    let plan = "Pass over [4] on portable
  load_u32 column0
  sub_f32_constant 0x3f800000 0x0
  store_u32 slot1
  mul_f32 slot1
  fast_max_f32_constant
  store_u32 column2";
    assert_eq!(format!("{pass:?}"), plan);
}

#[test]
fn an_operation_without_a_stage_is_a_call_among_stages() {
    let plan = Kernels::detect().plan();
    plan.sum(0, plan.column::<i128>(0).cast::<f64>() * plan.column::<f64>(1).exp());
    let plan = format!("{:?}", plan.build().unwrap());
    assert!(plan.contains("\n  call i128_to_f64 ") && plan.contains("\n  exp_f64\n"), "{plan}");
}

/// Constants that rise with the nodes' numbers could cancel in a weak hash, and then take minutes.
#[test]
fn constants_in_step_with_the_nodes_are_planned_like_any_others() {
    let count = if crate::is_emulated() { 2000 } else { 80_000 };
    for factor in [2, 3, 4, 1 << 21, 1 << 32] {
        let (mut out, pass) = ([0i64], Kernels::detect().pass(1));
        pass.write(&mut out, (0..count).fold(pass.read(&[0i64]), |sum, i| sum + factor * i));
        pass.run().unwrap();
        assert_eq!(out, [(count * (count - 1) / 2).wrapping_mul(factor)]);
    }
}

#[test]
fn memory_does_not_grow_with_the_rows() {
    for k in levels() {
        let [short, long] = [4001, 40_001].map(|rows| {
            let (values, gains, mut out) =
                (vec![1.0f32; 3 * rows], vec![2.0; rows], vec![0.0; 3 * rows]);
            let (mut sum, mut max, mut sums, mut columns) = (0.0, None, [0.0; 9], [0; 3]);
            let before = allocated();
            let pass = k.pass_over(&[rows, 3]);
            let x = pass.read(&values) * pass.read_broadcast(&gains, &[rows, 1])
                + pass.read_broadcast(&[1.0; 3], &[3]);
            pass.write(&mut out, x);
            pass.sum(&mut sum, x);
            pass.max(&mut max, x.only(x.gt(0.0)));
            pass.sum_by(&mut sums, x.cast::<u8>(), x);
            pass.argmax_along(&mut columns, 0, x);
            pass.run().unwrap();
            allocated() - before
        });
        assert!(short > 0 && long == short, "{short} and {long} bytes on {k}");
    }
}

#[test]
fn a_runner_allocates_nothing_after_its_longest_batch() {
    const MOST: usize = 5000;
    let (floats, wide) = (vec![1.5f32; 3 * MOST], vec![7i128; 3 * MOST]);
    let (mut keys, bits) = (Vec::from_iter((0..3 * MOST as u32).map(|i| i % 3)), vec![0xdb; MOST]);
    keys[3 * MOST - 1] = 1 << 20;
    for (k, groups) in levels().flat_map(|k| [3, 7, 900].map(|groups| (k, groups))) {
        let plan = k.plan_over(&[3]);
        let (key, scale) = (plan.column::<u32>(0), plan.scalar::<f32>(1));
        let x = plan.nullable::<f32>(2) * scale
            + plan.broadcast::<f32>(3, &[3])
            + plan.strided::<f32>(4, &[1, 2]);
        let third = plan.column::<i128>(5).checked_div(3);
        plan.write(0, x);
        plan.update::<f32>(1, |old| old + x + plan.lookup::<f32>(6, key));
        plan.filter(2, x, third.is_in(&Vec::from_iter((0..40).map(|i| 2 * i))));
        plan.positions(3, x.gt(scale));
        plan.sum(4, x);
        plan.max(5, x);
        plan.sum_by(6, key, x);
        plan.sum_by(7, key, third);
        plan.sum_along(8, 0, x);
        plan.argmax_along(9, 0, x);
        let mut runner = plan.build().unwrap().runner();

        let (mut out, mut valid, mut updated) = (floats.clone(), bits.clone(), floats.clone());
        let (mut kept, mut kept_valid) =
            (Vec::<f32>::with_capacity(3 * MOST), Vec::with_capacity(MOST));
        let (mut rows, mut sum, mut max) =
            (Vec::<u32>::with_capacity(3 * MOST), None::<f32>, None::<f32>);
        let (mut sums, mut exact, mut along, mut best) =
            (vec![0f32; groups], vec![0i128; groups], [0f32; 3], [0usize; 3]);
        let keys_in_range = vec![2; 3 * MOST];
        for (nth, first) in [MOST, 0, 1, 100, MOST - 1, 70, MOST].into_iter().enumerate() {
            let len = 3 * first;
            _ = (kept.drain(..), kept_valid.drain(..), rows.drain(..));
            let sources = [
                Source::column(&[&keys_in_range, &keys][nth.min(1)][..len]),
                Source::scalar(nth as f32),
                Source::column(Mask::new(&bits, nth, len).over(&floats[..len])),
                Source::column(&floats[..3]),
                Source::column(&floats),
                Source::column(&wide[..len]),
                Source::column(&floats),
            ];
            let mut targets = [
                Target::nullable_slice(&mut out[..len], &mut valid),
                Target::slice(&mut updated[..len]),
                Target::nullable_vec(&mut kept, &mut kept_valid),
                Target::vec(&mut rows),
                Target::total(&mut sum),
                Target::total(&mut max),
                Target::slice(&mut sums),
                Target::slice(&mut exact),
                Target::slice(&mut along),
                Target::slice(&mut best),
            ];
            let before = allocated();
            let outcome = runner.run(first, &sources, &mut targets);
            assert_eq!(allocated() > before, nth == 0, "run {nth} of {groups} groups on {k}");
            assert_eq!(outcome.is_err(), nth == 6);
        }
    }
}

#[test]
fn a_selective_runner_allocates_nothing_for_its_first_list() {
    let (values, bits) = (Vec::from_iter(0..9000i128), [0xdb; 1200]);
    for k in levels() {
        let plan = k.plan();
        let x = plan.nullable::<i128>(0);
        plan.sum(0, x.checked_mul(x).only(plan.column::<i128>(1).lt(plan.scalar::<i128>(2))));
        let (mut runner, mut total) = (plan.build().unwrap().runner(), None::<i128>);
        let before = allocated();
        let column = Source::column(Mask::new(&bits, 1, 9000).over::<i128, _>(&values));
        let sources = [column, Source::column(&values), Source::scalar(3i128)];
        runner.run(9000, &sources, &mut [Target::total(&mut total)]).unwrap();
        assert_eq!((allocated(), total), (before, Some(4)));
    }
}
