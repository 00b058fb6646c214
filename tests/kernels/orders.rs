//! SQL's order, the mean of `f32`, and a CPU that is set to take denormals as zero.

use std::cmp::Ordering;

use opmask::{Cmp, FloatOrder, Kernels};

use crate::padding::everywhere;

/// From least to greatest. Those in one group are equal.
const SQL_RANKS: [&[f32]; 6] = [
    &[f32::NEG_INFINITY],
    &[-1.0],
    &[-0.0, 0.0],
    &[1e-45],
    &[f32::INFINITY],
    &[f32::NAN, -f32::NAN, f32::from_bits(0x7f80_0001)],
];

fn ranked() -> impl Iterator<Item = (usize, f32)> + Clone {
    SQL_RANKS.iter().enumerate().flat_map(|(rank, equal)| equal.iter().map(move |&v| (rank, v)))
}

#[test]
fn sql_compares_every_pair_by_its_ranks() {
    type Holds = fn(Ordering) -> bool;
    let predicates: [(Cmp, Holds); 6] = [
        (Cmp::Eq, Ordering::is_eq),
        (Cmp::Ne, Ordering::is_ne),
        (Cmp::Lt, Ordering::is_lt),
        (Cmp::Le, Ordering::is_le),
        (Cmp::Gt, Ordering::is_gt),
        (Cmp::Ge, Ordering::is_ge),
    ];
    let (ranks, a): (Vec<_>, Vec<_>) = ranked().cycle().take(100).unzip();
    let wide = Vec::from_iter(a.iter().map(|&a| f64::from(a)));
    for k in Kernels::available().map(|k| k.with_order(FloatOrder::Sql)) {
        for ((cmp, holds), (b_rank, b)) in predicates.iter().flat_map(|p| ranked().map(|b| (*p, b)))
        {
            let mut out = [[0; 13]; 4];
            let [w, x, y, z] = &mut out;
            for result in [
                k.compare(w, &a, cmp, b),
                k.compare(x, &a, cmp, &[b; 100]),
                k.compare(y, &wide, cmp, f64::from(b)),
                k.compare(z, &wide, cmp, &[f64::from(b); 100]),
            ] {
                for (i, rank) in ranks.iter().enumerate() {
                    assert_eq!(
                        result.get(i),
                        holds(rank.cmp(&b_rank)),
                        "{k}: {} {cmp:?} {b}",
                        a[i]
                    );
                }
            }
        }
    }
}

#[test]
fn sql_ranks_every_pair_but_picks_between_zeros() {
    let is = |result: f32, expected: f32| {
        result.to_bits() == expected.to_bits() || result.is_nan() && expected.is_nan()
    };
    for ((a_rank, a), (b_rank, b)) in ranked().flat_map(|a| ranked().map(move |b| (a, b))) {
        let mut sorted = [(a_rank, a), (b_rank, b)];
        sorted.sort_by(|x, y| x.0.cmp(&y.0).then(x.1.total_cmp(&y.1)));
        let [(_, min), (_, max)] = sorted;
        everywhere(|k, pad| {
            let (k, values) = (k.with_order(FloatOrder::Sql), pad.around(&[a, b], a));
            let position = |b_wins| Some(if b_wins { pad.before + 1 } else { 0 });
            assert_eq!(k.argmax(&values), position(b_rank > a_rank), "{k}: {a}, {b}");
            assert_eq!(k.argmin(&values), position(b_rank < a_rank), "{k}: {a}, {b}");
            assert!(is(k.reduce_max(&values).unwrap(), max), "{k}: {a}, {b}");
            assert!(is(k.reduce_min(&values).unwrap(), min), "{k}: {a}, {b}");

            let mut out = values.clone();
            k.max(&mut out, a, &values);
            assert!(is(out[pad.before + 1], max), "{k}: {a}, {b}");
            k.min(&mut out, a, &values);
            assert!(is(out[pad.before + 1], min), "{k}: {a}, {b}");
        });
    }
}

#[test]
fn the_mean_of_f32_is_that_of_the_same_values_as_f64() {
    for k in Kernels::available() {
        assert_eq!(k.mean(&[3e38f32; 2]), Some(f64::from(3e38f32)), "{k}");
        assert_eq!(k.mean(&[0.1f32; 4096]), Some(f64::from(0.1f32)), "{k}");
    }
    everywhere(|k, pad| {
        let uneven =
            (0..pad.before + pad.after + 5).map(|i| ((i * 7919 % 101) as f32).exp2() / 7.0);
        let (narrow, wide): (Vec<_>, Vec<_>) = uneven.map(|v| (v, f64::from(v))).unzip();
        assert_eq!(k.mean(&narrow), k.mean(&wide), "{k} {pad:?}");
    });
}

/// Rust assumes that this is never set, but a C library in the same process may set it.
#[test]
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn an_extreme_has_a_position_when_denormals_are_zero() {
    const DEFAULT: u32 = 0x1f80;
    const DENORMALS_ARE_ZERO: u32 = 1 << 6;
    // SAFETY: it changes only how this thread rounds, and no reserved bit is set.
    let set_mxcsr = |bits: u32| unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &bits) };

    everywhere(|k, pad| {
        let values = pad.around(&[1e-310; 4], 1e-310);
        set_mxcsr(DEFAULT | DENORMALS_ARE_ZERO);
        let values = std::hint::black_box(&values);
        let positions = std::hint::black_box([k.argmax(values), k.argmin(values)]);
        set_mxcsr(DEFAULT);
        assert_eq!(positions, [Some(0); 2], "{k} {pad:?}");
    });
}
