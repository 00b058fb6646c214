//! Broadcasting, and reductions along an axis.

use harness::row::Rival;
use harness::worker::{Race, Rows};
#[cfg(feature = "peers")]
use {
    harness::worker::Peer,
    ndarray::{ArrayView1, ArrayView2, ArrayViewMut1, ArrayViewMut2, Axis, Zip},
};

use crate::{LEN, WIDTHS, mapped, row, values};

pub fn add_rows(rows: &mut Rows) {
    for (width, times) in WIDTHS.into_iter().zip([3.0, 1.5, 0.95, 0.95, 0.95]) {
        let row = row("Broadcasting", "bias", width).target(times, Rival::Library);
        rows.add(row, move |race| bias(race, width));
    }
    for (axis, direction) in ["columns", "rows"].into_iter().enumerate() {
        for width in [3, 64, 768] {
            let row = |name| {
                let row = row("Along an axis", &format!("{name}_along {direction}"), width);
                row.target(1.5, Rival::Library).target(1.0, Rival::Loop)
            };
            rows.add(row("sum"), move |race| sums(race, width, axis));
            rows.add(row("argmax"), move |race| argmaxes(race, width, axis));
        }
    }
}

#[cfg(feature = "peers")]
fn view(x: &[f32], width: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((LEN / width, width), x).expect("the shape fits")
}

fn bias(race: &mut Race, width: usize) {
    let (x, bias) = (mapped(race), values(race, width));
    #[cfg(feature = "ours")]
    race.prepared(|k| {
        let plan = k.plan_over(&[width]);
        plan.write(0, plan.column::<f32>(0) + plan.broadcast::<f32>(1, &[width]));
        let (mut runner, sources) =
            (plan.build().unwrap().runner(), [x, bias].map(opmask::Source::column));
        move |out: &mut [f32], _| {
            runner.run(LEN / width, &sources, &mut [opmask::Target::slice(out)]).unwrap()
        }
    });
    #[cfg(feature = "peers")]
    {
        let (x, bias) = (view(x, width), ArrayView1::from(bias));
        race.peer(Peer::library("ndarray"), move |out: &mut [f32], _| {
            let out = ArrayViewMut2::from_shape(x.dim(), out).expect("the shape fits");
            Zip::from(out).and(x).and_broadcast(bias).for_each(|out, x, bias| *out = x + bias);
        });
    }
}

/// The input of a reduction, whose output and bound this sets up too.
fn reduced<'a, T>(race: &mut Race<'a>, width: usize, axis: usize) -> &'a [f32] {
    // Whole numbers add up to the same in any order.
    let x = race.data.make(LEN, |rng| f32::from(rng.i16(-2000..2000)));
    harness::bandwidth::enter_reading(race, [bytemuck::cast_slice(x)]);
    race.output::<T>([width, LEN / width][axis]);
    x
}

fn sums(race: &mut Race, width: usize, axis: usize) {
    let x = reduced::<f32>(race, width, axis);
    #[cfg(feature = "ours")]
    race.ours(move |k, out: &mut [f32], _| {
        let pass = k.pass_over(&[LEN / width, width]);
        pass.sum_along(out, axis, pass.read(x));
        pass.run().expect("the shapes agree");
    });
    #[cfg(feature = "peers")]
    {
        use crate::lanes::fold;

        let matrix = view(x, width);
        race.peer(Peer::library("ndarray"), move |out: &mut [f32], _| {
            ArrayViewMut1::from(out).assign(&matrix.sum_axis(Axis(axis)));
        });
        race.peer(Peer::tuned("loop"), move |out: &mut [f32], _| {
            let rows = x.chunks_exact(width);
            if axis == 0 {
                out.fill(0.0);
                return rows.for_each(|row| out.iter_mut().zip(row).for_each(|(sum, x)| *sum += x));
            }
            let (rows, add) = (out.iter_mut().zip(rows), |sum, x| sum + x);
            match width {
                64.. => rows.for_each(|(out, row)| *out = fold::<64>(row, add)),
                _ => rows.for_each(|(out, row)| *out = fold::<1>(row, add)),
            }
        });
    }
}

fn argmaxes(race: &mut Race, width: usize, axis: usize) {
    let x = reduced::<usize>(race, width, axis);
    #[cfg(feature = "ours")]
    race.ours(move |k, out: &mut [usize], _| {
        let pass = k.pass_over(&[LEN / width, width]);
        pass.argmax_along(out, axis, pass.read(x));
        pass.run().expect("the shapes agree");
    });
    #[cfg(feature = "peers")]
    {
        let matrix = view(x, width);
        race.peer(Peer::library("ndarray"), move |out: &mut [usize], _| {
            Zip::from(out).and(matrix.lanes(Axis(axis))).for_each(|out, lane| *out = argmax(lane));
        });
        let (mut maxima, mut winners) = (vec![0.0; width], vec![0; width]);
        race.peer(Peer::tuned("loop"), move |out: &mut [usize], _| {
            if axis == 1 {
                let rows = out.iter_mut().zip(x.chunks_exact(width));
                return rows.for_each(|(out, row)| *out = argmax_in_lanes(row));
            }
            maxima.fill(f32::NEG_INFINITY);
            (0..)
                .zip(x.chunks_exact(width))
                .for_each(|(i, row)| raise(&mut maxima, &mut winners, row, i));
            out.iter_mut().zip(&winners).for_each(|(out, &winner)| *out = winner as usize);
        });
    }
}

#[cfg(feature = "peers")]
#[inline(always)]
fn argmax<'a>(values: impl IntoIterator<Item = &'a f32>) -> usize {
    let better = |best: (usize, f32), (i, &x)| if x > best.1 { (i, x) } else { best };
    values.into_iter().enumerate().fold((0, f32::NEG_INFINITY), better).0
}

/// Makes `i`, which is above all before it, the winner wherever `row` has a new maximum.
#[cfg(feature = "peers")]
#[inline(always)]
fn raise(maxima: &mut [f32], winners: &mut [u32], row: &[f32], i: u32) {
    for ((maximum, winner), &x) in maxima.iter_mut().zip(winners).zip(row) {
        // A choice between old and new would compile to masked stores, which are slow with AVX2.
        *winner = (*winner).max(if x > *maximum { i } else { 0 });
        *maximum = maximum.max(x);
    }
}

#[cfg(feature = "peers")]
#[inline(always)]
fn argmax_in_lanes(row: &[f32]) -> usize {
    const LANES: usize = 32;

    let (chunks @ [_, _, _, ..], []) = row.as_chunks::<LANES>() else {
        return argmax(row);
    };
    let (mut maxima, mut winners) = ([f32::NEG_INFINITY; LANES], [0; LANES]);
    (0..).zip(chunks).for_each(|(i, chunk)| raise(&mut maxima, &mut winners, chunk, i));
    let maximum = maxima[argmax(&maxima)];
    let ties = (0..LANES).filter(|&lane| maxima[lane] == maximum);
    ties.map(|lane| winners[lane] as usize * LANES + lane).min().unwrap_or(0)
}
