//! [`Tuning`]: where one method of getting a result starts to beat another.

use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

use super::sha1_costs::Sha1Costs;

/// A pure function of the CPU's model. It never changes a result, and safety never depends on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// Vectors that straddle cache lines go at half the speed. From here on, that costs more than
    /// a second call.
    pub aligning_bytes: usize,
    /// Counting a mask and listing its bits costs as much as this many visits, however few are set.
    pub visits_to_start: usize,
    /// A run of equal mask bits over this much data repays a call of its own.
    pub run_bytes: usize,
    /// Whether the instruction that packs bits under a mask is quicker than a loop.
    pub packs_bits: bool,
    /// Whether AVX2's masked store is quicker than a load, a blend and a store.
    pub masks_stores: bool,
    /// Whether AVX2's `filter` asks for each line ahead of its store. Intel CPUs are slow to do that
    /// themselves, and Zen is not.
    pub prefetches_kept: bool,
    /// `argmax` reduces blocks of this size, and then searches only the one that won.
    pub search_block_bytes: usize,
    /// How far ahead of its loads a busy AVX2 loop asks for lines. That helps Intel CPUs to read
    /// from memory, but upsets Zen's own prefetcher.
    pub read_ahead_bytes: usize,
    /// An output this long is not in the first cache, so each line is asked for ahead of its store.
    pub prefetching_bytes: usize,
    /// An output this long would push itself out of the last cache, so its stores bypass the caches.
    /// An input this long comes from memory.
    pub streaming_bytes: usize,
    /// Below this, doubling with `memcpy` is done before a routine that repeats has repaid its start.
    pub repeat_bytes: usize,
    /// Fewer rows do not repay a plan for spreading them.
    pub spread_rows: usize,
    /// Whether a chain of stages runs on each half of a tile in turn, where registers hold only one.
    pub splits_chains: bool,
    pub sha1_costs: Sha1Costs,
}

/// This CPU's, and then the checker's.
static NAMED: [AtomicPtr<Tuning>; 4] =
    [const { AtomicPtr::new(ptr::from_ref(&Tuning::GENERAL).cast_mut()) }; 4];

impl Tuning {
    /// No threshold in bytes is below this, so a shorter call need not look any up.
    pub const SHORT_BYTES: usize = 384;

    /// For a CPU of which nothing is known.
    pub const GENERAL: Self = Self {
        aligning_bytes: 4096,
        visits_to_start: 40,
        run_bytes: 2048,
        packs_bits: true,
        masks_stores: true,
        prefetches_kept: true,
        search_block_bytes: 8192,
        read_ahead_bytes: 2048,
        prefetching_bytes: 64 << 10,
        streaming_bytes: 32 << 20,
        repeat_bytes: 12 << 10,
        spread_rows: 24,
        splits_chains: true,
        sha1_costs: Sha1Costs::ICE_LAKE,
    };

    #[inline(always)]
    pub(super) fn named(name: u8) -> &'static Self {
        // SAFETY: each pointer came from a static reference.
        unsafe { &*NAMED[usize::from(name)].load(Ordering::Acquire) }
    }

    #[cfg(any(asm_kernels, feature = "cli"))]
    pub(super) fn take_name(&'static self, name: u8) {
        NAMED[usize::from(name)].store(ptr::from_ref(self).cast_mut(), Ordering::Release);
    }

    /// Makes this the CPU's tuning. A thread that loses the race may run a call on the general one.
    #[cfg(asm_kernels)]
    pub(super) fn adopt(self) {
        use core::cell::UnsafeCell;
        use core::sync::atomic::AtomicBool;

        struct Slot(UnsafeCell<Tuning>);
        // SAFETY: it is written once, before any thread is given a reference to it.
        unsafe impl Sync for Slot {}
        static SLOT: Slot = Slot(UnsafeCell::new(Tuning::GENERAL));
        static TAKEN: AtomicBool = AtomicBool::new(false);

        if !TAKEN.swap(true, Ordering::Relaxed) {
            // SAFETY: only one thread gets here, and only once.
            let slot = unsafe { &mut *SLOT.0.get() };
            *slot = self;
            slot.take_name(0);
        }
    }
}
