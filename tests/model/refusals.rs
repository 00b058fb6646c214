use std::panic::{AssertUnwindSafe, catch_unwind};

use opmask::{Attention, ErrorKind, Format, Kernels, Pairing, Scratch, Weights};

use crate::sets;

/// The call panics with this message, and leaves its output of eight alone.
#[track_caller]
fn refused(message: &str, call: impl Fn(Kernels, &mut [f32])) {
    for k in sets() {
        let mut out = [9.0; 8];
        let panic = catch_unwind(AssertUnwindSafe(|| call(k, &mut out))).expect_err("it ran");
        assert_eq!(panic.downcast_ref::<String>().unwrap(), message);
        assert_eq!(out, [9.0; 8]);
    }
}

fn differ(a: &str, b: &str) -> String {
    format!("the length of {a} does not match the length of {b}")
}

#[test]
fn weights_are_whole_rows_of_whole_blocks() {
    for (format, bytes, width, message) in [
        (Format::Q8_0, 34, 48, "a row of 48 weights is not one or more Q8_0 blocks of 32"),
        (Format::Q6_K, 0, 576, "a row of 576 weights is not one or more Q6_K blocks of 256"),
        (Format::F32, 0, 0, "a row of 0 weights is not one or more F32 blocks of 1"),
        (Format::Q4_K, 145, 256, "145 bytes are not whole rows: 256 weights in Q4_K take 144"),
        (Format::BF16, 4, 3, "4 bytes are not whole rows: 3 weights in BF16 take 6"),
    ] {
        let error = Weights::new(format, &vec![0; bytes], width).unwrap_err();
        assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Shape, message));
    }
    // The size of a row overflows.
    assert!(Weights::new(Format::F32, &[0; 4], usize::MAX / 4 + 2).is_err());
    assert_eq!(Weights::new(Format::F32, &[], usize::MAX).unwrap().rows(), 0);
}

#[test]
fn a_product_or_a_row_must_fit_its_output() {
    let weights = Weights::new(Format::F16, &[0; 48], 8).unwrap();
    let matmul = |k: Kernels, out: &mut [f32], len| {
        k.matmul(out, &weights, &vec![0.0; len], &mut Scratch::default());
    };
    refused("9 elements cannot be cut into rows of width 8", |k, out| matmul(k, out, 9));
    refused(&differ("the output (8)", "the tokens times the rows (6)"), |k, out| {
        matmul(k, out, 16)
    });
    refused("there is no row 3 in weights of 3 rows", |_, out| weights.read_row(out, 3));
    refused(&differ("the output (7)", "a row of the weights (8)"), |_, out| {
        weights.read_row(&mut out[1..], 0);
    });
}

#[test]
fn attention_must_fit_its_shape() {
    refused("3 heads cannot share 2 heads equally", |_, _| _ = Attention::new(3, 2, 8));
    refused("3 heads cannot share 0 heads equally", |_, _| _ = Attention::new(3, 0, 8));
    refused("0 heads cannot share 1 heads equally", |_, _| _ = Attention::new(0, 1, 8));
    refused("2 heads cannot have a width of 0", |_, _| _ = Attention::new(2, 1, 0));

    let shape = Attention::new(2, 1, 2);
    for (message, lens, shape) in [
        (&*differ("the output (8)", "the queries (4)"), [4, 2, 2], shape),
        (&*differ("the keys (2)", "the values (4)"), [8, 2, 4], shape),
        ("3 elements cannot be cut into rows of width 2", [8, 3, 3], shape),
        ("8 elements cannot be cut into rows of width 6", [8, 2, 2], Attention::new(3, 1, 2)),
        ("2 tokens cannot attend to 0 positions", [8, 0, 0], shape),
        ("2 tokens cannot attend to 1 positions", [8, 2, 2], shape.causal()),
    ] {
        let [queries, keys, values] = lens.map(|len| vec![0.0f32; len]);
        refused(message, |k, out| {
            k.attend(out, &queries, &keys, &values, shape, &mut Scratch::default());
        });
    }
}

#[test]
fn angles_must_fit_the_heads() {
    for (message, cosines, sines, width) in [
        ("a head of width 1 cannot be cut into pairs", 1, 1, 1),
        ("8 elements cannot be cut into rows of width 0", 1, 1, 0),
        ("8 elements cannot be cut into rows of width 6", 3, 3, 6),
        ("3 elements cannot be cut into rows of width 2", 3, 3, 4),
        (&*differ("the cosines (2)", "the sines (4)"), 2, 4, 4),
        ("4 heads cannot be shared among the angles' 3 tokens", 3, 3, 2),
        ("4 heads cannot be shared among the angles' 0 tokens", 0, 0, 2),
    ] {
        let (cosines, sines) = (vec![0.0; cosines], vec![1.0; sines]);
        refused(message, |k, out| k.rope(out, &cosines, &sines, width, Pairing::Halves));
    }
}
