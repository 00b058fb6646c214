//! Misuse that safe code is free to commit.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use opmask::{Kernels, Mask};

use crate::levels;

#[track_caller]
fn assert_panics(message: &str, misuse: impl FnOnce()) {
    let payload = catch_unwind(AssertUnwindSafe(misuse)).expect_err(message);
    let text = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(payload.downcast_ref::<&str>().copied());
    assert_eq!(text, Some(message));
}

#[test]
fn a_pass_that_is_forgotten_or_dropped_writes_nothing() {
    let (mut grown, mut out) = (vec![1], [9; 100]);
    for is_forgotten in [true, false] {
        let pass = Kernels::detect().pass(100);
        pass.append(&mut grown, pass.constant(2));
        pass.write(&mut out, pass.constant(2));
        if is_forgotten {
            std::mem::forget(pass);
        }
    }
    assert_eq!((grown, out), (vec![1], [9; 100]));
}

#[test]
fn a_pass_outlives_a_panic_in_update() {
    for k in levels() {
        let (mut kept, mut out) = ([7; 100], [0; 100]);
        let (pass, kept_ref) = (k.pass(100), &mut kept);
        assert_panics("no", || pass.update(std::convert::identity(kept_ref), |_| panic!("no")));
        pass.write(&mut out, pass.constant(1));
        pass.run().unwrap();
        assert_eq!((kept, out), ([7; 100], [1; 100]));
    }
}

#[test]
fn the_old_values_of_an_update_stay_old() {
    for k in levels() {
        let (mut counter, mut before, mut old) = ([7; 100], [0; 100], None);
        let pass = k.pass(100);
        pass.update(&mut counter, |x| *old.insert(x) + 1);
        pass.write(&mut before, old.unwrap());
        pass.run().unwrap();
        assert_eq!((counter, before), ([8; 100], [7; 100]));
    }
}

#[test]
fn an_expression_of_another_pass_panics() {
    let message = "an expression of one pass was used in another";
    let [ours, theirs] = [1, 9].map(|len| Kernels::detect().pass(len));
    let (x, stranger) = (ours.constant(1), theirs.constant(1));
    assert_panics(message, || _ = x + stranger);
    assert_panics(message, || _ = x.only(stranger.eq(1)));
    assert_panics(message, || _ = x.eq(1) | stranger.eq(1));
    assert_panics(message, || _ = x.eq(1).select(x, stranger));
    assert_panics(message, || ours.write(vec![0].leak(), stranger));
    assert_panics(message, || ours.update(vec![0].leak(), |_| stranger));
    assert_panics(message, || ours.write_bits(vec![0].leak(), stranger.eq(1)));
    assert_panics(message, || ours.count_by(vec![0].leak(), stranger, x));
    assert_panics(message, || ours.count_along(vec![0].leak(), 0, stranger));
}

#[test]
fn lengths_that_differ_panic_with_both() {
    let pass = Kernels::detect().pass_over(&[3, 3]);
    let differ = |what, len| {
        format!("the length of {what} ({len}) does not match the length of the pass (9)")
    };
    assert_panics(&differ("a column", 2), || _ = pass.read(&[1, 2]));
    assert_panics(&differ("a mask", 8), || _ = pass.read_bits(Mask::new(&[0], 0, 8)));
    assert_panics(&differ("an output", 1), || pass.write(vec![0].leak(), pass.constant(1)));
    assert_panics("the output has room for 1 bytes, but the result has 2", || {
        pass.write_bits(vec![0].leak(), pass.constant(true));
    });
    assert_panics(
        "the length of an output (1) does not match the length of the pass without its axis (3)",
        || {
            pass.sum_along(vec![0i128].leak(), 0, pass.constant(1));
        },
    );
}

/// Whole the first time it is asked, and then empty.
struct Shrinking(Vec<i32>, Cell<bool>);

impl AsRef<[i32]> for Shrinking {
    fn as_ref(&self) -> &[i32] {
        if self.1.replace(true) { &[] } else { &self.0 }
    }
}

impl AsMut<[i32]> for Shrinking {
    fn as_mut(&mut self) -> &mut [i32] {
        if self.1.replace(true) { &mut [] } else { &mut self.0 }
    }
}

#[test]
fn each_argument_is_asked_once() {
    for k in levels() {
        let [input, strided, mut out] =
            [3, 4, 0].map(|value| Shrinking(vec![value; 300], Cell::new(false)));
        let pass = k.pass_over(&[100, 3]);
        pass.write(&mut out, pass.read(&input) + pass.read_strided(&strided, &[1, 100]));
        pass.run().unwrap();
        assert_eq!(out.0, [7; 300]);
    }
}
