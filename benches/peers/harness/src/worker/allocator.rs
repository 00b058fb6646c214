//! The best allocator that a peer could have.
//!
//! With the system's, a peer that allocates its output would get a misaligned one, and for large
//! sizes a page fault every 4 KiB. That would time the allocator, not the peer.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

use memmap2::MmapMut;

/// Anything smaller is taken for an array's header, not its values.
const SMALLEST_OUTPUT: usize = 256;

#[derive(Clone, Copy)]
struct Block {
    start: *mut u8,
    len: usize,
    on_offer: bool,
}

thread_local! {
    static BLOCK: Cell<Block> =
        const { Cell::new(Block { start: ptr::null_mut(), len: 0, on_offer: false }) };
    static LENT: Cell<bool> = const { Cell::new(false) };
}

/// Sets aside memory for outputs, for good.
pub(super) fn reserve(map: MmapMut) {
    let map = Box::leak(Box::new(map));
    BLOCK.set(Block { start: map.as_mut_ptr(), len: map.len(), on_offer: false });
}

/// While `run` runs, an output gets the reserved block: mapped already, and aligned like ours.
///
/// `run` must free what it allocates on this thread.
pub(super) fn offering_block<R>(run: impl FnOnce() -> R) -> R {
    let block = BLOCK.get();
    BLOCK.set(Block { on_offer: true, ..block });
    let result = run();
    BLOCK.set(block);
    assert!(!LENT.get(), "a contender kept the block that the next one needs");
    result
}

pub struct Allocator;

// SAFETY: the block is never unmapped, is lent to one allocation at a time, and only for layouts
// that it fits. It comes back on the thread that lent it. Everything else goes to `System`.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = BLOCK.get();
        let fits = (SMALLEST_OUTPUT..=block.len).contains(&layout.size())
            && block.start.addr().is_multiple_of(layout.align());
        if block.on_offer && fits && !LENT.replace(true) {
            return block.start;
        }
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        if start == BLOCK.get().start {
            return LENT.set(false);
        }
        // SAFETY: it is not the block, so it came from `System`, with this layout.
        unsafe { System.dealloc(start, layout) }
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let block = BLOCK.get();
        if start == block.start {
            return if size <= block.len { start } else { ptr::null_mut() };
        }
        // SAFETY: it is not the block, so it came from `System`, with this layout.
        unsafe { System.realloc(start, layout, size) }
    }
}
