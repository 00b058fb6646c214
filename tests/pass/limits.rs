//! What planning costs, and what it makes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use opmask::{ErrorKind, Kernels, Mask};

use crate::levels;

#[test]
fn a_long_chain_needs_little_stack() {
    let chain = || {
        for k in levels() {
            let mut out = [0i64; 70];
            let pass = k.pass(70);
            let x = pass.read(Mask::new(&[0xff; 9], 0, 70).over(&[1i64; 70]));
            pass.write(&mut out, (0..10_000).fold(x, |sum, _| sum.checked_add(x)));
            pass.run().unwrap();
            assert_eq!(out, [10_001; 70]);
        }
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(chain).unwrap().join().unwrap();
}

#[test]
fn too_many_operations_are_refused() {
    let mut out = [9];
    let pass = Kernels::detect().pass(1);
    let x = pass.read(&[1]);
    pass.write(&mut out, (0..1 << 20).fold(x, |sum, _| sum + x).checked_mul(x).max(3));
    assert!(format!("{pass:?}").contains("refused"));
    let error = pass.run().unwrap_err();
    assert!(error.to_string().starts_with("a pass may have at most 1048576 operations"));
    assert_eq!((error.kind(), out), (ErrorKind::Limit, [9]));
}

#[test]
fn a_plan_shares_work_and_drops_what_is_unused() {
    let (values, mut out) = ([1.0f32; 4], [0.0; 4]);
    let pass = Kernels::REFERENCE.pass(4);
    let _unused = pass.read(&values).sqrt();
    let [a, b] = [(); 2].map(|()| pass.read(&values) - 1.0);
    pass.write(&mut out, (a * b).max(0.0));
    let plan = "Pass over [4] on portable
  load_u32 column0
  sub_f32_constant 0x3f800000 0x0
  store_u32 slot0
  mul_f32 slot0
  fast_max_f32_constant
  store_u32 column1";
    assert_eq!(format!("{pass:?}"), plan);
}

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

#[test]
fn memory_does_not_grow_with_the_rows() {
    for k in levels() {
        let [short, long] = [4001, 40_001].map(|rows| {
            let (values, gains, mut out) =
                (vec![1.0f32; 3 * rows], vec![2.0; rows], vec![0.0; 3 * rows]);
            let (mut sum, mut max, mut sums, mut columns) = (0.0, None, [0.0; 9], [0; 3]);
            let before = ALLOCATED.get();
            let pass = k.pass_over(&[rows, 3]);
            let x = pass.read(&values) * pass.read_broadcast(&gains, &[rows, 1])
                + pass.read_broadcast(&[1.0; 3], &[3]);
            pass.write(&mut out, x);
            pass.sum(&mut sum, x);
            pass.max(&mut max, x.only(x.gt(0.0)));
            pass.sum_by(&mut sums, x.cast::<u8>(), x);
            pass.argmax_along(&mut columns, 0, x);
            pass.run().unwrap();
            ALLOCATED.get() - before
        });
        assert!(short > 0 && long == short, "{short} and {long} bytes on {k}");
    }
}
