//! Patterns give arrow-rs's answers, in each layout, on sliced arrays with nulls.

use std::sync::Arc;

use arrow_array::builder::StringViewBuilder;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BooleanArray, LargeStringArray, Scalar, StringArray};
use arrow_buffer::BooleanBuffer;
use arrow_ord::cmp;
use arrow_string::like::{like, nlike};
use fastrand::Rng;
use opmask::{Cmp, Kernels, Mask, Pattern, Strings};

const LETTERS: [char; 10] = ['a', 'b', 'ß', '\n', '🦀', '\0', '%', '_', '\\', '€'];

type Layout = fn(&[Option<String>]) -> ArrayRef;

const LAYOUTS: [Layout; 3] = [
    |rows| Arc::new(StringArray::from_iter(rows)),
    |rows| Arc::new(LargeStringArray::from_iter(rows)),
    |rows| {
        let mut builder = StringViewBuilder::new().with_fixed_block_size(2000);
        builder.extend(rows.iter().map(Option::as_ref));
        Arc::new(builder.finish())
    },
];

/// Calls `check` with an array, a maker of scalars in its layout, and some rows that are like its own.
fn each_array(check: impl Fn(&mut Rng, &ArrayRef, &dyn Fn(&str) -> Scalar<ArrayRef>, &[String])) {
    for len in 0..200 {
        let rng = &mut Rng::with_seed(len as u64);
        let (letters, longest) = (rng.usize(2..=LETTERS.len()), [3, 14, 50][rng.usize(..3)]);
        let text = |_| (0..rng.usize(..=longest)).map(|_| LETTERS[rng.usize(..letters)]).collect();
        let texts: Vec<String> = (0..40).map(text).collect();
        let (offset, nulls) = (rng.usize(..70), [0, 10, 90][rng.usize(..3)]);
        let row = |_| (rng.u8(..100) >= nulls).then(|| texts[rng.usize(..40)].clone());
        let rows = Vec::from_iter((0..offset + len + 3).map(row));
        for layout in LAYOUTS {
            let scalar = |text: &str| Scalar::new(layout(&[Some(text.into())]));
            check(rng, &layout(&rows).slice(offset, len), &scalar, &texts);
        }
    }
}

/// The rows in which the pattern is true, and those in which it is false.
fn ours(array: &ArrayRef, pattern: &Pattern) -> [BooleanBuffer; 2] {
    let valid = array.nulls().map(|bits| Mask::new(bits.validity(), bits.offset(), bits.len()));
    let buffers: Vec<&[u8]>;
    let strings = if let Some(array) = array.as_string_opt::<i32>() {
        Strings::offsets(array.value_offsets(), array.value_data())
    } else if let Some(array) = array.as_string_opt::<i64>() {
        Strings::offsets(array.value_offsets(), array.value_data())
    } else {
        let array = array.as_string_view();
        buffers = array.data_buffers().iter().map(|buffer| buffer.as_slice()).collect();
        Strings::views(array.views(), &buffers)
    };
    let strings = strings.unwrap();
    let strings = valid.map_or(strings.clone(), |valid| strings.only(valid));

    let [mut yes, mut no] = [(); 2].map(|()| vec![0; array.len().div_ceil(8)]);
    Kernels::detect().matches(&mut yes, &strings, pattern);
    let pass = Kernels::REFERENCE.pass(array.len());
    pass.write_bits(&mut no, !pass.matches(&strings, pattern));
    pass.run().unwrap();
    [yes, no].map(|bytes| BooleanBuffer::new(bytes.into(), 0, array.len()))
}

fn truths(array: BooleanArray) -> BooleanBuffer {
    array.iter().map(|row| row == Some(true)).collect()
}

#[test]
fn like_and_not_like() {
    each_array(|rng, array, scalar, texts| {
        let (mut pattern, mut skipped) = (String::new(), 0);
        for letter in texts[0].chars() {
            match rng.u8(..8) {
                _ if skipped > 0 => skipped -= 1,
                0 => (pattern, skipped) = (pattern + "%", rng.usize(..20)),
                1 => pattern.push('_'),
                _ => pattern
                    .extend(r"%_\".contains(letter).then_some('\\').into_iter().chain([letter])),
            }
        }
        let part = String::from_iter(texts[1].chars().filter(|c| !r"%_\".contains(*c)).take(5));
        for pattern in [pattern, format!("{part}%"), format!("%{part}"), format!("%{part}%")] {
            let arrow =
                [like, nlike].map(|kernel| truths(kernel(array, &scalar(&pattern)).unwrap()));
            assert_eq!(ours(array, &Pattern::like(&pattern).unwrap()), arrow, "{pattern:?}");
        }
    });
}

#[test]
fn comparisons() {
    each_array(|_, array, scalar, texts| {
        let bound = scalar(&texts[0]);
        for (cmps, kernels) in [
            ([Cmp::Eq, Cmp::Ne], [cmp::eq, cmp::neq]),
            ([Cmp::Lt, Cmp::Ge], [cmp::lt, cmp::gt_eq]),
            ([Cmp::Gt, Cmp::Le], [cmp::gt, cmp::lt_eq]),
        ] {
            let mut arrow = kernels.map(|kernel| truths(kernel(array, &bound).unwrap()));
            for cmp in cmps {
                assert_eq!(ours(array, &Pattern::compare(cmp, &texts[0])), arrow, "{cmp:?}");
                arrow.reverse();
            }
        }
    });
}

#[test]
fn lists() {
    each_array(|rng, array, scalar, texts| {
        let list = &texts[..rng.usize(1..30)];
        let each = list.iter().map(|entry| truths(cmp::eq(array, &scalar(entry)).unwrap()));
        assert_eq!(ours(array, &Pattern::one_of(list))[0], each.reduce(|a, b| &a | &b).unwrap());
    });
}
