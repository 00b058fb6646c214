use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use opmask::{Attention, Scratch, Weights};

use crate::{FORMATS, emulated, matrix, noise, sets};

thread_local!(static ALLOCATED: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code)]
// SAFETY: it forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn bytes_allocated(work: impl FnOnce()) -> usize {
    let before = ALLOCATED.get();
    work();
    ALLOCATED.get() - before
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
