//! A caller's bug panics with both lengths, bad data gets an error that names it, and either way
//! nothing is written.

use std::panic::{AssertUnwindSafe, catch_unwind};

use opmask::{Cmp, Error, InPlace, Kernels, Mask};

const LEN: usize = 100;

fn ones(len: usize) -> Mask<'static> {
    Mask::new(&[0xff; 1024], 0, len)
}

#[track_caller]
fn panics(message: &str, call: impl Fn(Kernels, &mut [u8])) {
    for k in Kernels::available() {
        let mut out = [7; LEN];
        let payload = catch_unwind(AssertUnwindSafe(|| call(k, &mut out))).unwrap_err();
        assert_eq!(payload.downcast_ref::<String>().unwrap(), message, "{k}");
        assert_eq!(out, [7; LEN], "{k}");
    }
}

#[track_caller]
fn differ(first: &str, second: &str, call: impl Fn(Kernels, &mut [u8])) {
    panics(&format!("the length of the {first} does not match the length of the {second}"), call);
}

#[track_caller]
fn fails(message: &str, call: impl Fn(Kernels, &mut [u8]) -> Result<(), Error>) {
    for k in Kernels::available() {
        let mut out = [7; LEN];
        assert_eq!(call(k, &mut out).unwrap_err().to_string(), message, "{k}");
        assert_eq!(out, [7; LEN], "{k}");
    }
}

#[test]
fn lengths_that_differ() {
    let short = &[1; 99];
    differ("first operand (99)", "output (100)", |k, out| k.add(out, short, 1));
    differ("second operand (101)", "output (100)", |k, out| k.max(out, InPlace, &[1; 101]));
    differ("mask (99)", "output (100)", |k, out| k.sub(ones(99).merge(out), 1, 1));
    differ("mask (99)", "output (100)", |k, out| k.fill(ones(99).zero(out), 1));
    differ("mask (99)", "output (100)", |k, out| k.select(out, ones(99), 1, 2));
    differ("first operand (99)", "output (100)", |k, out| k.select(out, ones(100), short, 2));
    differ("mask (98)", "values (99)", |k, _| _ = k.sum(ones(98).over(short)));
    differ("mask (98)", "values (99)", |k, out| _ = k.filter(out, short, ones(98)));
    differ("mask (8)", "bits (9)", |k, out| _ = k.filter_bits(out, ones(9), ones(8)));
    differ("mask (8)", "output (9)", |k, _| k.unpack_bools(&mut [false; 9], ones(8)));
    differ("first mask (8)", "second mask (9)", |k, out| _ = k.or(out, ones(8), ones(9)));
    differ("first operand (2)", "second operand (1)", |k, _| _ = k.dot(&[1, 2], &[1]));
    differ("indices (1)", "output (100)", |k, out| _ = k.gather(out, short, &[0u32]));
    differ("updates (99)", "indices (1)", |k, out| _ = k.scatter_add(out, &[0u64], short));
    differ("second operand (1)", "first operand (99)", |k, out| {
        _ = k.compare(out, short, Cmp::Eq, &[1])
    });
}

#[test]
fn outputs_that_are_too_short() {
    let bytes = "the output has room for 100 bytes, but the result has 101";
    panics(bytes, |k, out| _ = k.filter_bits(out, ones(801), ones(801)));
    panics(bytes, |k, out| _ = k.gather_bits(out, ones(1), &[0u8; 801]));
    panics(bytes, |k, out| _ = k.pack_bools(out, &[true; 801]));
    let positions = "the output has room for 100 positions, but the result has 101";
    panics(positions, |k, out| _ = k.positions(out, ones(101)));
    let message = "the output has room for 100 bytes, but the result has 101";
    panics(message, |k, out| _ = k.compare(out, &[0f32; 801], Cmp::Lt, 1.0));
    panics(message, |k, out| _ = k.not(out, ones(801)));
    let message = "the output has room for 100 values, but the result has 101";
    panics(message, |k, out| _ = k.filter(out, &[1; 101], ones(101)));
}

#[test]
fn masks_longer_than_their_bytes() {
    panics("a mask of 9 bits at offset 8 does not fit in 2 bytes", |_, _| {
        _ = Mask::new(&[0; 2], 8, 9)
    });
    for (offset, len) in [(usize::MAX, 1), (usize::MAX - 6, 8), (1, usize::MAX), (usize::MAX, 0)] {
        let message = format!("a mask of {len} bits at offset {offset} does not fit in 2 bytes");
        panics(&message, |_, _| _ = Mask::new(&[0; 2], offset, len));
    }
}

#[test]
fn shapes_that_do_not_broadcast() {
    let cases: [(&[usize], &[usize], &str); 6] = [
        (&[25, 4], &[2], "cannot broadcast size 2 to size 4 on the output's axis 1"),
        (&[1, 100], &[2, 1], "cannot broadcast size 2 to size 1 on the output's axis 0"),
        (&[50, 2], &[0, 2], "cannot broadcast size 0 to size 50 on the output's axis 0"),
        (&[100], &[1, 1], "cannot broadcast a source of 2 axes to an output of 1"),
        (&[49, 2], &[2], "the output's shape has 98 elements, but its slice has 100"),
        (&[25, 4], &[4], "the source's shape has 4 elements, but its slice has 2"),
    ];
    for (shape, source_shape, message) in cases {
        fails(message, |k, out| k.broadcast(out, shape, &[1, 2], source_shape));
    }
}

#[test]
fn indices_out_of_range() {
    for position in [0, 50, 99] {
        // Signed comparisons and narrowing casts would let the last three through.
        for bad in [100, 1 << 31, 1 << 32, u64::MAX] {
            let mut wide = [0; LEN];
            (wide[99], wide[position]) = (u64::MAX, bad);
            let message =
                format!("index {bad} at position {position} is out of range for a length of 100");
            fails(&message, |k, out| k.gather(out, &[1; LEN], &wide));
            fails(&message, |k, out| k.scatter_add(out, ones(LEN).over(&wide), 1));
            if bad <= u32::MAX.into() {
                let narrow = wide.map(|index| index as u32);
                fails(&message, |k, out| k.gather(out, &[1; LEN], ones(LEN).over(&narrow)));
                fails(&message, |k, out| k.scatter_add(out, &narrow, &[1; LEN]));
            }
        }
    }
    fails("index 0 at position 0 is out of range for a length of 0", |k, out| {
        k.gather(out, &[], &[0u32; LEN])
    });
}

#[test]
fn a_late_bad_index_stops_a_scatter_under_two_masks() {
    let mut indices = [0u32; 5000];
    indices[4999] = 100;
    fails("index 100 at position 4999 is out of range for a length of 100", |k, out| {
        k.scatter_add(out, ones(5000).over(&indices), ones(5000).over(&[1; 5000]))
    });
}
