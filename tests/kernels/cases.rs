//! The shared list of cases, against the reference and between no-access pages.

use std::cell::RefCell;
use std::io::Write;

use opmask::Kernels;
use opmask::check::{Case, Checker, Placement, Shape, cases, host};
use proptest::prelude::*;

use crate::counting::allocated;
use crate::{emulated, seeded};

fn is_pass(case: &Case) -> bool {
    case.name.starts_with("pass/")
}

/// Checks every case on every shape. An emulator checks one pair in `thinning`. Passes are slower,
/// and share all the code that a shape bears on, so they take turns with the shapes.
fn sweep(thinning: usize, shapes: impl Iterator<Item = (usize, Placement, usize)> + Clone) {
    let mut checker = Checker::default();
    for (i, case) in cases().iter().enumerate() {
        let step = if emulated() { thinning } else { 1 } * if is_pass(case) { 13 } else { 1 };
        for (round, (len, placement, mask_offset)) in
            shapes.clone().enumerate().skip(i % step).step_by(step)
        {
            let shape = Shape { seed: 1, round, len, placement, mask_offset };
            checker.check(case, shape).unwrap_or_else(|failure| panic!("{failure}"));
        }
    }
}

/// The longest unrolled step is 256 elements, and this is three of them and every tail.
#[test]
fn every_length() {
    let placements = [Placement::End, Placement::Offset(0)];
    sweep(
        61,
        placements.into_iter().flat_map(|at| (0..=1024).map(move |len| (len, at, len / 5 % 8))),
    );
}

#[test]
fn every_misalignment() {
    let lengths = [9, 70, 333, 2100];
    sweep(
        17,
        lengths.into_iter().flat_map(|len| (0..64).map(move |n| (len, Placement::Offset(n), n))),
    );
}

#[test]
fn every_mask_offset() {
    let lengths = [1, 8, 57, 63, 64, 65, 128, 129, 300];
    sweep(17, lengths.into_iter().flat_map(|len| (0..72).map(move |n| (len, Placement::End, n))));
}

/// Sums, searches and masked gathers all work in blocks of a power of two.
#[test]
fn either_side_of_each_block() {
    let lengths = [2048, 4096, 8192, 3 * 4096].into_iter().flat_map(|n| [n - 1, n, n + 1, n + 40]);
    sweep(17, lengths.map(|len| (len, Placement::End, 3)));
}

#[test]
fn random_shapes() {
    let (cases, checker) = (cases(), RefCell::new(Checker::default()));
    let placements = prop_oneof![Just(Placement::End), (0..64usize).prop_map(Placement::Offset)];
    proptest!(seeded(4096), |(
        case in 0..cases.len(),
        (seed, round) in any::<(u64, usize)>(),
        len in 0..6000usize,
        placement in placements,
        mask_offset in 0..200usize,
    )| {
        let shape = Shape { seed, round, len, placement, mask_offset };
        let outcome = checker.borrow_mut().check(&cases[case], shape);
        outcome.map_err(|failure| TestCaseError::fail(failure.to_string()))?;
    });
}

#[test]
fn the_sets_that_ran_are_named() {
    let (ran, skipped) = (Kernels::available().map(|k| k.to_string()), host::unavailable_sets());
    let ran: Vec<String> = ran.collect();
    // Straight to stderr, which the test harness does not capture.
    writeln!(std::io::stderr(), "\nsets tested: {ran:?}; sets SKIPPED: {skipped:?}").unwrap();
    if let Ok(required) = std::env::var("OPMASK_TEST_SET") {
        assert!(ran.contains(&required), "{required} did not run");
    }
    // A fault in detection would skip a level's tests, so `std` gives a second opinion.
    #[cfg(all(assembled, target_arch = "x86_64", target_os = "linux"))]
    if std::env::var_os("OPMASK_DISABLE").is_none() {
        macro_rules! has {
            ($($feature:tt)+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        let avx2 = has!("avx2" "fma" "f16c" "bmi1" "bmi2" "popcnt" "lzcnt");
        let avx512 = avx2 && has!("avx512f" "avx512vl" "avx512bw" "avx512dq" "avx512cd");
        let sha = has!("sha" "ssse3" "sse4.1");
        for (set, is_there) in [("avx2", avx2), ("avx512", avx512), ("portable+sha", sha)] {
            assert_eq!(ran.iter().any(|name| name == set), is_there, "{set}");
        }
    }
}

#[test]
#[cfg(assembled)]
fn every_routine_is_in_a_case() {
    let mut checker = Checker::default();
    for case in cases() {
        checker.quick(&case, 1).unwrap_or_else(|failure| panic!("{failure}"));
    }
    let (called, skipped) = (host::take_reached(), host::unavailable_sets());
    let runs_here = |name: &str| {
        let level = name.rsplit('_').next().unwrap();
        !skipped.contains(&if name.contains("_sha_") { "portable+sha" } else { level })
    };

    let mut routines =
        Vec::from_iter(crate::assembly::routines().into_iter().map(|(name, _)| name));
    routines.retain(|name| runs_here(name) && !called.contains(name.as_str()));
    assert!(routines.is_empty(), "no case reaches {routines:?}");
}

#[test]
fn every_scheduling_path_is_reached() {
    let (cases, mut checker) = (cases(), Checker::default());
    for (name, paths) in [
        ("add/f64/merge", &["peeled", "sparse", "runs"][..]),
        ("select/u16", &["peeled", "runs"]),
        ("compare/f32/lt", &["peeled", "runs"]),
        ("reduce_max/f64/masked", &["peeled", "sparse", "runs"]),
        ("argmax/f64/masked", &["peeled", "sparse", "runs", "several blocks"]),
        ("sum/f64/masked", &["peeled", "sparse", "runs", "several blocks"]),
        ("sum/i64/masked", &["peeled", "sparse", "runs"]),
        ("filter/u64", &["sparse", "runs"]),
        ("gather/u32/by_u32/masked", &["runs", "dense"]),
        ("gather/u32/by_u32", &["peeled"]),
        ("scatter_add/u32/by_u32/masked", &["runs", "several blocks"]),
        ("fill/f64", &["streaming"]),
        ("broadcast/u8x3/row", &["streaming"]),
    ] {
        let case = cases.iter().find(|case| case.name == name).unwrap();
        for round in 0..64 {
            let (len, placement) = (4200, Placement::Offset(round));
            let shape = Shape { seed: 1, round, len, placement, mask_offset: 3 };
            checker.check(case, shape).unwrap_or_else(|failure| panic!("{failure}"));
        }
        let (reached, has_vectors) =
            (host::take_reached(), !host::unavailable_sets().contains(&"avx2"));
        for path in paths.iter().filter(|_| has_vectors) {
            assert!(reached.contains(path), "{name} is never {path}");
        }
    }
}

#[test]
fn kernels_do_not_allocate() {
    let cases = Vec::from_iter(cases().into_iter().filter(|case| !is_pass(case)));
    for case in cases.iter().step_by(if emulated() { 17 } else { 1 }) {
        case.time(|kernel| {
            kernel(Kernels::REFERENCE); // the checker allocates room for a first result
            for set in Kernels::available() {
                let before = allocated();
                kernel(set);
                assert_eq!(allocated(), before, "{} on {set}", case.name);
            }
        });
    }
}
