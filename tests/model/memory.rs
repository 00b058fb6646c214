use opmask::{Attention, Scratch, Weights};

use crate::counting::allocated;
use crate::{FORMATS, emulated, matrix, noise, sets};

fn bytes_allocated(work: impl FnOnce()) -> usize {
    let before = allocated();
    work();
    allocated() - before
}

#[test]
fn weights_are_about_as_large_as_their_source() {
    for (format, ..) in FORMATS {
        let bytes = matrix(format, 32, 256);
        let size = bytes_allocated(|| drop(Weights::new(format, &bytes, 256)));
        assert!((bytes.len()..bytes.len() * 21 / 20).contains(&size), "{format:?} takes {size}");
    }
}

#[test]
fn a_used_scratch_serves_any_smaller_call() {
    let (x, mut out) = (noise(1, 3 * 512), [0.0; 3 * 17]);
    for k in sets() {
        for (format, ..) in FORMATS {
            let weights = Weights::new(format, &matrix(format, 17, 512), 512).unwrap();
            let mut scratch = Scratch::default();
            k.matmul(&mut out, &weights, &x, &mut scratch);
            for tokens in 0..=3 {
                let (out, x) = (&mut out[..tokens * 17], &x[..tokens * 512]);
                assert_eq!(bytes_allocated(|| k.matmul(out, &weights, x, &mut scratch)), 0);
            }
        }
    }
}

#[test]
fn attention_keeps_the_scores_of_only_a_few_tokens() {
    let tokens = if emulated() { 100 } else { 1000 };
    let (x, shape) = (noise(1, tokens * 8), Attention::new(1, 1, 8).causal());
    for k in sets() {
        let (mut out, mut scratch) = (x.clone(), Scratch::default());
        let mut attend = || bytes_allocated(|| k.attend(&mut out, &x, &x, &x, shape, &mut scratch));
        // That is every size that the scratch has had.
        assert!((1..4 * 60 * tokens).contains(&attend()));
        assert_eq!(attend(), 0);
    }
}
