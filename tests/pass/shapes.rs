//! Broadcasting, strides and reductions along an axis.

use fastrand::Rng;
use half::{bf16, f16};
use opmask::{ErrorKind, FloatOrder, Kernels, Mask, Masked, Pass, Plan, Source, Target};

use crate::graphs::{TYPES, with_type};
use crate::levels;
use crate::naive::{Naive, assert_same};
use crate::outputs::{ORDERS, Total};

/// Of up to about three blocks.
fn random_shape(rng: &mut Rng) -> Vec<usize> {
    let mut room = rng.choice([40, 700, 13_000]).unwrap();
    let mut shape = Vec::from_iter((0..rng.usize(..5)).map(|_| {
        let size = rng.choice([1, 2, 3, 5, 16, 64, 1 + room / 3, room]).unwrap().min(room);
        room /= size;
        if rng.u8(..60) == 0 { 0 } else { size }
    }));
    rng.shuffle(&mut shape);
    shape
}

fn row_major(shape: &[usize]) -> Vec<usize> {
    (0..shape.len()).map(|axis| shape[axis + 1..].iter().product()).collect()
}

/// Where each element of `shape` is, first to last.
fn offsets(shape: &[usize], strides: &[usize]) -> Vec<usize> {
    shape.iter().zip(strides).fold(vec![0], |outer, (&size, &stride)| {
        outer.iter().flat_map(|start| (0..size).map(move |i| start + i * stride)).collect()
    })
}

fn random_mask(rng: &mut Rng, len: usize) -> Option<Vec<u8>> {
    let share = rng.choice([0.1, 0.9]).unwrap();
    rng.bool().then(|| crate::pack(&Vec::from_iter((0..len).map(|_| rng.f64() < share)), 3))
}

#[test]
fn views_show_the_right_elements() {
    for seed in crate::seeds(650) {
        with_type!(seed as usize % TYPES, T => check_view::<T>(seed));
    }
}

fn check_view<T: Naive>(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let (shape, is_broadcast) = (random_shape(rng), rng.bool());
    let mut own = Vec::from_iter(shape.iter().map(|&size| if rng.bool() { size } else { 1 }));
    let mut strides = Vec::from_iter(
        own.iter().zip(row_major(&own)).map(|(&size, stride)| if size == 1 { 0 } else { stride }),
    );
    let mut len = own.iter().product();
    if is_broadcast {
        own.drain(..own.iter().take_while(|&&size| size == 1).count() / rng.usize(1..3));
    } else {
        strides = row_major(&shape);
        strides.iter_mut().for_each(|stride| {
            *stride = rng.choice([0, 1, 2, 7, *stride, *stride, *stride + 1]).unwrap()
        });
        len = offsets(&shape, &strides).last().map_or(0, |last| last + 1) + rng.usize(..2);
    }
    let (values, bits) = (Vec::from_iter((0..len).map(|_| T::draw(rng))), random_mask(rng, len));
    let mask = bits.as_deref().map(|bits| Mask::new(bits, 3, len));
    let live = |at: &usize| mask.is_none_or(|mask| mask.get(*at));
    let offsets = offsets(&shape, &strides);
    let wanted =
        Vec::from_iter(offsets.iter().map(|at| if live(at) { values[*at] } else { T::default() }));
    for k in levels() {
        let (mut out, mut count, input) = (Vec::new(), 0, Masked::optional(&values, mask));
        let pass = k.pass_over(&shape);
        let x = if is_broadcast {
            pass.read_broadcast(input, &own)
        } else {
            pass.read_strided(input, &strides)
        };
        pass.append(&mut out, x);
        pass.count(&mut count, x);
        pass.run().unwrap();
        assert_same(&out, &wanted, (seed, k, &shape, &strides));
        assert_eq!(count, offsets.iter().copied().filter(live).count());

        // As a plan, on the first half of the first axis and then on all of it.
        let Some((&first, inner)) = shape.split_first() else { continue };
        let has_first = is_broadcast && own.len() == shape.len() && own[0] != 1;
        let plan = k.plan_over(inner);
        let x = match is_broadcast {
            true if has_first => plan.nullable_broadcast(0, &[&[Plan::LEN], &own[1..]].concat()),
            true => plan.nullable_broadcast(0, &own),
            false => plan.nullable_strided(0, &strides),
        };
        plan.write(0, x.or_else(T::default()));
        let mut runner = plan.build().unwrap().runner();
        for part in [first / 2, first] {
            let (mut out, len) =
                (Vec::new(), if has_first { len / first.max(1) * part } else { len });
            let input = Masked::optional(&values[..len], mask.map(|mask| mask.slice(0, len)));
            runner.run(part, &[Source::column(input)], &mut [Target::vec(&mut out)]).unwrap();
            assert_same(
                &out,
                &wanted[..part * inner.iter().product::<usize>()],
                (seed, k, &shape, part),
            );
        }
    }
}

#[test]
fn reductions_follow_their_axis() {
    for seed in crate::seeds(650) {
        let which = [seed as usize % TYPES, 9][seed as usize % 2];
        with_type!(which, T => check_along::<T>(seed));
    }
}

fn check_along<T: Naive<Sum: Total>>(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let mut shape = random_shape(rng);
    shape.resize(shape.len().max(1), 9000);
    let (len, axis, order) =
        (shape.iter().product(), rng.usize(..shape.len()), rng.choice(ORDERS).unwrap());
    // An infinity or a NaN would hide the order of a sum.
    let is_tame = rng.bool();
    let tame = |rng: &mut Rng| T::cast(crate::naive::Wide::Float(rng.f64() * 200.0 - 90.0));
    let values = Vec::from_iter((0..len).map(|_| if is_tame { tame(rng) } else { T::draw(rng) }));
    let bits = random_mask(rng, len);
    let mask = bits.as_deref().map(|bits| Mask::new(bits, 3, len));

    let (mut rest, mut strides) = (shape.clone(), row_major(&shape));
    let (size, stride) = (rest.remove(axis), strides.remove(axis));
    let line = |start: usize| (0..size).map(move |i| start + i * stride);
    let value = |at: usize| mask.is_none_or(|mask| mask.get(at)).then(|| values[at]);
    let lines = Vec::from_iter(
        offsets(&rest, &strides).into_iter().map(|start| Vec::from_iter(line(start).map(value))),
    );
    let sum = |line: &Vec<Option<T>>| {
        let addends =
            Vec::from_iter(line.iter().map(|row| T::Sum::cast(row.unwrap_or_default().wide())));
        match axis + 1 == shape.len() {
            true => Total::as_a_kernel(&addends),
            false => Total::across_lines(&addends),
        }
    };
    let best = |line: &[Option<T>], is_max| {
        line.iter().flatten().copied().reduce(|a, b| a.pick(b, is_max, order))
    };
    let place = |line: &[Option<T>], is_max| {
        let ties = |a: T, b: T| match order {
            FloatOrder::Total => a.total_cmp(b).is_eq(),
            _ => a.same(b) || order == FloatOrder::Sql && a == b,
        };
        best(line, is_max).map_or(usize::MAX, |best| {
            line.iter().position(|row| row.is_some_and(|x| ties(x, best))).unwrap()
        })
    };

    for k in levels() {
        let (cells, what) = (lines.len(), (seed, k, &shape, axis, order));
        let (mut sums, mut counts) = (vec![T::Sum::draw(rng); cells], vec![9; cells]);
        let (mut bests, mut places) =
            ([(); 2].map(|()| vec![T::draw(rng); cells]), [(); 2].map(|()| vec![9; cells]));
        let ([minima, maxima], [argmin, argmax]) = (&mut bests, &mut places);
        let pass = k.with_order(order).pass_over(&shape);
        let x = pass.read(Masked::optional(&values, mask));
        pass.sum_along(&mut sums, axis, x);
        pass.min_along(minima, axis, x);
        pass.max_along(maxima, axis, x);
        pass.argmin_along(argmin, axis, x);
        pass.argmax_along(argmax, axis, x);
        if seed % 3 > 0 {
            pass.count_along(&mut counts, axis, x);
        }
        let outcome = pass.run().map_err(|error| error.kind());
        let Some(wanted) = lines.iter().map(sum).collect::<Option<Vec<_>>>() else {
            assert_eq!(outcome, Err(ErrorKind::Overflow), "{what:?}");
            continue;
        };
        assert_eq!(outcome, Ok(()));
        assert_same(&sums, &wanted, what);

        // As a plan, which has just run on one step of the first axis.
        let plan = k.plan_over(&shape[1..]);
        plan.sum_along(0, axis, plan.nullable::<T>(0));
        let (mut runner, mut seen) =
            (plan.build().unwrap().runner(), vec![0xff; cells.div_ceil(8)]);
        for first in [shape[0].min(1), shape[0]] {
            let part = |all: usize| all / shape[0].max(1) * first;
            let input =
                Masked::optional(&values[..part(len)], mask.map(|mask| mask.slice(0, part(len))));
            let target = Target::nullable_slice(
                &mut sums[..if axis == 0 { cells } else { part(cells) }],
                &mut seen,
            );
            runner.run(first, &[Source::column(input)], &mut [target]).unwrap();
        }
        assert_same(&sums, &wanted, what);
        let seen = Mask::new(&seen, 0, cells);
        assert!(
            (0..cells).all(|cell| seen.get(cell) == lines[cell].iter().any(Option::is_some)),
            "{what:?}"
        );
        assert!(
            seed % 3 == 0
                || counts.into_iter().eq(lines.iter().map(|line| line.iter().flatten().count())),
            "{what:?}"
        );
        for (is_max, (bests, places)) in [false, true].into_iter().zip(bests.iter().zip(places)) {
            assert_same(
                bests,
                &Vec::from_iter(lines.iter().map(|line| {
                    best(line, is_max).unwrap_or(T::identities()[usize::from(!is_max)])
                })),
                what,
            );
            assert_eq!(
                places,
                Vec::from_iter(lines.iter().map(|line| place(line, is_max))),
                "{what:?}"
            );
        }
    }
}

#[test]
fn an_empty_axis_gives_identities() {
    for k in levels() {
        let (mut sums, mut places) = ([7.0f32; 12], [7; 12]);
        let pass = k.pass_over(&[4, 0, 3]);
        pass.sum_along(&mut sums, 1, pass.read(&[0f32; 0]));
        pass.argmax_along(&mut places, 1, pass.read_broadcast(&[1, 2, 3], &[3]));
        pass.run().unwrap();
        assert_eq!((sums, places), ([0.0; 12], [usize::MAX; 12]));
    }
}

#[test]
fn the_extreme_of_nothing_loses_to_any_value() {
    for (k, axis) in levels().flat_map(|k| [(k, 0), (k, 1)]) {
        let (mut greatest, mut least, mut places) = ([0.0; 2], [0; 2], [0; 2]);
        let pass = k.pass_over(&[2, 2]);
        let x = pass.read(Mask::new(&[0b0001], 0, 4).over(&[-5.0f32, 1.0, 1.0, 1.0]));
        pass.max_along(&mut greatest, axis, x);
        pass.min_along(&mut least, axis, x.cast::<i8>());
        pass.argmax_along(&mut places, axis, x);
        pass.run().unwrap();
        assert_eq!(
            (greatest, least, places),
            ([-5.0, f32::NEG_INFINITY], [-5, i8::MAX], [0, usize::MAX])
        );
    }
}

#[test]
fn a_long_sum_of_f32_is_as_accurate_by_key_and_along_any_axis() {
    let lengths = if crate::is_emulated() { &[100_000][..] } else { &[1_000_000, 3_000_000] };
    for (k, &len) in levels().flat_map(|k| lengths.iter().map(move |len| (k, len))) {
        let (mut by_key, mut by_rare_key, mut along) = ([0.0; 2], vec![0.0; 2 * len + 1], [0.0; 2]);
        let pass = k.pass_over(&[len, 2]);
        let (key, x) = (pass.read_broadcast(&[0u8, 1], &[2]), pass.constant(0.1f32));
        pass.sum_by(&mut by_key, key, x);
        pass.sum_by(&mut by_rare_key, key, x);
        pass.sum_along(&mut along, 0, x);
        pass.run().unwrap();
        for sum in [by_key[0], by_key[1], by_rare_key[0], by_rare_key[1], along[0], along[1]] {
            assert!((f64::from(sum) / (0.1 * len as f64) - 1.0).abs() < 1e-6, "{sum} on {k}");
        }
    }
}

#[test]
fn bad_shapes_are_refused_before_anything_is_written() {
    static SIX: [i32; 6] = [1; 6];
    type Misuse = fn(&Pass<'_>);
    let cases: [(&[usize], Misuse, &str); 8] = [
        (
            &[2, 3],
            |p| _ = p.read_broadcast(&SIX[..2], &[2]),
            "cannot broadcast size 2 to size 3 on the output's axis 1",
        ),
        (
            &[6],
            |p| _ = p.read_broadcast(&SIX, &[1, 6]),
            "cannot broadcast a source of 2 axes to an output of 1",
        ),
        (
            &[2, 3],
            |p| _ = p.read_broadcast(&SIX, &[3]),
            "the source's shape has 3 elements, but its slice has 6",
        ),
        (&[2, 3], |p| _ = p.read_strided(&SIX, &[1]), "there are 1 strides for a pass of 2 axes"),
        (
            &[2, 3],
            |p| _ = p.read_strided(&SIX, &[4, 1]),
            "the strides reach index 6 of a slice whose length is 6",
        ),
        (
            &[2, 3],
            |p| _ = p.read_strided(&SIX, &[0, usize::MAX / 2 + 1]),
            "the strides reach index",
        ),
        (
            &[2, 3],
            |p| p.sum_along(&mut [], 2, p.read(&SIX)),
            "there is no axis 2 in a pass of 2 axes",
        ),
        (
            &[usize::MAX, 2],
            |p| _ = p.read(&SIX),
            "the pass's shape has more elements than a usize can count",
        ),
    ];
    for (shape, misuse, message) in cases {
        let (mut out, mut grown) = ([9; 6], vec![9]);
        let pass = Kernels::detect().pass_over(shape);
        pass.write(&mut out, pass.constant(0));
        pass.append(&mut grown, pass.constant(0));
        misuse(&pass);
        let error = pass.run().unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!(
            (error.kind(), error.position(), out, grown),
            (ErrorKind::Shape, None, [9; 6], vec![9])
        );
    }
}
