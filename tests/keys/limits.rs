//! Memory, and running out of it or of ids.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use opmask::{Error, ErrorKind, Groups, Join, Kernels, Mask, Source, Strings};

use crate::{intern, join_of, pairs, scaled};

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<[isize; 2]> = const { Cell::new([0; 2]) };
    /// How many more allocations succeed.
    static ALLOWED: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

fn hold(bytes: isize) {
    let [held, most] = HELD.get();
    HELD.set([held + bytes, most.max(held + bytes)]);
}

#[allow(unsafe_code)]
// SAFETY: it passes each call on to `System`, or fails it.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(allowed) = ALLOWED.get().checked_sub(1) else { return std::ptr::null_mut() };
        ALLOWED.set(allowed);
        hold(layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        hold(-(layout.size() as isize));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(start, layout) }
    }
}

fn allowing<R>(allocations: usize, work: impl FnOnce() -> R) -> R {
    ALLOWED.set(allocations);
    let result = work();
    ALLOWED.set(usize::MAX);
    result
}

#[test]
fn memory_is_as_reported_and_within_its_bound() {
    let (k, mut ids) = (Kernels::detect(), [0; 1000]);
    for (step, copies) in [(1, 1), (6, 1), (1 << 33, 1), (1 << 33, 5)] {
        let keys = Vec::from_iter((0..scaled(128_000) as i64).map(|i| i / copies as i64 * step));
        let bound = |rows: usize| (64 << 10) + 48 * (rows / copies) + 8 * (rows - rows / copies);
        let held = || HELD.get().map(|bytes| bytes as usize);
        let (mut groups, mut builder) = (Groups::new(k), Join::builder(k));
        HELD.set([0; 2]);
        for (rows, batch) in (1000..).step_by(1000).zip(keys.chunks(1000)) {
            groups.intern(&mut ids, &[Source::column(batch)]).unwrap();
            assert_eq!(held()[0], groups.memory_usage());
            assert!(held()[0] <= bound(rows / copies * copies) && held()[1] <= 2 * bound(rows));
        }
        HELD.set([0; 2]);
        for (rows, batch) in (1000..).step_by(1000).zip(keys.chunks(1000)) {
            builder.add(&[Source::column(batch)]).unwrap();
            assert!(held()[0] == builder.memory_usage() && held()[1] <= 2 * bound(rows));
        }
        let join = allowing(0, || builder.build());
        assert!(held()[0] == join.memory_usage() && held()[0] <= bound(keys.len()));
    }
}

#[test]
fn a_capacity_is_allocated_once() {
    let keys = Vec::from_iter((0..20_000i64).map(|i| i << 33));
    let (mut groups, mut ids) = (Groups::new(Kernels::detect()).with_capacity(20_000), [0; 20_000]);
    intern(&mut groups, 1000, &[Source::column(&keys[..1000])]);
    assert_eq!(allowing(0, || groups.intern(&mut ids, &[Source::column(&keys)])), Ok(()));

    let mut groups = Groups::new(Kernels::detect()).with_capacity(usize::MAX);
    let outcome = allowing(1, || groups.intern(&mut ids, &[Source::column(&keys)]));
    assert_eq!(outcome.map_err(|error| error.kind()), Err(ErrorKind::Memory));
    // The batch that failed has not fixed the types.
    assert_eq!(intern(&mut groups.with_capacity(0), 1, &[Source::column(&[1u8])]), [0]);
}

#[test]
fn a_join_that_explodes_takes_no_memory() {
    let keys = [Source::column(&[7i64; 100_000])];
    let (join, mut probing, mut built) = (join_of(Kernels::detect(), &keys), [0; 999], [0; 999]);
    let found: usize = allowing(0, || {
        let mut probe = join.probe(&keys).unwrap();
        (0..300).map(|_| probe.fill(&mut probing, &mut built)).sum()
    });
    assert_eq!((found, probing[998], built[998]), (299_700, 2, 99_699));
}

/// The second batch fails at each of its allocations in turn. The third must go as if it had not come.
#[test]
fn a_failed_allocation_leaves_a_table_as_it_was() -> Result<(), Error> {
    let (k, text) =
        (Kernels::detect(), Vec::from_iter((0..2000 * 14).map(|i| (i / 14 % 251) as u8)));
    let offsets = Vec::from_iter((0..=2000).map(|row| 14 * row));
    let numbers = [1, 1 << 33].map(|step| Vec::from_iter((0..2000i64).map(|i| i * step)));
    let reversed = numbers.each_ref().map(|numbers| Vec::from_iter(numbers.iter().rev().copied()));
    let all = Strings::offsets(&offsets, &text)?;
    let (first, valid) =
        (Strings::offsets(&offsets[..=301], &text)?, Mask::new(&[0xfb; 250], 0, 2000));
    for (which, width) in [(1, 1), (0, 1), (1, 2)].into_iter().take(scaled(16)) {
        let first = &[Source::column(&numbers[which][..301]), Source::strings(&first)][..width];
        let second =
            &[Source::column(valid.over(&reversed[which])), Source::strings(&all)][..width];
        let third = &[Source::column(&numbers[which]), Source::strings(&all)][..width];
        let mut ids = [0; 2000];
        for allocations in 0.. {
            let (mut groups, mut builder) = (Groups::new(k), Join::builder(k));
            intern(&mut groups, 301, first);
            builder.add(first)?;
            let grouped = allowing(allocations, || groups.intern(&mut ids, second));
            let added = allowing(allocations, || builder.add(second));
            if let Err(error) = &grouped {
                assert_eq!((error.kind(), groups.len()), (ErrorKind::Memory, 301));
                assert!(intern(&mut groups, 2000, third).into_iter().eq(0..2000));
                let (values, valid) = groups.column::<i64>(0);
                assert!(values == numbers[which] && k.count(valid) == 2000);
                assert!(width == 1 || (0..2000).all(|id| groups.strings(1).get(id) == all.get(id)));
            }
            if added.is_err() {
                let join = allowing(0, || builder.build());
                assert!((0..301).zip(0..).eq(pairs(&join, third, 512)) && join.len() == 301);
            } else if grouped.is_ok() {
                assert!(allocations > 1);
                break;
            }
        }
    }
    Ok(())
}

#[test]
#[cfg(feature = "cli")]
fn there_are_only_so_many_ids() {
    let (k, keys) = (Kernels::detect(), Vec::from_iter((0..41i64).map(|i| i << 33)));
    let part = |rows: std::ops::Range<usize>| [Source::column(&keys[rows])];
    let (mut groups, mut builder) = (Groups::new(k).weakened(40), Join::builder(k).weakened(40));
    intern(&mut groups, 20, &part(0..20));
    let error = groups.intern(&mut [0; 41], &part(0..41)).unwrap_err();
    assert_eq!(
        (error.kind(), &*error.to_string()),
        (ErrorKind::Limit, "there are more than 40 groups")
    );
    assert!(intern(&mut groups, 20, &part(21..41)).into_iter().eq(20..40));
    assert!(intern(&mut groups, 20, &part(0..20)).into_iter().eq(0..20));

    builder.add(&part(0..40)).unwrap();
    let error = builder.add(&part(0..1)).unwrap_err();
    assert_eq!(error.to_string(), "there are more than 40 rows in a join");
    assert_eq!(builder.build().probe(&part(0..41)).unwrap_err().kind(), ErrorKind::Limit);
}
