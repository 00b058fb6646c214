use std::panic::{AssertUnwindSafe, catch_unwind};

use opmask::{InPlace, Kernels};

use crate::sets;

/// The call panics with this message, and leaves its output of six alone.
#[track_caller]
fn refused(message: &str, call: impl Fn(Kernels, &mut [f32])) {
    for k in sets() {
        let mut out = [9.0; 6];
        let panic = catch_unwind(AssertUnwindSafe(|| call(k, &mut out))).expect_err("it ran");
        assert_eq!(panic.downcast_ref::<String>().unwrap(), message);
        assert_eq!(out, [9.0; 6]);
    }
}

#[test]
fn a_width_must_divide_the_length() {
    for width in [0, 4, 7] {
        let message = format!("6 elements cannot be cut into rows of width {width}");
        let row = vec![1.0; width];
        refused(&message, |k, out| k.softmax(out, 1.0, width));
        refused(&message, |k, out| k.layer_norm(out, InPlace, &row, &row, 0.0));
        refused(&message, |k, out| k.rms_norm(out, &[1.0; 6], &row, 0.0));
        refused(&message, |k, out| k.dot_rows(out, &[1.0f32; 6], &row));
    }
}

#[test]
fn lengths_must_agree() {
    let differ = |a, b| format!("the length of {a} does not match the length of {b}");
    let input = differ("the input (3)", "the output (6)");
    refused(&input, |k, out| k.softmax(out, &[1.0; 3], 3));
    refused(&input, |k, out| k.rms_norm(out, &[1.0; 3], &[1.0; 3], 0.0));
    refused(&differ("the scale (3)", "the bias (2)"), |k, out| {
        k.layer_norm(out, InPlace, &[1.0; 3], &[1.0; 2], 0.0);
    });
    refused(&differ("the output (6)", "a column of the matrix (2)"), |k, out| {
        k.dot_rows(out, &[1.0f32; 6], &[1.0; 3]);
    });
}
