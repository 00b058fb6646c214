//! What a plan asks of its batches, and what it keeps of them.

use opmask::{Error, ErrorKind, Kernels, Mask, Plan, PlanBuilder, Runner, Source, Target};

use crate::levels;

#[test]
fn a_plan_is_shared_and_a_runner_is_sent() {
    fn shared<T: Clone + Send + Sync + 'static>() {}
    fn sent<T: Send + 'static>() {}
    _ = (shared::<Plan>, sent::<Runner>);

    let plan = Kernels::detect().plan();
    plan.sum(0, plan.column::<i32>(0) * 3);
    let plan = plan.build().unwrap();
    let workers = [1, 2].map(|value| {
        let mut runner = plan.runner();
        std::thread::spawn(move || {
            let mut total = Some(5i128);
            runner
                .run(100, &[Source::column(&[value; 100])], &mut [Target::total(&mut total)])
                .map(|()| total)
        })
    });
    drop(plan);
    assert_eq!(workers.map(|worker| worker.join().unwrap()), [Ok(Some(305)), Ok(Some(605))]);
}

#[test]
fn a_plan_remembers_nothing_of_a_batch() {
    let (a, b) = (Vec::from_iter(0..8192i64), Vec::from_iter((0..8192i64).map(|i| i * i)));
    let bytes = Vec::from_iter((0..1030).map(|i| (i * 37) as u8));
    for k in levels() {
        let plan = k.plan();
        plan.write(0, (plan.nullable::<i64>(0) - plan.column::<i64>(1)).or_else(-1));
        let mut runner = plan.build().unwrap().runner();
        for (nth, len) in [8192, 0, 1, 8192, 5, 8192, 200].into_iter().enumerate() {
            let (x, y, mask) =
                (&a[..len], &[&a, &b][nth % 2][..len], Mask::new(&bytes, 3 * nth, len));
            let (mut got, mut wanted) = (vec![7; len], vec![7; len]);
            let sources = [Source::column(mask.over(x)), Source::column(y)];
            runner.run(len, &sources, &mut [Target::slice(&mut got)]).unwrap();
            let pass = k.pass(len);
            pass.write(&mut wanted, (pass.read(mask.over(x)) - pass.read(y)).or_else(-1));
            pass.run().unwrap();
            assert_eq!(got, wanted, "run {nth} on {k}");
        }
    }
}

#[test]
fn totals_carry_on_and_are_null_until_they_have_a_row() {
    for k in levels() {
        let plan = k.plan();
        let x = plan.nullable::<i32>(0);
        plan.sum(0, x);
        plan.sum(1, x.cast::<f64>());
        plan.min(2, x);
        plan.count(3, x);
        let (mut runner, mut totals) =
            (plan.build().unwrap().runner(), (None::<i128>, None::<f64>, None::<i32>, 0));
        for (live, wanted) in [
            (0b00, (None, None, None, 0)),
            (0b01, (Some(0), Some(0.0), Some(0), 1)),
            (0b11, (Some(-4), Some(-4.0), Some(-4), 3)),
            (0b00, (Some(-4), Some(-4.0), Some(-4), 3)),
        ] {
            let (a, b, c, d) = (&mut totals.0, &mut totals.1, &mut totals.2, &mut totals.3);
            let mut targets =
                [Target::total(a), Target::total(b), Target::total(c), Target::count(d)];
            runner
                .run(2, &[Source::column(Mask::new(&[live], 0, 2).over(&[0, -4]))], &mut targets)
                .unwrap();
            assert_eq!(totals, wanted);
        }
    }
}

#[test]
fn a_dead_index_is_never_followed_and_a_live_one_is_held_to_its_table() {
    for (k, copies) in levels().flat_map(|k| [(k, 1), (k, 70)]) {
        let plan = k.plan();
        plan.write(0, plan.lookup::<i16>(1, plan.nullable::<u32>(0)));
        let mut runner = plan.build().unwrap().runner();
        let mut run = |live: u8, table: &[i16]| {
            let (indices, mask) = ([1, 1 << 31].repeat(copies), vec![live; copies]);
            let (mut out, mut valid) = (Vec::<i16>::new(), Vec::new());
            let sources = [
                Source::column(Mask::new(&mask, 0, 2 * copies).over::<u32, _>(&indices)),
                Source::column(table),
            ];
            let outcome =
                runner.run(2 * copies, &sources, &mut [Target::nullable_vec(&mut out, &mut valid)]);
            outcome
                .map(|()| (out.split_off(2 * copies - 2), valid[0] & 3))
                .map_err(|error| error.to_string())
        };
        assert_eq!(run(0x55, &[7, 8]), Ok((vec![8, 0], 0b01)));
        assert_eq!(run(0, &[]), Ok((vec![0, 0], 0)));
        let message = "index 2147483648 at position 1 is out of range for a length of 2, in lookup";
        assert_eq!(run(0xff, &[7, 8]), Err(message.into()));
        assert_eq!(
            run(0x55, &[]),
            Err("index 1 at position 0 is out of range for a length of 0, in lookup".into())
        );
    }
}

#[test]
fn validity_is_set_where_there_can_be_no_null() {
    let plan = Kernels::detect().plan();
    let x = plan.column::<u8>(0);
    plan.write(0, x);
    plan.positions(1, x.gt(1));
    let (mut out, mut valid, mut rows, mut rows_valid) =
        ([0u8; 3], [0xf0, 0xaa], vec![9u64; 7], vec![0b1000_0001]);
    let mut targets = [
        Target::nullable_slice(&mut out, &mut valid),
        Target::nullable_vec(&mut rows, &mut rows_valid),
    ];
    plan.build().unwrap().runner().run(3, &[Source::column(&[1u8, 2, 3])], &mut targets).unwrap();
    assert_eq!((valid, &rows[7..], rows_valid), ([0b111, 0xaa], &[1, 2][..], vec![0b1000_0001, 1]));
}

#[track_caller]
fn assert_refused(outcome: Result<(), Error>, kind: ErrorKind, message: &str) {
    let error = outcome.unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (kind, message));
}

#[test]
fn a_source_that_does_not_fit_is_named_before_anything_is_written() {
    use ErrorKind::{Shape, Type};

    let plan = Kernels::detect().plan();
    let (x, _unused) = (plan.column::<i32>(0), plan.strided::<f32>(2, &[3]));
    plan.write(0, x + plan.scalar::<i32>(3));
    let mut runner = plan.build().unwrap().runner();
    let (mask, anything) = (Mask::new(&[3], 0, 2), Source::scalar(true));
    let good = [Source::column(&[1, 2]), anything, Source::column(&[0f32; 4]), Source::scalar(5)];
    let mut out = [9; 2];
    for (number, source, kind, message) in [
        (
            0,
            Source::column(&[1u32, 2]),
            Type,
            "source 0 is a column of u32, but must be a column of i32",
        ),
        (0, Source::bits(mask), Type, "source 0 is a bitmap of bool, but must be a column of i32"),
        (
            3,
            Source::column(&[1, 2]),
            Type,
            "source 3 is a column of i32, but must be a scalar of i32",
        ),
        (
            0,
            Source::column(mask.over(&[1, 2])),
            Type,
            "source 0 has a mask, but is not declared nullable",
        ),
        (0, Source::column(&[1, 2, 3]), Shape, "source 0 has a length of 3, but must have 2"),
        (2, Source::column(&[0f32; 3]), Shape, "source 2 has a length of 3, but needs at least 4"),
    ] {
        let mut sources = good;
        sources[number] = source;
        assert_refused(runner.run(2, &sources, &mut [Target::slice(&mut out)]), kind, message);
    }
    let too_few = runner.run(2, &good[..3], &mut [Target::slice(&mut out)]);
    assert_refused(too_few, Shape, "the number of sources is 3, but the plan has 4");
    assert_refused(
        runner.run(2, &good, &mut []),
        Shape,
        "the number of targets is 0, but the plan has 1",
    );
    assert_eq!(out, [9; 2]);
    runner.run(2, &good, &mut [Target::slice(&mut out)]).unwrap();
    assert_eq!(out, [6, 7]);
}

#[test]
fn a_target_that_does_not_fit_is_named_before_anything_is_written() {
    use ErrorKind::{Shape, Type};

    let (write, update, filter, bits, sum): (fn(&PlanBuilder), _, _, _, _) = (
        |plan| plan.write(1, plan.nullable::<i32>(0)),
        |plan: &PlanBuilder| plan.update(1, |_| plan.nullable::<i32>(0)),
        |plan: &PlanBuilder| plan.filter(1, plan.nullable::<i32>(0), plan.constant(true)),
        |plan: &PlanBuilder| plan.write_bits(1, plan.nullable::<i32>(0).gt(0)),
        |plan: &PlanBuilder| plan.sum(1, plan.nullable::<i32>(0)),
    );
    let refuses = |output: fn(&PlanBuilder), target: Target<'_>, kind, message: &str| {
        let (plan, mut first) = (Kernels::detect().plan(), [9; 2]);
        plan.write(0, plan.constant(1));
        output(&plan);
        let mut targets = [Target::slice(&mut first), target];
        let outcome =
            plan.build().unwrap().runner().run(2, &[Source::column(&[1, 2])], &mut targets);
        assert_refused(outcome, kind, &format!("target 1 {message}"));
        assert_eq!(first, [9; 2]);
    };
    let lacks = "lacks validity, but its values could be null";
    refuses(write, Target::slice(&mut [0; 2]), Type, lacks);
    refuses(filter, Target::vec(&mut vec![0]), Type, lacks);
    refuses(
        write,
        Target::slice(&mut [0.0; 2]),
        Type,
        "is a slice of f64, but must be a slice or a Vec of i32",
    );
    refuses(
        filter,
        Target::slice(&mut [0; 2]),
        Type,
        "is a slice of i32, but must be a Vec of i32",
    );
    refuses(
        sum,
        Target::total(&mut Some(0)),
        Type,
        "is a total of i32, but must be a total of i128",
    );
    refuses(
        update,
        Target::nullable_slice(&mut [0; 2], &mut [0]),
        Type,
        "has validity, which `update` does not take",
    );
    refuses(update, Target::slice(&mut [0; 3]), Shape, "has a length of 3, but must have 2");
    refuses(bits, Target::bits(&mut []), Shape, "has a length of 0, but needs at least 2");
    let bytes = |len| format!("has {len} bytes of validity, but its values take 1");
    refuses(write, Target::nullable_slice(&mut [0; 2], &mut []), Shape, &bytes(0));
    refuses(write, Target::nullable_vec(&mut vec![0], &mut vec![1, 0]), Shape, &bytes(2));
}

#[test]
fn a_plan_that_contradicts_itself_is_not_built() {
    use ErrorKind::{Limit, Shape, Type};

    let refuses = |misuse: fn(&PlanBuilder), kind, message| {
        let plan = Kernels::detect().plan_over(&[3]);
        misuse(&plan);
        assert_refused(plan.build().map(drop), kind, message);
    };
    let twice = "source 0 is already declared for another use";
    refuses(|plan| _ = (plan.column::<i32>(0), plan.column::<u32>(0)), Type, twice);
    refuses(|plan| _ = (plan.column::<i32>(0), plan.nullable::<i32>(0)), Type, twice);
    refuses(
        |plan| (0..2).for_each(|_| plan.count(0, plan.constant(1))),
        Type,
        "target 0 is already declared for another use",
    );
    refuses(|plan| _ = plan.bits(1 << 20), Limit, "source 1048576 is past the limit of 1048575");
    refuses(
        |plan| _ = plan.broadcast::<i32>(0, &[5, 3]),
        Shape,
        "cannot broadcast size 5 to a plan's first axis, which takes 1 or `Plan::LEN`",
    );
    refuses(
        |plan| _ = plan.broadcast::<i32>(0, &[Plan::LEN, 2]),
        Shape,
        "cannot broadcast size 2 to size 3 on the output's axis 1",
    );
    refuses(
        |plan| plan.sum_along(0, 2, plan.constant(1)),
        Shape,
        "there is no axis 2 in a pass of 2 axes",
    );
}
